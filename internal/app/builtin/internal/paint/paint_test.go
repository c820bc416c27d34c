package paint

import (
	"math"
	"testing"
)

func TestNoiseTiles(t *testing.T) {
	for x := 0.5; x < 128; x += 7 {
		if here, next := Noise(x, 3*x), Noise(x+128, 3*x+256); math.Abs(here-next) > 1e-9 {
			t.Errorf("at %v it is %v, and a tile further %v", x, here, next)
		}
	}
}

func TestAFilledDiscCoversItsArea(t *testing.T) {
	c := NewCanvas(32, 32, 2)
	c.Fill(Disc(16, 16, 10), Solid(White))
	area := 0.0
	for i := 3; i < len(c.Image.Pix); i += 4 {
		area += float64(c.Image.Pix[i]) / 255 / 4
	}
	if want := math.Pi * 100; math.Abs(area-want) > want/100 {
		t.Errorf("it covers %v, want %v", area, want)
	}
}
