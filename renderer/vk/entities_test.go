//go:build cgo

package vk_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/mesh"
)

func TestModels(t *testing.T) {
	onBothRenderers(t, classic, func(t *testing.T, r renderer.Renderer) {
		s := newTestLevel()
		s.wall(100, mesh.Material{Texture: stripes(blue)})
		// At this distance two units are one pixel.
		base := renderer.Entity{
			Model: plate(stripes(red), stripes(green)), Origin: mgl32.Vec3{64, 0, 0}, Light: mgl32.Vec3{1, 1, 1}, Alpha: 1, Flags: renderer.Fullbright,
		}
		for name, test := range map[string]struct {
			change func(*renderer.Entity)
			want   spots
		}{
			"plain":           {func(*renderer.Entity) {}, spots{26: blue, 28: red, 36: red, 38: blue}},
			"second frame":    {func(e *renderer.Entity) { e.Frame = 1 }, spots{32: blue, 52: red}},
			"between frames":  {func(e *renderer.Entity) { e.Frame, e.Back = 1, 0.5 }, spots{32: blue, 42: red, 52: blue}},
			"no such frame":   {func(e *renderer.Entity) { e.Frame, e.OldFrame, e.SkinIndex = 7, -1, 9 }, spots{32: red}},
			"mirrored":        {func(e *renderer.Entity) { e.Frame, e.Flags = 1, e.Flags|renderer.Mirrored }, spots{12: red, 52: blue}},
			"turned away":     {func(e *renderer.Entity) { e.Angles[1] = 180 }, spots{32: blue}},
			"scaled":          {func(e *renderer.Entity) { e.Scale = 2 }, spots{24: red, 20: blue}},
			"second skin":     {func(e *renderer.Entity) { e.SkinIndex = 1 }, spots{32: green}},
			"skin with holes": {func(e *renderer.Entity) { e.Skin = stripes(white, color.NRGBA{}) }, spots{29: white, 35: blue}},
			"translucent":     {func(e *renderer.Entity) { e.Alpha = 0.5 }, spots{32: {128, 0, 127, 255}}},
			"shell":           {func(e *renderer.Entity) { e.Flags, e.Light = renderer.Shell, mgl32.Vec3{0, 1, 0} }, spots{32: green}},
			"facing from sun": {func(e *renderer.Entity) { e.Flags, e.Light[0] = 0, 0.5 }, spots{32: {100, 0, 0, 255}}},
			"behind the wall": {func(e *renderer.Entity) { e.Origin[0] = 120 }, spots{32: blue}},
			"view weapon":     {func(e *renderer.Entity) { e.Origin[0], e.Flags = 120, e.Flags|renderer.ViewWeapon }, spots{32: red}},
			"mirror image":    {func(e *renderer.Entity) { e.Flags |= renderer.Mirrored }, spots{32: red}},
		} {
			t.Run(name, func(t *testing.T) {
				s.Entities = []renderer.Entity{base}
				test.change(&s.Entities[0])
				test.want.check(t, picture(t, r, s.Scene))
			})
		}
	})
}

func TestModelsShareADrawButNotTheirLights(t *testing.T) {
	onBothRenderers(t, classic, func(t *testing.T, r renderer.Renderer) {
		s := newTestLevel()
		model := plate(stripes(white))
		for _, left := range []float32{200, 0, -200} {
			s.Entities = append(s.Entities, renderer.Entity{Model: model, Origin: mgl32.Vec3{256, left, 0}, Scale: 2, Alpha: 1})
		}
		s.Lights = []renderer.Light{{Origin: mgl32.Vec3{216, 196, -4}, Radius: 150, Color: mgl32.Vec3{0, 1, 0}}}
		spots{7: {0, 79, 0, 255}, 32: black, 57: black}.check(t, picture(t, r, s.Scene))
		if stats, err := r.Draw(s.Scene); err != nil || stats.Draws != 1 && stats.Path != "software" || stats.Triangles != 6 {
			t.Errorf("got %+v, %v", stats, err)
		}
	})
}

