package export_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/q2vk/q2vk/world/export"
)

var everything = export.Options{Lights: true, Models: true, Sky: true, Collision: true}

// contents returns every file under a folder.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestSameInputGivesSameBytes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var runs [2]map[string]string
	for i := range runs {
		runtime.GOMAXPROCS(1 + 3*i)
		scene, dir := room(t, `{ "classname" "light" "a" "1" "b" "2" }{ "classname" "item_quad" }`).export(t, everything), t.TempDir()
		for _, name := range []string{"a.glb", "b.gltf", "c.obj"} {
			must(scene.Save(filepath.Join(dir, name)))
		}
		runs[i] = contents(t, dir)
	}
	if len(runs[0]) < 5 || !maps.Equal(runs[0], runs[1]) {
		t.Error("two exports differ")
	}
}

// hostile is a room whose names would do harm if they were used as they are.
func hostile(t *testing.T) *export.Scene {
	b := room(t, `{ "classname" "func_wall" "model" "*1" "origin" "0 0 500" "targetname" "a
f 9 9 9" }`)
	names := []string{"../../out", "CON", "con", "a b#c%20\nmap_Kd /etc/passwd", `c:\x*?.`, "-o", strings.Repeat("long", 100), "\xff"}
	b.Materials = slices.Repeat(b.Materials[:1], len(names))
	for i, name := range names {
		b.Materials[i].Name, b.Materials[i].Texture = name, smooth(0)
		b.Materials[i].Texture.Name = name
	}
	for i := range b.Faces {
		b.Faces[i].Material = int32(i % len(names))
	}
	return b.export(t, export.Options{Lighting: export.Unlit})
}

func TestNamesAreSafeOnEverySystem(t *testing.T) {
	dir := t.TempDir()
	size := must(hostile(t).Save(filepath.Join(dir, "deep", "er", "my level.gltf")))
	safe, device := regexp.MustCompile(`^deep/er/(my level|[\w-]+(/\w[\w-]{0,100})?)\.\w+$`), regexp.MustCompile(`(?i)/con\.`)
	folded := map[string]bool{}
	for name, content := range contents(t, dir) {
		size -= int64(len(content))
		if !safe.MatchString(name) || device.MatchString(name) || folded[strings.ToLower(name)] {
			t.Errorf("wrote %q", name)
		}
		folded[strings.ToLower(name)] = true
	}
	document := must(gltf.Open(filepath.Join(dir, "deep", "er", "my level.gltf")))
	for _, picture := range document.Images {
		if !folded[strings.ToLower("deep/er/"+picture.URI)] {
			t.Errorf("%s is not there", picture.URI)
		}
	}
	if len(document.Images) != 8 || size != 0 {
		t.Errorf("%d pictures; the size is off by %d", len(document.Images), size)
	}
}

func TestOBJHoldsTheSameTriangles(t *testing.T) {
	scene, dir := hostile(t), t.TempDir()
	must(scene.Save(filepath.Join(dir, "room.OBJ")))
	files, want := contents(t, dir), reread(t, scene).triangles
	values, materials := map[string][]mgl32.Vec3{}, map[string]bool{}
	for line := range strings.Lines(files["room.mtl"] + files["room.OBJ"]) {
		switch keyword, rest, _ := strings.Cut(strings.TrimSpace(line), " "); keyword {
		case "v", "vn", "vt":
			var v mgl32.Vec3
			must(fmt.Sscan(rest+" 0", &v[0], &v[1], &v[2]))
			values[keyword] = append(values[keyword], v)
		case "f":
			for i, corner := range strings.Fields(rest) {
				var v, vt, vn int
				must(fmt.Sscanf(corner, "%d/%d/%d", &v, &vt, &vn))
				if w := want[0]; !near(values["v"][v-1], w.corner[i], 1e-5) || !near(values["vn"][vn-1], w.normal[i], 1e-5) ||
					!near(values["vt"][vt-1], mgl32.Vec3{w.uv[i][0], 1 - w.uv[i][1]}, 1e-5) {
					t.Fatalf("%q is not %+v", line, w)
				}
			}
			want = want[1:]
		case "newmtl":
			materials[rest] = true
		case "usemtl", "map_Kd", "mtllib":
			if !materials[rest] && files[rest] == "" || strings.ContainsAny(rest, " #") {
				t.Errorf("%q names nothing", line)
			}
		}
	}
	if len(want) > 0 || len(materials) != 8 {
		t.Errorf("%d triangles are lacking; %d materials", len(want), len(materials))
	}
}

func TestFailedSaveChangesNothing(t *testing.T) {
	scene, dir := room(t, "").export(t, export.Options{Lighting: export.Unlit}), t.TempDir()
	if err := errors.Join(os.Mkdir(filepath.Join(dir, "a.obj"), 0o777), os.WriteFile(filepath.Join(dir, "a.mtl"), []byte("old"), 0o666)); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a.obj", "a.fbx", "a.mtl/b.glb"} {
		if _, err := scene.Save(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), filepath.FromSlash(name)) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if entries := must(os.ReadDir(dir)); len(entries) != 2 || contents(t, dir)["a.mtl"] != "old" {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestRefusals(t *testing.T) {
	b := room(t, "")
	for _, options := range []export.Options{{Lighting: "dim"}, {Scale: -1}, {Scale: float32(math.NaN())}, {MaxTexels: -1}} {
		if _, err := export.Level(t.Context(), b.Mesh, b.library, options); err == nil {
			t.Errorf("%+v is accepted", options)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := export.Level(ctx, b.Mesh, b.library, export.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
