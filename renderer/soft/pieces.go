package soft

import (
	"math"

	"github.com/q2vk/q2vk/renderer/soft/internal/span"
)

// piece is a run of a polygon's pixels that one mipmap level serves.
type piece struct {
	polygon *polygon // nil where there is none
	y       int32
	interval
	level int32
	next  span.Ramp // the share of the level after it, which only trilinear filtering uses
}

const (
	// The level of detail is taken to change evenly along a piece if it changes by no more than this,
	evenChange = 0.5
	// and not to change at all along so few pixels.
	shortPiece = 4
	// Light from vertices is interpolated in a straight line along this many pixels.
	longestVertexLit = 64
)

// varying is the detail of a polygon that has to be found pixel by pixel.
const varying = -1

// cutter divides runs into pieces.
type cutter struct {
	pieces    []piece
	trilinear bool
	finest    float32 // level

	polygon *polygon
	y       int32
	longest int32
}

// cut appends the pieces of a run.
func (c *cutter) cut(p *polygon, y int32, columns interval) {
	c.polygon, c.y, c.longest = p, y, span.Longest
	if p.paint.lighting == byVertex {
		c.longest = longestVertexLit
	}
	first, last := p.detail, p.detail
	if p.detail == varying {
		first = c.detailAt(p, float64(columns.from), float64(y))
		last = first
		if columns.to-columns.from > shortPiece {
			last = c.detailAt(p, float64(columns.to), float64(y))
		}
	}
	c.divide(columns, first, last)
}

// divide takes the level of detail at either end.
func (c *cutter) divide(columns interval, first, last float32) {
	length := columns.to - columns.from
	switch {
	case length <= c.longest && first == last:
		c.add(columns, first, last)
	case length > c.longest || length > shortPiece && abs(first-last) > evenChange:
		middle := columns.from + length/2
		detail := first
		if first != last {
			detail = c.detailAt(c.polygon, float64(middle), float64(c.y))
		}
		c.divide(interval{columns.from, middle}, first, detail)
		c.divide(interval{middle, columns.to}, detail, last)
	case length <= shortPiece:
		c.add(columns, (first+last)/2, (first+last)/2)
	case int32(first) == int32(last):
		c.add(columns, first, last)
	default:
		boundary := float32(int32(max(first, last)))
		middle := columns.from + int32(float32(length)*(boundary-first)/(last-first))
		c.add(interval{columns.from, middle}, first, boundary)
		c.add(interval{middle, columns.to}, boundary, last)
	}
}

func (c *cutter) add(columns interval, first, last float32) {
	if columns.empty() {
		return
	}
	p := piece{polygon: c.polygon, y: c.y, interval: columns, level: min(int32(first), int32(last))}
	if c.trilinear {
		p.next = span.Ramp{Start: first - float32(p.level), Step: (last - first) / float32(columns.to-columns.from)}
	}
	c.pieces = append(c.pieces, p)
}

// detailAt returns a pixel's level of detail, with a fraction. Unless levels are blended, its whole part is the nearest.
func (c *cutter) detailAt(p *polygon, x, y float64) float32 {
	t := p.paint.texture
	if t == nil {
		return 0
	}
	w, u, v := p.w.at(x, y), p.u.at(x, y), p.v.at(x, y)
	acrossU, acrossV := (p.u.dx*w-u*p.w.dx)*t.width, (p.v.dx*w-v*p.w.dx)*t.height
	downU, downV := (p.u.dy*w-u*p.w.dy)*t.width, (p.v.dy*w-v*p.w.dy)*t.height
	squared := acrossU*acrossU + acrossV*acrossV
	if down := downU*downU + downV*downV; down > squared {
		squared = down
	}
	if !c.trilinear {
		squared *= 2 // half a level
	}
	detail := c.finest
	if fourth := w * w * w * w; squared > fourth {
		if needed := log2(float32(squared/fourth)) / 2; needed > detail {
			detail = needed
		}
	}
	if coarsest := float32(len(t.levels) - 1); detail > coarsest {
		return coarsest
	}
	return detail
}

// log2 is right to a hundredth, and finite whatever it is given.
func log2(x float32) float32 {
	bits := math.Float32bits(x) &^ (1 << 31)
	fraction := float32(bits&(1<<23-1)) * (1.0 / (1 << 23))
	return float32(int32(bits>>23)-127) + fraction*(1.3466-0.3466*fraction)
}

func (p *piece) blendsLevels() bool { return p.next != span.Ramp{} }
