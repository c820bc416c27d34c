package nav

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// stride is how an attempt to reach the next cell ended.
type stride uint8

const (
	arrived  stride = iota
	hindered        // something is in the way, though the player may have got somewhere
	fell            // over an edge, or onto a jump pad or a teleporter
	harmed
)

// stride walks or crawls from a node to the next cell, and links to where it gets.
func (s *surveyor) stride(from Node, h heading, kind moveKind) stride {
	start := s.nodes[from].at
	next := cellOf(start).toward(h)
	target := next.centre(start[2])
	if known := s.nodeIn(next, start[2], smallDrop, func(m medium) bool { return m != underwater }); known != Nowhere {
		target = s.nodes[known].at
	}
	return s.approach(from, target, move{kind: kind, heading: h})
}

// approach travels to a target or, failing that, straight along the heading, which may
// lead through a gap that the target is not in line with.
func (s *surveyor) approach(from Node, target mgl32.Vec3, how move) stride {
	end, start := s.travel(from, target, how), s.nodes[from].at
	ahead := exact.MulAdd(start, 1.25*cellSize, how.heading.vector())
	if end == hindered && !how.heading.diagonal() && mgl32.Abs(exact.Cross(target.Sub(start), how.heading.vector())[2]) > 2 {
		s.travel(from, ahead, how)
	}
	return end
}

// travel steers from a node to a point nearby. It takes the long steps of a player
// who is already up to speed, which is what keeps a survey quick.
func (s *surveyor) travel(from Node, target mgl32.Vec3, how move) stride {
	const longestStep, mostSteps = 24, 6
	body, start := s.standAt(from), s.nodes[from].at
	at, end := start, hindered
	for range mostSteps {
		direction, distance, speed := course(&body, target, how.kind)
		if s.collider.Contents(raised(at, -23))&world.AnyCurrent == 0 {
			body.Motion.SetSpeed(exact.Scale(direction, speed))
		} else {
			s.nodes[from].traits |= brink // it may sweep a player away
		}
		msec := min(distance, longestStep) * 1000 / speed
		if distance <= cellSize+2 && body.Grounded && s.collider.sweep(standingBox, at, exact.MulAdd(at, distance, direction)).Fraction == 1 {
			msec = min(distance*1000/speed, 250) // no stair to climb, so one step does
		}
		result := s.collider.act(&body, Intent{Wish: exact.Scale(direction, runSpeed), Duck: how.kind == crawl}, uint8(max(msec, 1)))
		if trouble := s.alight(&body, &result); trouble != arrived {
			return trouble
		}
		at = body.Motion.Position()
		_, left, _ := course(&body, target, how.kind)
		if left < 4 {
			end = arrived
		}
		if left < 4 || left > distance-1 {
			break
		}
	}
	if to := s.claim(at); to != Nowhere && s.isAt(to, at) {
		_, _, speed := course(&body, target, how.kind)
		s.connect(from, link{to: to, cost: Cost(exact.Distance(start, at) * 1000 / speed), move: how})
	}
	return end
}

func (s *surveyor) isAt(n Node, p mgl32.Vec3) bool {
	way := s.nodes[n].at.Sub(p)
	return exact.Len(level(way)) < 8 || s.collider.sweep(s.boxAt(n), p, s.nodes[n].at).Fraction == 1
}

// course is the way from a body to a target, and the speed at which it goes there.
func course(body *Body, target mgl32.Vec3, kind moveKind) (direction mgl32.Vec3, distance, speed float32) {
	way := target.Sub(body.Motion.Position())
	switch {
	case body.Swimming:
		speed = swimSpeed
	case kind == crawl:
		way, speed = level(way), duckSpeed
	default:
		way, speed = level(way), runSpeed
	}
	direction, distance = exact.Normalize(way)
	return direction, distance, speed
}

// alight puts a body that has gone down a stair back on the floor, and tells of what
// else it may have run into.
func (s *surveyor) alight(body *Body, result *sim.Result) stride {
	at := body.Motion.Position()
	if !body.Grounded && !body.Swimming {
		floor, stands := s.collider.floorUnder(result.Box, at, smallDrop)
		below, fits := s.onGrid(floor.End)
		if !stands || !fits {
			if result.OnLadder || body.Motion.Velocity[2] > 0 {
				return hindered
			}
			return fell
		}
		at = below
		m, _ := s.collider.liquidAt(at)
		*body = s.collider.stand(at, m, body.Motion.Flags&sim.Ducked != 0)
	}
	_, harmful := s.collider.liquidAt(at)
	switch zone := s.collider.zoneAt(at); {
	case harmful || zone != nil && zone.Kind == Hurt || s.collider.underLift(at):
		return harmed
	case zone != nil:
		return fell
	}
	return arrived
}
