//go:build cgo

package vk_test

import (
	"bytes"
	"image"
	"image/color"
	"iter"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// A testLevel is a level of square walls that face a camera at the origin, which looks along
// +X with a field of view of 90 degrees into a picture of 64 by 64.
type testLevel struct{ *renderer.Scene }

const pictureSide = 64

var (
	black = color.NRGBA{A: 255}
	white = color.NRGBA{255, 255, 255, 255}
	red   = color.NRGBA{R: 255, A: 255}
	green = color.NRGBA{G: 255, A: 255}
	blue  = color.NRGBA{B: 255, A: 255}
)

func grey(value uint8) color.NRGBA { return color.NRGBA{value, value, value, 255} }

// stripes is a texture with a column of each colour.
func stripes(colors ...color.NRGBA) *asset.Texture {
	picture := image.NewNRGBA(image.Rect(0, 0, 16*len(colors), 16))
	for y := range 16 {
		for x := range picture.Rect.Dx() {
			picture.SetNRGBA(x, y, colors[x/16])
		}
	}
	return asset.NewTexture("stripes", picture)
}

func newTestLevel() testLevel {
	s := testLevel{&renderer.Scene{}}
	s.Reset()
	s.View.FOV = 90
	s.World = &mesh.Mesh{Level: &world.Level{
		Leaves: []world.Leaf{{}}, Models: []world.Model{{Root: ^0}}, Areas: 1, Surfaces: []world.Surface{{Texture: "wall"}},
	}}
	return s
}

// wall adds a face that fills the view at a distance, and shows its texture once. Add
// the world's from near to far, before any brush model's.
func (s testLevel) wall(distance float32, material mesh.Material) *mesh.Face {
	m, level := s.World, s.World.Level
	first, model := uint32(len(m.Vertices)), len(level.Models)-1
	for _, uv := range []mgl32.Vec2{{0, 0}, {0, 1}, {1, 1}, {1, 0}} {
		m.Vertices = append(m.Vertices, mesh.Vertex{
			Position: mgl32.Vec3{1, 1 - 2*uv[0], 1 - 2*uv[1]}.Mul(distance), UV: uv, LightUV: mgl32.Vec2{0.5, 0.5}, Color: [4]uint8{255, 0, 0, 128},
		})
	}
	bounds := world.Box{Mins: mgl32.Vec3{distance, -distance, -distance}, Maxs: mgl32.Vec3{distance, distance, distance}}
	m.Faces = append(m.Faces, mesh.Face{
		Indices: world.Span{First: int32(len(m.Indices)), Count: 6}, Vertices: world.Span{First: int32(first), Count: 4},
		Model: int32(model), Material: int32(len(m.Materials)), Bounds: bounds, Page: mesh.NoPage,
	})
	if material.Next == 0 {
		material.Next = -1
	}
	m.Indices, m.Materials = append(m.Indices, first, first+1, first+2, first, first+2, first+3), append(m.Materials, material)
	level.Faces = append(level.Faces, world.Face{Plane: world.Plane{Normal: mgl32.Vec3{-1, 0, 0}, Dist: -distance}})
	level.Models[model].Faces.Count++
	level.Models[model].Bounds = bounds
	if model == 0 {
		level.LeafFaces = append(level.LeafFaces, int32(len(m.Faces)-1))
		level.Leaves[0].Faces.Count++
	}
	return &m.Faces[len(m.Faces)-1]
}

// brush adds a brush model of one wall, and returns its number.
func (s testLevel) brush(distance float32, material mesh.Material) int32 {
	level := s.World.Level
	level.Models = append(level.Models, world.Model{Root: ^0, Faces: world.Span{First: int32(len(level.Faces))}})
	s.wall(distance, material)
	return int32(len(level.Models) - 1)
}

// light gives a face a page of its own, one luxel and its border, with a layer for styles 0, 1 and so on.
func (s testLevel) light(face *mesh.Face, layers ...color.NRGBA) {
	var page mesh.Page
	face.Page, face.Light, face.Styles = int32(len(s.World.Pages)), image.Rect(0, 0, 3, 3), [4]uint8{255, 255, 255, 255}
	for i, c := range layers {
		page.Layers[i], face.Styles[i] = &image.RGBA{Pix: bytes.Repeat([]uint8{c.R, c.G, c.B, 255}, 9), Stride: 12, Rect: face.Light}, uint8(i)
	}
	s.World.Pages = append(s.World.Pages, page)
}

// plate is a model of one square that faces -X: 20 units wide, and in frame 1, moved 40 to the right.
func plate(skins ...*asset.Texture) *asset.Model {
	part := asset.Mesh{Skins: skins, Indices: []uint32{0, 1, 2, 0, 2, 3}, UVs: []mgl32.Vec2{{0, 0}, {0, 1}, {1, 1}, {1, 0}}}
	model := &asset.Model{}
	for _, left := range []float32{10, -30} {
		for _, uv := range part.UVs {
			part.Positions = append(part.Positions, mgl32.Vec3{0, left - 20*uv[0], 10 - 20*uv[1]})
			part.Normals = append(part.Normals, mgl32.Vec3{-1, 0, 0})
		}
		model.Frames = append(model.Frames, asset.Frame{Mins: mgl32.Vec3{0, left - 20, -10}, Maxs: mgl32.Vec3{0, left, 10}})
	}
	model.Meshes = []asset.Mesh{part}
	return model
}

// spots are the colours wanted in some columns of the picture's middle row.
type spots map[int]color.NRGBA

func (want spots) check(t *testing.T, drawn *image.NRGBA) {
	t.Helper()
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	for x, c := range want {
		if got := drawn.NRGBAAt(x, drawn.Rect.Dy()/2); !near(got.R, c.R) || !near(got.G, c.G) || !near(got.B, c.B) {
			keep(t, "failed", drawn)
			t.Errorf("column %d is %v, want %v", x, got, c)
		}
	}
}

// onBothRenderers runs a test with Vulkan and with the software renderer.
func onBothRenderers(t *testing.T, settings renderer.Settings, test func(*testing.T, renderer.Renderer)) {
	t.Helper()
	t.Run("vulkan", func(t *testing.T) { test(t, open(t, pictureSide, pictureSide, settings)) })
	t.Run("software", func(t *testing.T) { test(t, openSoftware(t, image.Pt(pictureSide, pictureSide), settings)) })
}

// everyPath yields a renderer that is set to each path in turn, and then the software renderer.
func everyPath(t *testing.T) iter.Seq2[renderer.Path, renderer.Renderer] {
	return func(yield func(renderer.Path, renderer.Renderer) bool) {
		r := open(t, pictureSide, pictureSide, classic)
		for _, path := range r.RunnablePaths() {
			configure(t, r, renderer.Settings{Look: renderer.Classic, Path: path})
			if !yield(path, r) {
				return
			}
		}
		yield("software", openSoftware(t, r.Size(), classic))
	}
}

// onEveryPath runs a test for each of [everyPath]. Its show function draws a
// testLevel and checks the picture.
func onEveryPath(t *testing.T, test func(show func(testLevel, spots))) {
	t.Helper()
	for path, r := range everyPath(t) {
		test(func(s testLevel, want spots) {
			t.Helper()
			want.check(t, picture(t, r, s.Scene))
			if t.Failed() {
				t.Fatalf("on the %s path", path)
			}
		})
	}
}
