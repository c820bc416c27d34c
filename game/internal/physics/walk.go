package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// StairHeight is the tallest step that a walker takes, up or down.
const StairHeight = 18

// Walk moves a stepper a distance along a yaw, and reports whether it could. It
// links the entity and sets off triggers.
func Walk(w *entity.World, e *entity.Entity, yaw, distance float32) bool {
	if !e.OnGround() && !e.Is(entity.Flies|entity.Swims) {
		return false
	}
	sin, cos := exact.Sincos(exact.Radians(yaw))
	if !Step(w, e, exact.Scale(mgl32.Vec3{cos, sin, 0}, distance)) {
		return false
	}
	w.Link(e)
	w.TouchTriggers(e)
	return true
}

// Step makes the whole of a move or none of it, and reports which. A walker follows
// stairs, and keeps from ledges and out of liquid; a flyer keeps out of liquid, and a
// swimmer in it. The caller links the entity.
func Step(w *entity.World, e *entity.Entity, move mgl32.Vec3) bool {
	from, to := e.State.Origin, e.State.Origin.Add(move)
	if e.Is(entity.Flies | entity.Swims) {
		return glide(w, e, to)
	}
	var stair float32 = StairHeight
	if e.Is(entity.NoStairs) {
		stair = 1
	}
	hit := w.Sweep(e, below(to, -stair), below(to, stair))
	if hit.StartSolid && !hit.AllSolid { // under a low ceiling
		hit = w.Sweep(e, to, below(to, stair))
	}
	if hit.StartSolid || e.WaterLevel == 0 && feetWet(w, e, hit.End) {
		return false
	}
	if hit.Fraction == 1 {
		if e.Is(entity.Teetering) {
			e.State.Origin, e.Ground = to, entity.Handle{}
		}
		return e.Is(entity.Teetering)
	}
	if e.State.Origin = hit.End; HasFooting(w, e) {
		e.Set(entity.Teetering, false)
		e.Ground = hit.Entity.Handle()
	} else if !e.Is(entity.Teetering) {
		e.State.Origin = from
		return false
	}
	return true
}

func glide(w *entity.World, e *entity.Entity, to mgl32.Vec3) bool {
	if w.Sweep(e, e.State.Origin, to).Fraction < 1 ||
		e.Is(entity.Flies) && e.WaterLevel == 0 && feetWet(w, e, to) ||
		e.Is(entity.Swims) && e.WaterLevel < 2 && !feetWet(w, e, to) {
		return false
	}
	e.State.Origin = to
	return true
}

func feetWet(w *entity.World, e *entity.Entity, origin mgl32.Vec3) bool {
	return w.Contents(below(origin, -e.Box.Mins[2]-1))&world.Liquid != 0
}

// HasFooting reports whether there is floor within a stair of each corner of e.
func HasFooting(w *entity.World, e *entity.Entity) bool {
	box := e.Box.Shift(e.State.Origin)
	low, high, feet := box.Mins, box.Maxs, box.Mins[2]
	corners := [...]mgl32.Vec3{{low[0], low[1], feet}, {low[0], high[1], feet}, {high[0], low[1], feet}, {high[0], high[1], feet}}
	flat := true
	for _, corner := range corners {
		flat = flat && w.Contents(below(corner, 1))&world.Solid != 0
	}
	if flat {
		return true
	}
	probe := func(from mgl32.Vec3) entity.Hit {
		return w.Ray(from, below(from, 2*StairHeight), world.BlocksMonster, e)
	}
	middle := probe(exact.Lerp(corners[0], corners[3], 0.5))
	if middle.Fraction == 1 {
		return false
	}
	for _, corner := range corners {
		if hit := probe(corner); hit.Fraction == 1 || middle.End[2]-hit.End[2] > StairHeight {
			return false
		}
	}
	return true
}

// FindGround works out what a walker stands on, if anything.
func FindGround(w *entity.World, e *entity.Entity) {
	const takeOffSpeed, gap = 100, 0.25
	if e.Is(entity.Flies|entity.Swims) || e.Velocity[2] > takeOffSpeed {
		e.Ground = entity.Handle{}
		return
	}
	switch hit := w.Sweep(e, e.State.Origin, below(e.State.Origin, gap)); {
	case hit.StartSolid:
	case hit.Plane.Normal[2] < floorSlope || hit.Fraction == 1:
		e.Ground = entity.Handle{}
	default:
		e.Ground, e.Velocity[2] = hit.Entity.Handle(), 0
		if hit.End != e.State.Origin {
			e.State.Origin = hit.End
			w.Link(e)
		}
	}
}

// FindWater works out how deep a stepper is in liquid, and in which.
func FindWater(w *entity.World, e *entity.Entity) {
	e.WaterLevel, e.WaterType = 0, 0
	for _, height := range [...]float32{1, 27, 49} {
		liquid := w.Contents(below(e.State.Origin, -e.Box.Mins[2]-height)) & world.Liquid
		if liquid == 0 {
			return
		}
		if e.WaterLevel++; e.WaterLevel == 1 {
			e.WaterType = liquid
		}
	}
}

// DropToFloor puts a stepper on the floor, if there is one not far below it.
func DropToFloor(w *entity.World, e *entity.Entity) {
	const maxDrop = 256
	e.State.Origin[2]++
	if hit := w.Sweep(e, e.State.Origin, below(e.State.Origin, maxDrop)); hit.Fraction < 1 && !hit.AllSolid {
		e.State.Origin = hit.End
	}
	w.Link(e)
	FindGround(w, e)
	FindWater(w, e)
}
