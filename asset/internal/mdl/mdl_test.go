package mdl

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/raster"
	"github.com/q2vk/q2vk/asset/internal/sample"
	"github.com/q2vk/q2vk/internal/test/mdltest"
)

var colors = &raster.Palette{15: 0x102030}

func TestDecode(t *testing.T) {
	model, err := Decode(mdltest.Quake(), colors)
	if err != nil {
		t.Fatal(err)
	}
	sample.CheckModel(t, model)
	mesh := model.Meshes[0]
	if !slices.Equal(model.Frames, []string{"run1", "run2"}) || mesh.Positions[1] != mdltest.Corners[2] || mesh.Positions[3] != (mgl32.Vec3{0, 0, 16}) {
		t.Errorf("frames %q at %v", model.Frames, mesh.Positions)
	}
	if mesh.Normals[0] != (mgl32.Vec3{0, 0, 1}) || mesh.UVs[0] != (mgl32.Vec2{2.5 / 4, 0.25}) || mesh.Pictures[0].NRGBAAt(1, 0).G != 0x20 {
		t.Errorf("normals %v, UVs %v, skin %v", mesh.Normals, mesh.UVs, mesh.Pictures[0].Pix)
	}
}

func TestRefusals(t *testing.T) {
	for words, file := range map[string][]byte{
		"version 5":      sample.Patch(mdltest.Quake(), 4, 5),
		"over the limit": sample.Patch(mdltest.Quake(), 68, 5000),
		"cut short":      mdltest.Quake()[:200],
		"names vertex 3": sample.Patch(mdltest.Quake(), 136, 3),
	} {
		_, err := Decode(file, colors)
		sample.WantError(t, err, words)
	}
}

func FuzzDecode(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		if model, err := Decode(data, colors); err == nil {
			sample.CheckModel(t, model)
		}
	}, mdltest.Quake())
}
