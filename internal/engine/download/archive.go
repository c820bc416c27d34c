package download

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/datafile"
)

// MaxFiles bounds the files of one archive, and those that one level may bring.
const MaxFiles = 16384

// unpackedFolder has a list of the contents of each archive that has been unpacked, so
// that it is fetched once.
const unpackedFolder = "unpacked"

// IsArchive reports whether a file list may name this as an archive.
func IsArchive(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return IsPlainName(name) && (extension == ".pak" || extension == ".pkz")
}

func contentsOf(archive string) string { return unpackedFolder + "/" + archive + ".txt" }

// HasArchive reports whether the mod has an archive, installed or unpacked.
func (f Folder) HasArchive(name string) bool {
	_, err := os.Stat(f.Path(contentsOf(name)))
	return err == nil || f.HasOwn(name)
}

// Unpack stores the game data in an archive that the mod lacks, up to a number of bytes
// in all. The archive itself is not kept, so its configs and code can never be run.
func (f Folder) Unpack(name string, content io.Reader, limit int64) (stored int64, err error) {
	if err := f.makeFolder(unpackedFolder); err != nil {
		return 0, err
	}
	spool, err := os.CreateTemp(f.Path(unpackedFolder), "*.tmp")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.Remove(spool.Name())) }()
	_, err = copyLimited(spool, content)
	if err := errors.Join(err, spool.Close()); err != nil {
		return 0, err
	}
	archive, err := asset.OpenArchive(spool.Name())
	if err != nil {
		return 0, errors.New(strings.TrimPrefix(err.Error(), spool.Name()+": "))
	}
	defer func() { _ = archive.Close() }() // it was only read

	names, err := f.wantedFrom(archive, limit)
	if err != nil {
		return 0, err
	}
	for _, name := range names {
		size, err := f.extract(archive, name)
		stored += size
		if err != nil {
			return stored, fmt.Errorf("%s: %w", name, err)
		}
	}
	_, err = f.write(contentsOf(name), strings.NewReader(strings.Join(names, "\n")))
	return stored, err
}

// wantedFrom lists what to take from an archive, and refuses too much before any is written.
func (f Folder) wantedFrom(archive fs.FS, limit int64) (names []string, err error) {
	var total int64
	err = fs.WalkDir(archive, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !datafile.ValidName(name) || f.HasOwn(name) {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		names, total = append(names, name), total+info.Size()
		if len(names) > MaxFiles || uint64(info.Size()) > datafile.MaxSize || total > limit {
			return fmt.Errorf("it unpacks to more than the limits of %d files, %d MiB for one and %d MiB in all",
				MaxFiles, datafile.MaxSize>>20, limit>>20)
		}
		return nil
	})
	return names, err
}

func (f Folder) extract(archive fs.FS, name string) (int64, error) {
	file, err := archive.Open(name)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return f.Store(name, file)
}
