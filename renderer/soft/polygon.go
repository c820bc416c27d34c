package soft

import (
	"math"

	"github.com/q2vk/q2vk/renderer/soft/internal/span"
)

// gradient is a value that changes evenly across the picture.
type gradient struct{ dx, dy, origin float64 }

func (g *gradient) at(x, y float64) float64 { return g.dx*x + g.dy*y + g.origin }

func (g *gradient) ramp(x, y float64) span.Ramp {
	return span.Ramp{Start: float32(g.at(x, y)), Step: float32(g.dx)}
}

// basis gives, for each corner of a triangle, its weight in a pixel over that pixel's distance.
type basis [3]gradient

// facing is positive if three points run counter-clockwise, and zero if they are seen edge on.
// They may be behind the camera.
func facing(p, q, r *point) float64 {
	c := cross(q, r)
	return -(c.dx*p.x + c.dy*p.y + c.origin*p.distance)
}

func cross(p, q *point) gradient {
	return gradient{p.y*q.distance - p.distance*q.y, p.distance*q.x - p.x*q.distance, p.x*q.y - p.y*q.x}
}

func (b *basis) set(p, q, r *point) {
	scale := -1 / facing(p, q, r)
	b[0], b[1], b[2] = cross(q, r).times(scale), cross(r, p).times(scale), cross(p, q).times(scale)
}

func (g gradient) times(scale float64) gradient {
	return gradient{g.dx * scale, g.dy * scale, g.origin * scale}
}

// interpolate returns the gradient of a value over distance, from its value at each corner.
func (b *basis) interpolate(first, second, third float32) gradient {
	p, q, r := float64(first), float64(second), float64(third)
	return gradient{
		p*b[0].dx + q*b[1].dx + r*b[2].dx,
		p*b[0].dy + q*b[1].dy + r*b[2].dy,
		p*b[0].origin + q*b[1].origin + r*b[2].origin,
	}
}

// polygon is a convex outline in the picture, and what lies on it. All its gradients are over distance.
type polygon struct {
	area
	edges  []edge
	paint  *paint
	detail float32 // the level of detail, or varying

	w, u, v gradient
	light   [3]gradient // a colour, or coordinates in the lightmap
	share   gradient    // of the second texture
}

// interval is the rows, or the columns, from one up to another.
type interval struct{ from, to int32 }

func (i interval) within(other interval) interval {
	return interval{max(i.from, other.from), min(i.to, other.to)}
}

func (i interval) with(other interval) interval {
	return interval{min(i.from, other.from), max(i.to, other.to)}
}

func (i interval) empty() bool { return i.from >= i.to }

var nothing = interval{math.MaxInt32, math.MinInt32}

// area is a rectangle of pixels.
type area struct{ rows, columns interval }

// edge crosses some rows. Two polygons that share its corners make the very same edge, so that
// no pixel between them is missed or drawn twice.
type edge struct {
	rows    interval
	x, step int64 // in the first row, with edgeBits of fraction, and rounded up
}

const (
	edgeBits = 24
	// The furthest from the picture that an edge is followed, so that its sums fit.
	farOutside = 1 << 24
)

// outline gives a polygon the edges of some corners, clipped by the near plane. It appends them
// to a store, and returns that.
func (p *polygon) outline(l *lens, corners []point, store []edge) []edge {
	type screen struct{ x, y float64 }
	var first, last screen
	start, count := len(store), 0
	p.rows = nothing
	left, right := math.Inf(1), math.Inf(-1)
	join := func(a, b screen) {
		if a.y > b.y {
			a, b = b, a
		}
		rows := interval{int32(pixelAt(a.y, l.Size.Y)), int32(pixelAt(b.y, l.Size.Y))}
		if !rows.empty() {
			slope := (b.x - a.x) / (b.y - a.y)
			store = append(store, edge{rows, fixed(a.x+(float64(rows.from)-a.y)*slope) + 1<<edgeBits - 1, fixed(slope)})
			p.rows = p.rows.with(rows)
		}
	}
	add := func(corner point) {
		scale := 1 / corner.distance
		next := screen{corner.x * scale, corner.y * scale}
		if count == 0 {
			first = next
		} else {
			join(last, next)
		}
		if next.x < left {
			left = next.x
		}
		if next.x > right {
			right = next.x
		}
		last = next
		count++
	}
	before := corners[len(corners)-1]
	for _, corner := range corners {
		switch {
		case corner.distance >= l.near && before.distance < l.near:
			add(l.clipNear(corner, before))
		case corner.distance < l.near && before.distance >= l.near:
			add(l.clipNear(before, corner))
		}
		if corner.distance >= l.near {
			add(corner)
		}
		before = corner
	}
	join(last, first)
	p.edges, p.columns = store[start:], between(left-1, right+1, l.Size.X)
	return store
}

func fixed(x float64) int64 {
	if math.Abs(x) < farOutside {
		return int64(x * (1 << edgeBits))
	}
	return int64(math.Copysign(farOutside<<edgeBits, x))
}

// scan finds the columns that a polygon holds in each of some rows.
func (p *polygon) scan(rows interval, columns []interval) []interval {
	columns = columns[:rows.to-rows.from]
	span.Fill(columns, nothing)
	left, right := int64(p.columns.from), int64(p.columns.to)
	for i := range p.edges {
		e := &p.edges[i]
		crossed := e.rows.within(rows)
		x := e.x + int64(crossed.from-e.rows.from)*e.step
		for y := crossed.from; y < crossed.to; y++ {
			column, held := int32(min(max(x>>edgeBits, left), right)), &columns[y-rows.from]
			held.from, held.to = min(held.from, column), max(held.to, column)
			x += e.step
		}
	}
	return columns
}
