package cull

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/q2vk/q2vk/world/mesh"
)

func TestCastersAreThoseThatTestingEveryFaceFinds(t *testing.T) {
	m, random, found := arena(t), rand.New(rand.NewPCG(1, 2)), 0
	faces := Faces(m)
	casters := NewCasters(m, faces)
	for range 50 {
		eye := randomView(random, m.Level)
		view := &LightView{Light: eye.Eye, Frustum: eye.Frustum, Center: randomView(random, m.Level).Eye, Radius: 800 * random.Float32()}
		var want []uint32
		for i, face := range m.Faces {
			box := &faces[i].Box
			if face.Model == 0 && casters.Casts(int32(i)) && blocks(&faces[i], &view.Light) && view.Frustum.HoldsBox(box) && box.Touches(&view.Center, view.Radius) {
				want = append(want, m.Indices[face.Indices.First:][:face.Indices.Count]...)
			}
		}
		got := casters.AppendIndices(nil, view)
		rest := got
		for _, run := range casters.AppendRuns(nil, view, 300) {
			for _, index := range casters.Indices()[run.First:][:run.Count] {
				if len(rest) > 0 && rest[0] == index {
					rest = rest[1:]
				}
			}
		}
		if len(rest) > 0 {
			t.Fatalf("the runs of %+v lack %d indices", view, len(rest))
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("%+v has %d indices, want %d", view, len(got), len(want))
		}
		found += len(got)
	}
	if found == 0 {
		t.Error("no view had a caster")
	}
	if got := NewCasters(&mesh.Mesh{}, nil).AppendIndices(nil, &LightView{Radius: 100}); got != nil {
		t.Errorf("an empty mesh has %v", got)
	}
}
