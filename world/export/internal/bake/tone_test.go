package bake

import (
	"image"
	"image/color"
	"testing"

	"github.com/q2vk/q2vk/asset"
)

func TestBrighteningClampsBeforeHalving(t *testing.T) {
	pixel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	pixel.SetNRGBA(0, 0, color.NRGBA{20, 100, 200, 255})
	texture := asset.NewTexture("wall", pixel)
	if got := (Tone{Brighten: true}).Apply(texture).NRGBAAt(0, 0); got != (color.NRGBA{40, 200, 255, 255}) {
		t.Errorf("brightened, it is %v", got)
	}
	if got := (Tone{Brighten: true, Halve: true}).Apply(texture).NRGBAAt(0, 0); got.R != 20 || got.G != 100 || got.B < 127 || got.B > 128 {
		t.Errorf("brightened and halved, it is %v", got)
	}
}
