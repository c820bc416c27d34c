package player

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// chooseStart finds a place for a player. Any map has one.
func chooseStart(w *entity.World, e *entity.Entity) (origin, angles mgl32.Vec3) {
	spot, telefrag := RulesetOf(w).Spawn(w, e)
	if spot == nil {
		eye, angles := w.Map.Start()
		return stepAside(w, eye.Sub(mgl32.Vec3{0, 0, eyeHeight})), angles
	}
	origin = spot.State.Origin.Add(mgl32.Vec3{0, 0, SpawnLift})
	if !telefrag {
		origin = stepAside(w, origin)
	}
	return origin, spot.State.Angles
}

// FirstSpot returns the first entity of the first class that the level has, or nil.
func FirstSpot(w *entity.World, classes ...string) *entity.Entity {
	for _, class := range classes {
		for spot := range w.OfClass(class) {
			return spot
		}
	}
	return nil
}

// stepAside finds free floor near a start that somebody stands on, if there is any.
func stepAside(w *entity.World, origin mgl32.Vec3) mgl32.Vec3 {
	const stride, rings, maxDrop = 40, 3, 64
	sweep := func(from, to mgl32.Vec3, mask world.Contents) entity.Hit {
		return w.Trace(world.Sweep{Start: from, End: to, Box: standingBox(), Mask: mask}, nil)
	}
	if !sweep(origin, origin, world.Monster).StartSolid {
		return origin
	}
	for ring := float32(1); ring <= rings; ring++ {
		for _, way := range [...]mgl32.Vec3{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}} {
			place := exact.MulAdd(origin, ring*stride, way)
			floor := sweep(place, place.Sub(mgl32.Vec3{0, 0, maxDrop}), world.BlocksPlayer)
			if !floor.StartSolid && floor.Fraction < 1 && sweep(origin, place, world.BlocksCorpse).Fraction == 1 {
				return place
			}
		}
	}
	return origin
}
