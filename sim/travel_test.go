package sim

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

// The recorded moves never press against three planes that all refuse.
func TestAFunnelStopsWhatATroughGuides(t *testing.T) {
	normals := []mgl32.Vec3{{0.96, 0, 0.28}, {-0.96, 0, 0.28}, {0, -0.96, 0.28}}
	velocity := mgl32.Vec3{0, 100, -400}
	if got := deflect(velocity, normals[:2]); got[0] != 0 || got[1] <= 0 || got[2] != 0 {
		t.Errorf("two planes leave %v, which is not along their crease", got)
	}
	if got := deflect(velocity, normals); exact.Len(got) != 0 {
		t.Errorf("three planes leave %v", got)
	}
}
