//go:build cgo

package vk_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/demoscenes"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

const (
	enhancedSide = 128
	backWall     = 200 // its distance
)

var plaster = mesh.Material{Texture: stripes(grey(150))}

// enhancedWith has the enhanced look with some effects and no others.
func enhancedWith(effects renderer.Effects) renderer.Settings {
	return renderer.Settings{Look: renderer.Enhanced, Disabled: ^effects}
}

// move makes a face a parallelogram, with u to the right and v down as its front is seen.
func (s testLevel) move(face *mesh.Face, corner, u, v mgl32.Vec3) {
	normal := v.Cross(u).Normalize()
	face.Bounds = world.Box{Mins: corner, Maxs: corner}
	for i := range face.Vertices.Count {
		vertex := &s.World.Vertices[face.Vertices.First+i]
		vertex.Position, vertex.Normal = corner.Add(u.Mul(vertex.UV[0])).Add(v.Mul(vertex.UV[1])), normal
		face.Bounds = face.Bounds.Union(world.Box{Mins: vertex.Position, Maxs: vertex.Position})
	}
	s.World.Level.Faces[face.Vertices.First/4].Plane = world.Plane{Normal: normal, Dist: normal.Dot(corner)}
}

// lampLitWall is a level of one wall, baked as qrad3 would from a light entity.
func lampLitWall(t *testing.T, lamp mgl32.Vec3, style uint8) testLevel {
	const luxels, strength = 32, 400
	s := newTestLevel()
	face := s.wall(backWall, plaster)
	s.move(face, mgl32.Vec3{backWall, backWall, backWall}, mgl32.Vec3{1: -2 * backWall}, mgl32.Vec3{2: -2 * backWall})
	s.light(face, black)
	face.Light, face.Styles[0] = image.Rect(0, 0, luxels, luxels), style
	page := image.NewRGBA(face.Light)
	for i := range luxels * luxels {
		place := func(luxel int) float32 { return backWall - (float32(luxel)+0.5)*2*backWall/luxels }
		toward := lamp.Sub(mgl32.Vec3{backWall, place(i % luxels), place(i / luxels)})
		page.Set(i%luxels, i/luxels, grey(uint8(min(max(strength-toward.Len(), 0)*-toward.Normalize()[0]/2, 255))))
	}
	s.World.Pages[0].Layers[0] = page
	for i := range s.World.Vertices {
		s.World.Vertices[i].LightUV = s.World.Vertices[i].UV
	}
	entities, err := world.ParseEntities(fmt.Sprintf(`{"classname" "worldspawn"}{"classname" "light" "origin" "%g %g %g" "light" "%d" "style" "%d"}`,
		lamp[0], lamp[1], lamp[2], strength, style))
	if err != nil {
		t.Fatal(err)
	}
	level := s.World.Level
	level.Entities, level.Models[0].Bounds.Mins[0] = entities, -10
	return s
}

// pixelOf is where a point is seen.
func pixelOf(p mgl32.Vec3) image.Point {
	return image.Pt(int(enhancedSide/2*(1-p[1]/p[0])), int(enhancedSide/2*(1-p[2]/p[0])))
}

// squareAround is the pixels of a square that faces the eye.
func squareAround(center mgl32.Vec3, half float32) image.Rectangle {
	corner := mgl32.Vec3{0, half, half}
	return image.Rectangle{pixelOf(center.Add(corner)), pixelOf(center.Sub(corner))}
}

func settled(t *testing.T, r *vk.Renderer, s testLevel, frames int) (drawn *image.NRGBA) {
	t.Helper()
	for range frames {
		drawn = picture(t, r, s.Scene)
	}
	return drawn
}

func greenAt(m *image.NRGBA, p image.Point) float32 { return float32(m.NRGBAAt(p.X, p.Y).G) }

