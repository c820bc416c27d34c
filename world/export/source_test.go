package export_test

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/test/mdltest"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/internal/bsptest"
	"github.com/q2vk/q2vk/world/mesh"
)

// The lumps of a Source map that tests here write.
const lightsLump, overlaysLump, ambientLump = 15, 45, 56

// sourceGame has bsptest's materials, and its prop.
func sourceGame() fstest.MapFS {
	files := fstest.MapFS{"materials/picture.png": game()["textures/floor.png"]}
	for name, keys := range map[string]string{
		"floor": "$bumpmap picture", "wall": "", "door": "$translucent 1 $envmap env_cubemap", "models/wood": "", "models/iron": "",
		"stain": "$translucent 1 $decalscale 0.25",
	} {
		files["materials/"+name+".vmt"] = &fstest.MapFile{Data: []byte("LightmappedGeneric { $basetexture picture " + keys + " }")}
	}
	for ending, data := range mdltest.Source(mdltest.SourceOptions{Version: 48}) {
		files["models/barrel"+ending] = &fstest.MapFile{Data: data}
	}
	return files
}

// sourceRoom returns bsptest's room as a Source map, with a displacement and more entities.
func sourceRoom(entities string, o *bsptest.SourceOptions) *bsptest.File {
	scene := bsptest.Room(128)
	scene.Entities += entities
	o = cmp.Or(o, &bsptest.SourceOptions{})
	o.Version, o.Displaced = 21, true
	return scene.Source(*o)
}

func buildSource(t testing.TB, file *bsptest.File) built {
	return build(t, "room.bsp", file.Bytes(), sourceGame())
}

func (d *document) primitive(node string) *gltf.Primitive {
	return d.Meshes[*d.node(node).Mesh].Primitives[0]
}

func TestPropsStandInTheSamePlaceInTheExportAndTheRenderer(t *testing.T) {
	b := buildSource(t, sourceRoom(`{ "classname" "prop_physics" "model" "models/Barrel.mdl" "origin" "-90 0 0" "angles" "0 90 0" "skin" "1" }`, nil))
	scene := b.export(t, export.Options{Lighting: export.Unlit})
	d := reread(t, scene)
	d.wantBounds("prop_physics", mgl32.Vec3{-106, 0, 8}, mgl32.Vec3{-90, 32, 8})
	const half = 0.70711 * bsptest.PropScale
	d.wantBounds("barrel", mgl32.Vec3{-32 - 16*half, 48, 12}, mgl32.Vec3{-32 + 32*half, 48 + 32*half, 12})
	first, second := d.primitive("barrel"), d.primitive("prop_physics")
	if first.Attributes[gltf.POSITION] != second.Attributes[gltf.POSITION] || d.Materials[*second.Material].Name != "models/iron" || scene.Summary.Props != 2 {
		t.Errorf("%d props, of %+v and %+v", scene.Summary.Props, first, second)
	}
	drawn := b.WithProps(func(message string) { t.Error(message) })
	for i, node := range []string{"barrel", "prop_physics"} {
		face := len(b.Faces) + i
		d.wantBounds(node, drawn.Faces[face].Bounds.Mins, drawn.Faces[face].Bounds.Maxs)
		if !slices.Contains(drawn.Level.LeafFaces, int32(face)) || slices.Contains(b.Level.LeafFaces, int32(face)) {
			t.Errorf("%s is in no leaf, or in the level that it was added to", node)
		}
	}
}

