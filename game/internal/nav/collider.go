package nav

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

var (
	standingBox = world.Box{Mins: mgl32.Vec3{-16, -16, -24}, Maxs: mgl32.Vec3{16, 16, 32}}
	duckedBox   = world.Box{Mins: mgl32.Vec3{-16, -16, -24}, Maxs: mgl32.Vec3{16, 16, 4}}
)

// condition is one gate in one pose. The zero value is no condition.
type condition struct {
	gate sim.EntityID // its index plus one, which is also what a collider's traces report
	pose Pose
}

// collider is a terrain with nobody in it, on which moves are rehearsed. It is a [sim.Collider].
type collider struct {
	*Terrain
	setting condition // overrides the pose of one gate
	live    bool      // other gates are where the game has them, not in their usual poses

	focus world.Box // all that can touch a sweep inside it is in the lists below
	props []prop
	zones []*Zone

	// Short sweeps inside near take the world and the fixtures that are in place from vicinity.
	near     world.Box
	vicinity world.Vicinity
	inPlace  []int32
}

func newCollider(terrain *Terrain) collider {
	s := collider{Terrain: terrain, inPlace: []int32{0}}
	for i := range terrain.Fixtures {
		if fixture := &terrain.Fixtures[i]; fixture.isInPlace() {
			s.inPlace = append(s.inPlace, fixture.Model)
		}
	}
	return s
}

// isInPlace reports whether a solid is a brush model that stands where it was built.
func (s *Solid) isInPlace() bool {
	return s.Model != 0 && s.Origin == mgl32.Vec3{} && s.Angles == mgl32.Vec3{}
}

type prop struct {
	*Solid
	gate       sim.EntityID
	inVicinity bool
}

func (s *collider) set(setting condition) {
	if setting != s.setting {
		s.setting, s.focus = setting, world.Box{}
	}
}

// focusOn makes sure that the lists cover an area. A survey stays in one place for
// many sweeps, and so seldom has to look through the whole terrain.
func (s *collider) focusOn(area *world.Box) {
	if collide.Encloses(&s.focus, area) {
		return
	}
	s.focus, s.props, s.zones = area.Grow(96), s.props[:0], s.zones[:0]
	s.gather(s.Fixtures, sim.World)
	for i := range s.Gates {
		gate, pose := sim.EntityID(i+1), s.Gates[i].usualPose()
		if gate == s.setting.gate {
			pose = s.setting.pose
		} else if s.live && s.Gates[i].Kind != Automatic && s.Gates[i].Now != Between {
			pose = s.Gates[i].Now
		}
		if pose != Between {
			s.gather(s.Gates[i].Poses[pose], gate)
		}
	}
	for i := range s.Zones {
		if collide.Touch(&s.Zones[i].Bounds, &s.focus) {
			s.zones = append(s.zones, &s.Zones[i])
		}
	}
}

func (s *collider) gather(solids []Solid, gate sim.EntityID) {
	for i := range solids {
		if collide.Touch(&solids[i].Bounds, &s.focus) {
			s.props = append(s.props, prop{&solids[i], gate, gate == sim.World && solids[i].isInPlace()})
		}
	}
}

// areaOf returns all that a sweep touches on its way to a point.
func areaOf(sweep *world.Sweep, end *mgl32.Vec3) (area world.Box) {
	for axis := range 3 {
		low, high := sweep.Start[axis], end[axis]
		if low > high {
			low, high = high, low
		}
		area.Mins[axis], area.Maxs[axis] = low+sweep.Box.Mins[axis]-1, high+sweep.Box.Maxs[axis]+1
	}
	return area
}

// covers reports whether the vicinity serves for a sweep, and moves it there for a short one.
func (s *collider) covers(sweep *world.Sweep, area *world.Box) bool {
	const reach = 48
	if collide.Encloses(&s.near, area) {
		return true
	}
	if exact.Distance(sweep.Start, sweep.End) > reach {
		return false
	}
	s.near = area.Grow(reach)
	s.vicinity.Gather(s.Level, s.inPlace, s.near)
	return true
}

func (s *collider) Trace(sweep world.Sweep) (hit sim.Hit) {
	area := areaOf(&sweep, &sweep.End)
	covered := s.covers(&sweep, &area)
	if covered {
		hit.Trace = s.vicinity.Trace(sweep)
	} else {
		hit.Trace = s.Level.Trace(sweep)
		area = areaOf(&sweep, &hit.End)
	}
	s.focusOn(&area)
	for _, p := range s.props {
		if hit.AllSolid || covered && p.inVicinity || !collide.Touch(&p.Bounds, &area) {
			continue
		}
		var trace world.Trace
		if p.Model == 0 {
			trace = world.TraceBox(p.Bounds, world.Monster, sweep)
		} else {
			trace = s.Level.TraceModel(p.Model, p.Origin, p.Angles, sweep)
		}
		if trace.StartSolid || trace.Fraction < hit.Fraction {
			hit = sim.Hit{Trace: trace, Entity: p.gate}
		}
	}
	return hit
}

