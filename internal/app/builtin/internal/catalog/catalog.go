// Package catalog is a file system whose files are made when they are read.
package catalog

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"
	"time"
)

// Files maps each path to the function that makes its contents.
type Files map[string]func() []byte

// FS serves the files. Opening, listing and testing for a file make nothing; only
// reading it or asking for its size does.
func (files Files) FS() fs.FS {
	folders := map[string]map[string]bool{".": {}}
	for name := range files {
		for ; name != "."; name = path.Dir(name) {
			parent := path.Dir(name)
			if folders[parent] == nil {
				folders[parent] = map[string]bool{}
			}
			folders[parent][name] = true
		}
	}
	return &tree{files, folders}
}

type tree struct {
	files   Files
	folders map[string]map[string]bool
}

func (t *tree) Open(name string) (fs.File, error) {
	if t.files[name] != nil {
		return &file{entry: t.entry(name)}, nil
	}
	children, ok := t.folders[name]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	opened := &folder{entry: t.entry(name)}
	for _, child := range slices.Sorted(maps.Keys(children)) {
		opened.unread = append(opened.unread, fs.FileInfoToDirEntry(t.entry(child)))
	}
	return opened, nil
}

func (t *tree) entry(name string) entry {
	if create := t.files[name]; create != nil {
		return entry{name, sync.OnceValue(create)}
	}
	return entry{path: name}
}

// entry describes a file, or a folder if it has no contents.
type entry struct {
	path     string
	contents func() []byte
}

func (e entry) Name() string               { return path.Base(e.path) }
func (e entry) IsDir() bool                { return e.contents == nil }
func (e entry) ModTime() time.Time         { return time.Time{} }
func (e entry) Sys() any                   { return nil }
func (e entry) Stat() (fs.FileInfo, error) { return e, nil }
func (e entry) Close() error               { return nil }

func (e entry) Size() int64 {
	if e.IsDir() {
		return 0
	}
	return int64(len(e.contents()))
}

func (e entry) Mode() fs.FileMode {
	if e.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

type file struct {
	entry
	reader *bytes.Reader
}

func (f *file) Read(p []byte) (int, error) {
	if f.reader == nil {
		f.reader = bytes.NewReader(f.contents())
	}
	return f.reader.Read(p)
}

type folder struct {
	entry
	unread []fs.DirEntry
}

func (f *folder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.path, Err: errors.New("is a directory")}
}

func (f *folder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.unread) {
		n = len(f.unread)
	}
	entries := f.unread[:n:n]
	f.unread = f.unread[n:]
	return entries, nil
}
