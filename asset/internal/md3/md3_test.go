package md3

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/sample"
)

func TestDecode(t *testing.T) {
	model, err := Decode(sample.MD3("skin.tga", "head", "hat"))
	if err != nil {
		t.Fatal(err)
	}
	sample.CheckModel(t, model)
	if !slices.Equal(model.Frames, []string{"first", "second"}) || len(model.Meshes) != 2 {
		t.Fatalf("frames %q, %d meshes", model.Frames, len(model.Meshes))
	}
	m := model.Meshes[1]
	if m.Name != "hat" || m.Skins[0] != "skin.tga" || m.Positions[4] != (mgl32.Vec3{1, 2, 0}) || m.UVs[2] != (mgl32.Vec2{0, 1}) {
		t.Errorf("got %+v", m)
	}
	a, b, c := m.Positions[m.Indices[0]], m.Positions[m.Indices[1]], m.Positions[m.Indices[2]]
	if facing := b.Sub(a).Cross(c.Sub(a)); facing.Dot(m.Normals[0]) < 0.999 {
		t.Errorf("the triangle faces %v and its normal %v", facing, m.Normals[0])
	}
}

func TestSkin(t *testing.T) {
	skin := ParseSkin("\ufeffH_Head, \"models/a b.tga\"\r\ntag_head,\r\n// u_torso,old.tga\ru_torso,torso.jpg // new\n")
	for mesh, want := range map[string]string{"h_head": "models/a b.tga", "U_Torso_1": "torso.jpg", "tag_head": "", "legs": ""} {
		if got, ok := skin.Picture(mesh); got != want || ok != (want != "") {
			t.Errorf("%s wears %q (%v), want %q", mesh, got, ok, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const firstTriangle = 220 + 108
	file := sample.MD3("", "mesh")
	for words, file := range map[string][]byte{
		"version 16":                   sample.Patch(file, 4, 16),
		"mesh 1":                       sample.Patch(file, 84, 2),
		"cut short":                    file[:len(file)-1],
		"triangle 0 names vertex 3 of": sample.Patch(file, firstTriangle, 3),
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
	}, sample.MD3("skin.tga", "head", "hat"))
}

func FuzzParseSkin(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		for mesh, picture := range ParseSkin(string(data)) {
			if picture == "" || strings.ContainsAny(mesh+picture, "\r\n") {
				t.Fatalf("%q wears %q", mesh, picture)
			}
		}
	}, []byte("head,models/head.tga\r\ntag_head,\n"))
}
