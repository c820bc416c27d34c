package cull

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Occlusion is a bit for each pixel, set once a wall has hidden it. Given faces strictly
// from near to far, it finds those that would not show at all. A GPU rejects such faces
// faster than this can; a software driver does not.
type Occlusion struct {
	size  image.Point
	words int // in a row
	rows  []uint64
	open  int // pixels not yet covered

	axes [3][4]float64 // give a point's pixel column and row times its distance, and its distance
	near float64

	corners, clipped []point
	spans            []span // by row, with one to spare at either end
}

type point struct{ x, y, distance float64 }

// span is the columns from left up to right.
type span struct{ left, right int32 }

var noSpan = span{math.MaxInt32, math.MinInt32}

// Begin uncovers a picture that is drawn with a projection whose W is distance.
func (c *Occlusion) Begin(size image.Point, projection *mgl32.Mat4, near float32) {
	c.size, c.words, c.open, c.near = size, (size.X+63)/64, size.X*size.Y, float64(near)
	c.rows = slices.Grow(c.rows[:0], c.words*size.Y)[:c.words*size.Y]
	c.spans = slices.Grow(c.spans[:0], size.Y+2)[:size.Y+2]
	c.corners, c.clipped = slices.Grow(c.corners[:0], 64), slices.Grow(c.clipped[:0], 64)
	clear(c.rows)
	for i := range 4 {
		distance := float64(projection.At(3, i))
		c.axes[0][i] = (float64(projection.At(0, i)) + distance) * float64(size.X) / 2
		c.axes[1][i] = (float64(projection.At(1, i)) + distance) * float64(size.Y) / 2
		c.axes[2][i] = distance
	}
}

// full reports whether nothing more can show.
func (c *Occlusion) full() bool { return c.open == 0 }

// shows reports whether a convex outline comes within a pixel of an uncovered one: the
// margin allows for a driver that rounds differently. If the face is solid, it covers its pixels.
func (c *Occlusion) shows(outline []mgl32.Vec3, solid bool) bool {
	if c.transform(outline) {
		c.clipNear()
	}
	area := c.project()
	if !c.anyOpenIn(area) {
		return false
	}
	c.scan(area)
	if solid && c.fill(area) {
		return true
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		around := c.spans[y : y+3]
		left, right := min(around[0].left, around[1].left, around[2].left), max(around[0].right, around[1].right, around[2].right)
		if left <= right && c.anyOpen(y, max(int(left)-1, 0), min(int(right)+1, c.size.X)) {
			return true
		}
	}
	// Between two rows of pixel centres, a face still shows to MSAA.
	return area.Dy() <= 3
}

// transform fills c.corners, and reports whether any is behind the near plane.
func (c *Occlusion) transform(outline []mgl32.Vec3) (behind bool) {
	c.corners = c.corners[:0]
	for _, corner := range outline {
		x, y, z := float64(corner[0]), float64(corner[1]), float64(corner[2])
		along := func(axis *[4]float64) float64 { return axis[0]*x + axis[1]*y + axis[2]*z + axis[3] }
		p := point{along(&c.axes[0]), along(&c.axes[1]), along(&c.axes[2])}
		c.corners, behind = append(c.corners, p), behind || p.distance < c.near
	}
	return behind
}

// project turns c.corners into pixels, and bounds them with a margin.
func (c *Occlusion) project() image.Rectangle {
	area := image.Rectangle{Min: c.size}
	for i := range c.corners {
		p := &c.corners[i]
		p.x, p.y = p.x/p.distance, p.y/p.distance
		x, y := pixelAt(p.x, c.size.X), pixelAt(p.y, c.size.Y)
		area.Min, area.Max = image.Pt(min(area.Min.X, x-1), min(area.Min.Y, y-1)), image.Pt(max(area.Max.X, x+1), max(area.Max.Y, y+1))
	}
	return area.Intersect(image.Rectangle{Max: c.size})
}

// pixelAt is the first pixel whose centre is at or past a coordinate, from 0 to limit.
func pixelAt(coordinate float64, limit int) int {
	switch {
	case coordinate >= float64(limit):
		return limit
	case coordinate > 0:
		return int(coordinate + 0.5)
	default:
		return 0
	}
}

func (c *Occlusion) clipNear() {
	c.clipped = c.clipped[:0]
	a := c.corners[len(c.corners)-1]
	for _, b := range c.corners {
		if (a.distance < c.near) != (b.distance < c.near) {
			t := (c.near - a.distance) / (b.distance - a.distance)
			c.clipped = append(c.clipped, point{a.x + t*(b.x-a.x), a.y + t*(b.y-a.y), c.near})
		}
		a = b
		if b.distance >= c.near {
			c.clipped = append(c.clipped, b)
		}
	}
	c.corners, c.clipped = c.clipped, c.corners
}

// scan finds the pixel centres that c.corners holds in each row.
func (c *Occlusion) scan(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y+2; y++ {
		c.spans[y] = noSpan
	}
	previous := c.corners[len(c.corners)-1]
	for _, corner := range c.corners {
		top, bottom := previous, corner
		previous = corner
		if top.y > bottom.y {
			top, bottom = bottom, top
		}
		first, end := pixelAt(top.y, c.size.Y), pixelAt(bottom.y, c.size.Y)
		slope := (bottom.x - top.x) / (bottom.y - top.y)
		x := top.x + (float64(first)+0.5-top.y)*slope
		for y := first; y < end; y, x = y+1, x+slope {
			column, s := int32(pixelAt(x, c.size.X)), &c.spans[y+1]
			s.left, s.right = min(s.left, column), max(s.right, column)
		}
	}
}

// fill covers the scanned spans, and reports whether any pixel was new.
func (c *Occlusion) fill(area image.Rectangle) bool {
	before := c.open
	for y := area.Min.Y; y < area.Max.Y; y++ {
		s, row := c.spans[y+1], c.rows[y*c.words:][:c.words]
		if s.left >= s.right {
			continue
		}
		first, last, mask, lastMask := wordsOf(int(s.left), int(s.right))
		for word := first; word <= last; word, mask = word+1, math.MaxUint64 {
			if word == last {
				mask &= lastMask
			}
			c.open -= bits.OnesCount64(mask &^ row[word])
			row[word] |= mask
		}
	}
	return c.open < before
}

func wordsOf(left, right int) (first, last int, firstMask, lastMask uint64) {
	return left >> 6, (right - 1) >> 6, math.MaxUint64 << (left & 63), math.MaxUint64 >> (-right & 63)
}

func (c *Occlusion) anyOpen(y, left, right int) bool {
	row := c.rows[y*c.words:][:c.words]
	first, last, mask, lastMask := wordsOf(left, right)
	for word := first; word < last; word, mask = word+1, math.MaxUint64 {
		if mask&^row[word] != 0 {
			return true
		}
	}
	return mask&lastMask&^row[last] != 0
}

func (c *Occlusion) anyOpenIn(area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if c.anyOpen(y, area.Min.X, area.Max.X) {
			return true
		}
	}
	return false
}
