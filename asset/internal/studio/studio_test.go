package studio

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/sample"
	"github.com/q2vk/q2vk/asset/internal/shape"
	"github.com/q2vk/q2vk/internal/test/mdltest"
)

func decode(files map[string][]byte) (*shape.Model, error) {
	return Decode(files[".mdl"], func(ending string) ([]byte, error) {
		if files[ending] == nil {
			return nil, fmt.Errorf("no %s", ending)
		}
		return files[ending], nil
	}, 0)
}

func TestEveryKindDecodes(t *testing.T) {
	for _, o := range []mdltest.SourceOptions{{Version: 44}, {Version: 48, Posed: true}, {Version: 49}, {Version: 49, WideGroups: true}} {
		model, err := decode(mdltest.Source(o))
		if err != nil {
			t.Fatalf("%+v: %v", o, err)
		}
		sample.CheckModel(t, model)
		mesh, want := model.Meshes[0], mdltest.Corners[2]
		if o.Posed {
			want = mgl32.Vec3{0, 32, 10}
		}
		if !slices.Equal(mesh.Indices, []uint32{0, 2, 1, 3, 5, 4}) || mesh.Positions[5].Sub(want).Len() > 0.01 || mesh.UVs[2] != (mgl32.Vec2{1, 0}) {
			t.Errorf("%+v: indices %v, at %v, UVs %v", o, mesh.Indices, mesh.Positions, mesh.UVs)
		}
		if !slices.Equal(mesh.Skins, []string{"Wood", "iron"}) || !slices.Equal(model.Folders, []string{`Models\`}) {
			t.Errorf("%+v: skins %q in %q", o, mesh.Skins, model.Folders)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		ending        string
		offset, value int
		words         string
	}{
		{".mdl", 4, 37, "version 37"},
		{".mdl", 156, 300, "300 bones are over the limit"},
		{".vvd", 8, 1, "another MDL"},
		{".vvd", 16, 1000, "cut short"},
		{".dx90.vtx", 170, 3, "names vertex 3 of 3"},
	} {
		files := mdltest.Source(mdltest.SourceOptions{Version: 48})
		files[c.ending] = sample.Patch(files[c.ending], c.offset, c.value)
		_, err := decode(files)
		sample.WantError(t, err, c.words)
	}
}

func fuzzFile(f *testing.F, ending string) {
	options := mdltest.SourceOptions{Version: 49, Posed: true}
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		files := mdltest.Source(options)
		files[ending] = data
		if model, err := decode(files); err == nil {
			sample.CheckModel(t, model)
		}
	}, mdltest.Source(options)[ending])
}

func FuzzMDL(f *testing.F) { fuzzFile(f, ".mdl") }
func FuzzVVD(f *testing.F) { fuzzFile(f, ".vvd") }
func FuzzVTX(f *testing.F) { fuzzFile(f, ".dx90.vtx") }