// checkShadow puts a plate halfway from a light to the wall.
func checkShadow(t *testing.T, r *vk.Renderer, s testLevel, light mgl32.Vec3) {
	t.Helper()
	center := mgl32.Vec3{(light[0] + backWall) / 2, 30, 0}
	shadow, itself := squareAround(center.Mul(2).Sub(light), 20), squareAround(center, 10).Inset(-2)
	s.Entities = nil
	before := picture(t, r, s.Scene)
	s.Entities = []renderer.Entity{{Model: plate(stripes(white)), Origin: center, Alpha: 1}}
	after := picture(t, r, s.Scene)
	keep(t, "after", after)
	for i := range enhancedSide * enhancedSide {
		p := image.Pt(i%enhancedSide, i/enhancedSide)
		was, is := greenAt(before, p), greenAt(after, p)
		if p.In(shadow.Inset(3)) && (was < 40 || is > 0.75*was) {
			t.Fatalf("%v should be in the shadow, and goes from %v to %v", p, was, is)
		}
		if !p.In(shadow.Inset(-4)) && !p.In(itself) && mgl32.Abs(is-was) > 1 {
			t.Fatalf("%v is outside the shadow, and goes from %v to %v", p, was, is)
		}
	}
}

func TestAModelsShadowFallsWhereItShouldAndNowhereElse(t *testing.T) {
	r, light := open(t, enhancedSide, enhancedSide, classic), mgl32.Vec3{60, 80, 20}
	for _, quality := range []renderer.Quality{renderer.LowQuality, renderer.MediumQuality, renderer.HighQuality} {
		settings := enhancedWith(renderer.EffectShadows)
		settings.Quality = quality
		configure(t, r, settings)
		t.Run(quality.String()+"/lamp", func(t *testing.T) { checkShadow(t, r, lampLitWall(t, light, 0), light) })
		t.Run(quality.String()+"/dynamic", func(t *testing.T) {
			s := newTestLevel()
			s.light(s.wall(backWall, plaster), grey(10))
			s.Lights = []renderer.Light{{Origin: light, Radius: 400, Color: mgl32.Vec3{1, 1, 1}}}
			checkShadow(t, r, s, light)
		})
	}
}

func TestAShutDoorStopsARocketsLight(t *testing.T) {
	r, s := open(t, enhancedSide, enhancedSide, enhancedWith(renderer.EffectShadows)), newTestLevel()
	s.light(s.wall(backWall, plaster), grey(10))
	// The door is out of sight, between the wall and a rocket on the left.
	door := s.brush(1, plaster)
	face := &s.World.Faces[1]
	s.move(face, mgl32.Vec3{100, 220, 60}, mgl32.Vec3{1: -110}, mgl32.Vec3{2: -120})
	s.World.Level.Models[door].Bounds = face.Bounds
	spot := pixelOf(mgl32.Vec3{backWall, 150, 0})
	unlit := greenAt(picture(t, r, s.Scene), spot)

	s.Lights = []renderer.Light{{Origin: mgl32.Vec3{60, 160, 0}, Radius: 300, Color: mgl32.Vec3{1, 1, 0}}}
	s.Brushes = []renderer.Brush{{Model: door, Alpha: 1}}
	shut := greenAt(picture(t, r, s.Scene), spot)
	s.Brushes[0].Origin[2] = 130
	if opened := greenAt(picture(t, r, s.Scene), spot); shut > unlit+1 || opened < unlit+30 {
		t.Errorf("the wall is %v with no rocket, %v with the door shut and %v with it open", unlit, shut, opened)
	}
}

func TestASwitchedLightGoesOutAndLeavesNoTrail(t *testing.T) {
	const style = 32
	r, s := open(t, enhancedSide, enhancedSide, renderer.Settings{Look: renderer.Enhanced}), lampLitWall(t, mgl32.Vec3{60, 0, 0}, style)
	middle := pixelOf(mgl32.Vec3{1, 0, 0})
	on := greenAt(settled(t, r, s, 8), middle)
	s.Styles[style] = 0
	if off := greenAt(settled(t, r, s, 2), middle); on < 80 || off > 12 {
		t.Errorf("the wall goes from %v to %v", on, off)
	}
}

