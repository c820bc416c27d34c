package goldsrc

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/sample"
	"github.com/q2vk/q2vk/internal/test/mdltest"
)

func alone(string) ([]byte, error) { return nil, fs.ErrNotExist }

func TestSequencesBecomeKeyframes(t *testing.T) {
	model, err := Decode(mdltest.HalfLife(), alone)
	if err != nil {
		t.Fatal(err)
	}
	sample.CheckModel(t, model)
	mesh := model.Meshes[0]
	if !slices.Equal(model.Frames, []string{"lift_00", "lift_01"}) || mesh.Positions[2] != mdltest.Corners[2] || mesh.Positions[3] != (mgl32.Vec3{0, 0, 18}) {
		t.Errorf("frames %q at %v", model.Frames, mesh.Positions)
	}
	if !slices.Equal(mesh.Indices, []uint32{0, 2, 1}) || mesh.UVs[2] != (mgl32.Vec2{1, 0}) || mesh.Pictures[0].Pix[0] != 200 {
		t.Errorf("indices %v, UVs %v, skin %v", mesh.Indices, mesh.UVs, mesh.Pictures[0].Pix)
	}
}

func TestTexturesMayBeInAFileOfTheirOwn(t *testing.T) {
	bare := sample.Patch(mdltest.HalfLife(), 180, 0)
	if _, err := Decode(bare, alone); err == nil {
		t.Error("decoded without textures")
	}
	model, err := Decode(bare, func(ending string) ([]byte, error) {
		return map[string][]byte{"t.mdl": mdltest.HalfLife()}[ending], nil
	})
	if err != nil || len(model.Meshes[0].Pictures) != 1 {
		t.Errorf("got %v, %v", model, err)
	}
}

func TestTooManyBonesAreRefused(t *testing.T) {
	_, err := Decode(sample.Patch(mdltest.HalfLife(), 140, 257), alone)
	sample.WantError(t, err, "257 bones are over the limit")
}

func FuzzDecode(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		if model, err := Decode(data, func(string) ([]byte, error) { return data, nil }); err == nil {
			sample.CheckModel(t, model)
		}
	}, mdltest.HalfLife())
}
