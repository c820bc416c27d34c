package main

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/surface"
)

type vec = mgl64.Vec3

// box is an axis-aligned volume.
type box struct{ min, max vec }

// span is the box between two opposite corners, given in any order.
func span(a, b vec) box {
	var s box
	for axis := range 3 {
		s.min[axis], s.max[axis] = min(a[axis], b[axis]), max(a[axis], b[axis])
	}
	return s
}

func (b box) corners() []vec {
	var corners []vec
	for i := range 8 {
		ends := [2]vec{b.min, b.max}
		corners = append(corners, vec{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]})
	}
	return corners
}

// minus returns what is left of b outside hole, as up to six boxes.
func (b box) minus(hole box) []box {
	for axis := range 3 {
		if hole.min[axis] >= b.max[axis] || hole.max[axis] <= b.min[axis] {
			return []box{b}
		}
	}
	var pieces []box
	for axis := range 3 {
		if below := b; hole.min[axis] > b.min[axis] {
			below.max[axis], b.min[axis] = hole.min[axis], hole.min[axis]
			pieces = append(pieces, below)
		}
		if above := b; hole.max[axis] < b.max[axis] {
			above.min[axis], b.max[axis] = hole.max[axis], hole.max[axis]
			pieces = append(pieces, above)
		}
	}
	return pieces
}

// brush is the convex hull of some points.
type brush struct {
	points     []vec
	skin       skin
	structural bool // seals the map and blocks sight; otherwise it is detail
	// The sides that look along facing, either way, wear face instead of the skin.
	face   material
	facing vec
}

func (b *brush) front(face material, facing vec) { b.face, b.facing = face, facing }

// side is a plane of a brush, through three points that run clockwise seen from outside.
type side struct {
	points [3]vec
	normal vec
}

// sides tries every triple of points, which is quick enough for brushes.
func (b *brush) sides() []side {
	var sides []side
	for i, p := range b.points {
		for j, q := range b.points[:i] {
			for _, r := range b.points[:j] {
				s, ok := b.supporting(p, q, r)
				if ok && !slices.ContainsFunc(sides, func(t side) bool { return t.normal.Dot(s.normal) > 0.9995 }) {
					sides = append(sides, s)
				}
			}
		}
	}
	return sides
}

// supporting returns the plane through three points, if the whole brush lies behind it.
func (b *brush) supporting(p, q, r vec) (side, bool) {
	const tolerance = 0.01
	normal := p.Sub(q).Cross(r.Sub(q))
	if normal.Len() < tolerance {
		return side{}, false
	}
	normal = normal.Normalize()
	low, high := extent(b.points, normal)
	switch distance := normal.Dot(p); {
	case high < distance+tolerance:
		return side{[3]vec{p, q, r}, normal}, true
	case low > distance-tolerance:
		return side{[3]vec{r, q, p}, normal.Mul(-1)}, true
	}
	return side{}, false
}

func extent(points []vec, axis vec) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range points {
		low, high = min(low, p.Dot(axis)), max(high, p.Dot(axis))
	}
	return low, high
}

func (b *brush) write(w io.Writer) {
	_, _ = fmt.Fprintln(w, "{")
	for _, s := range b.sides() {
		m := b.skin.facing(s.normal)
		if math.Abs(s.normal.Dot(b.facing)) > 0.99 {
			m = b.face
		}
		if !b.structural {
			m.contents |= detail
		}
		u, v := m.project(b.points, s.normal)
		_, _ = fmt.Fprintf(w, "( %s ) ( %s ) ( %s ) %s [ %s ] [ %s ] 0 %s %d %d %d\n",
			numbers(s.points[0][:]...), numbers(s.points[1][:]...), numbers(s.points[2][:]...), surface.Path(m.texture),
			u, v, numbers(u.scale, v.scale), m.contents, m.flags, m.light)
	}
	_, _ = fmt.Fprintln(w, "}")
}
