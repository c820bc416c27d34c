package surfcache

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/internal/camera"
)

// footprint is what a camera sees of a face, in the texels of its texture's first level.
type footprint struct {
	low, high        mgl32.Vec2
	finest, coarsest float32 // texels in a pixel, as a sampler reckons them to choose a mipmap
	pixels           float32
}

// corner is a point of a face: right of the camera, below it and ahead of it, and in the texture.
type corner struct{ x, y, z, s, t float32 }

// polygon has room for a rectangle that has been cut by five planes.
type polygon struct {
	corners [9]corner
	count   int
}

// footprintOf measures the rectangle around a face. Its position is a function of texels.
func footprintOf(c *camera.Camera, position *affine, low, high mgl32.Vec2) (f footprint) {
	turn := func(d mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{d.Dot(c.Right), -d.Dot(c.Up), d.Dot(c.Forward)} }
	local := affine{c.Local(position.origin), turn(position.across), turn(position.down)}
	p := polygon{count: 4}
	for i, st := range [4]mgl32.Vec2{low, {high[0], low[1]}, high, {low[0], high[1]}} {
		at := local.at(st.Elem())
		p.corners[i] = corner{at[0], at[1], at[2], st[0], st[1]}
	}
	p.cut(0, 0, 1, camera.Near/2)
	p.cut(1, 0, c.TanX, 0)
	p.cut(-1, 0, c.TanX, 0)
	p.cut(0, 1, c.TanY, 0)
	p.cut(0, -1, c.TanY, 0)
	if p.count < 3 {
		return f
	}

	f = footprint{low: high, high: low, finest: math.MaxFloat32}
	pixel, before := c.UnitsPerPixel(), &p.corners[p.count-1]
	for i := range p.count {
		at := &p.corners[i]
		texels := at.texelsPerUnit(&local) * pixel
		f.finest, f.coarsest = min(f.finest, texels), max(f.coarsest, texels)
		f.low, f.high = mgl32.Vec2{min(f.low[0], at.s), min(f.low[1], at.t)}, mgl32.Vec2{max(f.high[0], at.s), max(f.high[1], at.t)}
		f.pixels += (before.x*at.y - before.y*at.x) / (before.z * at.z)
		before = at
	}
	f.pixels = mgl32.Abs(f.pixels) / (2 * pixel * pixel)
	return f
}

// cut keeps the part in front of a plane. Rounding may bend a polygon so that it gains more
// corners than it has room for; it is then dropped.
func (p *polygon) cut(x, y, z, distance float32) {
	var heights [len(p.corners)]float32
	crossed := false
	for i, c := range p.corners[:p.count] {
		heights[i] = c.x*x + c.y*y + c.z*z - distance
		crossed = crossed || heights[i] < 0
	}
	if !crossed {
		return
	}
	var room [2 * len(p.corners)]corner
	kept := room[:0]
	for i, before := 0, p.count-1; i < p.count; i, before = i+1, i {
		a, b := &p.corners[before], &p.corners[i]
		if (heights[before] < 0) != (heights[i] < 0) {
			k := heights[before] / (heights[before] - heights[i])
			kept = append(kept, corner{a.x + k*(b.x-a.x), a.y + k*(b.y-a.y), a.z + k*(b.z-a.z), a.s + k*(b.s-a.s), a.t + k*(b.t-a.t)})
		}
		if heights[i] >= 0 {
			kept = append(kept, *b)
		}
	}
	p.count = 0
	if len(kept) <= len(p.corners) {
		p.count = copy(p.corners[:], kept)
	}
}

// texelsPerUnit is how fast the texture passes across or down a screen that is one unit away, whichever is faster.
func (c *corner) texelsPerUnit(local *affine) float32 {
	x, y, across, down := c.x/c.z, c.y/c.z, &local.across, &local.down
	xs, xt := across[0]-x*across[2], down[0]-x*down[2]
	ys, yt := across[1]-y*across[2], down[1]-y*down[2]
	return c.z * sqrt(max(xs*xs+xt*xt, ys*ys+yt*yt)) / mgl32.Abs(xs*yt-xt*ys)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// texelsAround is the whole cells of a mipmap level that hold a part of the first level and a border.
func texelsAround(low, high mgl32.Vec2, level int) image.Rectangle {
	cells := func(texels float32, shift float64) float64 {
		return (float64(texels)/float64(int(1)<<level) + shift) / cell
	}
	return image.Rectangle{
		Min: image.Pt(int(math.Floor(cells(low[0], -border))), int(math.Floor(cells(low[1], -border)))).Mul(cell),
		Max: image.Pt(int(math.Ceil(cells(high[0], border))), int(math.Ceil(cells(high[1], border)))).Mul(cell),
	}
}
