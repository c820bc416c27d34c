package asset_test

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/asset/internal/sample"
)

// tree writes files into a new folder.
func tree(t *testing.T, files map[string][]byte) string {
	t.Helper()
	root := t.TempDir()
	for name, data := range files {
		write(t, filepath.Join(root, name), data)
	}
	return root
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, search asset.SearchPath) *asset.FS {
	t.Helper()
	files, err := asset.Open(search)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := files.Close(); err != nil {
			t.Error(err)
		}
	})
	return files
}

func wantFile(t *testing.T, files fs.FS, name, want string) {
	t.Helper()
	if got, err := fs.ReadFile(files, name); err != nil || string(got) != want {
		t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
	}
}

func TestCaseAndSlashesDoNotMatter(t *testing.T) {
	root := tree(t, map[string][]byte{
		"BASEQ2/PAK0.PAK":             sample.Pak("Maps/Base1.BSP", "packed"),
		"BASEQ2/Textures/E1U1/A.WAL":  []byte("upper"),
		"BASEQ2/textures/e1u1/b.wal":  []byte("lower"),
		"BASEQ2/Sound/Ärger über.wav": []byte("letters"),
	})
	files := open(t, asset.SearchPath{Dirs: []string{filepath.Join(root, "baseq2")}})
	wantFile(t, files, "maps/base1.bsp", "packed")
	wantFile(t, files, `\MAPS\\base1.bsp`, "packed")
	wantFile(t, files, "textures/e1u1/a.wal", "upper")
	wantFile(t, files, "TEXTURES/x/../E1U1/B.wal", "lower")
	wantFile(t, files, "sound/ärger ÜBER.wav", "letters")
	if got, err := fs.Glob(files, "textures/*/*.wal"); err != nil || !slices.Equal(got, []string{"textures/e1u1/a.wal", "textures/e1u1/b.wal"}) {
		t.Errorf("listed %q, %v", got, err)
	}
}

func TestSearchOrder(t *testing.T) {
	order := []string{"mod/pak0.pak", "mod", "base/zz.pkz", "base/Extra.pk3", "base/pak10.zip", "base/pak2.pak", "base/PAK0.PAK", "base"}
	contents := map[string][]byte{}
	for i, source := range order {
		// Each source has its own file, and those of all the sources above it.
		var packed []string
		for j := range i + 1 {
			packed = append(packed, strconv.Itoa(j), source)
			if path.Ext(source) == "" {
				contents[source+"/"+strconv.Itoa(j)] = []byte(source)
			}
		}
		if strings.EqualFold(path.Ext(source), ".pak") {
			contents[source] = sample.Pak(packed...)
		} else if path.Ext(source) != "" {
			contents[source] = sample.Zip(zip.Deflate, packed...)
		}
	}
	root := tree(t, contents)
	files := open(t, asset.SearchPath{
		Dirs:     []string{filepath.Join(root, "absent"), filepath.Join(root, "mod"), filepath.Join(root, "base"), filepath.Join(root, "mod")},
		Fallback: fstest.MapFS{"0": {}, "Last": {Data: []byte("fallback")}},
	})
	for i, source := range order {
		wantFile(t, files, strconv.Itoa(i), source)
		if from, _ := files.Source(strconv.Itoa(i)); from != filepath.Join(root, source) || files.Sources()[i] != from {
			t.Errorf("file %d is from %s, want %s; the sources are %q", i, from, source, files.Sources())
		}
	}
	wantFile(t, files, "last", "fallback")
	if len(files.Sources()) != len(order)+1 {
		t.Errorf("the sources are %q", files.Sources())
	}
}

