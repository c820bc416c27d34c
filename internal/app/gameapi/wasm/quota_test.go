package wasm

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"testing"

	wasi "github.com/tetratelabs/wazero/experimental/sys"
)

// nearlyFull returns a folder with room for a few entries and no more than a mebibyte.
func nearlyFull(t *testing.T) (*folder, *strings.Builder) {
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = root.Close() })
	output := new(strings.Builder)
	f := newFolder(root, output)
	ballast := create(t, f, "ballast", 0)
	if errno := ballast.Truncate(maxDiskSpace - 1<<20); errno != 0 { // sparse, so it takes no time
		t.Fatal(errno)
	}
	_ = ballast.Close()
	return f, output
}

func create(t *testing.T, f *folder, name string, flag wasi.Oflag) wasi.File {
	t.Helper()
	file, errno := f.OpenFile(name, wasi.O_CREAT|wasi.O_RDWR|flag, 0)
	if errno != 0 {
		t.Fatal(errno)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

// fill writes until it is refused, and returns how much went in.
func fill(file wasi.File) (total int) {
	for chunk := make([]byte, 32<<10); total < 2<<20; total += len(chunk) {
		if _, errno := file.Write(chunk); errno != 0 {
			break
		}
	}
	return total
}

func TestOpenFilesAreLimited(t *testing.T) {
	f, _ := nearlyFull(t)
	var last wasi.File
	for range maxOpenFiles {
		last = create(t, f, "log", 0)
	}
	if _, errno := f.OpenFile("log", wasi.O_RDONLY, 0); errno == 0 {
		t.Error("one more is opened")
	}
	_ = last.Close()
	create(t, f, "log", 0)
}

func TestWritesStopAtTheQuota(t *testing.T) {
	for _, flag := range []wasi.Oflag{0, wasi.O_APPEND} {
		f, output := nearlyFull(t)
		log := create(t, f, "log", flag)
		if written := fill(log); written < 900<<10 || written > 1<<20 {
			t.Errorf("%d bytes went in", written)
		}
		_, _ = log.Seek(0, io.SeekStart)
		if _, errno := log.Write(make([]byte, 64<<10)); (errno == 0) != (flag == 0) {
			t.Errorf("with flags %#x, a write at the start gives %v", flag, errno)
		}
		if strings.Count(output.String(), "limit of 1024 MiB") != 1 {
			t.Errorf("the console has %q", output)
		}
	}
}

func TestAFileCannotGrowPastTheQuotaByAHole(t *testing.T) {
	f, _ := nearlyFull(t)
	file := create(t, f, "hole", 0)
	for _, offset := range []int64{2 << 20, math.MaxInt64} {
		_, wrote := file.Pwrite([]byte{1}, offset)
		if cut := file.Truncate(offset); wrote == 0 || cut == 0 {
			t.Errorf("at %d, writing gives %v and truncating %v", offset, wrote, cut)
		}
	}
	_, _ = file.Seek(2<<20, io.SeekStart)
	if fill(file) > 0 {
		t.Error("wrote after a seek")
	}
}

func TestRoomReturnsOnceAFileIsRemovedAndClosed(t *testing.T) {
	f, _ := nearlyFull(t)
	old, next := create(t, f, "old", 0), create(t, f, "next", 0)
	fill(old)
	if errno := f.Unlink("old"); errno != 0 {
		t.Fatal(errno)
	}
	if written := fill(next); written > 0 {
		t.Errorf("%d bytes went in while the removed file was open", written)
	}
	_ = old.Close()
	if written := fill(next); written < 900<<10 {
		t.Errorf("only %d bytes went in", written)
	}
}

func TestEmptyFilesAndFoldersCountTowardTheQuota(t *testing.T) {
	const most = 1 << 20 / entrySize
	f, _ := nearlyFull(t)
	made := 0
	for i := range most {
		if file, errno := f.OpenFile(fmt.Sprint("file", i), wasi.O_CREAT, 0); errno == 0 {
			_ = file.Close()
			made++
		}
		if f.Mkdir(fmt.Sprint("folder", i), 0) == 0 {
			made++
		}
	}
	if made < most/2 || made > most {
		t.Errorf("made %d", made)
	}
	create(t, f, "file0", 0) // one that is there still opens
}
