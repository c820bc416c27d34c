package wasm

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	wasi "github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/sys"
)

// folder is all of the disk that a module sees. wazero's own follows symbolic links wherever
// they lead, so here a module can make none, and each path is first resolved within the root.
type folder struct {
	wasi.UnimplementedFS
	root  *os.Root
	disk  wasi.FS
	quota quota
}

func newFolder(root *os.Root, output io.Writer) *folder {
	return &folder{root: root, disk: sysfs.DirFS(root.Name()), quota: quota{files: root.FS(), output: output, open: map[*meteredFile]bool{}}}
}

// inside reports whether some paths stay in the folder, whether or not their files exist.
func (f *folder) inside(paths ...string) bool {
	for _, path := range paths {
		if _, err := f.root.Stat(path); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
			return false
		}
	}
	return true
}

func (f *folder) OpenFile(path string, flag wasi.Oflag, _ fs.FileMode) (wasi.File, wasi.Errno) {
	if !f.inside(path) {
		return nil, wasi.EPERM
	}
	if len(f.quota.open) >= maxOpenFiles {
		return nil, wasi.EIO
	}
	if _, absent := f.disk.Stat(path); absent != 0 && flag&wasi.O_CREAT != 0 && !f.quota.take(entrySize) {
		return nil, wasi.EIO
	}
	file, errno := f.disk.OpenFile(path, flag, 0o666)
	if errno != 0 {
		return nil, errno
	}
	return f.quota.meter(file), 0
}

func (f *folder) Stat(path string) (sys.Stat_t, wasi.Errno) {
	if !f.inside(path) {
		return sys.Stat_t{}, wasi.EPERM
	}
	return f.disk.Stat(path)
}

func (f *folder) Lstat(path string) (sys.Stat_t, wasi.Errno) { return f.Stat(path) }

func (f *folder) Mkdir(path string, _ fs.FileMode) wasi.Errno {
	if !f.inside(path) {
		return wasi.EPERM
	}
	if !f.quota.take(entrySize) {
		return wasi.EIO
	}
	return f.disk.Mkdir(path, 0o777)
}

func (f *folder) Rename(from, to string) wasi.Errno {
	if !f.inside(from, to) {
		return wasi.EPERM
	}
	return f.disk.Rename(from, to)
}

func (f *folder) Rmdir(path string) wasi.Errno {
	if !f.inside(path) {
		return wasi.EPERM
	}
	return f.disk.Rmdir(path)
}

func (f *folder) Unlink(path string) wasi.Errno {
	if !f.inside(path) {
		return wasi.EPERM
	}
	return f.disk.Unlink(path)
}
