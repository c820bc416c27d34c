package export_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/internal/bsptest"
	"github.com/q2vk/q2vk/world/mesh"
)

// ownArea adds up the faces that are shown at the start, as their map has them.
func ownArea(b built) (area float64) {
	shown := map[int32]int{0: 1}
	for _, p := range b.Level.Placements() {
		if !p.Hidden {
			shown[p.Model]++
		}
	}
	var shape world.Shape
	for i, face := range b.Faces {
		if face.Indices.Count == 0 || b.Materials[face.Material].Blend == mesh.Sky {
			continue
		}
		b.Level.Shape(int32(i), &shape)
		triangles := slices.Clone(shape.Triangles)
		for corner := int32(2); len(shape.Triangles) == 0 && int(corner) < len(shape.Corners); corner++ {
			triangles = append(triangles, 0, corner-1, corner)
		}
		for c := range slices.Chunk(triangles, 3) {
			first := shape.Corners[c[0]].Position
			twice := shape.Corners[c[1]].Position.Sub(first).Cross(shape.Corners[c[2]].Position.Sub(first)).Len()
			area += float64(shown[face.Model]) * float64(twice) / 2
		}
	}
	return area
}

func checkGeometry(t *testing.T, b built, lighting export.Lighting) *document {
	t.Helper()
	d := reread(t, b.export(t, export.Options{Lighting: lighting, MaxTexels: 1 << 16}))
	area, wrong := 0.0, 0
	for _, triangle := range d.triangles {
		facing := triangle.facing()
		area += float64(facing.Len()) / 2 / (inch * inch)
		for _, normal := range triangle.normal {
			// Moving a sliver into place here can turn it over, so those are let be.
			if normal.Dot(facing) <= 0 && facing.Len() > 1e-5 || math.Abs(float64(normal.Len())-1) > 1e-4 {
				wrong++
			}
		}
	}
	if want := ownArea(b); math.Abs(area-want) > 0.001*want || wrong > 0 {
		t.Errorf("%s: the area is %.0f, want %.0f; %d normals disagree with their winding", lighting, area, want, wrong)
	}
	for _, m := range d.Meshes {
		materials := map[int]bool{}
		for _, p := range m.Primitives {
			materials[*p.Material] = true
		}
		if len(materials) != len(m.Primitives) {
			t.Errorf("%s has %d primitives for %d materials", m.Name, len(m.Primitives), len(materials))
		}
	}
	return d
}

func TestRoomOfEveryFormat(t *testing.T) {
	for _, file := range bsptest.Room(128).Samples() {
		t.Run(file.Name, func(t *testing.T) {
			b := build(t, file.Name, file.Data, game())
			for _, lighting := range []export.Lighting{export.Baked, export.UV2, export.Unlit} {
				d := checkGeometry(t, b, lighting)
				d.wantBounds("worldspawn", mgl32.Vec3{-128, -128, 0}, mgl32.Vec3{128, 128, bsptest.Height})
				d.wantBounds("func_door", bsptest.DoorOrigin.Sub(bsptest.DoorReach), bsptest.DoorOrigin.Add(bsptest.DoorReach))
				if pivot := d.origin("func_door"); !near(pivot, bsptest.DoorOrigin, 0.01) {
					t.Errorf("the door's pivot is at %v", pivot)
				}
				for _, triangle := range d.triangles {
					if inward := (mgl32.Vec3{0, 1, 0}).Sub(triangle.corner[0]); triangle.node == "worldspawn" && triangle.facing().Dot(inward) <= 0 {
						t.Fatalf("%v faces out of the room", triangle.corner)
					}
				}
			}
		})
	}
}

func TestEveryMapOfTheTestData(t *testing.T) {
	root := testenv.Data(t)
	for _, pattern := range []string{"*/*.bsp", "*/baseq2/maps/*.bsp"} {
		names, err := fs.Glob(os.DirFS(root), pattern)
		if err != nil || len(names) == 0 {
			t.Fatal("no maps match", pattern, err)
		}
		for _, name := range names {
			t.Run(name, func(t *testing.T) {
				data, err := os.ReadFile(filepath.Join(root, name))
				if err != nil {
					t.Fatal(err)
				}
				checkGeometry(t, build(t, name, data, fstest.MapFS{}), export.UV2)
			})
		}
	}
}

