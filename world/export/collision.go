package export

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

const (
	// maxHullSides bounds the work on one brush, which grows as their square.
	maxHullSides = 512
	// farOutside is past the edge of any level.
	farOutside = 1 << 21
	// onPlane is the distance within which a corner counts as lying on a plane.
	onPlane = 0.01
)

// hullOf cuts each side of a brush out of a huge square, by all the other sides. It
// returns nil for a brush that is open or empty.
func (e *levelExport) hullOf(brush world.Brush, pivot mgl32.Vec3) *scene.Geometry {
	if brush.Sides.Count > maxHullSides {
		return nil
	}
	planes := distinctPlanes(e.level, brush)
	for i := range planes {
		planes[i].Dist -= e.colliders.inset
	}
	w := scene.NewWelder(scene.Attributes{})
	for i, plane := range planes {
		polygon := squareOn(plane)
		for j, other := range planes {
			if j != i {
				polygon = behind(polygon, other)
			}
		}
		if isSliver(polygon) { // a bevel only touches the brush
			continue
		}
		corners := make([]scene.Vertex, len(polygon))
		for j, p := range polygon {
			if near := p.Len() < farOutside/2; !near {
				return nil
			}
			// Rounding brings together the same corner of different sides.
			snap := func(v float64) float32 { return float32(math.Round(v*256) / 256) }
			position := mgl32.Vec3{snap(p[0]), snap(p[1]), snap(p[2])}
			corners[j] = scene.Vertex{Position: e.position(position.Sub(pivot)), Normal: yUp(plane.Normal)}
		}
		for j := 2; j < len(corners); j++ {
			w.Add([3]scene.Vertex{corners[0], corners[j-1], corners[j]})
		}
	}
	return w.Result()
}

// distinctPlanes leaves out the bevels that compilers add on top of a side.
func distinctPlanes(level *world.Level, brush world.Brush) (planes []world.Plane) {
	for _, side := range level.BrushSides[brush.Sides.First:][:brush.Sides.Count] {
		plane := level.Planes[side.Plane]
		same := slices.IndexFunc(planes, func(p world.Plane) bool { return p.Normal.Sub(plane.Normal).Len() < 1e-3 })
		if same < 0 && scene.Unit(plane.Normal) != (mgl32.Vec3{}) {
			planes = append(planes, plane)
		} else if same >= 0 && planes[same].Normal == plane.Normal {
			planes[same].Dist = min(planes[same].Dist, plane.Dist)
		}
	}
	return planes
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// squareOn returns corners that run counter-clockwise seen from the plane's front.
func squareOn(plane world.Plane) []mgl64.Vec3 {
	normal, helper := wide(plane.Normal), mgl64.Vec3{0, 0, 1}
	if math.Abs(normal[2]) > math.Abs(normal[0]) {
		helper = mgl64.Vec3{1, 0, 0}
	}
	right := helper.Cross(normal).Normalize().Mul(farOutside)
	up := normal.Normalize().Cross(right)
	middle := normal.Mul(float64(plane.Dist) / normal.Dot(normal))
	return []mgl64.Vec3{middle.Sub(right).Sub(up), middle.Add(right).Sub(up), middle.Add(right).Add(up), middle.Sub(right).Add(up)}
}

// behind returns the part of a convex polygon that is not in front of a plane.
func behind(polygon []mgl64.Vec3, plane world.Plane) (kept []mgl64.Vec3) {
	normal := wide(plane.Normal)
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		from, to := p.Dot(normal)-float64(plane.Dist), q.Dot(normal)-float64(plane.Dist)
		if from <= onPlane {
			kept = append(kept, p)
		}
		if min(from, to) < -onPlane && max(from, to) > onPlane {
			kept = append(kept, p.Add(q.Sub(p).Mul(from/(from-to))))
		}
	}
	return kept
}

func isSliver(polygon []mgl64.Vec3) bool {
	var twiceArea mgl64.Vec3
	var perimeter float64
	for i, p := range polygon {
		edge := polygon[(i+1)%len(polygon)].Sub(p)
		twiceArea, perimeter = twiceArea.Add(p.Sub(polygon[0]).Cross(edge)), perimeter+edge.Len()
	}
	return twiceArea.Len() <= onPlane*perimeter
}
