package physics

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// The heights above the bottom of its box at which a body feels for liquid.
const feet, waist, head = 1, 27, 49

func liquidAt(w *entity.World, point mgl32.Vec3) world.Contents {
	return w.Contents(point) & world.Liquid
}

// liquidOn returns the liquid that e would have at one of those heights, were it at origin.
func liquidOn(w *entity.World, e *entity.Entity, origin mgl32.Vec3, height float32) world.Contents {
	origin[2] += e.Box.Mins[2] + height
	return liquidAt(w, origin)
}

// FindWater sets how deep e is, and in what.
func FindWater(w *entity.World, e *entity.Entity) {
	e.WaterLevel, e.WaterType = sim.Dry, liquidOn(w, e, e.State.Origin, feet)
	switch {
	case e.WaterType == 0:
	case liquidOn(w, e, e.State.Origin, waist) == 0:
		e.WaterLevel = sim.WaterAtFeet
	case liquidOn(w, e, e.State.Origin, head) == 0:
		e.WaterLevel = sim.WaterAtWaist
	default:
		e.WaterLevel = sim.WaterAtEyes
	}
}

// FindGround sets what e stands on, and settles it there.
func FindGround(w *entity.World, e *entity.Entity) {
	const takeOffSpeed, gap = 100, 0.25
	if e.Is(hovers) || e.Velocity[2] > takeOffSpeed {
		e.Ground = entity.Handle{}
		return
	}
	switch floor := w.Sweep(e, e.State.Origin, below(e.State.Origin, gap)); {
	case floor.StartSolid:
	case floor.Plane.Normal[2] < floorSlope:
		e.Ground = entity.Handle{}
	default:
		e.Ground, e.Velocity[2] = floor.Entity.Handle(), 0
		if floor.End != e.State.Origin {
			e.State.Origin = floor.End
			w.Link(e)
		}
	}
}

// groundInDoubt is true once a frame for ground that could have moved or gone.
func groundInDoubt(w *entity.World, e *entity.Entity) bool {
	return e.Ground != w.Terrain().Handle() && w.Every(entity.Frame)
}

// DropToFloor puts a body that has just spawned on the floor, if there is one near.
func DropToFloor(w *entity.World, e *entity.Entity) {
	const longestDrop = 256
	e.State.Origin[2]++
	if floor := w.Sweep(e, e.State.Origin, below(e.State.Origin, longestDrop)); floor.Fraction < 1 && !floor.AllSolid {
		e.State.Origin = floor.End
	}
	w.Link(e)
	FindGround(w, e)
	FindWater(w, e)
}

// HasFooting reports whether no corner of e hangs over a drop of more than a stair.
func HasFooting(w *entity.World, e *entity.Entity) bool { return footingAt(w, e, e.State.Origin) }

func footingAt(w *entity.World, e *entity.Entity, origin mgl32.Vec3) bool {
	box := e.Box.Shift(origin)
	low, high := box.Mins, box.Maxs
	corners := []mgl32.Vec3{low, {low[0], high[1], low[2]}, {high[0], low[1], low[2]}, {high[0], high[1], low[2]}}
	if !slices.ContainsFunc(corners, func(c mgl32.Vec3) bool { return w.Contents(below(c, 1))&world.Solid == 0 }) {
		return true
	}
	floorUnder := func(point mgl32.Vec3) entity.Hit {
		return w.Ray(point, below(point, 2*sim.StepHeight), world.BlocksMonster, e)
	}
	middle := floorUnder(exact.Lerp(corners[0], corners[3], 0.5))
	return middle.Fraction < 1 && !slices.ContainsFunc(corners, func(c mgl32.Vec3) bool {
		floor := floorUnder(c)
		return floor.Fraction == 1 || middle.End[2]-floor.End[2] > sim.StepHeight
	})
}
