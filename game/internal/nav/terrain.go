// Package nav finds its way through a level that has no waypoints.
//
// [Survey] spreads out from the spawn points and tries, with the real movement code,
// where a player can walk, crawl, jump, drop, climb, swim, ride and rocket-jump. A [Pilot] follows
// routes through the resulting [Graph] with the same steering that the survey tested.
package nav

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Terrain is a level and the entities that shape the ways through it.
type Terrain struct {
	Level    *world.Level
	Rules    sim.Rules
	Gravity  int16
	Starts   []mgl32.Vec3 // where players appear
	Fixtures []Solid      // what never moves
	Gates    []Gate
	Trains   []Train
	Zones    []Zone
}

// Solid is a brush model in one place or, when Model is 0, the box Bounds.
type Solid struct {
	Model          int32
	Origin, Angles mgl32.Vec3
	Bounds         world.Box // in the level
}

// Gate is a door, lift or bridge: solids that move together between two poses.
type Gate struct {
	Kind    GateKind
	Poses   [2][]Solid // at Rest, and Moved
	Travel  time.Duration
	Returns bool // to Rest by itself, and soon

	Switch world.Box // what to touch or shoot, for a Switched or Shot gate
	Now    Pose      // the game keeps this up to date
}

// GateKind says what moves a gate.
type GateKind uint8

// The kinds of gate.
const (
	Remote    GateKind = iota // nothing that a pilot can work
	Automatic                 // a player who comes near
	Lift                      // a player who stands on it
	Switched                  // a touch on its switch
	Shot                      // a shot at its switch
)

// Pose is where a gate is.
type Pose uint8

// The poses.
const (
	Rest Pose = iota
	Moved
	Between
)

// usualPose is the one in which a gate is least in the way.
func (g *Gate) usualPose() Pose {
	if g.Kind == Lift {
		return Rest
	}
	return Moved
}

// Zone is a trigger that does something to a player inside it.
type Zone struct {
	Kind   ZoneKind
	Bounds world.Box
	Vector mgl32.Vec3 // the velocity of a Push, or where a Teleport leads
}

// ZoneKind says what a zone does.
type ZoneKind uint8

// The kinds of zone.
const (
	Hurt ZoneKind = iota
	Push
	Teleport
)

// gap is the shortest way from p to a box.
func gap(p mgl32.Vec3, box *world.Box) mgl32.Vec3 {
	var way mgl32.Vec3
	for axis := range way {
		way[axis] = mgl32.Clamp(p[axis], box.Mins[axis], box.Maxs[axis]) - p[axis]
	}
	return way
}

func level(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], v[1]} }

func raised(p mgl32.Vec3, height float32) mgl32.Vec3 { return mgl32.Vec3{p[0], p[1], p[2] + height} }
