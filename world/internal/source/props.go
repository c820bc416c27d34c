package source

import (
	"errors"
	"fmt"
	"strings"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

var errCutShort = errors.New("their lump is cut short")

// readProps finds the static props among the game's own lumps.
func (d *decoder) readProps() error {
	const entrySize = 16
	r := bsp.NewReader(d.lump(gameLump).Data)
	for range min(int(r.Int32()), r.Len()/entrySize) {
		id := r.Name(4)
		r.Skip(2) // flags
		version, span := r.Uint16(), r.Span()
		if id != "prps" {
			continue
		}
		if span.First < 0 || span.Count < 0 || int(span.First) > len(d.file.Data) {
			return errCutShort
		}
		// The length is that of the unpacked data.
		data := d.file.Data[span.First:]
		if isPacked(data) {
			var err error
			data, err = d.unpack(data)
			if err != nil {
				return err
			}
		}
		return d.decodeProps(bsp.NewReader(data[:min(len(data), int(span.Count))]), version)
	}
	return nil
}

// decodeProps needs no layout for each version: games disagree about those, but every
// record starts the same way, and their size follows from their number.
func (d *decoder) decodeProps(r *bsp.Reader, version int32) error {
	const nameSize, smallestRecord, scaledVersion = 128, 56, 11
	names := make([]string, max(0, min(int(r.Int32()), r.Len()/nameSize)))
	for i := range names {
		names[i] = strings.ReplaceAll(r.Name(nameSize), `\`, "/")
	}
	r.Skip(2 * int(r.Int32())) // the leaves that props touch
	count := int(r.Int32())
	if r.Short() || count < 0 || count > r.Len()/smallestRecord {
		return errCutShort
	}
	size := r.Len() / max(count, 1)
	for i := range count {
		record := bsp.NewReader(r.Bytes(size))
		prop, name := bsp.Prop{Origin: record.Vec3(), Angles: record.Vec3(), Scale: 1}, int(record.Uint16())
		if name >= len(names) || !bsp.InRange(prop.Origin) || !bsp.InRange(prop.Angles) {
			return fmt.Errorf("prop %d has model %d of %d, at %v", i, name, len(names), prop.Origin)
		}
		record.Skip(record.Len() - 4)
		if scale := record.Float(); version >= scaledVersion && scale > 1e-3 && scale < 1e3 {
			prop.Scale = scale
		}
		prop.Model = names[name]
		d.Props = append(d.Props, prop)
	}
	return nil
}