func TestPropsAreLitAsTheMapLightsThem(t *testing.T) {
	// Ambient light of 1/4, and a red lamp 100 units above the prop that gives 1/2 there.
	lumps := map[int][]byte{ambientLump: bytes.Repeat([]byte{64, 64, 64, 0xf8}, 6*16)}
	lumps[lightsLump] = bsptest.Pack(mgl32.Vec3{-23.5, 73.5, 112}, mgl32.Vec3{5000, 0, 0}, mgl32.Vec3{}, 0, 1, 0, [4]float32{}, mgl32.Vec3{0, 0, 1}, 0, 0, 0)
	perVertex := bsptest.Pack(2, 1234, 4, 4, 6, 1, [4]int32{}, 0, 6, 68, [4]int32{}, bytes.Repeat([]byte{10, 20, 30, 255}, 6))
	for want, options := range map[[3]uint8]*bsptest.SourceOptions{{112, 68, 68}: {Lumps: lumps}, {30, 20, 10}: {Packed: map[string][]byte{"sp_0.vhv": perVertex}}} {
		b := buildSource(t, sourceRoom("", options))
		if got := b.Props[0].Light(0, 0, &mesh.Material{Flags: mesh.VertexLit | mesh.Brightened}); got != want {
			t.Errorf("the light is %v, want %v", got, want)
		}
		for _, lighting := range []export.Lighting{export.Baked, export.UV2} {
			d := reread(t, b.export(t, export.Options{Lighting: lighting}))
			colors, _ := must(modeler.ReadAccessor(&d.Document, d.Accessors[d.primitive("barrel").Attributes[gltf.COLOR_0]], nil)).([][4]uint16)
			if colors[0][0] <= colors[0][2] {
				t.Errorf("%s: the colours are %v", lighting, colors)
			}
		}
	}
}

func TestABadModelIsOneWarningAndANamedLoss(t *testing.T) {
	files := sourceGame()
	files["models/barrel.vvd"].Data = files["models/barrel.vvd"].Data[:100]
	level := must(world.Parse("room.bsp", sourceRoom(strings.Repeat(`{ "classname" "prop_dynamic" "model" "models/absent.mdl" }`, 2)+
		`{ "classname" "infodecal" "texture" "lost" }{ "classname" "light" }
		{ "classname" "prop_dynamic" "model" "models/absent.mdl" "startdisabled" "1" }`, nil).Bytes()))
	var warnings []string
	library := asset.NewLibrary(files, asset.Options{Warn: func(message string) { warnings = append(warnings, message) }})
	summary := built{must(mesh.Build(level, library)), library}.export(t, export.Options{}).Summary
	if len(warnings) != 2 || summary.Triangles == 0 || !slices.Equal(summary.MissingFiles, []string{"lost", "models/absent.mdl", "models/barrel.mdl"}) {
		t.Errorf("warnings %q, summary %+v", warnings, summary)
	}
	for _, want := range []string{
		"2 props whose model is missing (models/absent.mdl)", "1 prop whose model cannot be read (models/barrel.mdl)",
		"1 decal whose material is missing (lost)", "1 light (--lighting relight adds them)", "1 model absent at the start (prop_dynamic)",
	} {
		if !slices.Contains(summary.LeftOut, want) {
			t.Errorf("%q lacks %q", summary.LeftOut, want)
		}
	}
}

func TestADecalIsCutToItsWallAndStandsUpright(t *testing.T) {
	b := buildSource(t, sourceRoom(`{ "classname" "infodecal" "texture" "Stain" "origin" "-127 124 64" }`, nil))
	d := reread(t, b.export(t, export.Options{Lighting: export.UV2}))
	west := slices.DeleteFunc(d.triangles, func(t triangle) bool { return t.node != "decals" || t.normal[0][0] < 0.9 })
	var area float32
	for _, triangle := range west {
		area += triangle.facing().Len() / 2 / inch / inch
		for i, corner := range triangle.corner {
			at := quake(corner)
			want := mgl32.Vec2{0.5 + (at[1]-124)/16, 0.5 - (at[2]-64)/16}
			if triangle.uv[i].Sub(want).Len() > 1e-3 || at[0] <= -128 || at[0] > -127.5 || triangle.material.OcclusionTexture == nil {
				t.Errorf("the corner at %v has the UV %v, want %v", at, triangle.uv[i], want)
			}
		}
	}
	if mgl32.Abs(area-12*16) > 0.1 {
		t.Errorf("it covers %v", area)
	}
}

