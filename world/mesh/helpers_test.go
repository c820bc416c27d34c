package mesh_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"iter"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsptest"
	"github.com/q2vk/q2vk/world/mesh"
)

// built meshes a map with some files, and checks all that holds for any mesh.
func built(t testing.TB, data []byte, files fstest.MapFS) *mesh.Mesh {
	t.Helper()
	level, err := world.Parse("room.bsp", data)
	if err != nil {
		t.Fatal(err)
	}
	m, err := mesh.Build(level, asset.NewLibrary(files, asset.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	if err := checkMesh(m); err != nil {
		t.Fatal(err)
	}
	return m
}

func inEveryFormat(t *testing.T, scene *bsptest.Scene, test func(*testing.T, *mesh.Mesh)) {
	t.Helper()
	for _, sample := range scene.Samples() {
		t.Run(sample.Name, func(t *testing.T) { test(t, built(t, sample.Data, nil)) })
	}
}

func grey(side int, level uint8) *fstest.MapFile {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{level}), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		panic(err)
	}
	return &fstest.MapFile{Data: encoded.Bytes()}
}

func text(s string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(s)} }

func materialOf(m *mesh.Mesh, face int) *mesh.Material { return &m.Materials[m.Faces[face].Material] }

func verticesOf(m *mesh.Mesh, face int) []mesh.Vertex {
	return m.Vertices[m.Faces[face].Vertices.First:][:m.Faces[face].Vertices.Count]
}

type triangle [3]*mesh.Vertex

func trianglesOf(m *mesh.Mesh, face int) iter.Seq[triangle] {
	return func(yield func(triangle) bool) {
		indices := m.Indices[m.Faces[face].Indices.First:][:m.Faces[face].Indices.Count]
		for ; len(indices) > 0; indices = indices[3:] {
			if !yield(triangle{&m.Vertices[indices[0]], &m.Vertices[indices[1]], &m.Vertices[indices[2]]}) {
				return
			}
		}
	}
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// area is a vector out of the front.
func (t triangle) area() mgl64.Vec3 {
	origin := wide(t[0].Position)
	return wide(t[1].Position).Sub(origin).Cross(wide(t[2].Position).Sub(origin)).Mul(0.5)
}

// looseEdges counts the edges of the world that no other triangle runs back along.
func looseEdges(m *mesh.Mesh) (loose int) {
	balance := make(map[[2]mgl32.Vec3]int)
	for face := range int(m.Level.Models[0].Faces.Count) {
		for t := range trianglesOf(m, face) {
			for i := range t {
				from, to := t[i].Position, t[(i+1)%3].Position
				balance[[2]mgl32.Vec3{from, to}]++
				balance[[2]mgl32.Vec3{to, from}]--
			}
		}
	}
	for _, surplus := range balance {
		loose += max(surplus, 0)
	}
	return loose
}

// lightOf returns the factor by which a renderer scales the texture at a vertex, times 128.
func lightOf(m *mesh.Mesh, face int, v *mesh.Vertex, layer int) (light mgl32.Vec3) {
	if page := m.Faces[face].Page; page == mesh.NoPage {
		light = mgl32.Vec3{float32(v.Color[0]), float32(v.Color[1]), float32(v.Color[2])}
	} else {
		picture := m.Pages[page].Layers[layer]
		x, across := math.Modf(float64(v.LightUV[0])*float64(picture.Rect.Dx()) - 0.5)
		y, down := math.Modf(float64(v.LightUV[1])*float64(picture.Rect.Dy()) - 0.5)
		for corner, weight := range []float64{(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down} {
			c := picture.RGBAAt(int(x)+corner%2, int(y)+corner/2)
			light = light.Add(mgl32.Vec3{float32(c.R), float32(c.G), float32(c.B)}.Mul(float32(weight)))
		}
	}
	if materialOf(m, face).Flags&mesh.Brightened == 0 {
		return light.Mul(0.5)
	}
	return light
}

// checkMesh tests the promises that the package makes of every mesh.
func checkMesh(m *mesh.Mesh) error {
	owners := make([]int, len(m.Indices)/3)
	taken := make([][]bool, len(m.Pages))
	for i := range m.Faces {
		if err := checkFace(m, i); err != nil {
			return fmt.Errorf("face %d: %w", i, err)
		}
		face := &m.Faces[i]
		for at := range face.Indices.Count / 3 {
			owners[face.Indices.First/3+at] = i
		}
		if face.Page != mesh.NoPage {
			if err := claimLuxels(m, face, taken); err != nil {
				return fmt.Errorf("face %d: %w", i, err)
			}
		}
	}
	for i := 1; i < len(owners); i++ {
		if a, b := &m.Faces[owners[i-1]], &m.Faces[owners[i]]; a.Model > b.Model || a.Model == b.Model && a.Material > b.Material {
			return fmt.Errorf("triangle %d is out of order", i)
		}
	}
	for i, material := range m.Materials {
		if material.Texture == nil || int(material.Next) >= len(m.Materials) {
			return fmt.Errorf("material %d is %+v", i, material)
		}
	}
	return nil
}

func checkFace(m *mesh.Mesh, i int) error {
	face := &m.Faces[i]
	for _, index := range m.Indices[face.Indices.First:][:face.Indices.Count] {
		if index-uint32(face.Vertices.First) >= uint32(face.Vertices.Count) {
			return fmt.Errorf("index %d is not its own", index)
		}
	}
	for t := range trianglesOf(m, i) {
		if !(t.area().Len() > 0) {
			return fmt.Errorf("a triangle at %v has no area", t[0].Position)
		}
	}
	for _, v := range verticesOf(m, i) {
		if !(v.UV.Len()+v.LightUV.Len() <= math.MaxFloat32) || !(mgl32.Abs(v.Normal.Len()-1) < 1e-3) {
			return fmt.Errorf("a vertex is %+v", v)
		}
	}
	return nil
}

func claimLuxels(m *mesh.Mesh, face *mesh.Face, taken [][]bool) error {
	page := m.Pages[face.Page].Layers[0].Rect
	if page != m.Pages[0].Layers[0].Rect || max(page.Dx(), page.Dy()) > 2048 || !face.Light.In(page) {
		return fmt.Errorf("its light is at %v of %v", face.Light, page)
	}
	if taken[face.Page] == nil {
		taken[face.Page] = make([]bool, page.Dx()*page.Dy())
	}
	for y := face.Light.Min.Y; y < face.Light.Max.Y; y++ {
		for x := face.Light.Min.X; x < face.Light.Max.X; x++ {
			if taken[face.Page][y*page.Dx()+x] {
				return fmt.Errorf("it shares luxel %d,%d", x, y)
			}
			taken[face.Page][y*page.Dx()+x] = true
		}
	}
	return nil
}
