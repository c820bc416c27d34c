package export

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

const (
	maxStops = 256 // of a train
	// swingSteps is how many keys stand for one period of a sine.
	swingSteps = 24
)

// stance is where a mover is at some time.
type stance struct {
	time           float32
	origin, angles mgl32.Vec3
}

// route is one cycle of a mover, from where it starts.
type route []stance

func (r route) last() stance { return r[len(r)-1] }

func (r route) wait(seconds float32) route {
	next := r.last()
	next.time += seconds
	return append(r, next)
}

// move goes in a line at some speed, in units or degrees a second. No step turns by more than
// a right angle, since rotations are blended the short way round.
func (r route) move(to stance, speed float32) route {
	const shortest, longestTurn = 0.02, 3600
	from := r.last()
	way, turn := to.origin.Sub(from.origin), to.angles.Sub(from.angles)
	seconds := max(cmp.Or(way.Len(), turn.Len())/speed, shortest)
	steps := float32(math.Ceil(float64(mgl32.Clamp(turn.Len(), 1, longestTurn) / 90)))
	for step := float32(1); step <= steps; step++ {
		r = append(r, stance{from.time + seconds*step/steps, from.origin.Add(way.Mul(step / steps)), from.angles.Add(turn.Mul(step / steps))})
	}
	return r
}

// mover works out the route of one entity.
type mover struct {
	world.Entity
	level *world.Level
	stops map[string]world.Entity
	start stance
}

// number returns a key's value if that is positive and sensible.
func (m *mover) number(key string, usual float32) float32 {
	if value := m.Float(key); value > 1e-3 && value < 1e6 {
		return value
	}
	return usual
}

// with returns where the entity would start if it had other values for some keys.
func (m *mover) with(changes ...world.Pair) stance {
	changed := slices.Concat(m.Entity, changes)
	level := world.Level{Family: m.level.Family, Models: m.level.Models, Entities: []world.Entity{changed}}
	const lookedAhead = 8 // stops, by a train that turns to follow its track
	for stop := m.stops[changed.Get("target")]; stop != nil && len(level.Entities) <= lookedAhead; stop = m.stops[stop.Get("target")] {
		level.Entities = append(level.Entities, stop)
	}
	for _, p := range level.Placements() {
		return stance{origin: sane(p.Origin), angles: sane(p.Angles)}
	}
	return m.start
}

// otherEnd returns where a door would be if it started open, or shut if it does.
func (m *mover) otherEnd(changes ...world.Pair) stance {
	flags := m.Int("spawnflags") ^ classes.DoorStartOpen
	if m.Int("spawnpos") == 1 {
		flags &^= classes.DoorStartOpen
	}
	return m.with(append([]world.Pair{{Key: "spawnflags", Value: strconv.Itoa(flags)}, {Key: "spawnpos"}}, changes...)...)
}

// route returns nil for an entity that does not move by itself.
func (m *mover) route() route {
	end, speed := m.start, m.number("speed", 100)
	switch class := classOf(m.Entity); class {
	case "func_door", "func_water", "func_door_rotating":
		end = m.otherEnd()
		if m.level.Family == world.Quake3 {
			speed = m.number("speed", 400)
		}
	case "func_button":
		end, speed = m.with(world.Pair{Key: "classname", Value: "func_door"}, world.Pair{Key: "spawnflags", Value: "1"},
			world.Pair{Key: "lip", Value: cmp.Or(m.Get("lip"), "4")}), m.number("speed", 40)
	case "func_plat":
		end.origin, speed = sane(m.Vec3("origin")), m.number("speed", 200)
		if end == m.start {
			end = m.with(world.Pair{Key: "targetname"})
		}
	case "func_movelinear", "func_water_analog":
		end.origin = end.origin.Add(world.Direction(sane(m.Vec3("movedir"))).Mul(m.number("movedistance", 0)))
	case "prop_door_rotating":
		end.angles[1] += m.number("distance", 90)
	case "func_rotating":
		const reverse, aboutX, aboutY = 2, 4, 8
		flags := m.Int("spawnflags")
		end.angles = end.angles.Add(classes.Axis(flags&reverse != 0, flags&aboutX != 0, flags&aboutY != 0).Mul(360))
		return route{m.start}.move(end, m.number("maxspeed", speed))
	case "func_train", "func_tracktrain", "func_tanktrain":
		return m.alongPath(m.number("startspeed", speed))
	case "func_bobbing", "func_pendulum":
		return m.swing(class)
	}
	if end == m.start {
		return nil
	}
	return route{m.start}.move(end, speed).wait(m.number("wait", 3)).move(m.start, speed).wait(1)
}

