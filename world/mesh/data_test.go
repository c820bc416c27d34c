package mesh_test

import (
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

func TestEveryRealMapMeshes(t *testing.T) {
	root := os.DirFS(testenv.Data(t))
	quake2, _ := fs.Glob(root, "*/baseq2/maps/*.bsp")
	others, _ := fs.Glob(root, "*/*.bsp")
	if len(quake2) == 0 || len(others) == 0 {
		t.Fatal("found no maps")
	}
	for _, name := range slices.Concat(quake2, others) {
		t.Run(name, func(t *testing.T) { checkRealMap(t, root, name) })
	}
}

func TestOpenArenaMapsMesh(t *testing.T) {
	files, err := asset.Open(asset.SearchPath{Dirs: []string{"/usr/share/games/openarena/baseoa"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	for _, name := range []string{"maps/oa_dm4.bsp", "maps/fan.bsp"} {
		if _, err := fs.Stat(files, name); err != nil {
			t.Skip("Debian's openarena-081-maps is not installed")
		}
		checkRealMap(t, files, name)
	}
}

func checkRealMap(t *testing.T, files fs.FS, name string) {
	t.Helper()
	level, err := world.Load(files, name)
	if err != nil {
		t.Fatal(err)
	}
	m, err := mesh.Build(level, asset.NewLibrary(files, asset.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	if err := checkMesh(m); err != nil || len(level.Warnings) > 0 || len(m.Pages) > 1 {
		t.Fatalf("%v; warnings %q; %d pages", err, level.Warnings, len(m.Pages))
	}
	var shape world.Shape
	for face := range m.Faces {
		m.Level.Shape(int32(face), &shape)
		if len(shape.Triangles) > 0 || m.Faces[face].Indices.Count == 0 || m.Faces[face].Role != mesh.OfMap {
			continue
		}
		normal, perimeter, missing := wide(m.Level.Faces[face].Plane.Normal), 0.0, 0.0
		for i, corner := range shape.Corners {
			next := wide(shape.Corners[(i+1)%len(shape.Corners)].Position)
			missing, perimeter = missing+wide(corner.Position).Cross(next).Dot(normal)/2, perimeter+next.Sub(wide(corner.Position)).Len()
		}
		for tri := range trianglesOf(m, face) {
			missing -= tri.area().Dot(normal)
		}
		// Mending a seam moves an edge by a fraction of a unit at most.
		if math.Abs(missing) > 0.06*perimeter {
			t.Fatalf("face %d lacks an area of %v", face, missing)
		}
	}
	if level.Family == world.Quake2 {
		checkLightFillsItsLump(t, level)
	}
}

// checkLightFillsItsLump makes sure that no lightmap runs into the next, which is what
// a wrong extent comes to.
func checkLightFillsItsLump(t *testing.T, level *world.Level) {
	t.Helper()
	sizes := make(map[int]int) // by the bytes from a layer's start to the lump's end
	for face := range int32(len(level.Faces)) {
		light := level.FaceLight(face)
		for _, layer := range light.Layers {
			sizes[len(layer)] = light.Stride * light.Height
		}
	}
	delete(sizes, 0)
	previous := 0
	for _, left := range slices.Sorted(maps.Keys(sizes)) {
		if sizes[left] > left-previous {
			t.Fatalf("a lightmap of %d bytes has %d to itself", sizes[left], left-previous)
		}
		previous = left
	}
}

func benchmarkFiles(b *testing.B) fs.FS {
	b.ReportAllocs()
	return os.DirFS(filepath.Join(testenv.Data(b, "demo"), "baseq2"))
}

func BenchmarkLoadDemo1(b *testing.B) {
	files := benchmarkFiles(b)
	for b.Loop() {
		if _, err := world.Load(files, "maps/demo1.bsp"); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkBuildDemo1(b *testing.B) {
	files := benchmarkFiles(b)
	level, err := world.Load(files, "maps/demo1.bsp")
	if err != nil {
		b.Fatal(err)
	}
	kept := asset.NewLibrary(files, asset.Options{})
	for name, library := range map[string]func() *asset.Library{
		"textures=cached": func() *asset.Library { return kept },
		"textures=read":   func() *asset.Library { return asset.NewLibrary(files, asset.Options{}) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := mesh.Build(level, library()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
