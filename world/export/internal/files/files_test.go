package files

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestNamesArePlainAndUnique(t *testing.T) {
	names := Names{}
	var got []string
	for _, name := range []string{"../../up", "two\nlines", "NUL", "", "wall", "wall_2", "WALL"} {
		got = append(got, names.Unique(Plain(name)))
	}
	if want := []string{"up", "two_lines", "NUL_", "unnamed", "wall", "wall_2", "WALL_3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFailedWriteLeavesTheOldFilesAlone(t *testing.T) {
	dir, full := t.TempDir(), errors.New("the disk is full")
	if size, err := WriteAll(dir, []File{Bytes("a.bin", []byte("ol"), []byte("d"))}); size != 3 || err != nil {
		t.Fatalf("wrote %d bytes: %v", size, err)
	}
	_, err := WriteAll(dir, []File{Bytes("a.bin", []byte("new")), {"textures/b.png", func(io.Writer) error { return full }}})
	if !errors.Is(err, full) {
		t.Errorf("the error is %v", err)
	}
	left, _ := os.ReadDir(dir)
	if content, _ := os.ReadFile(filepath.Join(dir, "a.bin")); len(left) != 1 || string(content) != "old" {
		t.Errorf("the folder holds %v, and a.bin %q", left, content)
	}
}
