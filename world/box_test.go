package world_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
)

func TestBoxArithmetic(t *testing.T) {
	box := func(x, y, z, maxX, maxY, maxZ float32) world.Box {
		return world.Box{Mins: mgl32.Vec3{x, y, z}, Maxs: mgl32.Vec3{maxX, maxY, maxZ}}
	}
	player := box(-16, -16, -24, 16, 16, 32)
	for name, c := range map[string]struct{ got, want world.Box }{
		"shifted": {player.Shift(mgl32.Vec3{100, 0, 24}), box(84, -16, 0, 116, 16, 56)},
		"grown":   {player.Grow(1), box(-17, -17, -25, 17, 17, 33)},
		"shrunk":  {player.Grow(-16), box(0, 0, -8, 0, 0, 16)},
		"joined":  {player.Union(box(0, -40, 0, 50, 0, 1)), box(-16, -40, -24, 50, 16, 32)},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
	if got := player.Center(); got != (mgl32.Vec3{0, 0, 4}) {
		t.Errorf("the centre is %v", got)
	}
}