func TestDoorIsInMetresAndWelded(t *testing.T) {
	for scale, want := range map[float32]mgl32.Vec3{0: {0.8128, 1.6256, 1.6256}, 0.5: {16, 32, 32}} {
		d := reread(t, room(t, "").export(t, export.Options{Lighting: export.Unlit, Scale: scale}))
		positions := d.Accessors[d.Meshes[*d.node("func_door").Mesh].Primitives[0].Attributes[gltf.POSITION]]
		if size := narrow(positions.Max).Sub(narrow(positions.Min)); !near(size, want, 1e-5) || positions.Count != 24 {
			t.Errorf("at scale %v it is %v with %d vertices, want %v with 24", scale, size, positions.Count, want)
		}
	}
}

func TestBrushEntitiesStandWhereTheEngineDrawsThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		var origin, angles mgl32.Vec3
		for i := range 3 {
			origin[i], angles[i] = float32(random.IntN(2000)-1000), float32(random.IntN(720)-360)
		}
		b := room(t, fmt.Sprintf(`{ "classname" "func_wall" "model" "*1" "origin" "%g %g %g" "angles" "%g %g %g" }`,
			origin[0], origin[1], origin[2], angles[0], angles[1], angles[2]))
		placed := reread(t, b.export(t, export.Options{Lighting: export.Unlit})).placed["func_wall"]
		forward, right, up := exact.AngleVectors(angles)
		want := origin.Add(forward.Mul(16)).Sub(right.Mul(32)).Add(up.Mul(8))
		if got := quake(mgl32.TransformCoordinate(mgl32.Vec3{16, 8, -32}.Mul(inch), placed)); !near(got, want, 0.01) {
			t.Errorf("at %v turned by %v, a point goes to %v, want %v", origin, angles, got, want)
		}
	}
}

func TestModelWithNoOriginPivotsOnItsMiddle(t *testing.T) {
	b := build(t, "arena", must(fs.ReadFile(builtin.FS(), "maps/arena.bsp")), fstest.MapFS{})
	d := reread(t, b.export(t, export.Options{Lighting: export.Unlit}))
	for _, p := range b.Level.Placements() {
		if b.Level.Entities[p.Entity].Get("classname") != "func_plat" {
			continue
		}
		own, got := b.Level.Models[p.Model].Bounds, d.bounds("func_plat")
		if middle := own.Mins.Add(own.Maxs).Mul(0.5).Add(p.Origin); !near(d.origin("func_plat"), middle, 0.01) ||
			!near(got.Mins.Add(got.Maxs).Mul(0.5), middle, 2) || p.Origin[2] >= 0 {
			t.Errorf("the lift spans %v around %v, want it lowered around %v", got, d.origin("func_plat"), middle)
		}
		return
	}
	t.Fatal("the arena has no lift")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// FuzzLevel checks that whatever loads also exports.
func FuzzLevel(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 4))
	scene := bsptest.Room(64)
	scene.Entities += `{ "classname" "light_spot" "light" "200" "_cone" "30" "origin" "1 2 3" }{ "classname" "item_quad" "origin" "0 0 40" }`
	for _, file := range scene.Samples() {
		for range 20 {
			damaged := bytes.Clone(file.Data)
			copy(damaged[random.IntN(len(damaged))&^3:], []string{"\xff\xff\x7f\x7f", "\x00\x00\x00\x00", "\x01", "\x00\x00\x00\x49"}[random.IntN(4)])
			f.Add(damaged)
		}
	}
	library := asset.NewLibrary(asset.Stack(game(), builtin.FS()), asset.Options{})
	f.Fuzz(func(t *testing.T, data []byte) {
		level, err := world.Parse("fuzz.bsp", data)
		if err != nil {
			return
		}
		m, err := mesh.Build(level, library)
		if err != nil {
			return
		}
		b := built{m, library}
		reread(t, b.export(t, export.Options{MaxTexels: 1 << 12}))
		reread(t, b.export(t, export.Options{Lighting: export.UV2, Lights: true, Collision: true}))
	})
}
