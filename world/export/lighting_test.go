package export_test

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/internal/bsptest"
	"github.com/q2vk/q2vk/world/mesh"
)

func blend2(corners [3]mgl32.Vec2, weights mgl32.Vec3) mgl32.Vec2 {
	return corners[0].Mul(weights[0]).Add(corners[1].Mul(weights[1])).Add(corners[2].Mul(weights[2]))
}

// gameColor is what the renderer draws at a point of one of a face's triangles.
func gameColor(m *mesh.Mesh, face mesh.Face, corners []uint32, weights mgl32.Vec3, styles [256]float32) mgl32.Vec3 {
	var uv, lightUV [3]mgl32.Vec2
	var share float32
	for i, index := range corners {
		uv[i], lightUV[i] = m.Vertices[index].UV, m.Vertices[index].LightUV
		share += weights[i] * float32(m.Vertices[index].Color[3]) / 255
	}
	material := m.Materials[face.Material]
	texel := func(t *asset.Texture) mgl32.Vec3 {
		if material.Flags&mesh.Brightened != 0 {
			return sample(brightened{t.Image}, blend2(uv, weights)).Vec3()
		}
		return sample(t.Image, blend2(uv, weights)).Vec3()
	}
	c := texel(material.Texture)
	if material.Second != nil {
		c = c.Mul(1 - share).Add(texel(material.Second).Mul(share))
	}
	var light mgl32.Vec3
	for layer, style := range face.Styles {
		if style != mesh.NoStyle {
			light = light.Add(sample(m.Pages[face.Page].Layers[layer], blend2(lightUV, weights)).Vec3().Mul(styles[style]))
		}
	}
	return mgl32.Vec3{c[0] * light[0], c[1] * light[1], c[2] * light[2]}
}

type brightened struct{ *image.NRGBA }

func (b brightened) At(x, y int) color.Color {
	c := b.NRGBAAt(x, y)
	double := func(v uint8) uint8 { return uint8(min(2*int(v), 255)) }
	return color.NRGBA{double(c.R), double(c.G), double(c.B), c.A}
}

// bakedDecibels compares the world's baked colours with the game's at random points,
// many of them on the edges of triangles.
func bakedDecibels(t *testing.T, b built, options export.Options) float64 {
	t.Helper()
	d := reread(t, b.export(t, options))
	pictures, exported := d.pictures(), map[[3][3]int]triangle{}
	keyOf := func(corners [3]mgl32.Vec3) (key [3][3]int) {
		for i := range 9 {
			key[i/3][i%3] = int(math.Floor(float64(corners[i/3][i%3])*16 + 0.4))
		}
		return key
	}
	for _, triangle := range d.triangles {
		exported[keyOf([3]mgl32.Vec3{quake(triangle.corner[0]), quake(triangle.corner[1]), quake(triangle.corner[2])})] = triangle
	}
	random := rand.New(rand.NewPCG(5, 6))
	squares, count := 0.0, 0
	for _, face := range b.Faces {
		for c := range slices.Chunk(b.Indices[face.Indices.First:][:face.Indices.Count], 3) {
			triangle, found := exported[keyOf([3]mgl32.Vec3{b.Vertices[c[0]].Position, b.Vertices[c[1]].Position, b.Vertices[c[2]].Position})]
			for i := 0; found && face.Page != mesh.NoPage && i < 20; i++ {
				weights := mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}
				weights[i%3] *= float32(i % 2)
				weights = weights.Mul(1 / (weights[0] + weights[1] + weights[2]))
				got := sample(pictures[triangle.material.PBRMetallicRoughness.BaseColorTexture.Index], blend2(triangle.uv, weights))
				difference := got.Vec3().Sub(gameColor(b.Mesh, face, c, weights, b.Level.StartStyles()))
				squares, count = squares+float64(difference.Dot(difference))/3, count+1
			}
		}
	}
	if count == 0 {
		t.Fatal("no lit triangle was exported")
	}
	return -10 * math.Log10(squares/float64(count))
}

// exactDecibels is an error of one step in 255.
const exactDecibels = 48

func TestBakedRoomCopiesTexels(t *testing.T) {
	for name, entities := range map[string]string{
		"light on": "", "light off": `{ "classname" "light" "targetname" "a" "style" "32" "spawnflags" "1" }`,
	} {
		b := room(t, entities)
		if (b.Level.StartStyles()[bsptest.Switched] == 0) != (entities != "") {
			t.Fatal("the light does not start as the test needs")
		}
		if got := bakedDecibels(t, b, export.Options{}); got < exactDecibels {
			t.Errorf("%s: %.1f dB", name, got)
		}
	}
}

func TestBakedGym(t *testing.T) {
	dir := testenv.Data(t, "gym", "baseq2")
	b := build(t, "gym", must(os.ReadFile(filepath.Join(dir, "maps", "gym.bsp"))), os.DirFS(dir))
	if got := bakedDecibels(t, b, export.Options{}); got < exactDecibels {
		t.Errorf("%.1f dB", got)
	}
}

// smooth is a texture that resampling does not harm.
func smooth(phase float64) *asset.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range img.Pix {
		along := [...]int{i / 4 % 64, i / 256, i/4%64 + i/256, 0}[i%4]
		img.Pix[i] = uint8(64 + 60*math.Sin(phase+float64(along)*math.Pi/32))
	}
	return asset.NewTexture("smooth", img)
}

