package canvas

import (
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
)

type anyPicture struct{}

func (anyPicture) Picture(string) *asset.Texture { return &asset.Texture{Width: 128, Height: 128} }

func TestScaleSuitsTheResolution(t *testing.T) {
	for _, c := range []struct {
		pixels image.Point
		asked  float32
		want   image.Point
	}{
		{image.Pt(640, 480), -1, image.Pt(640, 480)},
		{image.Pt(1920, 1080), 0, image.Pt(640, 360)},
		{image.Pt(3840, 2160), 0, image.Pt(640, 360)},
		{image.Pt(640, 480), 9, image.Pt(320, 240)},
		{image.Pt(100, 50), 0, image.Pt(100, 50)},
	} {
		var on Canvas
		on.Begin(new(renderer.Scene), c.pixels, anyPicture{})
		on.SetScale(c.asked)
		if on.Size != c.want {
			t.Errorf("%v at scale %v has %v dots, want %v", c.pixels, c.asked, on.Size, c.want)
		}
	}
}

func TestPenPlacesGlyphs(t *testing.T) {
	var on Canvas
	var scene renderer.Scene
	on.Begin(&scene, image.Pt(1280, 720), anyPicture{})
	on.Pen(10, 20).Text("A ").Alt(true).Int(7, 3)
	on.Pen(-100, 0).Text("unseen")
	if len(scene.Overlay) != 2 {
		t.Fatalf("%d quads", len(scene.Overlay))
	}
	a, seven := scene.Overlay[0], scene.Overlay[1]
	if a.Min != (mgl32.Vec2{20, 40}) || a.Max != (mgl32.Vec2{36, 56}) || a.UVMin != (mgl32.Vec2{1.0 / 16, 4.0 / 16}) {
		t.Errorf("A is %+v", a)
	}
	if seven.Min[0] != 84 || seven.UVMin != (mgl32.Vec2{7.0 / 16, 11.0 / 16}) {
		t.Errorf("7 is %+v", seven)
	}
}

func TestWrapLosesNothingAndFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, columns := rapid.StringMatching(`[ab \n]{1,60}`).Draw(t, "text"), rapid.IntRange(1, 12).Draw(t, "columns")
		var lines []string
		for rest := text; rest != ""; {
			var line string
			line, rest = Wrap(rest, columns)
			if len(line) > columns || strings.Contains(line, "\n") {
				t.Fatalf("a line is %q", line)
			}
			lines = append(lines, line)
		}
		letters := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if letters(strings.Join(lines, "")) != letters(text) || len(lines) != Rows(text, columns) {
			t.Fatalf("the lines are %q", lines)
		}
	})
}
