package bsptest

import (
	"encoding/binary"
	"maps"
	"slices"
)

// File is a map before its lumps are joined, which a test may change.
type File struct {
	Lumps      []Lump
	Extensions map[string]Lump // BSPX

	magic        Lump
	versions     []int // of each lump, in a Source map
	versionFirst bool
	wide         bool
}

// Lump is some little-endian fields.
type Lump []byte

// Put appends fields. An int takes 32 bits, and a string is its bytes.
func (l *Lump) Put(fields ...any) {
	for _, field := range fields {
		switch value := field.(type) {
		case int:
			field = int32(value)
		case string:
			field = []byte(value)
		case span:
			field = [2]int32{int32(value.first), int32(value.count)}
		}
		var err error
		*l, err = binary.Append(*l, binary.LittleEndian, field)
		if err != nil {
			panic(err)
		}
	}
}

// Pack returns a lump of some fields.
func Pack(fields ...any) (l Lump) {
	l.Put(fields...)
	return l
}

func padded(name string, size int) []byte {
	field := make([]byte, size)
	copy(field, name)
	return field
}

// indices packs numbers in 16 bits each, or 32 in a wide file.
func (f *File) indices(numbers ...int) (l Lump) {
	for _, number := range numbers {
		if f.wide {
			l.Put(number)
		} else {
			l.Put(int16(number))
		}
	}
	return l
}

func (f *File) bounds(b box) Lump {
	if f.wide {
		return Pack(b)
	}
	return f.indices(wholeNumbers(b)...)
}

func wholeNumbers(b box) []int {
	return []int{int(b[0][0]), int(b[0][1]), int(b[0][2]), int(b[1][0]), int(b[1][1]), int(b[1][2])}
}

// headerSize is where the first lump lies.
func (f *File) headerSize() int {
	if f.versions != nil {
		return len(f.magic) + 16*len(f.Lumps) + 4
	}
	return len(f.magic) + 8*len(f.Lumps)
}

// Bytes joins the lumps.
func (f *File) Bytes() []byte {
	header := slices.Clone(f.magic)
	var body Lump
	for i, lump := range f.Lumps {
		at := span{f.headerSize() + len(body), len(lump)}
		switch {
		case f.versions == nil:
			header.Put(at)
		case f.versionFirst:
			header.Put(f.versions[i], at, 0)
		default:
			header.Put(at, f.versions[i], 0)
		}
		body.Put(lump, make([]byte, -len(lump)&3))
	}
	file := Pack(padded(string(header), f.headerSize()), body)
	if len(f.Extensions) == 0 {
		return file
	}
	file.Put("BSPX", len(f.Extensions))
	start, body := len(file)+32*len(f.Extensions), nil
	for _, name := range slices.Sorted(maps.Keys(f.Extensions)) {
		file.Put(padded(name, 24), start+len(body), len(f.Extensions[name]))
		body.Put(f.Extensions[name])
	}
	return append(file, body...)
}

// Sample is a file in one format.
type Sample struct {
	Name string
	Data []byte
}

// Samples returns the scene in every format.
func (s *Scene) Samples() []Sample {
	return []Sample{
		{"ibsp38", s.Quake2(false).Bytes()},
		{"qbsp", s.Quake2(true).Bytes()},
		{"bspx", s.Decoupled().Bytes()},
		{"bsp29", s.Quake1(false).Bytes()},
		{"bsp2", s.Quake1(true).Bytes()},
		{"bsp30", s.HalfLife().Bytes()},
		{"ibsp46", s.Quake3().Bytes()},
		{"vbsp19", s.Source(SourceOptions{Version: 19}).Bytes()},
		{"vbsp20-hdr-displaced", s.Source(SourceOptions{Version: 20, HDR: true, Displaced: true}).Bytes()},
		{"vbsp21-l4d2-lzma", s.Source(SourceOptions{Version: 21, VersionFirst: true, Compressed: true}).Bytes()},
	}
}
