package floorplan

import (
	"testing"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/world"
)

func TestPlanShowsFloorsAtSeveralHeightsOnAClearGround(t *testing.T) {
	level, err := world.Load(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	const side = 128
	plan, covered, reds := Draw(level, side), 0, map[uint8]bool{}
	for i := range side * side {
		if dot := plan.NRGBAAt(i%side, i/side); dot.A == 255 {
			covered, reds[dot.R] = covered+1, true
		}
	}
	if covered < side*side/5 || covered > side*side*9/10 || len(reds) < 10 {
		t.Errorf("%d pixels are covered, in %d shades", covered, len(reds))
	}

	level.Models[0].Faces.Count = 0
	if dot := Draw(level, side).NRGBAAt(side/2, side/2); dot.A != 0 {
		t.Errorf("a level with no faces has %v", dot)
	}
}
