package bench

import (
	"testing"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/world"
)

func TestFlightToursTheLevelOutsideItsWalls(t *testing.T) {
	level, err := world.Load(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	bare := *level
	bare.Entities = nil
	for _, level := range []*world.Level{level, &bare} {
		tour, leaves := planFlight(level), map[int32]bool{}
		for frame := range flightFrames {
			origin, _ := tour.at(float32(frame) / flightFrames)
			leaves[level.LeafAt(origin)] = true
			if level.Contents(origin)&world.Solid != 0 {
				t.Errorf("frame %d is in a wall at %v", frame, origin)
			}
		}
		if len(tour) != flightLegs || len(leaves) < 2*flightLegs {
			t.Errorf("%d legs pass through %d leaves", len(tour), len(leaves))
		}
	}
}
