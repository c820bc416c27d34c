package files

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

// File is something to write.
type File struct {
	Name  string // relative, with slashes
	Write func(io.Writer) error
}

// Bytes returns a file whose content is ready.
func Bytes(name string, chunks ...[]byte) File {
	return File{name, func(w io.Writer) error { return WriteChunks(w, chunks) }}
}

// WriteChunks writes each chunk in turn.
func WriteChunks(w io.Writer, chunks [][]byte) error {
	for _, chunk := range chunks {
		if _, err := w.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}

// WriteAll writes files under dir and returns their total size. All are written under
// temporary names before any takes its own, in order, so the one that refers to the
// others should come last. After a failure, whatever was made is removed.
func WriteAll(dir string, list []File) (size int64, err error) {
	var b batch
	defer func() {
		if err != nil {
			for _, path := range slices.Backward(b.made) {
				_ = os.Remove(path) // the first error is the one that matters
			}
		}
	}()
	for _, f := range list {
		path := filepath.Join(dir, filepath.FromSlash(f.Name))
		if err := b.stage(path, f.Write); err != nil {
			return 0, cannotWrite(path, err)
		}
	}
	for _, s := range b.staged {
		if err := os.Rename(s.temporary, s.path); err != nil {
			return 0, cannotWrite(s.path, err)
		}
	}
	return b.size, nil
}

func cannotWrite(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // it names the temporary file, which would only confuse
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

type batch struct {
	made   []string // folders and temporary files
	staged []stagedFile
	size   int64
}

type stagedFile struct{ temporary, path string }

func (b *batch) stage(path string, write func(io.Writer) error) error {
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() {
		return errors.New("something other than a file is there")
	}
	if err := b.makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf(".q2vk-%x.part", rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	b.made, b.staged = append(b.made, temporary), append(b.staged, stagedFile{temporary, path})
	return errors.Join(b.fill(file, write), file.Close())
}

func (b *batch) fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	size, err := file.Seek(0, io.SeekCurrent)
	b.size += size
	return err
}

func (b *batch) makeFolder(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := b.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	err := os.Mkdir(dir, 0o777)
	if err == nil {
		b.made = append(b.made, dir)
	} else if errors.Is(err, fs.ErrExist) { // another export got there first
		return nil
	}
	return err
}
