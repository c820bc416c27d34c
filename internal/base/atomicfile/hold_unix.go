//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// hold opens a file for writing, and locks it until it is closed or the process dies.
// The holder may rename or remove it. A file system that has no locks is used without.
func hold(path string, flag int, mode fs.FileMode) (*os.File, error) {
	file, err := os.OpenFile(path, flag|os.O_WRONLY|syscall.O_NONBLOCK, mode)
	if err != nil {
		return nil, err
	}
	err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	// The last holder may have taken the name away between the opening and the lock.
	opened, _ := file.Stat()
	named, _ := os.Stat(path)
	if errors.Is(err, syscall.EWOULDBLOCK) || !os.SameFile(opened, named) {
		_ = file.Close() // nothing was written
		return nil, errHeld
	}
	return file, nil
}
