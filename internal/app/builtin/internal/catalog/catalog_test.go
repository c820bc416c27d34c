package catalog

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestBehavesAsAFileSystem(t *testing.T) {
	files := Files{
		"top.txt":   func() []byte { return []byte("top") },
		"a/b/c.txt": func() []byte { return []byte("deep") },
		"a/empty":   func() []byte { return nil },
	}.FS()
	if err := fstest.TestFS(files, "top.txt", "a/b/c.txt", "a/empty"); err != nil {
		t.Error(err)
	}
	if _, err := files.Open("a/absent"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("opening an absent file: %v", err)
	}
}

func TestMakesAFileOnlyToReadIt(t *testing.T) {
	made := 0
	files := Files{"a/b": func() []byte { made++; return []byte("b") }}.FS()
	if _, err := fs.Stat(files, "a/b"); err != nil {
		t.Fatal(err)
	}
	if names, _ := fs.Glob(files, "*/*"); len(names) != 1 || made != 0 {
		t.Errorf("listing gave %v and made the file %d times", names, made)
	}
	if data, _ := fs.ReadFile(files, "a/b"); string(data) != "b" || made != 1 {
		t.Errorf("reading gave %q and made the file %d times", data, made)
	}
}
