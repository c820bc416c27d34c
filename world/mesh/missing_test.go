package mesh_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsptest"
	"github.com/q2vk/q2vk/world/mesh"
)

// warningsOf builds a map and its sky, and returns the warnings that have a word.
func warningsOf(t *testing.T, file *bsptest.File, files fs.FS, word string) (warnings []string) {
	t.Helper()
	library := asset.NewLibrary(files, asset.Options{Warn: func(message string) { warnings = append(warnings, message) }})
	level, err := world.Parse("room.bsp", file.Bytes())
	if err == nil {
		_, err = mesh.Build(level, library)
	}
	if err != nil {
		t.Fatal(err)
	}
	mesh.LevelSky(level, library)
	mesh.LevelSky(level, library)
	return slices.DeleteFunc(warnings, func(message string) bool { return !strings.Contains(message, word) })
}

func TestAMissingSkyIsNamedOnce(t *testing.T) {
	scene := bsptest.Room(32)
	script := fstest.MapFS{"scripts/sky.shader": text("textures/sky\n{\nskyparms env/night - -\n}")}
	for _, c := range []struct {
		file  *bsptest.File
		files fstest.MapFS
		want  string
	}{
		{scene.Quake2(false), nil, "env/dayrt, env/daybk"},
		{scene.Quake2(false), fstest.MapFS{"env/dayrt.png": grey(2, 10)}, "sky env/daybk"},
		{scene.Quake1(false), nil, "gfx/env/dayrt"},
		{scene.HalfLife(), nil, "gfx/env/dayrt"},
		{scene.Quake3(), nil, "textures/sky"},
		{scene.Quake3(), script, "env/night_rt"},
		{scene.Source(bsptest.SourceOptions{Version: 20}), nil, "skybox/dayrt"},
	} {
		if got := warningsOf(t, c.file, c.files, "missing sky"); len(got) != 1 || !strings.Contains(got[0], c.want) {
			t.Errorf("want one warning with %q, got %q", c.want, got)
		}
	}
	scene.Faces[bsptest.SkyFace].Flags = 0
	if got := warningsOf(t, scene.Quake2(false), nil, "missing sky"); len(got) > 0 {
		t.Errorf("with no sky to be seen: %q", got)
	}
}

func TestWADsAreFoundInTheFoldersBesideTheGames(t *testing.T) {
	scene := bsptest.Room(32)
	scene.Entities = `{ classname worldspawn wad "\hl\other\Art.wad;\hl\valve\unused.wad" }` //nolint:misspell // it takes \o for an escape
	wad, broken := &fstest.MapFile{Data: bsptest.WAD("door", true)}, text("WAD3?")
	for _, c := range []struct {
		disk fstest.MapFS
		want string // in a warning
	}{
		{fstest.MapFS{"Other/ART.WAD": wad, "before/art.wad": broken}, ""},
		{fstest.MapFS{"moved/art.wad": wad}, ""},
		{fstest.MapFS{"valve/unnamed.wad": wad}, ""},
		{fstest.MapFS{"other/unnamed.wad": wad}, "missing WAD art.wad, unused.wad"},
		{fstest.MapFS{"mod/art.wad": text("no WAD at all")}, "art.wad: found"},
	} {
		root := t.TempDir()
		c.disk["mod/maps/room.bsp"], c.disk["other/private.txt"], c.disk["private.txt"] = text(""), text(""), text("")
		if err := os.CopyFS(root, c.disk); err != nil {
			t.Fatal(err)
		}
		search, err := folders.Layout{Home: folders.Home{Data: t.TempDir()}}.Open(filepath.Join(root, "mod/maps/room.bsp"), nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		warnings := strings.Join(warningsOf(t, scene.HalfLife(), search.Files, ""), "\n")
		complains := strings.Contains(warnings, "textures/door") || strings.Contains(warnings, ".wad")
		if complains != (c.want != "") || !strings.Contains(warnings, c.want) {
			t.Errorf("want %q, got:\n%s", c.want, warnings)
		}
		for _, name := range []string{"games/private.txt", "games/other/private.txt"} {
			if _, err := search.Files.ReadFile(name); err == nil {
				t.Errorf("%s can be read", name)
			}
		}
	}
}
