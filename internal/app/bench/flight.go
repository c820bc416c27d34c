package bench

import (
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
)

const (
	flightLegs = 8
	legLength  = 640 // at most, in units
	probeStep  = 8
	clearance  = 24 // between the end of a leg and the wall ahead
)

// flight is a tour of a level: a few straight legs through open space, far apart.
type flight []leg

type leg struct {
	start   mgl32.Vec3
	heading float32 // degrees
	length  float32
}

// planFlight depends only on the level, so it is the same on every computer.
func planFlight(level *world.Level) flight {
	eye, _ := level.Start()
	middle := level.Models[0].Bounds.Center()
	var tour flight
	for _, start := range farApart(eye, stations(level), flightLegs) {
		// Of headings that are equally open, the first faces the middle of the level.
		inward := middle.Sub(start)
		first := mgl32.RadToDeg(float32(math.Atan2(float64(inward[1]), float64(inward[0]))))
		best := leg{start: start, heading: first}
		for heading := first; heading < first+360; heading += 22.5 {
			if next := (leg{start, heading, openAhead(level, start, heading)}); next.length > best.length {
				best = next
			}
		}
		best.length = max(0, best.length-clearance)
		tour = append(tour, best)
	}
	return tour
}

// at returns the camera at a phase of the tour, from 0 up to 1. It pans as it goes.
func (f flight) at(phase float32) (origin, angles mgl32.Vec3) {
	const pan = 120
	index := min(int(phase*float32(len(f))), len(f)-1)
	l, along := f[index], phase*float32(len(f))-float32(index)
	return l.point(along * l.length), mgl32.Vec3{5, l.heading + (along-0.25)*pan, 0}
}

func (l leg) point(distance float32) mgl32.Vec3 {
	sin, cos := math.Sincos(float64(mgl32.DegToRad(l.heading)))
	return l.start.Add(mgl32.Vec3{float32(cos), float32(sin), 0}.Mul(distance))
}

// stations returns places where a player could be: above spawn points, items and
// monsters or, in a level with few of those, in the middle of roomy leaves.
func stations(level *world.Level) []mgl32.Vec3 {
	var points []mgl32.Vec3
	for _, entity := range level.Entities {
		class, _, _ := strings.Cut(entity.Get("classname"), "_")
		switch point := entity.Vec3("origin").Add(mgl32.Vec3{0, 0, 22}); class {
		case "info", "item", "weapon", "ammo", "monster":
			if entity.Get("origin") != "" && isOpen(level, point) {
				points = append(points, point)
			}
		}
	}
	if len(points) >= flightLegs {
		return points
	}
	for _, leaf := range level.Leaves {
		size := leaf.Bounds.Maxs.Sub(leaf.Bounds.Mins)
		point := leaf.Bounds.Mins.Add(size.Mul(0.5))
		if leaf.Faces.Count > 0 && min(size[0], size[1], size[2]) >= 64 && isOpen(level, point) {
			points = append(points, point)
		}
	}
	return points
}

// farApart returns first and then, one by one, the point farthest from those chosen.
func farApart(first mgl32.Vec3, points []mgl32.Vec3, count int) []mgl32.Vec3 {
	chosen := []mgl32.Vec3{first}
	for len(chosen) < count {
		var best mgl32.Vec3
		farthest := float32(0)
		for _, point := range points {
			nearest := float32(math.MaxFloat32)
			for _, other := range chosen {
				nearest = min(nearest, point.Sub(other).Len())
			}
			if nearest > farthest {
				best, farthest = point, nearest
			}
		}
		if farthest < clearance {
			break
		}
		chosen = append(chosen, best)
	}
	return chosen
}

// openAhead probes leaves where it could trace, because not every family of maps has brushes.
func openAhead(level *world.Level, start mgl32.Vec3, heading float32) float32 {
	line, distance := leg{start: start, heading: heading}, float32(0)
	for distance < legLength && isOpen(level, line.point(distance+probeStep)) {
		distance += probeStep
	}
	return distance
}

func isOpen(level *world.Level, point mgl32.Vec3) bool {
	leaf := level.Leaves[level.LeafAt(point)]
	return leaf.Cluster >= 0 && leaf.Contents&(world.BlocksAll|world.Liquid) == 0
}
