package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Numbered gives the names path.ext, path-2.ext and so on, for the numbers from 1.
func Numbered(path string) func(number int) string {
	return func(number int) string {
		if number == 1 {
			return path
		}
		extension := filepath.Ext(path)
		return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), number, extension)
	}
}

var errTaken = errors.New("the name is taken")

// WriteNew is [Write] to the first of some names that no file has. It returns that name.
func WriteNew(name func(number int) string, fill func(io.Writer) error) (string, error) {
	for number := 1; ; number++ {
		path := name(number)
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		err := Write(path, func(w io.Writer) error {
			if _, err := os.Lstat(path); err == nil {
				return errTaken // while we waited for the lock
			}
			return fill(w)
		})
		if !errors.Is(err, errTaken) {
			return path, err
		}
	}
}

// Create opens a file that will grow, under the first of some names that has no content
// and no other writer. A device or pipe is opened as it is.
func Create(name func(number int) string) (*os.File, error) {
	taken := func(info fs.FileInfo, err error) bool { return err == nil && info.Size() > 0 }
	for number := 1; ; number++ {
		path := name(number)
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return os.Create(path)
		} else if taken(info, err) {
			continue
		}
		file, err := hold(path, os.O_CREATE, 0o666)
		if err == nil && taken(file.Stat()) {
			_ = file.Close() // nothing was written
		} else if !errors.Is(err, errHeld) {
			return file, err
		}
	}
}
