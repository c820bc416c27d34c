package picture

import (
	"image"
	"image/color"
	"testing"
)

func TestClearPixelsLendNoColourWhenShrunk(t *testing.T) {
	large := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	large.SetNRGBA(0, 0, color.NRGBA{R: 200, A: 200})
	large.SetNRGBA(1, 1, color.NRGBA{G: 255})
	if got := Shrink(large, 2).NRGBAAt(0, 0); got != (color.NRGBA{R: 200, A: 50}) {
		t.Errorf("got %v", got)
	}
}
