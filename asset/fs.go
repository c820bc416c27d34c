// Package asset finds a game's files and decodes them.
//
// An [FS] is the search path: folders and archives seen as one case-blind file
// system. A [Library] loads textures, models and sounds from any [fs.FS] and keeps
// them. Formats are told by content. An error names the file and the cause, and
// matches [errors.ErrUnsupported] when the file is sound but of a kind that is not read.
package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset/internal/archive"
	"github.com/q2vk/q2vk/asset/internal/loose"
)

const (
	maxFileSize = 1 << 30
	// trustedSize is how much of a compressed file's stated size is allocated before
	// the bytes prove to be there.
	trustedSize = 8 << 20
)

// FS is a read-only file system in which the case of names does not matter and a
// backslash is a slash. It lists names in lower case. Files that are not compressed
// are also an [io.Seeker] and an [io.ReaderAt]. It is safe for concurrent use.
type FS struct {
	// tiers holds the sources of each game directory, highest priority first. A
	// replacement picture wins over the original within a tier, but not from a lower one.
	tiers   []tier
	closers []io.Closer
}

type tier struct {
	sources  []source
	fallback bool
	absent   bool // the directory was not there at first
}

// source is one folder or archive.
type source struct {
	name string
	store
}

// store looks up keys as archive.Key makes them.
type store interface {
	OpenFile(key string) (fs.File, error)
	List(key string) ([]fs.DirEntry, bool)
}

// Stack searches file systems in turn, such as a map's own files and then the
// game's. Closing the result leaves them open.
func Stack(layers ...fs.FS) *FS {
	stack := new(FS)
	for _, layer := range layers {
		stack.tiers = append(stack.tiers, tiersOf(layer, "files")...)
	}
	return stack
}

func tiersOf(files fs.FS, name string) []tier {
	switch files := files.(type) {
	case nil:
		return nil
	case *FS:
		return files.tiers
	}
	return []tier{{sources: []source{{name, loose.New(files)}}}}
}

// Close closes the archives. Their files can no longer be read.
func (f *FS) Close() error {
	var err error
	for _, c := range f.closers {
		err = errors.Join(err, c.Close())
	}
	return err
}

// Sources lists the folders and archives in the order they are searched.
func (f *FS) Sources() []string {
	var names []string
	for _, t := range f.tiers {
		for _, s := range t.sources {
			if !t.absent {
				names = append(names, s.name)
			}
		}
	}
	return names
}

// Source says which of [FS.Sources] a file comes from.
func (f *FS) Source(name string) (string, bool) {
	file, from, err := f.openFile(name)
	if err == nil {
		_ = file.Close() // nothing was written
	}
	return from, from != ""
}

func (f *FS) openFile(name string) (file fs.File, from string, err error) {
	if key, ok := archive.Key(name); ok {
		for _, t := range f.tiers {
			file, from, err = t.openFile(key)
			if from != "" {
				return file, from, err
			}
		}
	}
	return nil, "", fs.ErrNotExist
}

// openFile returns an empty from when no source has the file.
func (t tier) openFile(key string) (file fs.File, from string, err error) {
	for _, s := range t.sources {
		switch file, err := s.OpenFile(key); {
		case err == nil:
			return file, s.name, nil
		case !errors.Is(err, fs.ErrNotExist):
			return nil, s.name, inSource(s.name, err)
		}
	}
	return nil, "", fs.ErrNotExist
}

// inSource names the archive or folder at fault, which is what a user has to replace.
func inSource(source string, err error) error {
	return fmt.Errorf("in %s: %w", source, explainEOF(err))
}

// explainEOF puts into words the bare error of a decoder that ran out of bytes.
func explainEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("it is cut short: %w", io.ErrUnexpectedEOF)
	}
	return err
}

func (t tier) readFile(name string) ([]byte, error) {
	return (&FS{tiers: []tier{t}}).ReadFile(name)
}

// Open implements [fs.FS].
func (f *FS) Open(name string) (fs.File, error) {
	file, from, err := f.openFile(name)
	if err == nil {
		return file, nil
	}
	if from == "" {
		if entries, err := f.ReadDir(name); err == nil {
			key, _ := archive.Key(name)
			return &folder{path.Base(key), entries}, nil
		}
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: err}
}

// ReadFile implements [fs.ReadFileFS]. It refuses files over 1 GiB.
func (f *FS) ReadFile(name string) ([]byte, error) {
	file, from, err := f.openFile(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	data, err := readAndClose(file)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: inSource(from, err)}
	}
	return data, nil
}

func readAndClose(file fs.File) ([]byte, error) {
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	size := info.Size()
	if size > maxFileSize {
		return nil, fmt.Errorf("its %d bytes are over the limit of %d", size, maxFileSize)
	}
	if _, stored := file.(io.Seeker); !stored {
		size = min(size, trustedSize)
	}
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = buffer.ReadFrom(file)
	return buffer.Bytes(), err
}

// ReadDir implements [fs.ReadDirFS], merging the folder of that name in every source.
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	var merged []fs.DirEntry
	found := false
	if key, ok := archive.Key(name); ok {
		found = key == "."
		for _, t := range f.tiers {
			for _, s := range t.sources {
				entries, ok := s.List(key)
				merged, found = append(merged, entries...), found || ok
			}
		}
	}
	if !found {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: fs.ErrNotExist}
	}
	slices.SortStableFunc(merged, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(merged, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}

// folder is an open directory.
type folder struct {
	name   string
	unread []fs.DirEntry
}

func (d *folder) Stat() (fs.FileInfo, error) { return archive.FolderInfo(d.name), nil }
func (d *folder) Close() error               { return nil }

func (d *folder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: d.name, Err: errors.New("is a folder")}
}

func (d *folder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(d.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(d.unread) {
		n = len(d.unread)
	}
	entries := d.unread[:n:n]
	d.unread = d.unread[n:]
	return entries, nil
}
