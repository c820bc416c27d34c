//go:build cgo

package vk_test

import (
	"encoding/json"
	"image"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/demoscenes"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

var traced = renderer.Settings{Look: renderer.Traced}

// trailFrames is how soon after a change no trace of the old picture may be left.
const trailFrames = 8

func tracedWith(effects renderer.Effects) renderer.Settings {
	return renderer.Settings{Look: renderer.Traced, Disabled: ^effects}
}

// openWarning makes a renderer of the traced look, and returns it with the warnings so far.
func openWarning(t testing.TB) (*vk.Renderer, *[]string) {
	t.Helper()
	warnings := new([]string)
	r, err := vk.New(vk.Options{Size: image.Pt(32, 32), Settings: traced, Warn: func(message string) { *warnings = append(*warnings, message) }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r, warnings
}

func needRayQueries(t testing.TB) {
	t.Helper()
	if _, warnings := openWarning(t); len(*warnings) > 0 {
		t.Skipf("%s; scripts/test-mesa has a driver with them", (*warnings)[0])
	}
}

func openTraced(t *testing.T, settings renderer.Settings) *vk.Renderer {
	t.Helper()
	needRayQueries(t)
	return open(t, enhancedSide, enhancedSide, settings)
}

func meanOf(m *image.NRGBA, area image.Rectangle) float64 {
	sum := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := m.NRGBAAt(x, y)
			sum += int(c.R) + int(c.G) + int(c.B)
		}
	}
	return float64(sum) / float64(3*area.Dx()*area.Dy())
}

// largestGap is the most that a pixel's green differs between two pictures.
func largestGap(a, b *image.NRGBA, area image.Rectangle) (gap float32) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			gap = max(gap, mgl32.Abs(greenAt(a, image.Pt(x, y))-greenAt(b, image.Pt(x, y))))
		}
	}
	return gap
}

func TestTracedTakesEnhancedOnADeviceWithoutRayQueries(t *testing.T) {
	r, warnings := openWarning(t)
	if len(*warnings) == 0 {
		t.Skip("this device has them")
	}
	s := lampLitWall(t, mgl32.Vec3{60, 0, 0}, 0)
	drawn := picture(t, r, s.Scene)
	configure(t, r, classic)
	configure(t, r, traced)
	if len(*warnings) != 1 || !strings.Contains((*warnings)[0], r.Device().Name) || !strings.Contains((*warnings)[0], "rayQuery") && !strings.Contains((*warnings)[0], "VK_KHR_") {
		t.Errorf("warned %q", *warnings)
	}
	if want := picture(t, open(t, 32, 32, renderer.Settings{Look: renderer.Enhanced}), s.Scene); !slices.Equal(drawn.Pix, want.Pix) {
		t.Error("the picture is not the enhanced look's")
	}
}

func TestTracedLightAloneMatchesTheLightmaps(t *testing.T) {
	needRayQueries(t)
	var views []struct {
		Basedir, Map string
		Pos, Angles  mgl32.Vec3
	}
	if err := json.Unmarshal(readData(t, "views/index.json"), &views); err != nil {
		t.Fatal(err)
	}
	scene := sceneOf(t, dataFiles(t, testenv.Data(t, "demo")), "demo1")
	baked, r := open(t, 320, 240, classic), open(t, 320, 240, renderer.Settings{Look: renderer.Traced, LightOnly: true})
	for _, view := range views {
		if view.Map != "demo1" {
			continue
		}
		// The views are far apart, so each picture is one filtered sample.
		scene.View.Origin, scene.View.Angles = view.Pos, view.Angles
		want, drawn := picture(t, baked, scene), picture(t, r, scene)
		score, ratio := psnr(drawn, want), meanOf(drawn, drawn.Rect)/meanOf(want, want.Rect)
		t.Logf("from %.0f: %.1f dB, and %.2f times as bright", view.Pos, score, ratio)
		if score < 35 || ratio < 0.85 || ratio > 1.15 {
			t.Fail()
		}
	}
}

func TestTracedShadowsFallWhereTheyShouldAndNowhereElse(t *testing.T) {
	r, light := openTraced(t, tracedWith(renderer.EffectShadows)), mgl32.Vec3{60, 80, 20}
	rocket := newTestLevel()
	rocket.light(rocket.wall(backWall, plaster), grey(10))
	rocket.Lights = []renderer.Light{{Origin: light, Radius: 400, Color: mgl32.Vec3{1, 1, 1}}}
	for name, s := range map[string]testLevel{"lamp": lampLitWall(t, light, 0), "rocket": rocket} {
		center := mgl32.Vec3{(light[0] + backWall) / 2, 30, 0}
		shadow, itself := squareAround(center.Mul(2).Sub(light), 20), squareAround(center, 10).Inset(-2)
		before := settled(t, r, s, trailFrames)
		s.Entities = []renderer.Entity{{Model: plate(stripes(white)), Origin: center, Alpha: 1}}
		after := settled(t, r, s, trailFrames)
		keep(t, name, after)
		for i := range enhancedSide * enhancedSide {
			p := image.Pt(i%enhancedSide, i/enhancedSide)
			was, is := greenAt(before, p), greenAt(after, p)
			if p.In(shadow.Inset(3)) && (was < 40 || is > 0.5*was) {
				t.Fatalf("%v should be in the %s's shadow, and goes from %v to %v", p, name, was, is)
			}
			if !p.In(shadow.Inset(-6)) && !p.In(itself) && mgl32.Abs(is-was) > 2 {
				t.Fatalf("%v is outside the %s's shadow, and goes from %v to %v", p, name, was, is)
			}
		}
	}
}

