// Package pkzip reads zip archives (.zip, .pk3, .pkz and the pakfile of a Source
// map), whose entries may be stored, deflated or packed with LZMA.
package pkzip

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	"github.com/ulikunitz/xz/lzma"

	"github.com/q2vk/q2vk/asset/internal/archive"
	"github.com/q2vk/q2vk/asset/internal/field"
)

const (
	methodLZMA    = 14
	flagEncrypted = 1
	flagEndMarker = 2
	maxDictionary = 128 << 20
	bestRatio     = 8192 // LZMA packs nothing tighter
)

// Open reads the directory.
func Open(r io.ReaderAt, size int64) (*archive.Index, error) {
	z, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // the index drops such names
		return nil, err
	}
	if len(z.File) > archive.MaxEntries {
		return nil, fmt.Errorf("%d files are over the limit of %d", len(z.File), archive.MaxEntries)
	}
	entries := make([]archive.Entry, 0, len(z.File))
	for i, f := range z.File {
		isFolder := strings.HasSuffix(f.Name, "/") || strings.HasSuffix(f.Name, `\`)
		if length := int64(f.UncompressedSize64); !isFolder && length >= 0 {
			entries = append(entries, archive.Entry{Name: f.Name, Size: length, ID: i})
		}
	}
	return archive.NewIndex(entries, func(id int) (io.Reader, error) { return open(z.File[id], r, size) }), nil
}

func open(f *zip.File, r io.ReaderAt, size int64) (io.Reader, error) {
	if f.Flags&flagEncrypted != 0 {
		return nil, fmt.Errorf("encrypted zip entry: %w", errors.ErrUnsupported)
	}
	switch f.Method {
	case zip.Store:
		offset, err := f.DataOffset()
		if err != nil {
			return nil, err
		}
		length := int64(f.UncompressedSize64)
		if length > size-offset {
			return nil, fmt.Errorf("its %d bytes run past the end of the zip", length)
		}
		return io.NewSectionReader(r, offset, length), nil
	case zip.Deflate:
		return f.Open()
	case methodLZMA:
		return openLZMA(f, size)
	}
	return nil, fmt.Errorf("zip method %d (stored, deflate and LZMA are read): %w", f.Method, errors.ErrUnsupported)
}

// openLZMA rewrites zip's LZMA header (a version, a length and the coder's five
// bytes) as that of an .lzma file (the five bytes and the unpacked size).
func openLZMA(f *zip.File, archiveSize int64) (io.Reader, error) {
	raw, err := f.OpenRaw()
	if err != nil {
		return nil, err
	}
	prefix := make([]byte, 9)
	if _, err := io.ReadFull(raw, prefix); err != nil {
		return nil, fmt.Errorf("LZMA header: %w", err)
	}
	// No match reaches back further than the file is long.
	dictionary := max(min(uint64(field.Uint32(prefix, 5)), f.UncompressedSize64, uint64(archiveSize)*bestRatio), lzma.MinDictCap)
	if dictionary > maxDictionary {
		return nil, fmt.Errorf("an LZMA dictionary of %d bytes is over the limit of %d", dictionary, maxDictionary)
	}
	length := f.UncompressedSize64
	if f.Flags&flagEndMarker != 0 {
		length = 1<<64 - 1
	}
	header := binary.LittleEndian.AppendUint32([]byte{prefix[4]}, uint32(dictionary))
	header = binary.LittleEndian.AppendUint64(header, length)
	stream := bufio.NewReader(io.MultiReader(bytes.NewReader(header), raw))
	unpacked, err := lzma.ReaderConfig{DictCap: int(dictionary)}.NewReader(stream)
	if err != nil {
		return nil, err
	}
	return &checkedReader{r: unpacked, want: f.CRC32}, nil
}

type checkedReader struct {
	r         io.Reader
	sum, want uint32
}

func (c *checkedReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.sum = crc32.Update(c.sum, crc32.IEEETable, p[:n])
	if errors.Is(err, io.EOF) && c.sum != c.want {
		err = zip.ErrChecksum
	}
	return n, err
}
