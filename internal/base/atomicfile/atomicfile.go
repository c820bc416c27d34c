// Package atomicfile writes files whole or not at all, so that a crash or a full
// disk never leaves half of one, and two programs never write over each other.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// WriteBytes is [Write] for content that is ready.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Write replaces a file with what fill writes, making its folder if need be. A
// symbolic link is followed, and a device or pipe is written in place. No other Write of
// the file runs meanwhile, so fill may read the old content and change it.
func Write(path string, fill func(io.Writer) error) error {
	if err := write(path, fill); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // it names the temporary file, which would only confuse
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

var errOnlyChecking = errors.New("only checking")

// Check returns the error that [Write] would begin with, so that no long work is done
// for nothing. It makes the file's folder, and leaves the file as it is.
func Check(path string) error {
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() && !old.IsDir() {
		return nil // opening a pipe would use it up
	}
	if err := Write(path, func(io.Writer) error { return errOnlyChecking }); !errors.Is(err, errOnlyChecking) {
		return err
	}
	return nil
}

func write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fill(file), file.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if exists {
		mode = old.Mode().Perm()
	}
	file, err := lock(path, mode)
	if err != nil {
		return err
	}
	err = fillAndSync(file, fill)
	if err == nil {
		err = rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one that matters
	}
	return errors.Join(err, file.Close())
}

// rename waits a little on Windows, where a file cannot be replaced while anybody reads it.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for try := 0; err != nil && runtime.GOOS == "windows" && try < 50; try++ {
		time.Sleep(10 * time.Millisecond)
		err = os.Rename(from, to)
	}
	return err
}

func fillAndSync(file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriter(file)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return file.Sync()
}