func TestWaterShowsWhatIsAboveIt(t *testing.T) {
	r, s := open(t, enhancedSide, enhancedSide, enhancedWith(renderer.EffectReflections)), newTestLevel()
	const level = -30
	water := s.wall(1, mesh.Material{Texture: stripes(grey(40)), Blend: mesh.Translucent, Alpha: 0.33, Flags: mesh.Warp})
	s.move(water, mgl32.Vec3{backWall, backWall, level}, mgl32.Vec3{1: -2 * backWall}, mgl32.Vec3{0: -backWall})
	s.move(s.wall(1, mesh.Material{Texture: stripes(red, blue)}), mgl32.Vec3{backWall, backWall, backWall}, mgl32.Vec3{1: -2 * backWall}, mgl32.Vec3{2: level - backWall})
	s.move(s.wall(1, mesh.Material{Texture: stripes(black)}), mgl32.Vec3{backWall, backWall, level}, mgl32.Vec3{1: -2 * backWall}, mgl32.Vec3{2: -backWall})
	seen := func() (left, right color.NRGBA) {
		drawn, row := picture(t, r, s.Scene), pixelOf(mgl32.Vec3{140, 0, level}).Y
		keep(t, "water", drawn)
		return drawn.NRGBAAt(enhancedSide/4, row), drawn.NRGBAAt(3*enhancedSide/4, row)
	}
	if left, right := seen(); int(left.R) < int(left.B)+50 || int(right.B) < int(right.R)+50 {
		t.Errorf("under a red and a blue wall, the water is %v and %v", left, right)
	}
	configure(t, r, enhancedWith(0))
	if left, right := seen(); left.R > left.B+2 || right.B > right.R+2 {
		t.Errorf("with no reflections, the water is %v and %v", left, right)
	}
}

func TestAntialiasingSmoothsEdgesAndFollowsWhatMoves(t *testing.T) {
	r, s := open(t, enhancedSide, enhancedSide, enhancedWith(renderer.EffectAntialiasing)), newTestLevel()
	s.wall(backWall, mesh.Material{Texture: stripes(black)})
	s.Entities = []renderer.Entity{{Model: plate(stripes(grey(120))), Origin: mgl32.Vec3{40, 0, 0}, Angles: mgl32.Vec3{2: 20}, Alpha: 1, Flags: renderer.Fullbright, Light: mgl32.Vec3{1, 1, 1}}}
	still := settled(t, r, s, 32)
	const perimeter = 128 // in pixels, none of which is blended without it
	blended := 0
	for i := 1; i < len(still.Pix); i += 4 {
		if still.Pix[i] > 20 && still.Pix[i] < 100 {
			blended++
		}
	}
	if score := psnr(still, picture(t, r, s.Scene)); blended < perimeter/4 || score < 45 {
		t.Errorf("%d pixels of the edge are blended, and the next frame is %.1f dB away", blended, score)
	}
	s.Entities[0].Origin[1] = 25
	if left := greenAt(picture(t, r, s.Scene), pixelOf(mgl32.Vec3{40, -4, 0})); left > 2 {
		t.Errorf("the plate leaves a trail of %v", left)
	}
}

func TestAnEffectThatIsOffHasNoPass(t *testing.T) {
	r, s := open(t, 32, 32, classic), lampLitWall(t, mgl32.Vec3{60, 0, 0}, 0)
	passes := func(effects renderer.Effects) map[string]bool {
		settings, names := enhancedWith(effects), map[string]bool{}
		settings.TimePasses = true
		configure(t, r, settings)
		settled(t, r, s, 2)
		stats, err := r.Draw(s.Scene)
		if err != nil {
			t.Fatal(err)
		}
		for name := range stats.Timings.All() {
			names[name] = true
		}
		return names
	}
	with, without := passes(^renderer.Effects(0)), passes(0)
	for _, name := range []string{"shadow maps", "shadows", "occlusion", "bloom", "reflections", "fog", "antialiasing"} {
		if !with[name] || without[name] {
			t.Errorf("%s runs with its effect: %v, and without: %v", name, with[name], without[name])
		}
	}
}

func TestPathsAgreeInTheEnhancedLook(t *testing.T) {
	settings := enhancedWith(^renderer.EffectAntialiasing)
	r := open(t, 160, 120, settings)
	samePictureOnEveryPath(t, r, settings, demoscenes.Record(t, r.Size(), 200)...)
}
