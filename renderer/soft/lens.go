package soft

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
)

// point is a place in the view: its column and row times its distance ahead, and that distance.
// Pixels' centres are at whole numbers.
type point struct{ x, y, distance float64 }

// projection takes places in the level, or in a model, to points.
type projection [3][4]float64

func (m *projection) apply(p *mgl32.Vec3) point {
	x, y, z := float64(p[0]), float64(p[1]), float64(p[2])
	return point{
		m[0][0]*x + m[0][1]*y + m[0][2]*z + m[0][3],
		m[1][0]*x + m[1][1]*y + m[1][2]*z + m[1][3],
		m[2][0]*x + m[2][1]*y + m[2][2]*z + m[2][3],
	}
}

// after returns the projection of a model that is placed in the level.
func (m *projection) after(placement *camera.Transform) (both projection) {
	for row := range both {
		both[row][3] = m[row][3]
		for column := range 4 {
			for i := range 3 {
				both[row][column] += m[row][i] * float64(placement[i][column])
			}
		}
	}
	return both
}

// lens is a camera with what rasterising needs of it.
type lens struct {
	camera.Camera
	projection
	near float64
	// Times a pixel's distance, these are how far it is to the right of the camera and below it.
	across, down gradient
}

func newLens(c camera.Camera, near float64) lens {
	l := lens{Camera: c, near: near}
	width, height := float64(c.Size.X), float64(c.Size.Y)
	zoomX, zoomY := width/2/float64(c.TanX), height/2/float64(c.TanY)
	middleX, middleY := (width-1)/2, (height-1)/2
	for axis := range 3 {
		forward := float64(c.Forward[axis])
		column := [3]float64{zoomX*float64(c.Right[axis]) + middleX*forward, -zoomY*float64(c.Up[axis]) + middleY*forward, forward}
		for row, value := range column {
			l.projection[row][axis] = value
			l.projection[row][3] -= value * float64(c.Origin[axis])
		}
	}
	l.across, l.down = gradient{dx: 1 / zoomX, origin: -middleX / zoomX}, gradient{dy: 1 / zoomY, origin: -middleY / zoomY}
	return l
}

// cover returns the pixels that a box may touch, and the depth of its nearest point.
func (l *lens) cover(box *cull.Box) (covered area, depth float32) {
	left, top, nearest := math.Inf(1), math.Inf(1), math.Inf(1)
	right, bottom := math.Inf(-1), math.Inf(-1)
	for i := range 8 {
		var corner mgl32.Vec3
		for axis := range corner {
			corner[axis] = box.Center[axis] + box.Extent[axis]*float32(i>>axis&1*2-1)
		}
		p := l.apply(&corner)
		if p.distance < l.near {
			return l.whole(), math.MaxFloat32
		}
		x, y := p.x/p.distance, p.y/p.distance
		left, right, top, bottom, nearest = min(left, x), max(right, x), min(top, y), max(bottom, y), min(nearest, p.distance)
	}
	return area{between(top-1, bottom+1, l.Size.Y), between(left-1, right+1, l.Size.X)}, float32(1 / nearest)
}

func (l *lens) whole() area { return area{interval{0, int32(l.Size.Y)}, interval{0, int32(l.Size.X)}} }

// between returns the pixels from one coordinate up to another.
func between(from, to float64, limit int) interval {
	return interval{int32(pixelAt(from, limit)), int32(pixelAt(to, limit))}
}

// pixelAt is the first pixel at or past a coordinate, from 0 to limit.
func pixelAt(coordinate float64, limit int) int {
	switch {
	case coordinate >= float64(limit):
		return limit
	case coordinate > 0:
		return int(math.Ceil(coordinate))
	default:
		return 0
	}
}

// clipNear returns where an edge crosses the near plane.
func (l *lens) clipNear(inside, outside point) point {
	share := (inside.distance - l.near) / (inside.distance - outside.distance)
	return point{inside.x + share*(outside.x-inside.x), inside.y + share*(outside.y-inside.y), l.near}
}

// misses reports whether some corners are all to one side of the picture.
func (l *lens) misses(corners []point) bool {
	left, right, width := true, true, float64(l.Size.X)
	for i := range corners {
		c := &corners[i]
		left, right = left && c.x < -c.distance, right && c.x > width*c.distance
	}
	return left || right
}
