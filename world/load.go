package world

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/crypto/md4" //nolint:staticcheck // protocol 34 prescribes it, and not for security

	"github.com/q2vk/q2vk/world/internal/bsp"
	"github.com/q2vk/q2vk/world/internal/quake1"
	"github.com/q2vk/q2vk/world/internal/quake2"
	"github.com/q2vk/q2vk/world/internal/quake3"
	"github.com/q2vk/q2vk/world/internal/source"
)

// Family is the game whose map format a level came in.
type Family uint8

// The families of map formats. Only Quake2 levels can be played.
const (
	Quake2 Family = iota
	Quake1
	HalfLife
	Quake3
	Source
)

// The two ways in which a file can be refused. Test for them with [errors.Is].
var (
	ErrUnsupported = errors.New("unsupported map format")
	ErrCorrupt     = errors.New("corrupt map")
)

const supportedFormats = "Quake 2 (IBSP 38, QBSP), Quake (BSP29, BSP2), Half-Life (BSP30), Quake 3 (IBSP 46) and Source (VBSP 19 to 21)"

// Load reads a map of any family. "NAME@CRC.ent" or else "NAME.ent" beside it replaces
// its entities, and a ".lit" file colours the light of a Quake map. A Quake 3 map without
// lightmaps may keep them in a folder of its own name.
func Load(files fs.FS, name string) (*Level, error) {
	if info, err := fs.Stat(files, name); err == nil && info.Size() > bsp.MaxFileSize {
		return nil, tooLarge(name)
	}
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	return parse(name, data, files)
}

// Parse decodes a map of any family, which it recognises by content. It keeps no
// reference to data.
func Parse(name string, data []byte) (*Level, error) { return parse(name, data, nil) }

func tooLarge(name string) error {
	return fmt.Errorf("%s: %w: the file passes the limit of %d MiB", name, ErrUnsupported, bsp.MaxFileSize>>20)
}

func parse(name string, data []byte, files fs.FS) (*Level, error) {
	if len(data) > bsp.MaxFileSize {
		return nil, tooLarge(name)
	}
	family, err := identify(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	// The checksum takes longer than all the rest.
	checksum := make(chan uint32, 1)
	go func() { checksum <- checksumOf(family, data) }()

	level, err := decode(family, data, neighbours{files, strings.TrimSuffix(name, path.Ext(name))})
	sum := <-checksum
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %w; fetch or compile it again", name, ErrCorrupt, err)
	}
	level.Checksum = sum
	return level, nil
}

func identify(data []byte) (Family, error) {
	if len(data) < 8 {
		return 0, fmt.Errorf("%w: truncated: the file has %d bytes; fetch or compile it again", ErrCorrupt, len(data))
	}
	magic, version := string(data[:4]), binary.LittleEndian.Uint32(data[4:])
	switch {
	case (magic == "IBSP" || magic == "QBSP") && version == quake2.Version:
		return Quake2, nil
	case magic == "IBSP" && (version == quake3.Version || version == quake3.LiveVersion):
		return Quake3, nil
	case magic == "VBSP" && version >= source.OldestVersion && version <= source.NewestVersion:
		return Source, nil
	case magic == quake1.Magic29 || magic == quake1.MagicBSP2 || magic == quake1.Magic2PSB:
		return Quake1, nil
	case magic == quake1.MagicHalfLife:
		return HalfLife, nil
	case magic[1:] == "\x00\x00\x00":
		return 0, fmt.Errorf("%w: found BSP version %d; supported are %s", ErrUnsupported, magic[0], supportedFormats)
	case strings.HasSuffix(magic, "BSP"):
		return 0, fmt.Errorf("%w: found %q version %d; supported are %s", ErrUnsupported, magic, version, supportedFormats)
	}
	return 0, fmt.Errorf("%w: the file begins with %q; supported are %s", ErrUnsupported, data[:8], supportedFormats)
}

func checksumOf(family Family, data []byte) uint32 {
	if family != Quake2 {
		return 0
	}
	digest := md4.New()
	digest.Write(data)
	var sum uint32
	for word := range slices.Chunk(digest.Sum(nil), 4) {
		sum ^= binary.LittleEndian.Uint32(word)
	}
	return sum
}

func decode(family Family, data []byte, beside neighbours) (*Level, error) {
	raw, err := decodeFamily(family, data, beside)
	if err != nil {
		return nil, err
	}
	if err := raw.Check(); err != nil {
		return nil, err
	}
	level := newLevel(family, raw)
	level.Name = path.Base(strings.ReplaceAll(beside.stem, `\`, "/"))

	text, origin := beside.entities(raw.Entities)
	level.Entities, err = ParseEntities(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", origin, err)
	}
	return level, nil
}

func decodeFamily(family Family, data []byte, beside neighbours) (*bsp.Map, error) {
	switch family {
	case Quake2:
		return quake2.Decode(data)
	case Quake3:
		return quake3.Decode(data, beside.lightmap)
	case Source:
		return source.Decode(data)
	}
	return quake1.Decode(data, beside.read(".lit"))
}
