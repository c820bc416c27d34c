package export_test

import (
	"bytes"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/lightspunctual"
	"github.com/qmuntal/gltf/modeler"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/mdltest"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/internal/bsptest"
)

func (d *document) area() (sum float64) {
	for _, t := range d.triangles {
		sum += float64(t.facing().Len()) / 2
	}
	return sum
}

// objPolygons returns how many polygons a scene has as OBJ.
func objPolygons(t *testing.T, scene *export.Scene) int {
	path := filepath.Join(t.TempDir(), "level.obj")
	must(scene.Save(path))
	return bytes.Count(must(os.ReadFile(path)), []byte("\nf "))
}

// under returns the UVs that some triangle has at a point of its plane.
func (t *triangle) under(point mgl32.Vec3) (uv, lightUV mgl32.Vec2, inside bool) {
	facing := t.facing()
	for i := range 3 {
		weight := t.corner[(i+1)%3].Sub(point).Cross(t.corner[(i+2)%3].Sub(point)).Dot(facing) / facing.Dot(facing)
		if weight < -1e-3 {
			return uv, lightUV, false
		}
		uv, lightUV = uv.Add(t.uv[i].Mul(weight)), lightUV.Add(t.lightUV[i].Mul(weight))
	}
	return uv, lightUV, mgl32.Abs(point.Sub(t.corner[0]).Dot(facing.Normalize())) < 0.1*inch
}

// wantSamePicture compares texture and light in the middle of some triangles of two UV2 exports.
func wantSamePicture(t *testing.T, before, after *document) {
	t.Helper()
	pictures, newPictures := before.pictures(), after.pictures()
	var tried, unmatched int
	var lightError float32
	for i := 0; i < len(before.triangles); i += 1 + len(before.triangles)/300 {
		old := &before.triangles[i]
		middle := old.corner[0].Add(old.corner[1]).Add(old.corner[2]).Mul(1.0 / 3)
		uv, lightUV, _ := old.under(middle)
		found := slices.IndexFunc(after.triangles, func(merged triangle) bool {
			if merged.material.Name != old.material.Name || merged.normal[0].Dot(old.normal[0]) < 0.99 {
				return false
			}
			newUV, _, inside := merged.under(middle)
			shift := newUV.Sub(uv)
			return inside && math.Abs(math.Remainder(float64(shift[0]), 1))+math.Abs(math.Remainder(float64(shift[1]), 1)) < 0.01
		})
		tried++
		if found < 0 {
			unmatched++
		} else if merged := &after.triangles[found]; old.material.OcclusionTexture != nil {
			_, newLightUV, _ := merged.under(middle)
			light := sample(pictures[*old.material.OcclusionTexture.Index], lightUV)
			lightError += sample(newPictures[*merged.material.OcclusionTexture.Index], newLightUV).Sub(light).Len()
		}
	}
	if mean := lightError / float32(tried); unmatched > 0 || mean > 0.01 {
		t.Errorf("%d of %d places have another texture, and the light differs by %v", unmatched, tried, mean)
	}
	if ratio := after.area() / before.area(); math.Abs(ratio-1) > 1e-4 {
		t.Errorf("the area changes by a factor of %v", ratio)
	}
}

func TestEditableMergesTheFloorOfEveryFormat(t *testing.T) {
	for _, file := range bsptest.Room(128).Samples() {
		b := build(t, file.Name, file.Data, game())
		after := reread(t, b.export(t, export.Options{Lighting: export.UV2, Editable: true}))
		wantSamePicture(t, reread(t, b.export(t, export.Options{Lighting: export.UV2})), after)
		if len(after.node("area1").Children) == 0 || after.node("worldspawn").Mesh != nil {
			t.Errorf("%s is not split", file.Name)
		}
	}
	// Two floors, since the room is two areas, four walls and the door's six sides.
	scene := room(t, "").export(t, export.Options{Lighting: export.Unlit, Editable: true})
	reread(t, scene).wantBounds("area2_floor", mgl32.Vec3{0, -128, 0}, mgl32.Vec3{128, 128, 0})
	if count := objPolygons(t, scene); count != 12 {
		t.Errorf("%d polygons", count)
	}
}