// overlayOn returns one of 40 by 20 units around the origin, in the material of surface 4.
func overlayOn(faces ...int32) []byte {
	var list [64]int32
	copy(list[:], faces)
	return bsptest.Pack(0, int16(4), int16(len(faces)), list, [4]float32{0, 1, 0, 1},
		[4]mgl32.Vec3{{-20, -10, 1}, {-20, 10, 0}, {20, 10, 0}, {20, -10, 0}}, mgl32.Vec3{}, mgl32.Vec3{0, 0, 1})
}

func TestAnOverlayCoversTheFacesThatItNames(t *testing.T) {
	file := sourceRoom("", &bsptest.SourceOptions{Lumps: map[int][]byte{overlaysLump: overlayOn(0, 9999)}})
	box := reread(t, buildSource(t, file).export(t, export.Options{})).bounds("decals")
	if !near(box.Mins, mgl32.Vec3{-20, -10, 0.25}, 0.1) || !near(box.Maxs, mgl32.Vec3{0, 10, 0.25}, 0.1) {
		t.Errorf("it spans %v", box)
	}
}

func TestTheSkyboxIsEnlargedAndKeptOutOfTheLevel(t *testing.T) {
	// The room's eastern half is an area of its own. Enlarged, its floor would run through the western half.
	b := buildSource(t, sourceRoom(`{ "classname" "sky_camera" "origin" "100 0 -0" "scale" "4" }
		{ "classname" "prop_dynamic" "model" "models/barrel.mdl" "origin" "110 90 10" }`, nil))
	d := reread(t, b.export(t, export.Options{Lighting: export.Unlit}))
	if box := d.bounds("skybox"); mgl32.Abs(box.Maxs[0]-112) > 0.1 || mgl32.Abs(box.Maxs[1]-512) > 0.1 {
		t.Errorf("the sky box spans %v", box)
	}
	d.wantBounds("prop_dynamic", mgl32.Vec3{40, 360, 72}, mgl32.Vec3{168, 424, 72})
	for _, triangle := range d.triangles {
		middle := quake(triangle.corner[0].Add(triangle.corner[1]).Add(triangle.corner[2]).Mul(1.0 / 3))
		if above := middle.Add(quake(triangle.normal[0]).Normalize()); triangle.node == "skybox" && above[0] < 0 && b.Level.Contents(above) == 0 {
			t.Errorf("the sky box is in the level, at %v", middle)
		}
	}
}

func TestSourceMaterialsFillGLTFsSlots(t *testing.T) {
	scene := bsptest.Room(128)
	packed := map[string][]byte{}
	for i := range 3 {
		scene.Faces[i].Texture = fmt.Sprintf("maps/room/floor_%d_-8_0", i)
		packed["materials/"+scene.Faces[i].Texture+".vmt"] = []byte(`patch { include materials/floor.vmt replace { $envmap c } }`)
	}
	d := reread(t, buildSource(t, scene.Source(bsptest.SourceOptions{Version: 20, Packed: packed})).export(t, export.Options{Lighting: export.UV2}))
	floors := slices.DeleteFunc(slices.Clone(d.Materials), func(m *gltf.Material) bool { return !strings.Contains(m.Name, "floor") })
	if len(floors) != 1 || floors[0].Name != "floor" || floors[0].NormalTexture == nil {
		t.Fatalf("the floor's materials are %+v", floors)
	}
	// The floor's U runs along X, and its V along Y, so that up the picture is -Y.
	tangents := must(modeler.ReadTangent(&d.Document, d.Accessors[d.primitive("worldspawn").Attributes[gltf.TANGENT]], nil))
	if tangents[0] != [4]float32{1, 0, 0, -1} {
		t.Errorf("the tangent is %v", tangents[0])
	}
	if glass := d.Materials[*d.primitive("func_door").Material]; glass.Extensions["KHR_materials_transmission"] == nil {
		t.Errorf("the door is %+v", glass)
	}
}

