package stress

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{"geometry": "geometry:1000000", "Geometry:2.5M": "geometry:2500000", "models:10k": "models:10000", "lights:3": "lights:3"} {
		if spec, err := Parse(text); err != nil || spec.String() != want {
			t.Errorf("%s: got %v, %v", text, spec, err)
		}
	}
	for _, text := range []string{"", "fog", "lights:", "lights:0", "lights:nan", "lights:1m", "lights:many"} {
		if spec, err := Parse(text); err == nil {
			t.Errorf("%q gave %v", text, spec)
		}
	}
}

func TestParseSweep(t *testing.T) {
	for text, want := range map[string]string{"lights": "[lights:32]", "models:1k, 10,1000,100": "[models:10 models:100 models:1000]"} {
		if sweep, err := ParseSweep(text); err != nil || fmt.Sprint(sweep) != want {
			t.Errorf("%s: got %v, %v", text, sweep, err)
		}
	}
	for _, text := range []string{"lights:", "lights:1,", "lights,models", "lights:1,models:2", "lights:1" + strings.Repeat(",1", mostSizes)} {
		if sweep, err := ParseSweep(text); err == nil {
			t.Errorf("%q gave %v", text, sweep)
		}
	}
}

func TestSizeIsWhatTheSceneHolds(t *testing.T) {
	const size = 1500
	for _, kind := range Kinds() {
		frame := Spec{kind, size}.Build().At(0.3)
		posed := 0
		for _, e := range frame.Entities {
			posed += len(e.Model.Meshes[0].Indices) / 3
		}
		if frame.Swarm != nil {
			frame.Swarm.AddTo(frame)
		}
		got := map[string]int{
			"shadows": posed, "rays": posed,
			"geometry": len(frame.World.Indices) / 3, "models": len(frame.Entities), "lights": len(frame.Lights),
			"particles": len(frame.Particles), "overdraw": len(frame.World.Faces),
		}[kind.Name]
		if got < size || got > size*6/5 {
			t.Errorf("%s:%d holds %d %s", kind.Name, size, got, kind.Unit)
		}
	}
}

func TestScenesRepeatAndAllocateNothing(t *testing.T) {
	for _, kind := range Kinds() {
		scene, twin := Spec{kind, 20}.Build(), Spec{kind, 20}.Build()
		if allocations := allocs.Count(3, func() { scene.At(0.9) }); allocations != 0 {
			t.Errorf("%s: %v allocations in three frames", kind.Name, allocations)
		}
		if !reflect.DeepEqual(scene.At(0.4), twin.At(0.4)) || reflect.DeepEqual(scene.At(0.5), twin.At(0.4)) {
			t.Errorf("%s: a frame is not decided by its phase", kind.Name)
		}
	}
}

func TestCityHasATreeAndFacesOutward(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := city("test", rapid.IntRange(2, 7).Draw(t, "blocks"), rapid.IntRange(1, 3).Draw(t, "divisions"), 2)
		level := m.Level
		for index, face := range m.Faces {
			leaf := level.Leaves[level.LeafAt(face.Bounds.Mins.Add(face.Bounds.Maxs).Mul(0.5))]
			if !slices.Contains(level.LeafFaces[leaf.Faces.First:][:leaf.Faces.Count], int32(index)) ||
				leaf.Bounds.Union(face.Bounds) != leaf.Bounds || !level.PVS(leaf.Cluster).Has(leaf.Cluster) {
				t.Fatalf("face %d is not in the leaf at its centre, %+v", index, leaf)
			}
			for corners := range slices.Chunk(m.Indices[face.Indices.First:][:face.Indices.Count], 3) {
				a, b, c := m.Vertices[corners[0]].Position, m.Vertices[corners[1]].Position, m.Vertices[corners[2]].Position
				if b.Sub(a).Cross(c.Sub(a)).Dot(level.Faces[index].Plane.Normal) <= 0 {
					t.Fatalf("face %d is wound against its plane", index)
				}
			}
		}
	})
}
