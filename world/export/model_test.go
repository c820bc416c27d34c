package export_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world/export"
)

// rising is a triangle that each frame lifts by one unit.
func rising(name string, skin *asset.Texture, frames ...string) *asset.Model {
	part := asset.Mesh{Skins: []*asset.Texture{skin}, Indices: []uint32{0, 1, 2}, UVs: []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}}}
	model := &asset.Model{Name: name}
	for i, frame := range frames {
		z := float32(i)
		part.Positions = append(part.Positions, mgl32.Vec3{0, 0, z}, mgl32.Vec3{8, 0, z}, mgl32.Vec3{0, 8, z})
		part.Normals = append(part.Normals, slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 3)...)
		model.Frames = append(model.Frames, asset.Frame{Name: frame})
	}
	model.Meshes = []asset.Mesh{part}
	return model
}

// clips plays each animation, and returns its name, its heights and its length.
func clips(t *testing.T, model *asset.Model, files fs.FS) (played []string) {
	t.Helper()
	d := reread(t, must(export.Model(t.Context(), model, asset.NewLibrary(files, asset.Options{}), export.Options{Scale: 1})))
	targets := d.Meshes[0].Primitives[0].Targets
	for _, animation := range d.Animations {
		weights, _ := must(modeler.ReadAccessor(&d.Document, d.Accessors[animation.Samplers[0].Output], nil)).([]float32)
		var heights []float32
		for key := range slices.Chunk(weights, len(targets)) {
			var height float32
			for i, weight := range key {
				height += weight * d.vec3s(targets[i][gltf.POSITION])[0][1]
			}
			heights = append(heights, height)
		}
		played = append(played, fmt.Sprintf("%s %v %.2fs", animation.Name, heights, d.Accessors[animation.Samplers[0].Input].Max[0]))
	}
	return played
}

func TestAnimationsFollowFrameNames(t *testing.T) {
	for frames, want := range map[string]string{
		"stand09 stand10 run1 run2 run4":  "stand [0 1] 0.10s; run [2 3 4] 0.20s",
		"pain101 pain102 pain201 pain202": "pain1 [0 1] 0.10s; pain2 [2 3] 0.10s",
		"frame_99 frame_100 frame_1":      "frame [0 1] 0.10s; frame_2 [2] 0.00s",
		"same same same":                  "same [0 1 2] 0.20s",
		"a b c":                           "all [0 1 2] 0.20s",
		"still":                           "",
	} {
		if got := strings.Join(clips(t, rising("m.md2", smooth(0), strings.Fields(frames)...), fstest.MapFS{}), "; "); got != want {
			t.Errorf("%s: got %s, want %s", frames, got, want)
		}
	}
}

func TestPlayersAnimationsFollowTheirConfig(t *testing.T) {
	config := "sex f\r\n// first count loop rate\r\n"
	for i := range 25 {
		config += fmt.Sprintf("%d\t2\t0\t20\t// a name\r\n", 2*i)
	}
	files := fstest.MapFS{"p/animation.cfg": {Data: []byte(config)}}
	for name, want := range map[string]string{"p/upper.md3": "13: gesture [12 13] 0.05s", "p/lower_1.md3": "18: walk_crouched [12 13] 0.05s"} {
		if got := clips(t, rising(name, smooth(0), make([]string, 36)...), files); len(got) < 7 || fmt.Sprintf("%d: %s", len(got), got[6]) != want {
			t.Errorf("%s: got %q, want %s", name, got, want)
		}
	}
}

func TestSkinThatNamesAShader(t *testing.T) {
	files := game()
	files["scripts/a.shader"] = &fstest.MapFile{Data: []byte("glow\n{\ncull none\n{\nmap textures/wall.tga\nblendFunc add\n}\n}")}
	library := asset.NewLibrary(files, asset.Options{})
	scene := must(export.Model(t.Context(), rising("models/lamp/tris.md2", library.Texture("glow"), "a"), library, export.Options{}))
	d := reread(t, scene)
	if m := d.Materials[0]; m.AlphaMode != gltf.AlphaBlend || !m.DoubleSided || len(scene.Summary.MissingTextures) > 0 || d.Nodes[0].Name != "lamp" {
		t.Errorf("%s wears %+v; missing: %q", d.Nodes[0].Name, m, scene.Summary.MissingTextures)
	}
}
