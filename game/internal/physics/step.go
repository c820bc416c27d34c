package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// hovers are the flags of bodies that need no ground.
const hovers = entity.Flies | entity.Swims

// CanStep reports whether e has something to push against.
func CanStep(e *entity.Entity) bool { return e.OnGround() || e.Is(hovers) }

// Along returns the level move of a distance along a yaw.
func Along(yaw, distance float32) mgl32.Vec3 {
	sin, cos := exact.Sincos(exact.Radians(yaw))
	return exact.Scale(mgl32.Vec3{cos, sin, 0}, distance)
}

// Walk takes a step along a yaw, if it can, and tells the level of it.
func Walk(w *entity.World, e *entity.Entity, yaw, distance float32) bool {
	if !CanStep(e) || !Step(w, e, Along(yaw, distance)) {
		return false
	}
	Arrive(w, e)
	return true
}

// Step makes the whole of a move or none of it, and reports which. It does not relink.
func Step(w *entity.World, e *entity.Entity, move mgl32.Vec3) bool {
	target := e.State.Origin.Add(move)
	if !e.Is(hovers) {
		return stepOnFoot(w, e, target)
	}
	path := w.Sweep(e, e.State.Origin, target)
	if path.Fraction < 1 || leavesHabitat(w, e, target) {
		return false
	}
	e.State.Origin = target
	return true
}

// leavesHabitat reports whether going to origin would strand a swimmer, or wet any other.
func leavesHabitat(w *entity.World, e *entity.Entity, origin mgl32.Vec3) bool {
	if e.Is(entity.Swims) {
		return e.WaterLevel < sim.WaterAtWaist && liquidOn(w, e, origin, feet) == 0
	}
	return e.WaterLevel == sim.Dry && liquidOn(w, e, origin, feet) != 0
}

func stepOnFoot(w *entity.World, e *entity.Entity, target mgl32.Vec3) bool {
	var stair float32 = sim.StepHeight
	if e.Is(entity.NoStairs) {
		stair = 1
	}
	floor := w.Sweep(e, below(target, -stair), below(target, stair))
	if floor.StartSolid && !floor.AllSolid { // a low ceiling
		floor = w.Sweep(e, target, below(target, stair))
	}
	switch {
	case floor.StartSolid || leavesHabitat(w, e, floor.End):
		return false
	case floor.Fraction < 1 && footingAt(w, e, floor.End):
		e.State.Origin, e.Ground = floor.End, floor.Entity.Handle()
		e.Set(entity.Teetering, false)
	case !e.Is(entity.Teetering):
		return false
	case floor.Fraction < 1:
		e.State.Origin = floor.End
	default:
		e.State.Origin, e.Ground = target, entity.Handle{}
	}
	return true
}