func TestNamesStayInside(t *testing.T) {
	root := tree(t, map[string][]byte{"secret": {1}, "game/file": {1}})
	files := open(t, asset.SearchPath{Dirs: []string{filepath.Join(root, "game")}})
	for _, name := range []string{"../secret", `..\secret`, "file/../../secret", filepath.Join(root, "secret"), ""} {
		if _, err := files.Open(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestFilesThatAppearLaterAreFound(t *testing.T) {
	root := tree(t, map[string][]byte{"old/Maps/a.bsp": {}})
	longAgo := time.Unix(1e9, 0)
	if err := os.Chtimes(filepath.Join(root, "old/Maps"), longAgo, longAgo); err != nil {
		t.Fatal(err)
	}
	files := open(t, asset.SearchPath{Dirs: []string{filepath.Join(root, "new"), filepath.Join(root, "old")}})
	for _, name := range []string{"old/Maps/B.bsp", "old/Maps/C.bsp", "new/Maps/D.bsp"} {
		_, key, _ := strings.Cut(name, "/")
		if _, found := files.Source(key); found {
			t.Errorf("%s is found too soon", key)
		}
		write(t, filepath.Join(root, name), []byte(name))
		wantFile(t, files, key, name)
	}
}

func TestBrokenArchiveIsSkippedWithAWarning(t *testing.T) {
	root := tree(t, map[string][]byte{
		"pak0.pak": sample.Pak("file", "good"), "pak1.pak": sample.Pak("file", "bad")[:20],
		"pak2.pk3": sample.Zip(zip.Store, "file", "bad")[:40], "._pak0.pak": []byte("from a Mac"),
	})
	var warnings []string
	wantFile(t, open(t, asset.SearchPath{Dirs: []string{root}, Warn: func(m string) { warnings = append(warnings, m) }}), "file", "good")
	if len(warnings) != 2 || !strings.Contains(warnings[0], "pak2.pk3: the zip directory") || !strings.Contains(warnings[1], "pak1.pak: the pak directory") {
		t.Errorf("warned %q", warnings)
	}
}

func TestFaultsInAnArchiveArePlain(t *testing.T) {
	data := sample.Zip(zip.Deflate, "file", "content", "\x1b[2J", "clears a terminal")
	const checksum = 16 // in a record of the directory
	data[strings.Index(string(data), "PK\x01\x02")+checksum]++
	files, err := asset.OpenZip("pak0.pk3", data)
	if err != nil {
		t.Fatal(err)
	}
	_, err = files.ReadFile("file")
	sample.WantError(t, err, "read file: in pak0.pk3: zip: checksum")
	if entries, _ := files.ReadDir("."); len(entries) != 1 {
		t.Errorf("it lists %q", entries)
	}
}

func TestOpenArchiveGoesByContent(t *testing.T) {
	root := tree(t, map[string][]byte{"zip.pak": sample.Zip(zip.Deflate, "a", "1"), "pak.zip": sample.Pak("a", "1"), "text.pak": []byte("hello")})
	for _, name := range []string{"zip.pak", "pak.zip"} {
		files, err := asset.OpenArchive(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		wantFile(t, files, "A", "1")
		if files.Close() != nil {
			t.Error("cannot close", name)
		}
	}
	if _, err := asset.OpenArchive(filepath.Join(root, "text.pak")); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}

func TestVPKParts(t *testing.T) {
	root := tree(t, map[string][]byte{"whole/hl2_dir.vpk": sample.VPK(2), "whole/hl2_003.vpk": []byte(sample.VPKPart), "lacking/hl2_dir.vpk": sample.VPK(2)})
	warn := func(message string) { t.Error(message) }
	wantFile(t, open(t, asset.SearchPath{Dirs: []string{filepath.Join(root, "whole")}, Warn: warn}), "materials/split.vmt", "begins in a part")
	_, err := open(t, asset.SearchPath{Dirs: []string{filepath.Join(root, "lacking")}}).ReadFile("materials/split.vmt")
	sample.WantError(t, err, "hl2_003.vpk is missing")
}

// strict refuses the names that FS forgives, as fstest demands.
type strict struct{ files fs.FS }

func (s strict) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) || strings.Contains(name, `\`) {
		return nil, fs.ErrInvalid
	}
	return s.files.Open(name)
}

func TestIsAFileSystem(t *testing.T) {
	stored, storedErr := asset.OpenZip("stored", sample.Zip(zip.Store, "a/b/c", "1", "a/b.txt", "2", "a/b0", "3", "top", ""))
	packed, packedErr := asset.OpenZip("packed", sample.Zip(zip.Deflate, "a/b/c", "hidden", "a/d", "4"))
	if err := errors.Join(storedErr, packedErr); err != nil {
		t.Fatal(err)
	}
	if err := fstest.TestFS(strict{asset.Stack(stored, packed)}, "a/b/c", "a/b.txt", "a/b0", "a/d", "top"); err != nil {
		t.Error(err)
	}
}