func TestATracedShadowFollowsItsModelsPoseAndLeavesNoTrail(t *testing.T) {
	r, light := openTraced(t, traced), mgl32.Vec3{60, 80, 20}
	s, center := lampLitWall(t, light, 0), mgl32.Vec3{130, 30, 0}
	first, second := squareAround(center.Mul(2).Sub(light), 20), squareAround(center.Sub(mgl32.Vec3{1: 40}).Mul(2).Sub(light), 14)
	empty := settled(t, r, s, 16)
	// The plate is the second part, after one of no size.
	model := plate(stripes(white))
	model.Meshes = append(model.Meshes, model.Meshes[0])
	model.Meshes[0].Positions = make([]mgl32.Vec3, len(model.Meshes[0].Positions))
	s.Entities = []renderer.Entity{{Model: model, Origin: center, Alpha: 1}}
	shaded := settled(t, r, s, 32)
	s.Entities[0].Frame, s.Entities[0].OldFrame = 1, 1
	if posed := settled(t, r, s, trailFrames); meanOf(posed, second) > 0.5*meanOf(empty, second) || meanOf(shaded, first) > 0.6*meanOf(empty, first) {
		t.Errorf("the poses' shadows are %.0f and %.0f on a wall of %.0f", meanOf(shaded, first), meanOf(posed, second), meanOf(empty, second))
	}
	s.Entities[0].Origin[2] += 300
	gone := settled(t, r, s, trailFrames)
	keep(t, "empty", empty)
	keep(t, "gone", gone)
	if gap := largestGap(empty, gone, gone.Rect.Inset(4)); gap > 4 {
		t.Errorf("a trail of %v is left", gap)
	}
}

