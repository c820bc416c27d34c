package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func TestWritersTakeTurnsWhileAnotherSweeps(t *testing.T) {
	const writers, each = 4, 10
	dir := t.TempDir()
	path := filepath.Join(dir, "count")
	var group sync.WaitGroup
	for range writers {
		group.Go(func() {
			for range each {
				addOne := func(w io.Writer) error {
					old, _ := os.ReadFile(path)
					Sweep(dir, ".")
					_, err := w.Write(append(old, 1))
					return err
				}
				_, err := WriteNew(Numbered(filepath.Join(dir, "picture.png")), func(io.Writer) error { return nil })
				err = errors.Join(err, Write(path, addOne))
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	count, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); len(count) != writers*each || len(entries) != 1+writers*each {
		t.Errorf("%d changes and %d files are left", len(count), len(entries))
	}
}

func TestAKilledWriterStopsNobodyAndIsSweptAway(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "save")
	for _, next := range []func() error{func() error { return WriteBytes(path, nil) }, func() error { Sweep(dir, "."); return nil }} {
		killed, err := lock(path, 0o666)
		err = errors.Join(err, killed.Close(), next())
		if err != nil {
			t.Fatal(err)
		}
		if _, err := os.Stat(killed.Name()); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("the temporary file is still there: %v", err)
		}
	}
}

func TestCreateLeavesAFileThatIsStillEmptyToItsWriter(t *testing.T) {
	dir := t.TempDir()
	for _, want := range []string{"run.journal", "run-2.journal"} {
		file, err := Create(Numbered(filepath.Join(dir, "run.journal")))
		if err != nil || filepath.Base(file.Name()) != want {
			t.Fatalf("want %s; got %v, %v", want, file, err)
		}
		t.Cleanup(func() { _ = file.Close() })
	}
}
