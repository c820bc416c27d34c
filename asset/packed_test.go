package asset_test

import (
	"reflect"
	"testing"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/asset/internal/sample"
)

func TestAPackedModelUnpacksToTheSame(t *testing.T) {
	files := map[string][]byte{
		"models/m/tris.md2": sample.MD2("models/m/skin.pcx"),
		"models/m/skin.pcx": append(sample.PCX(2, 2, 1, 2, []byte{1, 2, 3, 4}), sample.Greys()...),
	}
	load := func(options asset.Options) *asset.Model {
		l, warnings := library(options, files)
		model, err := l.Model("models/m/tris.md2")
		if err != nil || len(*warnings) > 0 {
			t.Fatal(err, *warnings)
		}
		return model
	}
	plain, packed := load(asset.Options{}), load(asset.Options{Packed: true})
	want, got := plain.Meshes[0], packed.Unpacked().Meshes[0]
	if !reflect.DeepEqual(got.Positions, want.Positions) || !reflect.DeepEqual(got.Normals, want.Normals) || !reflect.DeepEqual(packed.Frames, plain.Frames) {
		t.Errorf("unpacked to %v, want %v", got, want)
	}
	if skin := got.Skins[0].Unpacked(); !reflect.DeepEqual(skin.Image, want.Skins[0].Image) || skin.Width != 2 {
		t.Errorf("the skin unpacked to %v, want %v", skin, want.Skins[0])
	}
	if part := packed.Meshes[0]; part.Positions != nil || part.Normals != nil || part.Skins[0].Image != nil {
		t.Error("the packed model holds its poses or its skin's colours")
	}
	if plain.Unpacked() != plain || want.Skins[0].Unpacked() != want.Skins[0] {
		t.Error("what was not packed was copied")
	}
}
