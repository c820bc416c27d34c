package raytable

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/emitters"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

func TestTablesHaveTheShadersStrides(t *testing.T) {
	if triangle, emitter := unsafe.Sizeof(Triangle{}), unsafe.Sizeof(Emitter{}); triangle != 64 || emitter != 48 {
		t.Errorf("a triangle has %d bytes and an emitter %d", triangle, emitter)
	}
}

// A shader stops at the first empty stratum, so one before the end would lose light.
func TestStrataCoverAnyListWithoutGaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for length := range emitters.MaxCandidates + 1 {
		list := make([]emitters.Candidate, length)
		for i := range list {
			list[i].Weight = float32(1 / (1e-3 + random.Float64()))
		}
		slices.SortFunc(list, func(a, b emitters.Candidate) int { return cmp.Compare(b.Weight, a.Weight) })
		ends, start := stratify(list), uint8(0)
		for _, end := range ends {
			if end < start || end == start && int(end) != length || length <= strata && end > start+1 {
				t.Fatalf("%d emitters are cut at %v", length, ends)
			}
			start = end
		}
		if int(start) != length {
			t.Fatalf("%d emitters end at %d", length, start)
		}
	}
}

func TestHalf(t *testing.T) {
	for x, want := range map[float32]uint16{0: 0, 1: 0x3c00, -2: 0xc000, 0.5: 0x3800, 0x1p-24: 1, 1e9: 0x7bff} {
		if got := Half(x); got != want {
			t.Errorf("%v is %#x, want %#x", x, got, want)
		}
	}
}

func TestOnlyWhatStopsLightIsInAModelsRun(t *testing.T) {
	m := &mesh.Mesh{
		Level:    &world.Level{Models: make([]world.Model, 3)},
		Vertices: []mesh.Vertex{{}, {Position: mgl32.Vec3{1, 0, 0}}, {Position: mgl32.Vec3{0, 1, 0}}},
		Indices:  []uint32{0, 1, 2, 0, 0, 1}, // the second has no area
		Materials: []mesh.Material{
			{}, {Blend: mesh.Sky}, {Flags: mesh.Warp}, {Blend: mesh.Translucent}, {Blend: mesh.Masked}, {Blend: mesh.Additive},
		},
	}
	for _, model := range []int32{0, 2} {
		for material := range m.Materials {
			m.Faces = append(m.Faces, mesh.Face{Indices: world.Span{Count: 6}, Model: model, Material: int32(material), Page: mesh.NoPage})
		}
	}
	g := NewGeometry(m, make([]Surface, len(m.Materials)))
	if want := []world.Span{{Count: 2}, {First: 2}, {First: 2, Count: 1}}; !slices.Equal(g.Models, want) || g.Liquids != (world.Span{First: 3, Count: 1}) {
		t.Errorf("the models are %v and the liquids %v", g.Models, g.Liquids)
	}
}