func TestAShutDoorStopsATracedRocketsLight(t *testing.T) {
	r, s := openTraced(t, tracedWith(renderer.EffectShadows)), newTestLevel()
	s.light(s.wall(backWall, plaster), grey(10))
	// The door is out of sight, between the wall and a rocket on the left.
	door := s.brush(1, plaster)
	s.move(&s.World.Faces[1], mgl32.Vec3{100, 220, 60}, mgl32.Vec3{1: -110}, mgl32.Vec3{2: -120})
	s.World.Level.Models[door].Bounds = s.World.Faces[1].Bounds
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

// canopyLevel is a wall under a steady lamp and a switched one. Both are above a canopy, whose underside has only their bounce.
func canopyLevel(t *testing.T, style uint8) testLevel {
	s := lampLitWall(t, mgl32.Vec3{150, 0, 100}, 0)
	m := s.World
	m.Faces[0].Styles[1], m.Pages[0].Layers[1] = style, m.Pages[0].Layers[0]
	m.Level.Entities = append(m.Level.Entities, slices.Clone(m.Level.Entities[1]))
	m.Level.Entities[2][slices.IndexFunc(m.Level.Entities[2], func(p world.Pair) bool { return p.Key == "style" })].Value = "32"

	canopy := s.wall(1, plaster)
	s.move(canopy, mgl32.Vec3{70, 60, 50}, mgl32.Vec3{1: -120}, mgl32.Vec3{0: 60})
	s.light(canopy, black)
	page := image.NewRGBA(m.Faces[0].Light)
	draw.Draw(page, page.Rect, image.NewUniform(grey(16)), image.Point{}, draw.Src)
	canopy.Light, m.Pages[1].Layers[0] = page.Rect, page
	for i := range m.Vertices {
		m.Vertices[i].LightUV = m.Vertices[i].UV
	}
	return s
}

func TestASwitchedLightGoesOutWithItsBounce(t *testing.T) {
	const style = 32
	r, s := openTraced(t, tracedWith(renderer.EffectShadows|renderer.EffectAntialiasing)), canopyLevel(t, style)
	areas := map[string]image.Rectangle{
		"wall":   squareAround(mgl32.Vec3{backWall, 0, -100}, 30),
		"canopy": {pixelOf(mgl32.Vec3{80, 30, 50}), pixelOf(mgl32.Vec3{120, -45, 50})},
	}
	s.Styles[style] = 0
	never := settled(t, r, s, 24)
	s.Styles[style] = 1
	on := settled(t, r, s, 32)
	s.Styles[style] = 0
	off := settled(t, r, s, trailFrames)
	keep(t, "on", on)
	for name, area := range areas {
		never, on, off := meanOf(never, area), meanOf(on, area), meanOf(off, area)
		t.Logf("the %s is %.1f before the light, %.1f with it and %.1f after it", name, never, on, off)
		if on < 1.2*never || off > never+0.15*(on-never) {
			t.Fail()
		}
	}
}

func TestTracedWaterShowsWhatIsAboveItAndOutOfView(t *testing.T) {
	r, s := openTraced(t, tracedWith(renderer.EffectReflections)), newTestLevel()
	const level = -30
	water := s.wall(1, mesh.Material{Texture: stripes(grey(40)), Blend: mesh.Translucent, Alpha: 0.33, Flags: mesh.Warp})
	s.move(water, mgl32.Vec3{backWall, backWall, level}, mgl32.Vec3{1: -2 * backWall}, mgl32.Vec3{0: -backWall})
	s.move(s.wall(1, mesh.Material{Texture: stripes(red, blue)}), mgl32.Vec3{backWall, backWall, backWall}, mgl32.Vec3{1: -2 * backWall}, mgl32.Vec3{2: level - backWall})
	s.move(s.wall(1, mesh.Material{Texture: stripes(black)}), mgl32.Vec3{backWall, backWall, level - 20}, mgl32.Vec3{1: -2 * backWall}, mgl32.Vec3{0: -backWall})
	// The view looks so far down that the wall is above its top edge.
	s.View.Angles[0], s.View.FOV = 30, 40
	drawn := picture(t, r, s.Scene)
	keep(t, "water", drawn)
	left, right := drawn.NRGBAAt(enhancedSide/8, enhancedSide/4), drawn.NRGBAAt(7*enhancedSide/8, enhancedSide/4)
	if int(left.R) < int(left.B)+50 || int(right.B) < int(right.R)+50 {
		t.Errorf("under a red and a blue wall, the water is %v and %v", left, right)
	}

	s.Entities = []renderer.Entity{{Model: plate(stripes(green)), Origin: mgl32.Vec3{150, 0, 20}, Scale: 2, Alpha: 1, Light: mgl32.Vec3{1, 1, 1}}}
	if middle := picture(t, r, s.Scene).NRGBAAt(enhancedSide/2, enhancedSide*3/8); int(middle.G) < int(max(middle.R, middle.B))+50 {
		t.Errorf("under a green model, the water is %v", middle)
	}
}

func TestAStillTracedViewIsCalmAndConverges(t *testing.T) {
	r, s := openTraced(t, traced), testLevel{sceneOf(t, builtin.FS(), "arena")}
	if err := r.Resize(image.Pt(96, 72)); err != nil {
		t.Fatal(err)
	}
	step := func(after int) float64 { return psnr(settled(t, r, s, after), picture(t, r, s.Scene)) }
	playing := step(32)
	s.Still = true
	still := step(48)
	t.Logf("consecutive frames are %.1f dB apart in play, and %.1f dB when still", playing, still)
	if playing < 42 || still < playing+5 {
		t.Fail()
	}
}

func TestTracedDrawsAtEveryQualityScaleAndPathAndWithoutALevel(t *testing.T) {
	r, s := openTraced(t, traced), lampLitWall(t, mgl32.Vec3{60, 0, 0}, 0)
	middle := squareAround(mgl32.Vec3{backWall, 0, 0}, 100)
	want := meanOf(settled(t, r, s, 4), middle)
	choices := []renderer.Settings{{Scale: 0.55}, {Quality: renderer.LowQuality}, {Quality: renderer.HighQuality}}
	for _, path := range drivenPaths(r) {
		choices = append(choices, renderer.Settings{Path: path})
	}
	for _, settings := range choices {
		settings.Look = renderer.Traced
		configure(t, r, settings)
		if got := meanOf(settled(t, r, s, 4), middle); got < 0.95*want || got > 1.05*want {
			t.Errorf("with %+v the wall is %.1f, not %.1f", settings, got, want)
		}
	}
	s.World, s.Entities = nil, []renderer.Entity{{Model: plate(stripes(grey(100))), Origin: mgl32.Vec3{40, 0, 0}, Alpha: 1, Light: mgl32.Vec3{1, 1, 1}}}
	if got := greenAt(picture(t, r, s.Scene), pixelOf(mgl32.Vec3{1, 0, 0})); got < 100 {
		t.Errorf("with no level a model is %v", got)
	}
}

// BenchmarkTraced draws recorded frames of id's demo, at the size for which docs/tracing.md has figures.
func BenchmarkTraced(b *testing.B) {
	needRayQueries(b)
	size := image.Pt(320, 240)
	scenes := demoscenes.Record(b, size, 16)
	for _, quality := range []renderer.Quality{renderer.LowQuality, renderer.MediumQuality, renderer.HighQuality} {
		b.Run(quality.String(), func(b *testing.B) {
			benchmarkScenes(b, size, renderer.Settings{Look: renderer.Traced, Quality: quality}, scenes)
		})
	}
}
