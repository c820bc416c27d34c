package download_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/engine/datafile"
	"github.com/q2vk/q2vk/internal/engine/download"
)

func zipOf(t testing.TB, size int, names ...string) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range names {
		file, err := w.Create(name)
		if err == nil {
			_, err = file.Write(make([]byte, size))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

// newFolder has pics/base.pcx in the game beneath it.
func newFolder(t testing.TB, mod string) (f download.Folder, root string) {
	root, f = t.TempDir(), download.Folder{Mod: mod}
	f.Home = filepath.Join(root, f.Name())
	files, err := asset.Open(asset.SearchPath{Dirs: []string{f.Home}, Fallback: fstest.MapFS{"pics/base.pcx": {}}})
	if err != nil {
		t.Fatal(err)
	}
	f.Files = files
	return f, root
}

func filesIn(root string) (names []string) {
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	return names
}

var mixed = []string{"Maps/A.bsp", "pics/base.pcx", "autoexec.cfg", "game.so", "maps/a.cfg", "../maps/out.bsp", "/etc/x.bsp", "sound/con.wav", "pak9.pak"}

func TestOnlyMissingGameDataLeavesAnArchive(t *testing.T) {
	for mod, want := range map[string][]string{
		"":    {"baseq2/maps/a.bsp", "baseq2/unpacked/x.pkz.txt"},
		"ctf": {"ctf/maps/a.bsp", "ctf/pics/base.pcx", "ctf/unpacked/x.pkz.txt"},
	} {
		f, root := newFolder(t, mod)
		had := f.HasArchive("x.pkz")
		_, err := f.Unpack("x.pkz", bytes.NewReader(zipOf(t, 10, mixed...)), 1000)
		if got := filesIn(root); err != nil || !slices.Equal(got, want) || had || !f.HasArchive("x.pkz") || !f.HasOwn("maps/a.bsp") {
			t.Errorf("%q: %v; the home holds %q", mod, err, got)
		}
	}
}

func TestABadArchiveLeavesNothing(t *testing.T) {
	bomb := zipOf(t, 2<<20, "maps/a.bsp", "maps/b.bsp")
	for cause, content := range map[string][]byte{"limits": bomb, "cut short": bomb[:100], "not a pak": []byte("junk")} {
		f, root := newFolder(t, "ctf")
		_, err := f.Unpack("x.pkz", bytes.NewReader(content), 3<<20)
		if err == nil || !strings.Contains(err.Error(), cause) || filesIn(root) != nil {
			t.Errorf("%s: %v; the home holds %q", cause, err, filesIn(root))
		}
	}
}

func TestNoLinkLeadsOutOfTheHome(t *testing.T) {
	f, _ := newFolder(t, "")
	outside := t.TempDir()
	if err := errors.Join(os.MkdirAll(f.Home, 0o777), os.Symlink(outside, filepath.Join(f.Home, "maps"))); err != nil {
		t.Skip("links cannot be made here:", err)
	}
	if _, err := f.Store("maps/a.bsp", strings.NewReader("x")); err == nil || filesIn(outside) != nil {
		t.Errorf("%v; outside are %q", err, filesIn(outside))
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(zipOf(f, 10, mixed...))
	f.Add([]byte("PACK\x0c\x00\x00\x00\x40\x00\x00\x00maps/a.bsp" + strings.Repeat("\x00", 46) + "\x00\x00\x00\x00\x04\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, content []byte) {
		const limit = 1 << 20
		folder, root := newFolder(t, "ctf")
		if stored, _ := folder.Unpack("x.pak", bytes.NewReader(content), limit); stored > limit {
			t.Errorf("%d bytes were stored", stored)
		}
		for _, name := range filesIn(root) {
			if name, inside := strings.CutPrefix(name, "ctf/"); !inside || !datafile.ValidName(name) && name != "unpacked/x.pak.txt" {
				t.Errorf("%s was written", name)
			}
		}
	})
}

const fileList = "\uFEFFMaps/A.bsp\r\n\n@pics/own.pcx\npak1.pak\n@pak2.pak\nmaps/x.pak\n../x.pak\nautoexec.cfg\ngame.so\nmaps/../x.bsp\n<html>"

func TestAFileListNamesOnlyDataAndArchives(t *testing.T) {
	want := []download.ListEntry{{Name: "maps/a.bsp"}, {Name: "pics/own.pcx", Own: true}, {Name: "pak1.pak", Archive: true}}
	if got := download.ParseFileList(fileList); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := download.ParseFileList(strings.Repeat("maps/a.bsp\n", 2*download.MaxFiles)); len(got) != download.MaxFiles {
		t.Errorf("a long list gives %d entries", len(got))
	}
}

func FuzzFileList(f *testing.F) {
	f.Add(fileList)
	f.Fuzz(func(t *testing.T, text string) {
		for _, entry := range download.ParseFileList(text) {
			if !filepath.IsLocal(entry.Name) || entry.Archive == strings.Contains(entry.Name, "/") || strings.HasSuffix(entry.Name, ".cfg") {
				t.Errorf("the list names %+v", entry)
			}
		}
	})
}

func TestAnArchiveReplacesNothingInAHomeThatModsShare(t *testing.T) {
	f, _ := newFolder(t, "")
	if _, err := f.Store("maps/a.bsp", strings.NewReader("mine")); err != nil {
		t.Fatal(err)
	}
	f.Mod = "ctf" // as in a client that cannot open other mods
	_, err := f.Unpack("x.pkz", bytes.NewReader(zipOf(t, 10, "maps/a.bsp")), 1000)
	if content, _ := os.ReadFile(f.Path("maps/a.bsp")); err != nil || string(content) != "mine" {
		t.Errorf("the map is now %q; %v", content, err)
	}
}
