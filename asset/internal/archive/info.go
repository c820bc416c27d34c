package archive

import (
	"io/fs"
	"time"
)

// FileInfo describes a read-only file.
func FileInfo(name string, size int64) fs.FileInfo { return info{name, size, 0o444} }

// FolderInfo describes a read-only folder.
func FolderInfo(name string) fs.FileInfo { return info{name, 0, fs.ModeDir | 0o555} }

type info struct {
	name string
	size int64
	mode fs.FileMode
}

func (i info) Name() string       { return i.name }
func (i info) Size() int64        { return i.size }
func (i info) Mode() fs.FileMode  { return i.mode }
func (i info) ModTime() time.Time { return time.Time{} }
func (i info) IsDir() bool        { return i.mode.IsDir() }
func (i info) Sys() any           { return nil }
