package player

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// chooseStart finds a place for a player. Any map has one.
func chooseStart(w *entity.World, e *entity.Entity) (origin, angles mgl32.Vec3) {
	var spot *entity.Entity
	if w.Deathmatch() {
		spot = deathmatchStart(w)
	} else {
		spot = campaignStart(w, e)
	}
	if spot == nil {
		eye, angles := w.Map.Start()
		return stepAside(w, eye.Sub(mgl32.Vec3{0, 0, eyeHeight})), angles
	}
	origin = spot.State.Origin.Add(mgl32.Vec3{0, 0, spawnLift})
	if spot.Class != classDeathmatch || !w.Deathmatch() {
		origin = stepAside(w, origin)
	}
	return origin, spot.State.Angles
}

// deathmatchStart picks any start but the two that are nearest to someone, and one
// that somebody stands on only if all are taken.
func deathmatchStart(w *entity.World) *entity.Entity {
	const standingOn = 64
	type start struct {
		spot *entity.Entity
		room float32
	}
	starts := make([]start, 0, 64)
	for _, class := range [...]string{classDeathmatch, classCoop, classStart} {
		for spot := range w.OfClass(class) {
			starts = append(starts, start{spot, nearestPlayer(w, spot.State.Origin)})
		}
		if len(starts) > 0 && class == classDeathmatch {
			break
		}
	}
	if len(starts) == 0 {
		return nil
	}
	slices.SortStableFunc(starts, func(a, b start) int { return cmp.Compare(b.room, a.room) })
	if w.Options.Has(entity.SpawnFarthest) {
		return starts[0].spot
	}
	if len(starts) > 2 && starts[0].room < math.MaxFloat32 {
		starts = starts[:len(starts)-2]
	}
	if free := slices.IndexFunc(starts, func(s start) bool { return s.room < standingOn }); free > 0 {
		starts = starts[:free]
	}
	return starts[w.Random.Intn(len(starts))].spot
}

func nearestPlayer(w *entity.World, point mgl32.Vec3) float32 {
	nearest := float32(math.MaxFloat32)
	for e := range w.Players() {
		if e.Health > 0 && e.Is(entity.Vulnerable) {
			nearest = min(nearest, exact.Distance(point, e.State.Origin))
		}
	}
	return nearest
}

// campaignStart is the start that the last level's exit named. In co-op, later players
// get the co-op starts of that name, or near it, since id's maps misname many.
func campaignStart(w *entity.World, e *entity.Entity) *entity.Entity {
	const near = 384
	start := findSpot(w, classStart, w.Entrance)
	if start == nil && w.Entrance != "" {
		w.Warnf(nil, "no info_player_start is named %q", w.Entrance)
	}
	start = cmp.Or(start, findSpot(w, classStart, ""), firstSpot(w, classStart, classCoop, classDeathmatch))
	if start == nil || !w.Coop() {
		return start
	}
	turn := int(e.ID()) - 1
	for spot := range w.OfClass(classCoop) {
		if spot.Name == start.Name || exact.Distance(spot.State.Origin, start.State.Origin) < near {
			if turn--; turn == 0 {
				return spot
			}
		}
	}
	return start
}

func findSpot(w *entity.World, class, name string) *entity.Entity {
	for spot := range w.OfClass(class) {
		if spot.Name == name {
			return spot
		}
	}
	return nil
}

func firstSpot(w *entity.World, classes ...string) *entity.Entity {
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
