// Package archive presents the directory of any archive format as a file system
// whose names are in lower case.
package archive

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"sort"
	"strings"
)

// MaxEntries is the most files that one archive may hold.
const MaxEntries = 1 << 20

// Entry is one file of an archive.
type Entry struct {
	Name string
	Size int64
	ID   int // what the format's Opener knows it by
}

// Opener starts to read an entry. It returns an [io.SectionReader] or a
// [bytes.Reader] when it can, which makes the file seekable.
type Opener func(id int) (io.Reader, error)

// Index is an archive's files, sorted by name.
type Index struct {
	entries []Entry
	open    Opener
}

// Key is the form in which names are compared: lower case, forward slashes, and no
// empty or dot elements. It is not ok for a name that climbs above the root.
func Key(name string) (key string, ok bool) {
	key = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	key = path.Clean(strings.TrimLeft(key, "/"))
	return key, name != "" && fs.ValidPath(key)
}

// NewIndex takes over entries. It drops those whose names climb above the root or hold
// control characters, which would reach a terminal. Of two with one name it keeps the first.
func NewIndex(entries []Entry, open Opener) *Index {
	kept := entries[:0]
	for _, e := range entries {
		if key, ok := Key(e.Name); ok && key != "." && !strings.ContainsFunc(key, isControl) {
			e.Name = key
			kept = append(kept, e)
		}
	}
	slices.SortFunc(kept, func(a, b Entry) int {
		if order := strings.Compare(a.Name, b.Name); order != 0 {
			return order
		}
		return a.ID - b.ID
	})
	return &Index{slices.CompactFunc(kept, func(a, b Entry) bool { return a.Name == b.Name }), open}
}

func isControl(char rune) bool { return char < ' ' }

func (x *Index) search(key string) int {
	return sort.Search(len(x.entries), func(i int) bool { return x.entries[i].Name >= key })
}

// OpenFile opens the file, never the folder, with the given key.
func (x *Index) OpenFile(key string) (fs.File, error) {
	i := x.search(key)
	if i == len(x.entries) || x.entries[i].Name != key {
		return nil, fs.ErrNotExist
	}
	entry := x.entries[i]
	r, err := x.open(entry.ID)
	if err != nil {
		return nil, err
	}
	info := FileInfo(path.Base(key), entry.Size)
	switch r := r.(type) {
	case *io.SectionReader:
		return storedFile{r, info}, nil
	case *bytes.Reader:
		return storedFile{io.NewSectionReader(r, 0, r.Size()), info}, nil
	}
	return &packedFile{r: r, info: info, left: entry.Size}, nil
}

// List returns what lies directly in a folder, and whether the folder exists.
func (x *Index) List(key string) (list []fs.DirEntry, ok bool) {
	prefix := key + "/"
	if key == "." {
		prefix = ""
	}
	for i := x.search(prefix); i < len(x.entries) && strings.HasPrefix(x.entries[i].Name, prefix); {
		name, _, nested := strings.Cut(x.entries[i].Name[len(prefix):], "/")
		if nested {
			list = append(list, fs.FileInfoToDirEntry(FolderInfo(name)))
			i = x.search(prefix + name + string('/'+1))
			continue
		}
		list = append(list, fs.FileInfoToDirEntry(FileInfo(name, x.entries[i].Size)))
		i++
	}
	return list, key == "." || len(list) > 0
}

type storedFile struct {
	*io.SectionReader
	info fs.FileInfo
}

func (f storedFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f storedFile) Close() error               { return nil }

// packedFile holds a decompressor to the size that the directory promised.
type packedFile struct {
	r    io.Reader
	info fs.FileInfo
	left int64
}

func (f *packedFile) Stat() (fs.FileInfo, error) { return f.info, nil }

func (f *packedFile) Read(p []byte) (int, error) {
	n, err := f.r.Read(p)
	f.left -= int64(n)
	switch {
	case f.left < 0:
		return 0, errors.New("unpacks to more than its stated size")
	case f.left > 0 && errors.Is(err, io.EOF):
		return n, io.ErrUnexpectedEOF
	}
	return n, err
}

func (f *packedFile) Close() error {
	if c, ok := f.r.(io.Closer); ok {
		return c.Close()
	}
	return nil
}
