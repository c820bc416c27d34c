package nav

import (
	"time"

	"github.com/q2vk/q2vk/world/exact"
)

// A rocket jump as a survey counts on it. A real one is a little stronger, by how the
// rocket's flight falls between ticks.
const (
	blastDelay = 100 * time.Millisecond // from the jump
	blastSpeed = 360                    // that it adds
	// highestRocketJump is the highest ledge that is tried.
	highestRocketJump = 184
	// rocketJumpCost is for the health that it takes, and for changing weapons.
	rocketJumpCost Cost = 2500
)

// probeRocketJumps looks for ledges that are too high to jump to. One node in five is enough, since ledges are long.
func (s *surveyor) probeRocketJumps() {
	from := &s.nodes[s.from]
	at, home := from.at, cellOf(from.at)
	if (home.x+2*home.y)%5 != 0 || from.traits&(low|carried) != 0 {
		return
	}
	top := s.collider.sweep(standingBox, at, raised(at, highestRocketJump)).End
	room := top[2] - at[2] - jumpHeight - smallDrop
	for h := heading(0); h < headings && room > 0; h += 2 {
		over := s.collider.sweep(standingBox, top, exact.MulAdd(top, 2.5*cellSize, h.vector())).End
		if ledge, stands := s.collider.floorUnder(standingBox, over, room); stands {
			s.prove(s.from, move{kind: rocketJump, heading: h}, ledge.End)
		}
	}
}

// steerRocketJump fires at the floor as it jumps. It looks a little backward, so that the
// blast throws it forward, and makes for the ledge once that cannot hit its head.
func (s *stunt) steerRocketJump(body *Body) Intent {
	down := raised(exact.Scale(s.heading.vector(), -1), -12)
	switch {
	case !s.left:
		return Intent{Jump: true, Blast: true, Look: down, MustLook: true}
	case body.Motion.Position()[2] < s.to[2]-4*cellSize && body.Motion.Velocity[2] > 0:
		return Intent{Look: s.heading.vector()}
	}
	return Intent{Wish: glideTo(body, s.to), Look: s.heading.vector()}
}

// AllowRocketJumps lets a search that has not yet been asked anything use them.
func (s *Search) AllowRocketJumps() { s.rockets = true }

// NeedsLauncher reports whether a rocket jump is so near that the launcher should be in hand.
func (p *Pilot) NeedsLauncher() bool {
	const ahead = 12 // legs, or about the time that a change of weapon takes
	for i := p.next; p.active && p.blasts && i < min(p.next+ahead, len(p.route)); i++ {
		if p.link(i).kind == rocketJump {
			return !p.inStunt || i > p.next
		}
	}
	return false
}

// beginRocketJump comes to rest at the node, and waits until the launcher points at the floor.
func (p *Pilot) beginRocketJump(body *Body) (Intent, Status) {
	intent := p.stunt.steerRocketJump(body)
	if body.Primed && body.Grounded && exact.Distance(p.stunt.from, body.Motion.Position()) < 6 && exact.Len(body.Motion.Speed()) < 30 {
		p.inStunt = true
		return intent, Committed
	}
	return Intent{Wish: settleAt(body, p.stunt.from), Look: intent.Look, MustLook: true}, Careful
}