func TestEditableDemo1(t *testing.T) {
	files := os.DirFS(testenv.Data(t, "demo", "baseq2"))
	b := build(t, "demo1", must(fs.ReadFile(files, "maps/demo1.bsp")), files)
	scene := b.export(t, export.Options{Lighting: export.UV2, Editable: true})
	if count := objPolygons(t, scene); count > 4500 {
		t.Errorf("%d polygons", count)
	}
	wantSamePicture(t, reread(t, b.export(t, export.Options{Lighting: export.UV2})), reread(t, scene))
}

func TestEditableObjectsHaveTheirOriginInTheirMiddle(t *testing.T) {
	files := builtin.FS()
	d := reread(t, build(t, "arena", must(fs.ReadFile(files, "maps/arena.bsp")), files).export(t, export.Options{Lighting: export.Unlit, Editable: true}))
	for _, child := range d.node("area1").Children {
		if name := d.Nodes[child].Name; !near(d.origin(name), d.bounds(name).Center(), 0.5) { // a sliver counts, but is not written
			t.Errorf("%s spans %v, and has its origin at %v", name, d.bounds(name), d.origin(name))
		}
	}
}

func TestRelightHasLampsASkyAndNoLightmap(t *testing.T) {
	b := room(t, `{ "classname" "light" "origin" "-64 64 127" "light" "300" }`)
	options := export.Options{Lighting: export.Relight, CacheDir: t.TempDir()}
	scene := b.export(t, options)
	d := reread(t, scene)
	lights, _ := d.Extensions[lightspunctual.ExtensionName].(lightspunctual.Lights)
	extras, _ := d.Scenes[0].Extras.(map[string]any)
	if len(lights) == 0 || len(lights) != scene.Summary.Lights || extras["environment_texture"] == nil || extras["sky_light"] == "0 0 0" {
		t.Errorf("%d lights, and the extras %v", len(lights), extras)
	}
	if slices.ContainsFunc(d.Materials, func(m *gltf.Material) bool { return m.OcclusionTexture != nil }) {
		t.Error("a material has a lightmap")
	}
	cached := glb(t, b.export(t, options))
	if !bytes.Equal(cached, glb(t, scene)) || !bytes.Equal(cached, glb(t, b.export(t, export.Options{Lighting: export.Relight}))) {
		t.Error("the cache changes the bytes")
	}
	if err := (export.Options{Lighting: export.Relight, Lights: true}).Check(); err == nil {
		t.Error("the level may be lit twice")
	}
}

// keys returns the times and places of the animation of some name.
func (d *document) keys(name string) (times []float32, places []mgl32.Vec3) {
	d.t.Helper()
	i := slices.IndexFunc(d.Animations, func(a *gltf.Animation) bool { return a.Name == name })
	if i < 0 {
		d.t.Fatalf("no animation is named %s", name)
	}
	sampler := d.Animations[i].Samplers[0]
	times, _ = must(modeler.ReadAccessor(&d.Document, d.Accessors[sampler.Input], nil)).([]float32)
	for _, place := range d.vec3s(sampler.Output) {
		places = append(places, quake(place))
	}
	return times, places
}

func TestMoversFollowTheirKeys(t *testing.T) {
	b := room(t, `{ "classname" "func_door" "targetname" "up" "model" "*1" "origin" "0 0 32" "angle" "-1" "speed" "29" "wait" "5" }
		{ "classname" "func_plat" "model" "*1" "origin" "0 0 100" "height" "100" }
		{ "classname" "func_rotating" "model" "*1" "origin" "1 2 3" "speed" "90" }
		{ "classname" "func_wall" "model" "*1" }
		{ "classname" "func_train" "model" "*1" "origin" "1 1 1" "target" "a" }
		{ "classname" "path_corner" "targetname" "a" "target" "b" "origin" "-17 -33 -33" }
		{ "classname" "path_corner" "targetname" "b" "target" "a" "origin" "183 -33 -33" "wait" "1" }`)
	scene := b.export(t, export.Options{Lighting: export.Unlit, Animate: true})
	d := reread(t, scene)
	for name, want := range map[string]struct {
		times  []float32
		second mgl32.Vec3
	}{
		"func_door_up":  {[]float32{0, 2, 7, 9, 10}, mgl32.Vec3{0, 0, 90}},
		"func_plat":     {[]float32{0, 0.5, 3.5, 4, 5}, mgl32.Vec3{0, 0, 100}},
		"func_rotating": {[]float32{0, 1, 2, 3, 4}, mgl32.Vec3{1, 2, 3}},
		"func_train":    {[]float32{0, 2, 3, 5}, mgl32.Vec3{200, 0, 0}},
	} {
		times, places := d.keys(name)
		if !slices.Equal(times, want.times) || !near(places[1], want.second, 0.01) || !near(places[len(places)-1], d.origin(name), 0.01) {
			t.Errorf("%s is at %v at the times %v", name, places, times)
		}
	}
	if scene.Summary.Animations != 5 {
		t.Errorf("%d animations", scene.Summary.Animations)
	}
}

