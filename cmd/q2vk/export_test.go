package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
)

func (u *user) filesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(u.path(dir)) // an absent folder has none
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (u *user) readGLTF(name string) *gltf.Document {
	u.t.Helper()
	document, err := gltf.Open(u.path(name))
	if err != nil {
		u.t.Fatal(err)
	}
	return document
}

func TestExportBakesByDefault(t *testing.T) {
	u := newUser(t)
	result := u.succeed("export", "arena", "-o", "out/arena.glb", "--max-texels", "1500000")
	for _, words := range []string{"out/arena.glb: ", " MB, ", "density lowered to", "sky faces", "--lighting uv2"} {
		if !strings.Contains(result.stdout, words) || result.stderr != "" {
			t.Errorf("the summary lacks %q: %+v", words, result)
		}
	}
	if used := u.readGLTF("out/arena.glb").ExtensionsUsed; !slices.Equal(used, []string{"KHR_materials_unlit"}) {
		t.Errorf("it uses %q", used)
	}
}

func TestExportOfAnArchiveGoesOnAfterABadMap(t *testing.T) {
	u, arena := newUser(t), builtinFile(t, "maps/arena.bsp")
	entries := map[string][]byte{"maps/aux.bsp": arena, "mod/maps/AUX.bsp": arena, "maps/bad.bsp": arena[:500], "../maps/out.bsp": arena}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err == nil {
			_, err = w.Write(entries[name])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	u.write("in/maps.dat", packed.Bytes())

	result := u.run("export", "in/maps.dat", "nowhere", "-o", "out", "--lighting", "none")
	if got := u.filesIn("out"); result.status != statusFailed || !slices.Equal(got, []string{"aux_.glb", "aux_2.glb"}) {
		t.Errorf("wrote %q: %+v", got, result)
	}
	for _, words := range []string{"[4/4] ", "maps/bad.bsp failed: ", `"nowhere" not found`, "2 of 4 failed"} {
		if !strings.Contains(result.stderr, words) {
			t.Errorf("standard error lacks %q:\n%s", words, result.stderr)
		}
	}
}

func TestExportTellsAModelByContent(t *testing.T) {
	u := newUser(t)
	const skinCount = 20
	model := bytes.Clone(builtinFile(t, "players/male/tris.md2"))
	model[skinCount] = 0
	u.write("ranger/tris.bin", model)
	var summary struct{ Results []exportResult }
	u.readJSON(&summary, "export", "ranger/tris.bin", "-o", "out/", "--format", "gltf", "--skin", "players/male/grunt")
	document := u.readGLTF("out/ranger.gltf")
	if r := summary.Results[0]; r.Animations == 0 || r.Animations != len(document.Animations) || len(r.MissingTextures) > 0 {
		t.Errorf("the summary is %+v, and the file has %d animations", r, len(document.Animations))
	}
	if result := u.succeed("export", "ranger/tris.bin", "-o", "bare.obj"); !strings.Contains(result.stderr, "warning: missing texture") {
		t.Errorf("with no skin: %+v", result)
	}
}

func TestExportRefusals(t *testing.T) {
	u, arena := newUser(t), builtinFile(t, "maps/arena.bsp")
	u.write("future.bsp", append([]byte("IBSP\x63\x00\x00\x00"), arena[8:]...))
	u.write("cut.bsp", arena[:len(arena)/2])
	u.write("cut.md2", builtinFile(t, "players/male/tris.md2")[:200])
	u.write("empty.pak", []byte("PACK\x0c\x00\x00\x00\x00\x00\x00\x00"))
	u.refused(statusFailed, "export future.bsp -o out/a.glb", "future.bsp", "version 99", "IBSP 38")
	u.refused(statusFailed, "export cut.bsp -o out/a.obj", "cut.bsp", "corrupt")
	u.refused(statusFailed, "export cut.md2 -o out/a.gltf", "cut.md2", "cut short")
	u.refused(statusFailed, "export empty.pak -o out", "empty.pak", "no maps")
	u.refused(statusFailed, "export players/male/tris.md2 --skin absent -o out", "--skin", "absent")
	u.refused(statusUsage, "export arena", "--output")
	u.refused(statusUsage, "export arena -o out/a.fbx", ".glb")
	u.refused(statusUsage, "export arena arena -o out/a.glb", "folder")
	u.refused(statusUsage, "export arena -o out --scale 0", "--scale")
	u.refused(statusUsage, "export arena -o out --scale NaN", "scale")
	u.refused(statusUsage, "export arena -o out --lighting dim", "uv2")
	if _, err := os.Stat(u.path("out")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("output was left: %q", u.filesIn("out"))
	}
}

func TestACollisionFileIsForMapsAlone(t *testing.T) {
	u := newUser(t)
	u.refused(statusUsage, "export players/male/tris.md2 -o out/a.glb --collision-file out/b.glb", "--collision-file", "players/male/tris.md2 is a model")
	if got := u.filesIn("out"); len(got) > 0 {
		t.Errorf("wrote %q", got)
	}
	result := u.succeed(strings.Fields("export reactor players/male/tris.md2 --lighting none -o both/ --collision-file both/")...)
	if got := u.filesIn("both"); len(got) != 3 || !strings.Contains(result.stderr, "players/male/tris.md2 is a model") {
		t.Errorf("wrote %q: %+v", got, result)
	}
}

func TestABadDestinationIsRefusedBeforeAnyWork(t *testing.T) {
	u := newUser(t)
	u.write("file", nil)
	u.write("taken/reactor_collision.glb/file", nil)
	u.write("bad.bsp", builtinFile(t, "maps/arena.bsp")[:500])
	u.refused(statusFailed, "export reactor --lighting none -o out/a.glb --collision-file file/b.glb", "cannot write file/b.glb")
	u.refused(statusFailed, "export reactor --lighting none -o out/a.glb --collision-file taken", "cannot write taken/reactor_collision.glb")
	u.refused(statusFailed, "export bad.bsp -o file/a.glb", "cannot write file/a.glb")
	u.refused(statusFailed, "export bad.bsp -o out/deep/a.glb", "bad.bsp")
	if _, err := os.Stat(u.path("out")); err == nil {
		t.Errorf("out was made, with %q", u.filesIn("out"))
	}
}
