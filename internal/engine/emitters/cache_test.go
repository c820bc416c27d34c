package emitters

import (
	"image"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func TestCache(t *testing.T) {
	m, folder := litRooms(t), filepath.Join(t.TempDir(), "lights")
	m.Level.Entities[1] = append(m.Level.Entities[1], world.Pair{Key: "_color", Value: "red"}) // for a warning
	cold, path := Load(m, folder), cachePath(folder, m, meanColors(m))
	if warm, err := readCache(path, m); err != nil || !reflect.DeepEqual(cold, warm) || len(warm.Warnings) != 1 {
		t.Fatalf("the cache differs from what was stored: %v", err)
	}
	marked := *cold
	marked.Explained = 0.125
	must(t, writeCache(path, &marked))
	if Load(m, folder).Explained != 0.125 {
		t.Error("the cache is not used")
	}

	data, err := os.ReadFile(path)
	must(t, err)
	data[len(data)/2] ^= 1
	for _, damaged := range [][]byte{nil, data} {
		must(t, os.WriteFile(path, damaged, 0o644))
		if !reflect.DeepEqual(Load(m, folder), cold) {
			t.Error("a damaged cache is used")
		}
		_, err = readCache(path, m)
		must(t, err)
	}
	if l := Load(m, path); len(l.Warnings) != 2 || len(l.Emitters) != 1 {
		t.Errorf("with a file for a folder: %q", l.Warnings)
	}
}

func TestPhysicalLightWarnsOnceWithOrWithoutItsCache(t *testing.T) {
	m, folder := litRooms(t), t.TempDir()
	m.Level.Entities[1] = append(m.Level.Entities[1], world.Pair{Key: "_color", Value: "red"})
	for i := range m.Materials {
		m.Materials[i].Texture = asset.NewTexture("black", image.NewNRGBA(image.Rect(0, 0, 1, 1)))
	}
	for i, cache := range []string{"", folder, folder} {
		if warnings := LoadPhysical(m, cache).Warnings; len(warnings) != 1 {
			t.Errorf("load %d: %q", i, warnings)
		}
	}
	if warnings := LoadPhysical(m, cachePath(folder, m, meanColors(m))).Warnings; len(warnings) != 2 {
		t.Errorf("with a file for a folder: %q", warnings)
	}
}

func TestCacheNameFollowsTheLevel(t *testing.T) {
	name := func(m *mesh.Mesh) string { return cachePath("", m, meanColors(m)) }
	original := name(litRooms(t))
	if name(litRooms(t)) != original || name(arenaMesh(t)) != name(buildMesh(t, builtin.FS(), "maps/arena.bsp")) {
		t.Fatal("the same level has two names")
	}
	for what, change := range map[string]func(m *mesh.Mesh){
		"key":      func(m *mesh.Mesh) { m.Level.Entities[1][2].Value = "321" },
		"luxel":    func(m *mesh.Mesh) { m.Pages[0].Layers[0].Pix[0]++ },
		"vertex":   func(m *mesh.Mesh) { m.Vertices[0].Position[0]++ },
		"value":    func(m *mesh.Mesh) { m.Level.Surfaces[0].Value++ },
		"material": func(m *mesh.Mesh) { m.Materials[0].Blend = mesh.Translucent },
	} {
		m := litRooms(t)
		change(m)
		if name(m) == original {
			t.Errorf("another %s has the same name", what)
		}
	}
}

func TestCacheFolderIsBounded(t *testing.T) {
	folder := t.TempDir()
	for age, name := range []string{"c.lights", "a.lights", "b.lights", "notes.txt"} {
		must(t, os.WriteFile(filepath.Join(folder, name), make([]byte, 10), 0o644))
		must(t, os.Chtimes(filepath.Join(folder, name), time.Time{}, time.Now().Add(-time.Duration(age)*time.Hour)))
	}
	must(t, trimCache(folder, 25))
	entries, err := os.ReadDir(folder)
	must(t, err)
	var left []string
	for _, entry := range entries {
		left = append(left, entry.Name())
	}
	if !slices.Equal(left, []string{"a.lights", "c.lights", "notes.txt"}) {
		t.Errorf("left %q", left)
	}
}

func FuzzCache(f *testing.F) {
	m := litRooms(f)
	whole := Load(m, "").encode()
	f.Add(whole)
	f.Add(whole[:len(whole)/2])
	for at := 0; at < 256; at += 4 {
		f.Add(slices.Concat(whole[:at+3], []byte{0x7f}, whole[at+4:]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := decode(data, m)
		if err != nil {
			return
		}
		for x := range int32(12) {
			point := mgl32.Vec3{float32(70 * x), 192, 40}
			for _, c := range slices.Concat(l.FaceLights(x), l.Candidates(point)) {
				if int(c.Emitter) >= len(l.Emitters) {
					t.Fatalf("emitter %d of %d", c.Emitter, len(l.Emitters))
				}
			}
			l.KeyLights(point, new([256]float32), make([]KeyLight, 2))
		}
	})
}