func TestPlacedModelsKeepTheirAnimationsAndTakeTheLight(t *testing.T) {
	scene := bsptest.Room(128)
	scene.Entities += `{ "classname" "item_armor1" "origin" "-100 0 24" }{ "classname" "item_armor1" "origin" "100 0 24" }`
	samples := scene.Samples()
	quake1 := samples[slices.IndexFunc(samples, func(s bsptest.Sample) bool { return strings.HasPrefix(s.Name, "bsp2") })]
	b := build(t, "room.bsp", quake1.Data, asset.Stack(fstest.MapFS{"progs/armor.mdl": {Data: mdltest.Quake()}}, builtin.FS()))
	d := reread(t, b.export(t, export.Options{Lighting: export.UV2, Models: true, Animate: true}))
	var names []string
	for _, animation := range d.Animations {
		names = append(names, animation.Name)
	}
	if !slices.Contains(names, "item_armor1_2_model_run") || !slices.Contains(names, "item_armor1_model_spin") {
		t.Errorf("the animations are %q", names)
	}
	red := func(node string) float64 {
		return d.Materials[*d.primitive(node).Material].PBRMetallicRoughness.BaseColorFactorOrDefault()[0]
	}
	if west, east := red("item_armor1_model"), red("item_armor1_2_model"); west >= east || east >= 1 {
		t.Errorf("the light is %v in the dark west, and %v in the east", west, east)
	}
}

func TestAPackedLibraryGivesTheSameBytes(t *testing.T) {
	b := room(t, `{ "classname" "item_armor_body" "origin" "-100 0 24" }{ "classname" "weapon_shotgun" "origin" "100 0 24" }`)
	games := map[string]func(*testing.T) fs.FS{
		"built in": func(*testing.T) fs.FS { return builtin.FS() },
		"demo":     func(t *testing.T) fs.FS { return os.DirFS(testenv.Data(t, "demo", "baseq2")) }, // its skins are paletted
	}
	for name, files := range games {
		t.Run(name, func(t *testing.T) {
			exported := func(packed bool) []byte {
				library := asset.NewLibrary(files(t), asset.Options{Packed: packed})
				model := must(export.Model(t.Context(), must(library.Model("models/items/armor/body/tris.md2")), library, export.Options{}))
				return append(glb(t, model), glb(t, built{b.Mesh, library}.export(t, export.Options{Lighting: export.UV2, Models: true}))...)
			}
			if !bytes.Equal(exported(true), exported(false)) {
				t.Error("they differ")
			}
		})
	}
}

func TestTagsJoinAPlayer(t *testing.T) {
	// The tag is 24 units up, and turned a quarter to the left.
	tagged := func(tag string) *fstest.MapFile {
		name := func(text string) []byte { return append([]byte(text), make([]byte, 64-len(text))...) }
		const frameAt, tagAt, meshAt = 108, 164, 276
		return &fstest.MapFile{Data: bsptest.Pack("IDP3", 15, name(""), 0, 1, 1, 1, 0, frameAt, tagAt, meshAt, 0, [56]byte{},
			name(tag), [4]mgl32.Vec3{{0, 0, 24}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
			"IDP3", name("part"), 0, 1, 0, 3, 1, 108, 120, 120, 144, 168, 0, 1, 2, [6]float32{}, []int16{0, 0, 0, 0, 0, 64, 0, 0, 640, 0, 0, 0})}
	}
	library := asset.NewLibrary(fstest.MapFS{"p/lower.md3": tagged("tag_torso"), "p/upper.md3": tagged("tag_head"), "p/head.md3": tagged("tag_head")}, asset.Options{})
	d := reread(t, must(export.Model(t.Context(), must(library.Model("p/lower.md3")), library, export.Options{})))
	d.wantBounds("upper", mgl32.Vec3{-1, 0, 24}, mgl32.Vec3{0, 10, 24})
	d.wantBounds("head", mgl32.Vec3{-10, -1, 48}, mgl32.Vec3{0, 0, 48})
}
