package shape

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestOnlyWrongNormalsAreMended(t *testing.T) {
	up, tilted := mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0.6, 0, 0.8}
	for stored, want := range map[mgl32.Vec3]mgl32.Vec3{tilted: tilted, {0, 0, -1}: up, {}: up} {
		floor := Mesh{
			Indices: []uint32{0, 1, 2}, UVs: make([]mgl32.Vec2, 3),
			Positions: []mgl32.Vec3{{}, {2, 0, 0}, {0, 2, 0}}, Normals: slices.Repeat([]mgl32.Vec3{stored}, 3),
		}
		floor.MendNormals()
		if !slices.Equal(floor.Normals, []mgl32.Vec3{want, want, want}) {
			t.Errorf("%v became %v, want %v", stored, floor.Normals, want)
		}
	}
}
