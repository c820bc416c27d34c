package bot

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

// stayRadius is four player widths, so that hopping or pacing to and fro does not pass
// for getting somewhere.
const stayRadius = 128

// Stay times how long a player remains near one spot, whatever the reason: wedged,
// dithering, waiting for a lift or standing to fight.
type Stay struct {
	spot    mgl32.Vec3
	since   time.Duration
	started bool
}

// Observe notes where the player is, and returns how long it has been thereabouts.
func (s *Stay) Observe(at mgl32.Vec3, now time.Duration) time.Duration {
	if !s.started || exact.Distance(at, s.spot) > stayRadius {
		*s = Stay{at, now, true}
	}
	return now - s.since
}