func (s *collider) Contents(point mgl32.Vec3) world.Contents {
	contents := s.Level.Contents(point)
	area := world.Box{Mins: point, Maxs: point}
	s.focusOn(&area)
	for _, p := range s.props {
		if p.Model != 0 && collide.Touch(&p.Bounds, &area) {
			contents |= s.Level.ModelContents(p.Model, p.Origin, p.Angles, point)
		}
	}
	return contents
}

func (s *collider) sweep(box world.Box, start, end mgl32.Vec3) sim.Hit {
	return s.Trace(world.Sweep{Start: start, End: end, Box: box, Mask: world.BlocksPlayer})
}

func (s *collider) fits(box world.Box, at mgl32.Vec3) bool { return !s.sweep(box, at, at).AllSolid }

// floorUnder lowers a box by at most depth, and reports whether it comes to stand.
func (s *collider) floorUnder(box world.Box, at mgl32.Vec3, depth float32) (sim.Hit, bool) {
	hit := s.sweep(box, at, raised(at, -depth))
	return hit, !hit.StartSolid && hit.Plane.Normal[2] > 0.7
}

// liquidAt tells how a standing player would be placed at p, and whether in harm's way.
func (s *collider) liquidAt(p mgl32.Vec3) (m medium, harmful bool) {
	feet := s.Contents(raised(p, -23))
	switch {
	case feet&world.Liquid == 0 || s.Contents(raised(p, -1))&world.Liquid == 0:
		m = land
	case s.Contents(raised(p, 22))&world.Liquid == 0:
		m = surface
	default:
		m = underwater
	}
	return m, feet&(world.Lava|world.Slime) != 0
}

// zoneAt returns a zone that a player at p is in, or nil.
func (s *collider) zoneAt(p mgl32.Vec3) *Zone {
	area := standingBox.Shift(p)
	s.focusOn(&area)
	for _, zone := range s.zones {
		if collide.Touch(&zone.Bounds, &area) {
			return zone
		}
	}
	return nil
}

// underLift reports whether a player at p is where a raised lift will come down.
func (s *collider) underLift(p mgl32.Vec3) bool {
	if s.setting.gate == sim.World || s.setting.pose != Moved || s.Gates[s.setting.gate-1].Kind != Lift {
		return false
	}
	lift, body := &s.Gates[s.setting.gate-1], standingBox.Shift(p).Grow(4)
	for i, solid := range lift.Poses[Moved] {
		shaft := solid.Bounds
		shaft.Mins[2], shaft.Maxs[2] = lift.Poses[Rest][i].Bounds.Mins[2], shaft.Maxs[2]-sim.StepHeight
		if !collide.Touch(&shaft, &body) {
			continue
		}
		// A lift may have a post below its deck or a cage above, so its bounds do not
		// tell where the deck is.
		middle := exact.Lerp(shaft.Mins, shaft.Maxs, 0.5)
		middle[2] = p[2] + sim.StepHeight
		if deck, stands := s.floorUnder(duckedBox, middle, sim.StepHeight+jumpHeight+smallDrop); !stands || deck.Entity != s.setting.gate {
			return true
		}
	}
	return false
}

// stand returns a player at rest.
func (s *collider) stand(at mgl32.Vec3, m medium, ducked bool) Body {
	body := Body{Motion: sim.Motion{Gravity: s.Gravity}, Grounded: m == land, Swimming: m != land}
	body.Motion.SetPosition(at)
	if m == land {
		body.Motion.Flags |= sim.OnGround
	}
	if ducked {
		body.Motion.Flags |= sim.Ducked
	}
	return body
}

// act moves a body as an intent asks, looking where the intent needs or else ahead.
func (s *collider) act(body *Body, intent Intent, msec uint8) sim.Result {
	var view mgl32.Vec3
	if intent.MustLook {
		view = exact.VectorAngles(intent.Look)
	}
	command := intent.Command(body, view)
	command.Msec = msec
	result := sim.Move(&body.Motion, command, s, sim.Rules{AirAccelerate: s.Rules.AirAccelerate})
	body.Grounded, body.Swimming = result.Ground != sim.NoEntity, result.WaterLevel >= sim.WaterAtWaist
	return result
}

// inSight reports whether nothing that stops a player lies on the line between two points.
func (s *collider) inSight(a, b mgl32.Vec3) bool {
	return s.Level.Trace(world.Sweep{Start: a, End: b, Mask: world.BlocksPlayer}).Fraction == 1
}
