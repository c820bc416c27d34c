package folders

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// emptyPak is a pak with no files.
const emptyPak = "PACK\x0c\x00\x00\x00\x00\x00\x00\x00"

// disk makes files under a new folder. Each that is not a pak holds its own path.
func disk(t *testing.T, paths ...string) string {
	t.Helper()
	root := t.TempDir()
	for _, path := range paths {
		content := path
		if strings.HasSuffix(strings.ToLower(path), ".pak") {
			content = emptyPak
		}
		write(t, filepath.Join(root, path), content)
	}
	return root
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func linuxAt(root string) System {
	environment := map[string]string{"HOME": filepath.Join(root, "home")}
	return System{OS: "linux", Root: root, Program: filepath.Join(root, "opt"), Getenv: func(name string) string { return environment[name] }}
}

func TestHomeFollowsThePlatform(t *testing.T) {
	for _, test := range []struct {
		os          string
		environment map[string]string
		want        Home
	}{
		{"linux", map[string]string{"HOME": "/h"}, Home{"/h/.config/q2vk", "/h/.local/share/q2vk", "/h/.cache/q2vk"}},
		{"linux", map[string]string{"HOME": "/h", "XDG_CONFIG_HOME": "/c", "XDG_DATA_HOME": "relative"}, Home{"/c/q2vk", "/h/.local/share/q2vk", "/h/.cache/q2vk"}},
		{"darwin", map[string]string{"HOME": "/h"}, Home{"/h/Library/Application Support/q2vk", "/h/Library/Application Support/q2vk", "/h/Library/Caches/q2vk"}},
		{"windows", map[string]string{"USERPROFILE": "/h", "APPDATA": "/r", "LOCALAPPDATA": "/l"}, Home{"/r/q2vk", "/r/q2vk", "/l/q2vk/cache"}},
	} {
		got, err := System{OS: test.os, Getenv: func(name string) string { return test.environment[name] }}.Home()
		if err != nil || got != test.want {
			t.Errorf("%s with %v: got %v, %v", test.os, test.environment, got, err)
		}
	}
}

func TestDiscoverLooksInTheUsualPlaces(t *testing.T) {
	for dir, origin := range map[string]string{
		"opt": "beside the program", "usr/share/games/quake2": "game-data-packager",
		"home/.local/share/Steam/steamapps/common/Quake 2":                                  "Steam",
		"home/.var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/common/Quake 2": "Steam",
		"games disk/SteamApps/common/Quake 2":                                               "Steam",
		"home/GOG Games/Quake II Quad Damage":                                               "GOG",
		"home/.yq2":                                                                         "Yamagi Quake II",
	} {
		root := disk(t, dir+"/BASEQ2/PAK0.PAK", "home/.local/share/YamagiQ2/baseq2/config.cfg")
		write(t, filepath.Join(root, "home/.steam/steam/steamapps/libraryfolders.vdf"),
			"\"libraryfolders\"\r\n{\r\n\t\"1\"\r\n\t{\r\n\t\t\"path\"\t\t\""+filepath.Join(root, "games disk")+"\"\r\n\t}\r\n}")
		found := linuxAt(root).Discover(Home{})
		if len(found) != 1 || found[0].Dir != filepath.Join(root, dir) || found[0].Origin != origin {
			t.Errorf("%s: found %+v", dir, found)
		}
	}
}

func TestOriginalIsPreferredWithTheRemastersMusic(t *testing.T) {
	const steam = "home/.steam/steam/steamapps/common/Quake 2/"
	root := disk(t, steam+"baseq2/pak0.pak", steam+"rerelease/baseq2/pak0.pak", steam+"rerelease/baseq2/music/Track02.ogg",
		"opt/rerelease/baseq2/pak0.pak")
	found := linuxAt(root).Discover(Home{})
	if len(found) != 2 {
		t.Fatalf("found %+v", found)
	}
	original, remaster := Layout{Install: found[0]}, Layout{Install: found[1]}
	if got := read(t, open(t, original, ""), "music/track02.ogg"); !strings.Contains(got, "rerelease") || original.Unsupported() != nil {
		t.Errorf("the music is %q, with notes %q", got, original.Unsupported())
	}
	if notes := remaster.Unsupported(); len(notes) != 1 || !strings.Contains(notes[0], "remaster") {
		t.Errorf("notes on the remaster: %q", notes)
	}
}

func TestBasedirIsForgiving(t *testing.T) {
	root := disk(t, "Baseq2/pak0.pak", "Baseq2/pics/x.pcx", "rerelease/baseq2/pak0.pak", "other/pics/x.pcx", "q3/baseq3/pics/x.pcx")
	for path, want := range map[string]string{
		".": "Baseq2", "Baseq2/": "Baseq2", "Baseq2/pak0.pak": "Baseq2", "rerelease": "Baseq2", "other": "other", "q3": "q3/baseq3",
	} {
		install, err := InstallAt(filepath.Join(root, path))
		if err != nil {
			t.Fatal(err)
		}
		if got := read(t, open(t, Layout{Install: install}, ""), "pics/x.pcx"); got != want+"/pics/x.pcx" {
			t.Errorf("--basedir %s reads %s", path, got)
		}
	}
	if _, err := InstallAt(filepath.Join(root, "absent")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestMods(t *testing.T) {
	root := disk(t, "q2/baseq2/a", "q2/baseq2/b", "q2/baseq2/c", "q2/Action/a", "q2/Action/b", "q2/Action/gamex86.dll",
		"q2/xatrix/pak0.pak", "q2/docs/readme", "home/action/a")
	install, _ := InstallAt(filepath.Join(root, "q2"))
	base := Layout{Home: HomeIn(filepath.Join(root, "home")), Install: install}
	if mods := base.Mods(); !slices.Equal(mods, []string{"baseq2", "Action", "xatrix"}) {
		t.Errorf("mods: %q", mods)
	}
	action, _ := base.WithGame("action")
	search := open(t, action, "")
	for name, want := range map[string]string{"a": "home/action/a", "b": "q2/Action/b", "c": "q2/baseq2/c"} {
		if got := read(t, search, name); got != want {
			t.Errorf("%s is read from %s", name, got)
		}
	}
	for game, want := range map[string]int{"action": 0, "XATRIX": 1} { // the mission pack lacks its library
		if mod, err := base.WithGame(game); err != nil || len(mod.Unsupported()) != want {
			t.Errorf("%s: %v, with notes %q", game, err, mod.Unsupported())
		}
	}
	for _, game := range []string{"absent", "..", "../q2"} {
		if _, err := base.WithGame(game); err == nil {
			t.Errorf("mod %q was accepted", game)
		}
	}
}

func TestFind(t *testing.T) {
	root := disk(t, "q2/baseq2/maps/one.bsp", "q2/baseq2/demos/two.dm2", "elsewhere/One.BSP", "mod/maps/my map.bsp", "mod/textures/t.wal", "notes.txt")
	install, _ := InstallAt(filepath.Join(root, "q2"))
	layout := Layout{Install: install}
	t.Chdir(root)
	for argument, want := range map[string]string{
		"one": "q2/baseq2/maps/one.bsp", "ONE.bsp": "q2/baseq2/maps/one.bsp", `maps\one.bsp`: "q2/baseq2/maps/one.bsp",
		"two": "q2/baseq2/demos/two.dm2", "two.dm2": "q2/baseq2/demos/two.dm2",
		"elsewhere/One.BSP": "elsewhere/One.BSP", "mod/maps/my map.bsp": "mod/maps/my map.bsp",
	} {
		search := open(t, layout, OnDisk(argument))
		if target, err := search.Find(argument); err != nil || read(t, search, target.Path()) != want {
			t.Errorf("%s: found %v, %v", argument, target, err)
		}
	}
	if got := read(t, open(t, layout, "mod/maps/my map.bsp"), "textures/t.wal"); got != "mod/textures/t.wal" {
		t.Errorf("the texture beside the map is %q", got)
	}
	for argument, want := range map[string]string{"three": "--basedir", "two.bsp": "not found", "./gone.bsp": "does not exist", "notes.txt": "neither"} {
		if _, err := open(t, layout, "").Find(argument); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", argument, err, want)
		}
	}
}

func open(t *testing.T, layout Layout, file string) *Search {
	t.Helper()
	search, err := layout.Open(file, fstest.MapFS{}, func(message string) { t.Error(message) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = search.Close() })
	return search
}

func read(t *testing.T, search *Search, name string) string {
	t.Helper()
	content, err := search.Files.ReadFile(name)
	if err != nil {
		t.Error(err)
	}
	return string(content)
}
