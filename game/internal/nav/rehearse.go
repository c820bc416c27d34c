package nav

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// landing is the end of a rehearsed stunt.
type landing struct {
	at       mgl32.Vec3
	swimming bool
	cost     Cost
	warped   bool
}

// rehearse plays a stunt through, and reports whether it ends somewhere safe.
func (s *collider) rehearse(st stunt, body Body, step time.Duration) (landing, bool) {
	for {
		falling := -body.Motion.Speed()[2]
		result := s.act(&body, st.steer(&body), uint8(step.Milliseconds()))
		at := body.Motion.Position()
		state := st.observe(&body, step)
		if st.kind == rocketJump && st.elapsed == blastDelay {
			body.Motion.SetSpeed(raised(body.Motion.Speed(), blastSpeed))
		}
		if result.WaterType&(world.Lava|world.Slime) != 0 {
			return landing{}, false
		}
		if zone := s.zoneAt(at); zone != nil {
			switch zone.Kind {
			case Hurt:
				return landing{}, false
			case Teleport:
				exit, ok := s.fallFrom(zone.Vector)
				return landing{at: exit, cost: costOf(st.elapsed) + 300, warped: true}, ok
			case Push:
				body.Motion.SetSpeed(zone.Vector)
				if state == landed {
					state = going
				}
			}
		}
		if state != going || st.elapsed > longestStunt {
			damage := fallDamage(falling, result.WaterLevel)
			end := landing{at: at, swimming: body.Swimming, cost: costOf(st.elapsed) + Cost(damage*costOfHealth)}
			return end, state == landed && damage <= worstFall && !s.underLift(at)
		}
	}
}

const (
	worstFall    = 40  // in points of health
	costOfHealth = 150 // of one point
)

// fallDamage estimates what a landing costs in health.
func fallDamage(speed float32, water sim.WaterLevel) float32 {
	if speed <= 0 || water >= sim.WaterAtWaist {
		return 0
	}
	return max(exact.Mul(speed*speed, 0.0001)-30, 0) / 2
}

// fallFrom returns where a player who appears at p comes to rest.
func (s *collider) fallFrom(p mgl32.Vec3) (mgl32.Vec3, bool) {
	for _, lift := range [...]float32{0, 9, sim.StepHeight, 25} {
		// A start may be flush with a wall, which counts as inside it.
		for _, nudge := range [...]mgl32.Vec3{{}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			if start := raised(p.Add(nudge), lift); s.fits(standingBox, start) {
				return s.sink(start)
			}
		}
	}
	return p, false
}

// sink lowers a player to the floor or the water's surface.
func (s *collider) sink(p mgl32.Vec3) (mgl32.Vec3, bool) {
	const deepest = 2048
	if m, harmful := s.liquidAt(p); m != land {
		return p, !harmful
	}
	floor, stands := s.floorUnder(standingBox, p, deepest)
	if water := s.Trace(world.Sweep{Start: p, End: floor.End, Mask: world.Liquid}); water.Fraction < 1 {
		floor.End, stands = raised(water.End, -min(8, water.End[2]-floor.End[2])), true
	}
	_, harmful := s.liquidAt(floor.End)
	return floor.End, stands && !harmful
}
