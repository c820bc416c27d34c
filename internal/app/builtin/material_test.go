package builtin_test

import (
	"image"
	"slices"
	"testing"

	"github.com/q2vk/q2vk/asset"
)

// median is of a picture's red.
func median(picture *image.NRGBA) uint8 {
	var reds []uint8
	for texel := range slices.Chunk(picture.Pix, 4) {
		reds = append(reds, texel[0])
	}
	slices.Sort(reds)
	return reds[len(reds)/2]
}

func TestArtHasItsOwnMaterialMaps(t *testing.T) {
	library := strictLibrary(t, asset.Options{})
	mapsOf := func(name string) asset.MaterialMaps {
		maps := library.Texture(name).MaterialMaps()
		if maps.Normal == nil || maps.Roughness == nil || maps.Color != nil {
			t.Fatalf("%s lacks a map, or changes colour", name)
		}
		return maps
	}
	floor, brick, lamp := mapsOf("textures/arena/chequer"), mapsOf("textures/arena/brick"), mapsOf("textures/arena/amber")
	if median(floor.Roughness) > 50 || median(brick.Roughness) < 160 {
		t.Errorf("the floor's roughness is %d, and the brick's %d", median(floor.Roughness), median(brick.Roughness))
	}
	if brick.Glow != nil || median(lamp.Glow) < 128 {
		t.Error("the brick glows, or the lamp does not")
	}
	// A course of bricks starts at the top of the texture, so its upper edge leans up.
	if edge := brick.Normal.NRGBAAt(32, 1); edge.G > 100 {
		t.Errorf("a brick's upper edge is %v", edge)
	}
	for _, skin := range []string{"models/builtin/skin.png", "players/male/major.pcx"} {
		if light := mapsOf(skin).Emission; light.Pix[0] != 0 || light.NRGBAAt(light.Rect.Dx()-1, 0).R < 128 {
			t.Errorf("%s glows in the wrong places", skin)
		}
	}
}
