// Package pak reads Quake's PACK archives.
package pak

import (
	"fmt"
	"io"

	"github.com/q2vk/q2vk/asset/internal/archive"
	"github.com/q2vk/q2vk/asset/internal/field"
)

// Magic starts every pak file.
const Magic = "PACK"

const (
	headerSize = 12
	entrySize  = 64
	nameSize   = 56
)

// Open reads the directory. An entry that lies outside the file fails only when it
// is opened, so the rest of a damaged archive stays usable.
func Open(r io.ReaderAt, size int64) (*archive.Index, error) {
	header := make([]byte, headerSize)
	if _, err := r.ReadAt(header, 0); err != nil {
		return nil, fmt.Errorf("pak header: %w", err)
	}
	start, count := field.Uint32(header, 4), field.Uint32(header, 8)/entrySize
	if count > archive.MaxEntries {
		return nil, fmt.Errorf("%d files are over the limit of %d", count, archive.MaxEntries)
	}
	if start+count*entrySize > size {
		return nil, fmt.Errorf("the pak directory ends at byte %d of %d: the file is cut short", start+count*entrySize, size)
	}
	directory := make([]byte, count*entrySize)
	if _, err := io.ReadFull(io.NewSectionReader(r, start, size-start), directory); err != nil {
		return nil, fmt.Errorf("pak directory: %w", err)
	}

	type extent struct{ offset, size int64 }
	entries, extents := make([]archive.Entry, count), make([]extent, count)
	for i := range entries {
		record := directory[i*entrySize:]
		extents[i] = extent{field.Uint32(record, nameSize), field.Uint32(record, nameSize+4)}
		entries[i] = archive.Entry{Name: field.Name(record[:nameSize]), Size: extents[i].size, ID: i}
	}
	return archive.NewIndex(entries, func(id int) (io.Reader, error) {
		e := extents[id]
		if e.offset+e.size > size {
			return nil, fmt.Errorf("it ends at byte %d of a pak of %d", e.offset+e.size, size)
		}
		return io.NewSectionReader(r, e.offset, e.size), nil
	}), nil
}