func TestEffects(t *testing.T) {
	onBothRenderers(t, classic, func(t *testing.T, r renderer.Renderer) {
		s := newTestLevel()
		s.wall(100, mesh.Material{Texture: stripes(blue)})
		sprite := &asset.Model{Sprite: []asset.SpriteFrame{{Texture: stripes(red, green), Size: mgl32.Vec2{16, 16}, Origin: mgl32.Vec2{8, 8}}}}
		s.Entities = []renderer.Entity{{Model: sprite, Origin: mgl32.Vec3{64, 48, 0}, Frame: 5, Alpha: 1}}
		s.Beams = []renderer.Beam{{Start: mgl32.Vec3{64, 20, -50}, End: mgl32.Vec3{64, 20, 50}, Width: 8, Color: white}}
		s.Lines = []renderer.Line{{Start: mgl32.Vec3{128, -114, -50}, End: mgl32.Vec3{128, -114, 50}, Color: green}}
		for range 40 { // more than one instance holds, hidden by the wall
			s.Particles = append(s.Particles, renderer.Particle{Origin: mgl32.Vec3{128, 0, 0}, Size: 20, Color: white})
		}
		s.Particles = append(s.Particles, renderer.Particle{Origin: mgl32.Vec3{64, -30, 0}, Size: 10, Color: red})
		spots{6: red, 10: green, 22: white, 32: blue, 47: red, 52: blue, 60: green}.check(t, picture(t, r, s.Scene))
	})
}

func TestShadowsAreAnOption(t *testing.T) {
	onBothRenderers(t, classic, func(t *testing.T, r renderer.Renderer) {
		s := newTestLevel()
		s.View = renderer.View{Origin: mgl32.Vec3{0, 0, 64}, Angles: mgl32.Vec3{90, 0, 0}, FOV: 90}
		floor := s.brush(100, mesh.Material{Texture: stripes(white)})
		s.Brushes = []renderer.Brush{{Model: floor, Origin: mgl32.Vec3{0, 0, 100}, Angles: mgl32.Vec3{90, 0, 0}, Alpha: 1}}
		s.Entities = []renderer.Entity{{Model: plate(stripes(red)), Origin: mgl32.Vec3{0, 0, 10}, Alpha: 1, Flags: renderer.Shadow}}
		spots{32: white}.check(t, picture(t, r, s.Scene))
		configure(t, r, renderer.Settings{Look: renderer.Classic, Shadows: true})
		spots{32: grey(105), 10: white}.check(t, picture(t, r, s.Scene))
	})
}

func TestTintMovieAndOverlay(t *testing.T) {
	onBothRenderers(t, classic, func(t *testing.T, r renderer.Renderer) {
		s := newTestLevel()
		s.wall(100, mesh.Material{Texture: stripes(blue, color.NRGBA{}), Blend: mesh.Masked})
		s.Tint = mgl32.Vec4{1, 0, 0, 0.5}
		whole := mgl32.Vec2{1, 1}
		wide := make([]color.NRGBA, 20) // too large for the atlas
		wide[0] = green
		s.Overlay = []renderer.Quad{
			{Min: mgl32.Vec2{0, 0}, Max: mgl32.Vec2{4, 64}, Color: green},
			{Texture: stripes(white, blue), Min: mgl32.Vec2{4, 0}, Max: mgl32.Vec2{12, 64}, UVMax: whole, Color: grey(128)},
			{Texture: stripes(wide...), Min: mgl32.Vec2{20, 0}, Max: mgl32.Vec2{60, 64}, UVMax: whole, Color: white, Smooth: true},
		}
		spots{2: green, 6: grey(128), 10: {0, 0, 128, 255}, 16: {128, 0, 127, 255}, 20: green, 50: {128, 0, 0, 255}}.check(t, picture(t, r, s.Scene))

		s.View.FOV, s.Tint, s.Overlay = 0, mgl32.Vec4{}, nil
		s.Movie.Image = &image.NRGBA{Pix: []uint8{255, 0, 0, 255, 255, 0, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 2)}
		spots{8: black, 32: red}.check(t, picture(t, r, s.Scene))
		s.Movie.Image.Pix[1], s.Movie.Image.Pix[5], s.Movie.Serial = 255, 255, 1
		spots{32: {255, 255, 0, 255}}.check(t, picture(t, r, s.Scene))
	})
}
