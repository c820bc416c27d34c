package atomicfile

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// patience is how long a writer waits for another to finish the same file.
const patience = 5 * time.Second

var errHeld = errors.New("another program is writing it")

// lock creates and holds the temporary file of a path. Every writer of that path uses
// the same name, so they take turns.
func lock(path string, mode fs.FileMode) (*os.File, error) {
	sum := crc32.ChecksumIEEE([]byte(strings.ToLower(filepath.Base(path))))
	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf(".q2vk-%x.tmp", sum))
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		file, err := hold(temporary, os.O_CREATE|os.O_EXCL, mode)
		if !errors.Is(err, fs.ErrExist) && !errors.Is(err, errHeld) {
			return file, err
		}
		removeAbandoned(temporary)
	}
	return nil, errHeld
}

// Sweep removes the temporary files that killed programs have left in the folders under
// root that match some patterns.
func Sweep(root string, folders ...string) {
	for _, folder := range folders {
		names, _ := fs.Glob(os.DirFS(root), strings.TrimPrefix(folder+"/.q2vk-*.tmp", "./")) // the patterns are ours
		for _, name := range names {
			removeAbandoned(filepath.Join(root, name))
		}
	}
}

func removeAbandoned(temporary string) {
	if file, err := hold(temporary, 0, 0); err == nil {
		_, _ = os.Remove(temporary), file.Close() // a later start tries again
	}
}