func TestDisplacementsAndPropsCollide(t *testing.T) {
	b := buildSource(t, sourceRoom(`{ "classname" "prop_physics" "model" "models/barrel.mdl" }
		{ "classname" "prop_dynamic" "model" "models/barrel.mdl" "solid" "0" }`, nil))
	d := reread(t, b.export(t, export.Options{Lighting: export.Unlit, CollisionApart: true}).Collision)
	d.wantBounds("prop_physics_shape-colonly", mgl32.Vec3{0, 0, 8}, mgl32.Vec3{32, 16, 8})
	d.wantBounds(fmt.Sprintf("surface_%d-colonly", bsptest.PatchFace), b.Faces[bsptest.PatchFace].Bounds.Mins, b.Faces[bsptest.PatchFace].Bounds.Maxs)
	if _, collides := d.placed["prop_dynamic"]; collides {
		t.Error("a prop that is not solid collides")
	}
}

func TestAnInvisiblePropStillCollides(t *testing.T) {
	files := sourceGame()
	files["materials/models/wood.vmt"].Data = []byte(`VertexLitGeneric { %compilenodraw 1 }`)
	b := build(t, "room.bsp", sourceRoom(`{ "classname" "prop_physics" "model" "models/barrel.mdl" }`, nil).Bytes(), files)
	d := reread(t, b.export(t, export.Options{Lighting: export.Unlit, Collision: true}))
	if d.node("prop_physics").Mesh != nil {
		t.Error("it is drawn")
	}
	d.node("prop_physics_shape-colonly")
}

// withCopies returns the room with so many copies of its prop, all over its floor.
func withCopies(t testing.TB, files fstest.MapFS, copies int) built {
	level := must(world.Parse("room.bsp", sourceRoom("", nil).Bytes()))
	prop := level.Props[0]
	level.Props = nil
	for i := range copies {
		prop.Origin, prop.Angles[1] = mgl32.Vec3{float32(i%32*7 - 110), float32(i/32*7 - 110), 0}, float32(i)
		level.Props = append(level.Props, prop)
	}
	library := asset.NewLibrary(files, asset.Options{})
	m, err := mesh.Build(level, library)
	if err != nil {
		t.Fatal(err)
	}
	return built{m, library}
}

func TestManyCopiesOfAPropAreInstances(t *testing.T) {
	one, many := withCopies(t, sourceGame(), 1), withCopies(t, sourceGame(), 1000)
	for _, lighting := range []export.Lighting{export.Baked, export.UV2, export.Unlit} {
		options := export.Options{Lighting: lighting}
		if added := len(glb(t, many.export(t, options))) - len(glb(t, one.export(t, options))); added > 500_000 {
			t.Errorf("%s: they add %d bytes", lighting, added)
		}
	}
}

// FuzzScenery tries each of the lumps and files that only props and overlays read.
func FuzzScenery(f *testing.F) {
	f.Add(overlayOn(0, 1, 2))
	f.Add([]byte(bsptest.Pack(2, 1234, 4, 4, 6, 1, [4]int32{}, 0, 6, 68, [4]int32{}, [24]byte{})))
	f.Add(bytes.Repeat([]byte{0xff}, 400))
	f.Fuzz(func(t *testing.T, data []byte) {
		file := sourceRoom(`{ "classname" "prop_physics" "model" "models/barrel.mdl" "origin" "-64 0 9" }`, &bsptest.SourceOptions{
			Packed: map[string][]byte{"sp_0.vhv": data}, Lumps: map[int][]byte{lightsLump: data, overlaysLump: data, ambientLump: data},
		})
		reread(t, buildSource(t, file).export(t, export.Options{Lighting: export.UV2, Editable: true}))
	})
}
