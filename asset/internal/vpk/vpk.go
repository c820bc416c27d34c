// Package vpk reads Valve's VPK archives, versions 1 and 2: a directory file, with
// the data after it or in numbered parts beside it.
package vpk

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/q2vk/q2vk/asset/internal/archive"
	"github.com/q2vk/q2vk/asset/internal/field"
)

// Magic starts every VPK directory file.
const Magic = "\x34\x12\xaa\x55"

const (
	inDirectoryFile = 0x7fff
	recordSize      = 18
	maxTreeSize     = 256 << 20
	maxNameLength   = 512
	blank           = " " // stands for the root folder, or for no extension
)

// PartOpener returns a numbered part of an archive.
type PartOpener func(number int) (*io.SectionReader, error)

// location is where a file's bytes are: the first few may be in the tree itself.
type location struct {
	preload      []byte
	part         int
	offset, size int64
}

// Open reads the directory.
func Open(r io.ReaderAt, size int64, openPart PartOpener) (*archive.Index, error) {
	header := make([]byte, 12)
	if _, err := r.ReadAt(header, 0); err != nil {
		return nil, fmt.Errorf("VPK header: %w", err)
	}
	var treeStart int64
	switch version := field.Uint32(header, 4); version {
	case 1:
		treeStart = 12
	case 2:
		treeStart = 28
	default:
		return nil, fmt.Errorf("VPK version %d (1 and 2 are read): %w", version, errors.ErrUnsupported)
	}
	treeSize := field.Uint32(header, 8)
	if treeSize > maxTreeSize {
		return nil, fmt.Errorf("a VPK directory of %d bytes is over the limit of %d", treeSize, maxTreeSize)
	}
	dataStart := treeStart + treeSize
	if dataStart > size {
		return nil, fmt.Errorf("the VPK directory ends at byte %d of %d: the file is cut short", dataStart, size)
	}
	t := tree{rest: make([]byte, treeSize)}
	if _, err := io.ReadFull(io.NewSectionReader(r, treeStart, treeSize), t.rest); err != nil {
		return nil, fmt.Errorf("VPK directory: %w", err)
	}
	if err := t.read(); err != nil {
		return nil, err
	}
	own, locations := io.NewSectionReader(r, dataStart, size-dataStart), t.locations
	return archive.NewIndex(t.entries, func(id int) (io.Reader, error) { return locations[id].open(own, openPart) }), nil
}

func (l location) open(part *io.SectionReader, openPart PartOpener) (io.Reader, error) {
	if l.size == 0 {
		return bytes.NewReader(l.preload), nil
	}
	if l.part != inDirectoryFile {
		var err error
		part, err = openPart(l.part)
		if err != nil {
			return nil, err
		}
	}
	if l.offset+l.size > part.Size() {
		return nil, fmt.Errorf("it ends at byte %d of a VPK part of %d", l.offset+l.size, part.Size())
	}
	body := io.NewSectionReader(part, l.offset, l.size)
	if len(l.preload) == 0 {
		return body, nil
	}
	return io.MultiReader(bytes.NewReader(l.preload), body), nil
}

// tree parses the directory: lists of extensions, of folders within each, and of
// files within each of those, every list ended by an empty name.
type tree struct {
	rest      []byte
	err       error
	entries   []archive.Entry
	locations []location
}

var errTreeCut = errors.New("the VPK directory ends in the middle of an entry")

func (t *tree) read() error {
	for extension := t.name(); extension != ""; extension = t.name() {
		suffix := "." + extension
		if extension == blank {
			suffix = ""
		}
		for folder := t.name(); folder != ""; folder = t.name() {
			if folder == blank {
				folder = ""
			}
			for base := t.name(); base != ""; base = t.name() {
				t.file(folder + "/" + base + suffix)
			}
		}
	}
	return t.err
}

// name returns "" after an error, which ends every list.
func (t *tree) name() string {
	if t.err != nil {
		return ""
	}
	name, rest, found := bytes.Cut(t.rest, []byte{0})
	switch {
	case !found:
		t.err = errTreeCut
	case len(name) > maxNameLength:
		t.err = fmt.Errorf("a name of %d bytes is over the limit of %d", len(name), maxNameLength)
	default:
		t.rest = rest
		return string(name)
	}
	return ""
}

func (t *tree) file(name string) {
	if len(t.rest) < recordSize || len(t.rest) < recordSize+field.Uint16(t.rest, 4) {
		t.err = errTreeCut
		return
	}
	if len(t.entries) == archive.MaxEntries {
		t.err = fmt.Errorf("it holds more than the limit of %d files", archive.MaxEntries)
		return
	}
	end := recordSize + field.Uint16(t.rest, 4)
	l := location{t.rest[recordSize:end], field.Uint16(t.rest, 6), field.Uint32(t.rest, 8), field.Uint32(t.rest, 12)}
	t.entries = append(t.entries, archive.Entry{Name: name, Size: int64(len(l.preload)) + l.size, ID: len(t.locations)})
	t.locations = append(t.locations, l)
	t.rest = t.rest[end:]
}