// alongPath ends at the last stop, or at the first that the train comes to again.
func (m *mover) alongPath(speed float32) route {
	const teleport = 1
	r, name := route{m.start}, m.Get("target")
	for visited := map[string]bool{}; !visited[name] && len(visited) < maxStops && m.stops[m.stops[name].Get("target")] != nil; {
		visited[name] = true
		name = m.stops[name].Get("target")
		stop, next := mover{Entity: m.stops[name]}, m.with(world.Pair{Key: "target", Value: name})
		for axis, angle := range next.angles {
			from := r.last().angles[axis]
			next.angles[axis] = from + float32(math.Remainder(float64(angle-from), 360))
		}
		if m.level.Family == world.Quake2 && stop.Int("spawnflags")&teleport != 0 {
			r = r.move(next, math.MaxFloat32)
		} else {
			r = r.move(next, speed)
		}
		if seconds := stop.number("wait", 0); seconds > 0 {
			r = r.wait(seconds)
		}
		speed = stop.number("speed", speed)
	}
	return r
}

// swing is the sine that a bobbing platform or a pendulum of Quake 3 follows.
func (m *mover) swing(class string) (r route) {
	const alongX, alongY, pendulumPeriod = 1, 2, 3
	if m.level.Family != world.Quake3 {
		return nil
	}
	period, reach, tilt := m.number("speed", 4), mgl32.Vec3{2: m.number("height", 32)}, mgl32.Vec3{}
	switch flags := m.Int("spawnflags"); {
	case class == "func_pendulum":
		period, reach, tilt = pendulumPeriod, mgl32.Vec3{}, mgl32.Vec3{2: m.number("speed", 30)}
	case flags&alongX != 0:
		reach = mgl32.Vec3{0: reach[2]}
	case flags&alongY != 0:
		reach = mgl32.Vec3{1: reach[2]}
	}
	for step := range swingSteps + 1 {
		share := float32(step) / swingSteps
		sine := float32(math.Sin(2 * math.Pi * float64(share-m.number("phase", 0))))
		r = append(r, stance{share * period, m.start.origin.Add(reach.Mul(sine)), m.start.angles.Add(tilt.Mul(sine))})
	}
	return r
}

// stillMovers are the classes that move in some game where they have no route here.
var stillMovers = strings.Fields(`func_door_secret func_rot_button func_platrot func_pendulum func_trackchange func_trackautochange
	func_guntarget func_vehicle momentary_door momentary_rot_button`)

// animate gives the node of a door, a lift, a train or a rotator one cycle of its motion.
func (e *levelExport) animate(node *scene.Node, entity world.Entity, start stance, pivot mgl32.Vec3) {
	if !e.Animate {
		return
	}
	m := mover{entity, e.level, e.stops, start}
	if r := m.route(); len(r) > 1 {
		node.Motions = []scene.Motion{e.motion(node.Name, r, pivot)}
	} else if class := classOf(entity); slices.Contains(stillMovers, class) {
		e.leftOut.addNamed("motion", "of a kind that is not animated", class)
	}
}

func (o *Options) motion(name string, r route, pivot mgl32.Vec3) scene.Motion {
	motion := scene.Motion{Name: name}
	for _, s := range r {
		motion.Add(s.time, o.position(s.origin.Add(pivot)), orIdentity(rotation(s.angles)))
	}
	return motion
}