func TestBakesFacesThatTextureSpaceCannotHold(t *testing.T) {
	for name, change := range map[string]func(*mesh.Material, *mesh.Vertex){
		"mirrored":  func(_ *mesh.Material, v *mesh.Vertex) { v.UV[0] = mgl32.Abs(v.UV[0]) + v.UV[1]*v.UV[0]/4 },
		"edge-on":   func(_ *mesh.Material, v *mesh.Vertex) { v.UV[1] = v.UV[0] },
		"a point":   func(_ *mesh.Material, v *mesh.Vertex) { v.UV = mgl32.Vec2{0.3, 0.6} },
		"stretched": func(_ *mesh.Material, v *mesh.Vertex) { v.UV = v.UV.Mul(1.0 / 128) },
		"blended": func(m *mesh.Material, v *mesh.Vertex) {
			m.Second, v.Color[3] = smooth(2), uint8(127+v.Position[0]*v.Position[1]/130)
		},
	} {
		b := room(t, "")
		for _, face := range b.Faces {
			material := &b.Materials[face.Material]
			material.Texture = smooth(0)
			for i := range face.Vertices.Count {
				change(material, &b.Vertices[face.Vertices.First+i])
			}
		}
		if got := bakedDecibels(t, b, export.Options{}); got < exactDecibels {
			t.Errorf("%s: %.1f dB", name, got)
		}
	}
}

func TestBudget(t *testing.T) {
	b := room(t, "")
	for i := range b.Materials {
		b.Materials[i].Texture = smooth(0)
	}
	before := 2.0
	for _, budget := range []int{1 << 20, 150000, 40000, 10000} {
		scene, texels := b.export(t, export.Options{MaxTexels: budget}), 0
		for _, picture := range reread(t, scene).pictures() {
			texels += picture.Bounds().Dx() * picture.Bounds().Dy()
		}
		s := scene.Summary
		if texels != s.Texels || texels > budget || s.Density >= before || (s.Density == 1) != (budget == 1<<20) || s.Density < 1 && texels < budget/2 {
			t.Errorf("a budget of %d gives %d texels; the summary says %d at a density of %.2f", budget, texels, s.Texels, s.Density)
		}
		if got := bakedDecibels(t, b, export.Options{MaxTexels: budget}); got < 35 {
			t.Errorf("a budget of %d gives %.1f dB", budget, got)
		}
		before = s.Density
	}
	if s := b.export(t, export.Options{MaxTexels: 1}).Summary; s.Triangles == 0 || s.Texels > 2000 {
		t.Errorf("the least budget gives %+v", s)
	}
}

func TestUV2HoldsTheLightmap(t *testing.T) {
	scene := bsptest.Room(128)
	scene.Faces[0].Styles = []uint8{0}
	d := reread(t, build(t, "room", scene.Samples()[0].Data, game()).export(t, export.Options{Lighting: export.UV2}))
	pictures := d.pictures()
	for _, triangle := range d.triangles {
		slot := triangle.material.OcclusionTexture
		if slot == nil || slot.TexCoord != 1 || triangle.material.Extensions != nil {
			t.Fatalf("the material is %+v", triangle.material)
		}
		for i, corner := range triangle.corner {
			got, want := sample(pictures[*slot.Index], triangle.lightUV[i]).Vec3().Mul(255), scene.Light(quake(corner))
			if triangle.node == "worldspawn" && !near(got, want, 1) {
				t.Errorf("the light at %v is %v, want %v", quake(corner), got, want)
			}
		}
	}
}

func TestMaterials(t *testing.T) {
	scene := bsptest.Room(128)
	for face, flags := range []world.SurfaceFlags{world.SurfaceTrans33, world.SurfaceAlphaTest, 4: world.SurfaceNoDraw} {
		scene.Faces[face].Flags |= uint32(flags)
	}
	scene.Faces[5].Texture = "absent"
	b := build(t, "room", scene.Samples()[0].Data, game())
	b.Materials[b.Faces[6].Material].Flags |= mesh.Glowing
	for lighting, want := range map[export.Lighting]string{
		export.Baked: "BLEND 0.33 unlit, MASK 1 unlit, OPAQUE 1 unlit",
		export.Unlit: "BLEND 0.33, MASK 1, OPAQUE 1, OPAQUE 1 glowing",
	} {
		exported := b.export(t, export.Options{Lighting: lighting})
		kinds := map[string]bool{}
		for _, m := range reread(t, exported).Materials {
			kind := fmt.Sprintf("%v %.2g", m.AlphaMode, m.PBRMetallicRoughness.BaseColorFactorOrDefault()[3])
			if m.Extensions["KHR_materials_unlit"] != nil {
				kind += " unlit"
			}
			if m.EmissiveTexture != nil {
				kind += " glowing"
			}
			kinds[kind] = true
		}
		if got := strings.Join(slices.Sorted(maps.Keys(kinds)), ", "); got != want {
			t.Errorf("%s: got %s, want %s", lighting, got, want)
		}
		if s := exported.Summary; !slices.Equal(s.MissingTextures, []string{"textures/absent"}) || !slices.Equal(s.LeftOut, []string{"1 sky face", "1 tool face"}) {
			t.Errorf("%s: the summary is %+v", lighting, s)
		}
	}
}
