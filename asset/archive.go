package asset

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/q2vk/q2vk/asset/internal/archive"
	"github.com/q2vk/q2vk/asset/internal/pak"
	"github.com/q2vk/q2vk/asset/internal/pkzip"
	"github.com/q2vk/q2vk/asset/internal/vpk"
)

// OpenArchive opens a pak, zip (pk3, pkz) or VPK file, whatever it is called. The
// error matches [errors.ErrUnsupported] when the file is none of these.
func OpenArchive(path string) (*FS, error) {
	handles := &openFiles{byPath: map[string]*io.SectionReader{}}
	r, err := handles.open(path)
	if err != nil {
		return nil, err
	}
	index, err := readIndex(r, func(number int) (*io.SectionReader, error) {
		part := vpkPartPath(path, number)
		r, err := handles.open(part)
		if errors.Is(err, os.ErrNotExist) {
			// The wanted file is listed, so this must not read as its absence.
			return nil, fmt.Errorf("the part %s is missing", filepath.Base(part))
		}
		return r, err
	})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, explainEOF(err)), handles.Close())
	}
	return &FS{tiers: []tier{{sources: []source{{path, index}}}}, closers: []io.Closer{handles}}, nil
}

// OpenZip opens a zip archive held in memory, such as a Source map's own files.
func OpenZip(name string, data []byte) (*FS, error) {
	index, err := pkzip.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, explainEOF(err))
	}
	return &FS{tiers: []tier{{sources: []source{{name, index}}}}}, nil
}

func readIndex(r *io.SectionReader, openPart vpk.PartOpener) (*archive.Index, error) {
	magic := make([]byte, 4)
	if _, err := r.ReadAt(magic, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch string(magic) {
	case pak.Magic:
		return pak.Open(r, r.Size())
	case vpk.Magic:
		return vpk.Open(r, r.Size(), openPart)
	}
	// A zip is known by its end: an installer may come before it.
	index, err := pkzip.Open(r, r.Size())
	if errors.Is(err, zip.ErrFormat) {
		if bytes.HasPrefix(magic, []byte("PK")) {
			return nil, errors.New("the zip directory is missing or corrupt: the file may be cut short")
		}
		return nil, fmt.Errorf("not a pak, zip or VPK archive: %w", errors.ErrUnsupported)
	}
	return index, err
}

// vpkPartPath turns "pak01_dir.vpk" into "pak01_007.vpk".
func vpkPartPath(directory string, number int) string {
	extension := filepath.Ext(directory)
	stem := strings.TrimSuffix(directory, extension)
	if strings.HasSuffix(strings.ToLower(stem), "_dir") {
		stem = stem[:len(stem)-len("_dir")]
	}
	return fmt.Sprintf("%s_%03d%s", stem, number, extension)
}

// openFiles holds the files of one archive, each opened when it is first needed.
type openFiles struct {
	mu     sync.Mutex
	byPath map[string]*io.SectionReader // nil once closed
	files  []*os.File
}

func (o *openFiles) open(path string) (*io.SectionReader, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.byPath == nil {
		return nil, os.ErrClosed
	}
	if r, ok := o.byPath[path]; ok {
		return r, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	o.files = append(o.files, file)
	o.byPath[path] = io.NewSectionReader(file, 0, info.Size())
	return o.byPath[path], nil
}

func (o *openFiles) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	var err error
	for _, file := range o.files {
		err = errors.Join(err, file.Close())
	}
	o.byPath, o.files = nil, nil
	return err
}
