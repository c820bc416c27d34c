package source

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

var errCutShort = errors.New("their lump is cut short")

func (d *decoder) readProps() error {
	details, _, _ := d.gameLump("prpd") // they are only counted
	d.Embedded[detailPropsName] = slices.Clone(details)
	data, version, err := d.gameLump("prps")
	if data == nil {
		return err
	}
	return d.decodeProps(bsp.NewReader(data), version)
}

// gameLump finds one of the game's own lumps, whose names are stored backward.
func (d *decoder) gameLump(name string) (data []byte, version int32, err error) {
	const entrySize = 16
	r := bsp.NewReader(d.lump(gameLump).Data)
	for range min(int(r.Int32()), r.Len()/entrySize) {
		id := r.Name(4)
		r.Skip(2) // flags
		version, span := r.Uint16(), r.Span()
		if id != name {
			continue
		}
		if span.First < 0 || span.Count < 0 || int(span.First) > len(d.file.Data) {
			return nil, 0, errCutShort
		}
		// The length is that of the unpacked data.
		data = d.file.Data[span.First:]
		if isPacked(data) {
			data, err = d.unpack(data)
			if err != nil {
				return nil, 0, err
			}
		}
		return data[:min(len(data), int(span.Count))], version, nil
	}
	return nil, 0, nil
}

// decodeProps needs no layout for each version: games disagree about those, but every
// record starts the same way, and their size follows from their number.
func (d *decoder) decodeProps(r *bsp.Reader, version int32) error {
	const nameSize, smallestRecord, scaledVersion = 128, 56, 11
	// Source 2013 has records of this size, and so has another layout in this version.
	const lateFlagsSize, earlyFlagsVersion = 72, 9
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
	lateFlags := size == lateFlagsSize && version != earlyFlagsVersion
	for i := range count {
		data := r.Bytes(size)
		record := bsp.NewReader(data)
		prop, name := bsp.Prop{Origin: record.Vec3(), Angles: record.Vec3(), Scale: 1}, int(record.Uint16())
		if name >= len(names) || !bsp.InRange(prop.Origin) || !bsp.InRange(prop.Angles) {
			return fmt.Errorf("prop %d has model %d of %d, at %v", i, name, len(names), prop.Origin)
		}
		readLook(record, &prop, lateFlags)
		if !lateFlags {
			prop.Tint = d.tintIn(data, version)
		}
		record.Skip(max(record.Len()-4, 0))
		if scale := record.Float(); version >= scaledVersion && scale > 1e-3 && scale < 1e3 {
			prop.Scale = scale
		}
		prop.Model = names[name]
		d.Props = append(d.Props, prop)
	}
	return nil
}

// readLook reads the fields that follow a prop's model. Where the flags come late, their
// usual byte is padding, which compilers do not clear.
func readLook(r *bsp.Reader, prop *bsp.Prop, lateFlags bool) {
	const hasLightOrigin = 0x2
	r.Skip(4) // its leaves
	prop.Solid = r.Byte() != 0
	flags := r.Byte()
	prop.Skin = r.Int32()
	r.Skip(8) // the distances at which it fades
	origin := r.Vec3()
	if lateFlags {
		r.Skip(8) // the fade's scale, and the levels of DirectX
		flags = r.Byte()
	}
	if flags&hasLightOrigin != 0 && bsp.InRange(origin) {
		prop.LightOrigin = origin
	}
}

// tintIn finds the diffuse modulation in a prop's record. Black Mesa, which has the props of
// version 11 in an older map, keeps it after the fields of Source 2013.
func (d *decoder) tintIn(record []byte, version int32) color.NRGBA {
	const tintedVersion, mesaVersion = 7, 11
	at := 64
	if version == mesaVersion && d.file.Data[4] < NewestVersion {
		at = 72
	}
	if version < tintedVersion || len(record) < at+4 {
		return color.NRGBA{}
	}
	return color.NRGBA{R: record[at], G: record[at+1], B: record[at+2], A: record[at+3]}
}
