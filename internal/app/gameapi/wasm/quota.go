package wasm

import (
	"fmt"
	"io"
	"io/fs"

	wasi "github.com/tetratelabs/wazero/experimental/sys"
)

const (
	// maxDiskSpace limits what is in a module's folder, in bytes.
	maxDiskSpace = 1 << 30
	// entrySize is what each file and folder counts for besides its bytes, which limits their number.
	entrySize = 16 << 10
	// maxOpenFiles leaves the process descriptors for its saves, maps and sockets.
	maxOpenFiles = 256
)

// quota keeps a module from filling the disk.
type quota struct {
	files  fs.FS
	output io.Writer
	// left is never more than the truth. It is charged for growth, and counted again on running out.
	left   int64
	open   map[*meteredFile]bool
	warned bool
}

// take reports whether there is room for some more bytes, and if so charges for them.
func (q *quota) take(bytes int64) bool {
	if bytes <= 0 {
		return true
	}
	if bytes > q.left {
		q.left = maxDiskSpace - q.count()
	}
	if bytes <= q.left {
		q.left -= bytes
		return true
	}
	if !q.warned {
		q.warned = true
		_, _ = fmt.Fprintf(q.output, "The mod's work folder has reached its limit of %d MiB, so its writes fail.\n", maxDiskSpace>>20)
	}
	return false
}

func (q *quota) count() (used int64) {
	charge := func(size int64) { used += entrySize + min(size, maxDiskSpace) }
	_ = fs.WalkDir(q.files, ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			charge(maxDiskSpace) // a folder that cannot be listed may hide anything
		} else if info, err := entry.Info(); err == nil {
			charge(info.Size())
		}
		return nil
	})
	for file := range q.open {
		if info, errno := file.Stat(); errno == 0 && info.Nlink == 0 { // removed, but still on the disk
			charge(info.Size)
		}
	}
	return used
}

// meteredFile is an open file whose growth is charged to a quota. wazero has no ENOSPC, so a refusal is EIO.
type meteredFile struct {
	wasi.File
	quota *quota
}

func (q *quota) meter(file wasi.File) wasi.File {
	metered := &meteredFile{file, q}
	q.open[metered] = true
	return metered
}

// reserve makes room for a write of some bytes at an offset.
func (f *meteredFile) reserve(offset int64, length int) wasi.Errno {
	info, errno := f.Stat()
	if errno != 0 {
		return errno
	}
	if f.IsAppend() {
		offset = max(offset, info.Size)
	}
	if !f.quota.take(min(offset, info.Size+maxDiskSpace) + int64(length) - info.Size) {
		return wasi.EIO
	}
	return 0
}

func (f *meteredFile) Write(data []byte) (int, wasi.Errno) {
	offset, errno := f.Seek(0, io.SeekCurrent)
	if errno == 0 {
		errno = f.reserve(offset, len(data))
	}
	if errno != 0 {
		return 0, errno
	}
	return f.File.Write(data)
}

func (f *meteredFile) Pwrite(data []byte, offset int64) (int, wasi.Errno) {
	if errno := f.reserve(offset, len(data)); errno != 0 {
		return 0, errno
	}
	return f.File.Pwrite(data, offset)
}

func (f *meteredFile) Truncate(size int64) wasi.Errno {
	if errno := f.reserve(size, 0); errno != 0 {
		return errno
	}
	return f.File.Truncate(size)
}

func (f *meteredFile) Close() wasi.Errno {
	delete(f.quota.open, f)
	return f.File.Close()
}
