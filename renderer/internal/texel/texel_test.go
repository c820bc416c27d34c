package texel

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func noise(size image.Point) *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	return picture
}

func TestBaseBrightensColourButNotAlpha(t *testing.T) {
	source := &image.NRGBA{Pix: []uint8{10, 127, 200, 77}, Stride: 4, Rect: image.Rect(3, 3, 4, 4)}
	if got := Base(source, true, 16).Pix; !slices.Equal(got, []uint8{20, 254, 255, 77}) {
		t.Errorf("got %v", got)
	}
	if size := Base(noise(image.Pt(100, 30)), false, 32).Rect.Size(); size != image.Pt(25, 7) {
		t.Errorf("an oversized picture became %v", size)
	}
}

func TestHalveKeepsAFlatColour(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := image.Pt(rapid.IntRange(1, 40).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height"))
		color := rapid.SliceOfN(rapid.Byte(), 4, 4).Draw(t, "color")
		picture := &image.NRGBA{Pix: bytes.Repeat(color, size.X*size.Y), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
		for range Levels(size) - 1 {
			picture = Halve(picture)
		}
		if !slices.Equal(picture.Pix, color) {
			t.Fatalf("ended as %v", picture.Pix)
		}
	})
}

// This is why a texture looks the same alone and repeated in an array's layer.
func TestRepeatingCommutesWithHalving(t *testing.T) {
	tile, layer := noise(image.Pt(16, 4)), image.Pt(32, 32)
	whole := &image.NRGBA{Pix: Repeat(nil, tile, layer), Stride: 4 * layer.X, Rect: image.Rectangle{Max: layer}}
	for level := 1; level < Levels(layer); level++ {
		tile, whole = Halve(tile), Halve(whole)
		if !bytes.Equal(Repeat(nil, tile, whole.Rect.Size()), whole.Pix) {
			t.Errorf("level %d differs", level)
		}
	}
}

func TestPlanArrays(t *testing.T) {
	side := rapid.SampledFrom([]int{1, 16, 48, 64, 96, 128, 256, 512})
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOf(rapid.Custom(func(t *rapid.T) image.Point { return image.Pt(side.Draw(t, "x"), side.Draw(t, "y")) })).Draw(t, "sizes")
		placed := make([]int, len(sizes))
		for _, array := range PlanArrays(sizes, 3, 1<<30) {
			for _, picture := range array.Pictures {
				placed[picture]++
				size := sizes[picture]
				repeats := isPowerOfTwo(size.X) && isPowerOfTwo(size.Y) && array.Size.X%size.X == 0 && array.Size.Y%size.Y == 0
				if len(array.Pictures) > 3 || size != array.Size && !repeats {
					t.Fatalf("%v is in %+v", size, array)
				}
			}
		}
		if slices.ContainsFunc(placed, func(times int) bool { return times != 1 }) {
			t.Fatalf("placed %v times", placed)
		}
	})
	if arrays := PlanArrays([]image.Point{{64, 64}, {16, 128}, {32, 8}}, 256, 1<<30); len(arrays) != 1 {
		t.Errorf("Quake's usual sizes take %d arrays", len(arrays))
	}
}

func TestArraysOfLargePicturesFitAnAllocation(t *testing.T) {
	// A 4096x4096 layer takes 85.3 MiB with its mipmaps, so twelve fit in a GiB.
	var layers []int
	for _, array := range PlanArrays(slices.Repeat([]image.Point{{4096, 4096}}, 30), 2048, 1<<30) {
		layers = append(layers, len(array.Pictures))
	}
	if !slices.Equal(layers, []int{12, 12, 6}) {
		t.Errorf("arrays of %v layers", layers)
	}
}

func TestShelvesNeverOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shelves, taken := Shelves{Size: image.Pt(64, 64)}, []image.Rectangle{}
		for range 30 {
			if area, ok := shelves.Take(image.Pt(rapid.IntRange(1, 70).Draw(t, "x"), rapid.IntRange(1, 30).Draw(t, "y"))); ok {
				if !area.In(image.Rectangle{Max: shelves.Size}) || slices.ContainsFunc(taken, area.Overlaps) {
					t.Fatalf("%v among %v", area, taken)
				}
				taken = append(taken, area)
			}
		}
	})
}
