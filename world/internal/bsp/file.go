package bsp

import "fmt"

// File is a map file split into lumps. Its first error sticks, and every later read
// comes back empty, so that a decoder need check only once.
type File struct {
	Data []byte
	Wide bool // indices have 32 bits and bounds are floats
	Err  error

	end int // of the last lump
}

// Lump is a named part of a file.
type Lump struct {
	Name string
	Data []byte
}

// Failf records an error unless there is one already.
func (f *File) Failf(format string, args ...any) {
	if f.Err == nil {
		f.Err = fmt.Errorf(format, args...)
	}
}

// Lump returns a range of the file.
func (f *File) Lump(name string, offset, length uint32) Lump {
	if length == 0 {
		return Lump{Name: name}
	}
	end := int64(offset) + int64(length)
	if end > int64(len(f.Data)) {
		f.Failf("truncated: the %s lump ends at byte %d of %d", name, end, len(f.Data))
		return Lump{Name: name}
	}
	f.end = max(f.end, int(end))
	return Lump{name, f.Data[offset:end:end]}
}

// Directory reads the offset and length of each named lump, from a table that begins
// at byte start.
func (f *File) Directory(start int, names ...string) map[string]Lump {
	if size := start + 8*len(names); len(f.Data) < size {
		f.Failf("truncated: the header needs %d bytes and the file has %d", size, len(f.Data))
		return nil
	}
	r := NewReader(f.Data[start:])
	lumps := make(map[string]Lump, len(names))
	for _, name := range names {
		lumps[name] = f.Lump(name, r.Uint32(), r.Uint32())
	}
	return lumps
}

// Size picks a record's size for the file's layout.
func (f *File) Size(narrow, wide int) int {
	if f.Wide {
		return wide
	}
	return narrow
}

// Records decodes a lump of records of one size. read need not consume all of one.
func Records[T any](f *File, lump Lump, size int, read func(*Reader) T) []T {
	if len(lump.Data)%size != 0 {
		f.Failf("the %s lump has %d bytes, which is not a whole number of %d-byte records", lump.Name, len(lump.Data), size)
	}
	if f.Err != nil {
		return nil
	}
	records := make([]T, len(lump.Data)/size)
	r := &Reader{data: lump.Data, wide: f.Wide}
	for i := range records {
		r.at = i * size
		records[i] = read(r)
	}
	return records
}
