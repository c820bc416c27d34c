package gamecode_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/test/modtest"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
)

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666)); err != nil {
		t.Fatal(err)
	}
}

// install makes an installation with some files in a mod's folder, and an empty home.
func install(t *testing.T, mod string, files map[string][]byte) folders.Layout {
	dir := t.TempDir()
	for name, content := range files {
		write(t, filepath.Join(dir, mod, name), content)
	}
	layout, err := folders.Layout{Home: folders.HomeIn(t.TempDir()), Install: folders.Install{Dir: dir, Bases: []string{filepath.Join(dir, "baseq2")}}}.WithGame(mod)
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

// elf32 is the header of a 32-bit x86 library.
var elf32 = append([]byte("\x7fELF\x01\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x03\x00\x03\x00\x01"), make([]byte, 31)...)

// windowsLibrary returns the headers of a DLL.
func windowsLibrary(wide bool) []byte {
	file := make([]byte, 512)
	copy(file, "MZ")
	file[0x3c] = 0x80
	copy(file[0x80:], "PE\x00\x00\x4c\x01")
	file[0x94], file[0x98], file[0x99], file[0x98+92] = 224, 0x0b, 1, 16
	if wide {
		file[0x84], file[0x85], file[0x94], file[0x99], file[0x98+108] = 0x64, 0x86, 240, 2, 16
	}
	return file
}

func TestTheCodeThatCanRunIsChosen(t *testing.T) {
	library := modtest.Build(t, modtest.Coins, gamecode.Native)
	type files = map[string][]byte
	for _, c := range []struct {
		mod, flag  string
		files      files
		file, note string
	}{
		{"maps", "", files{"pak0.pak": nil}, ".", ""},
		{"Action", "", files{"GAMEX86_64.SO": library, "gamex86.dll": windowsLibrary(false), "game.wasm": nil}, "GAMEX86_64.SO", ""},
		{"old", "", files{"game.so": elf32, "game.wasm": nil}, "game.wasm", ""},
		{"baseq2", "", files{"game.so": library}, ".", ""},
		{"xatrix", "builtin", files{"game.so": library}, ".", ""},
		{"old", "", files{"gamei386.so": elf32}, "gamei386.so", "32-bit library for Linux, and q2vk is 64-bit; get the mod's build for Linux"},
		{"xatrix", "", files{"gamex86.dll": windowsLibrary(false)}, "gamex86.dll", "32-bit library for Windows"},
		{"rogue", "", files{"game.dll": windowsLibrary(true)}, "game.dll", "it is for Windows on amd64"},
		{"new", "", files{"game_x64.dll": windowsLibrary(true)}, "game_x64.dll", "2023 remaster"},
		{"ctf", "", files{"gamex86.dll": windowsLibrary(false)}, ".", "q2vk's own CTF rules"},
	} {
		code, err := gamecode.Choose(install(t, c.mod, c.files), c.flag)
		if err != nil || filepath.Base(code.Path) != c.file || !strings.Contains(code.Note, c.note) || c.note == "" && code.Note != "" {
			t.Errorf("%s: got %+v, %v", c.mod, code, err)
		}
	}
}

func TestCodeIsNeverDownloaded(t *testing.T) {
	for _, name := range []string{"game.so", "gamex86_64.so", "game.dll", "game.wasm", "maps/../game.so", "maps/game.so", "work/mod/a.bsp"} {
		if protocol.Downloadable(name) {
			t.Errorf("%s may be downloaded", name)
		}
	}
}

func TestAModWorksOnCopiesOfItsFiles(t *testing.T) {
	layout := install(t, "mod", map[string][]byte{
		"game.so": modtest.Build(t, modtest.Faulty, gamecode.Native), "maps/own.bsp": nil,
		"mod.ini": []byte("installed"), "bots/names.txt": []byte("installed"), "gone.txt": nil, "scores.txt": []byte("0 "),
	})
	write(t, filepath.Join(layout.WriteDir(), "mod.ini"), []byte("the user's"))
	installed, work := filepath.Join(layout.Install.Dir, "mod"), filepath.Join(layout.WriteDir(), "work", "mod")
	r := modtest.New(t, layout, gamecode.Auto, servertest.Hall().Files("hall"))
	r.Exec("map hall; sv write mod/scores.txt; sv read mod/maps/own.bsp")
	if !strings.Contains(r.Output.String(), "own.bsp: done") {
		t.Errorf("the mod cannot see its map:\n%s", &r.Output)
	}
	write(t, filepath.Join(installed, "bots/names.txt"), []byte("updated"))
	if err := os.Remove(filepath.Join(installed, "gone.txt")); err != nil {
		t.Fatal(err)
	}
	r.Exec("map hall")
	for path, want := range map[string]string{
		filepath.Join(installed, "scores.txt"): "0 ", filepath.Join(work, "scores.txt"): "0 scribble",
		filepath.Join(work, "mod.ini"): "the user's", filepath.Join(work, "bots/names.txt"): "updated",
	} {
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds %q, %v", path, got, err)
		}
	}
	if _, err := os.Stat(filepath.Join(work, "gone.txt")); err == nil {
		t.Error("a copy has outlived its source")
	}
}
