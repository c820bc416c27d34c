//go:build cgo

package vk_test

import (
	"image/color"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/mesh"
)

func TestLightStyles(t *testing.T) {
	onEveryPath(t, func(show func(testLevel, spots)) {
		s := newTestLevel()
		s.light(s.wall(100, mesh.Material{Texture: stripes(grey(128)), Flags: mesh.Brightened}), grey(40), color.NRGBA{R: 100})
		show(s, spots{32: {140, 40, 40, 255}})
		s.Styles[1] = 0
		show(s, spots{32: grey(40)})
		s.Styles[0], s.Styles[1] = 2, 4.3 // 510, 80, 80 is scaled down by half
		show(s, spots{32: {255, 40, 40, 255}})
	})
}

func TestDynamicLights(t *testing.T) {
	onEveryPath(t, func(show func(testLevel, spots)) {
		s := newTestLevel()
		s.light(s.wall(400, mesh.Material{Texture: stripes(white)}), grey(20))
		// 40 units from the wall, a light of radius 150 adds 150 - 40/0.8 = 100.
		light := renderer.Light{Origin: mgl32.Vec3{360, -6.25, -6.25}, Radius: 150, Color: mgl32.Vec3{0.5, 0, 0}}
		for count := 1; count <= 4; count++ {
			s.Lights = append(s.Lights, light)
			show(s, spots{32: {uint8(20 + 50*count), 20, 20, 255}, 5: grey(20)})
		}
		light.Origin[0] = 440
		s.Lights = []renderer.Light{light}
		show(s, spots{32: grey(20)})
	})
}

func TestMaterials(t *testing.T) {
	onEveryPath(t, func(show func(testLevel, spots)) {
		over := func(material mesh.Material) testLevel {
			s := newTestLevel()
			s.wall(100, material)
			s.wall(200, mesh.Material{Texture: stripes(blue)})
			return s
		}
		show(over(mesh.Material{Texture: stripes(red, color.NRGBA{}), Blend: mesh.Masked}), spots{16: red, 48: blue})
		show(over(mesh.Material{Texture: stripes(red), Blend: mesh.Translucent, Alpha: 0.25}), spots{32: {64, 0, 191, 255}})
		show(over(mesh.Material{Texture: stripes(red), Blend: mesh.Additive}), spots{32: {255, 0, 255, 255}})
		show(over(mesh.Material{Texture: stripes(white), Flags: mesh.VertexLit}), spots{32: red})
		show(over(mesh.Material{Texture: stripes(red), Second: stripes(green)}), spots{32: {127, 128, 0, 255}})
		show(over(mesh.Material{Texture: stripes(grey(100)), Flags: mesh.Warp | mesh.Brightened}), spots{32: grey(100)})

		flowing := over(mesh.Material{Texture: stripes(red, green, blue, white), Flags: mesh.Flowing})
		show(flowing, spots{8: red, 24: green})
		flowing.Time = time.Second * 10 / 64 // a quarter of the 0.625 s that a repeat takes
		show(flowing, spots{8: white, 24: red})

		animated := over(mesh.Material{Texture: stripes(red), Next: 2})
		animated.World.Materials = append(animated.World.Materials, mesh.Material{Texture: stripes(green, green, green)})
		for i, want := range []color.NRGBA{red, green, red} {
			animated.Time = time.Duration(i) * 500 * time.Millisecond
			show(animated, spots{32: want})
		}
	})
}

func TestSkyTurns(t *testing.T) {
	onEveryPath(t, func(show func(testLevel, spots)) {
		s := newTestLevel()
		s.wall(100, mesh.Material{Blend: mesh.Sky})
		s.Sky = renderer.Sky{
			Sides: [6]*asset.Texture{stripes(red, grey(90)), stripes(green), stripes(blue), stripes(white)},
			Axis:  mgl32.Vec3{0, 0, 1}, Rotation: 90,
		}
		show(s, spots{16: red, 48: grey(90)})
		s.Time = time.Second // the side that was at -Y is now at +X
		show(s, spots{32: white})
	})
}

func TestBrushModels(t *testing.T) {
	onEveryPath(t, func(show func(testLevel, spots)) {
		s := newTestLevel()
		s.wall(400, mesh.Material{Texture: stripes(blue)})
		door := s.brush(20, mesh.Material{Texture: stripes(red, green)})
		show(s, spots{32: blue})

		s.Brushes = []renderer.Brush{
			{Model: door, Origin: mgl32.Vec3{60, 40, 0}, Alpha: 1},
			{Model: door, Origin: mgl32.Vec3{60, -40, 0}, Angles: mgl32.Vec3{0, 0, 180}, Alpha: 1},
			{Model: 99, Alpha: 1},
		}
		show(s, spots{12: red, 20: green, 32: blue, 44: green, 52: red})
		s.Brushes[0].Alpha = 0.5
		show(s, spots{12: {128, 0, 127, 255}, 52: red})
	})
}

func TestTranslucentOrder(t *testing.T) {
	glass := func(c color.NRGBA) mesh.Material {
		return mesh.Material{Texture: stripes(c), Blend: mesh.Translucent, Alpha: 0.5}
	}
	onEveryPath(t, func(show func(testLevel, spots)) {
		s := newTestLevel()
		s.wall(100, glass(red))
		s.wall(200, glass(blue))
		s.Brushes = []renderer.Brush{{Model: s.brush(50, glass(green)), Alpha: 1}}
		for distance, want := range map[float32]color.NRGBA{50: {64, 128, 32, 255}, 150: {128, 64, 32, 255}, 250: {128, 32, 64, 255}} {
			s.Brushes[0].Origin[0] = distance - 50
			show(s, spots{32: want})
		}
	})
}

// The face has only its four corners, so a warp of vertices would leave the stripes straight.
func TestWaterWarpsEachPixel(t *testing.T) {
	s := newTestLevel()
	s.wall(2500, mesh.Material{Texture: stripes(red, green), Flags: mesh.Warp})
	for path, r := range everyPath(t) {
		drawn, changes := picture(t, r, s.Scene), 0
		isRed := func(y int) bool { return drawn.NRGBAAt(pictureSide/2+1, y).R > drawn.NRGBAAt(pictureSide/2+1, y).G }
		for y := 1; y < pictureSide; y++ {
			if isRed(y) != isRed(y-1) {
				changes++
			}
		}
		if changes < 2 {
			t.Errorf("%s: the edge between the stripes crosses a column %d times", path, changes)
		}
	}
}
