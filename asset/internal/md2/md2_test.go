package md2

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/sample"
)

func TestDecode(t *testing.T) {
	model, err := Decode(sample.MD2("a.pcx", "b.pcx"))
	if err != nil {
		t.Fatal(err)
	}
	sample.CheckModel(t, model)
	m := model.Meshes[0]
	if !slices.Equal(model.Frames, []string{"rise1", "rise2"}) || !slices.Equal(m.Skins, []string{"a.pcx", "b.pcx"}) {
		t.Errorf("frames %q, skins %q", model.Frames, m.Skins)
	}
	if len(m.UVs) != 5 {
		t.Fatalf("%d vertices, want 4 and one more for the seam", len(m.UVs))
	}
	if got, want := m.Positions[5+2], (mgl32.Vec3{10, 10, 5}); got != want {
		t.Errorf("a corner of the second frame is at %v, want %v", got, want)
	}
	if got, want := m.UVs[2], (mgl32.Vec2{7.5 / 8, 3.5 / 4}); got != want {
		t.Errorf("its UV is %v, want the middle of the last texel, %v", got, want)
	}
	for corners := range slices.Chunk(m.Indices, 3) {
		a, b, c := m.Positions[corners[0]], m.Positions[corners[1]], m.Positions[corners[2]]
		if facing := b.Sub(a).Cross(c.Sub(a)).Normalize(); facing != m.Normals[corners[0]] {
			t.Errorf("a triangle faces %v and its normal %v", facing, m.Normals[corners[0]])
		}
	}
}

func TestRefusals(t *testing.T) {
	const triangles, frames = 88, 112
	for words, file := range map[string][]byte{
		"version 9":               sample.Patch(sample.MD2(), 4, 9),
		"0 frames":                sample.Patch(sample.MD2(), 40, 0),
		"limit of 4096":           sample.Patch(sample.MD2(), 40, 1<<30),
		"cut short":               sample.MD2()[:150],
		"vertex 4 of 4":           sample.Patch(sample.MD2(), triangles, uint16(4)),
		"texture coordinate 5 of": sample.Patch(sample.MD2(), triangles+6, uint16(5)),
		"NaN":                     sample.Patch(sample.MD2(), frames, -1),
	} {
		_, err := Decode(file)
		sample.WantError(t, err, words)
	}
}

func FuzzDecode(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		if model, err := Decode(data); err == nil {
			sample.CheckModel(t, model)
		}
	}, sample.MD2("skin.pcx"))
}
