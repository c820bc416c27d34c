package paint

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/q2vk/q2vk/renderer"
)

func TestTextIsPixelExactAndStaysInItsBox(t *testing.T) {
	r, letters := rand.New(rand.NewPCG(1, 2)), []rune("Wil m\néЖ漢\x00\ufffd…")
	var p Painter
	for _, pixels := range []image.Point{{640, 480}, {1366, 768}, {3840, 2160}} {
		drawn := 0
		for range 200 {
			var scene renderer.Scene
			p.Begin(&scene, NewScreen(pixels))
			text := make([]rune, r.IntN(80))
			for i := range text {
				text[i] = letters[r.IntN(len(letters))]
			}
			box := image.Rect(0, 0, 20+r.IntN(200), 20+r.IntN(60)).Add(image.Pt(r.IntN(99), r.IntN(99)))
			p.Paragraph(box, string(text), Style{Size: 15, Align: Align(r.IntN(3))})
			room := image.Rect(int(p.pixels(box.Min.X)), int(p.pixels(box.Min.Y)), int(p.pixels(box.Max.X)), int(p.pixels(box.Max.Y))).Inset(-2)
			for _, quad := range scene.Overlay {
				covered := image.Rect(int(quad.Min[0]), int(quad.Min[1]), int(quad.Max[0]), int(quad.Max[1]))
				texels := (quad.UVMax[0] - quad.UVMin[0]) * float32(quad.Texture.Width)
				if vector(covered.Min) != quad.Min || int(texels+0.5) != covered.Dx() || !covered.In(room) {
					t.Fatalf("%q in %v: %v texels cover %v to %v", string(text), room, texels, quad.Min, quad.Max)
				}
				drawn++
			}
		}
		if drawn < 1000 {
			t.Errorf("only %d letters were drawn at %v", drawn, pixels)
		}
	}
}
