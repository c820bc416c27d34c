// Package floorplan draws a level from above, as the picture that stands for it.
package floorplan

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/draw"

	"github.com/q2vk/q2vk/world"
)

const (
	oversampling = 2
	leastUpright = 0.6 // of a floor's normal
	ledgeHeight  = 20  // a drop of more than a stair is outlined
	void         = -math.MaxFloat32
	// mostCoats bounds the work for a level with floor upon floor: so many times the picture.
	mostCoats = 200
)

type triangle [3]mgl32.Vec3

// Draw returns a square picture of a level's floors, the higher ones lighter, on a
// clear ground.
func Draw(level *world.Level, side int) *image.NRGBA {
	triangles := floors(level)
	r := heightMap{side: side * oversampling, least: mgl32.Vec3{-void, -void, -void}, most: mgl32.Vec3{void, void, void}}
	for _, t := range triangles {
		for _, corner := range t {
			for axis, value := range corner {
				r.least[axis], r.most[axis] = min(r.least[axis], value), max(r.most[axis], value)
			}
		}
	}
	r.heights = make([]float32, r.side*r.side)
	for i := range r.heights {
		r.heights[i] = void
	}
	for i := 0; i < len(triangles) && r.work < mostCoats*len(r.heights); i++ {
		r.add(triangles[i])
	}
	large, small := r.shade(), image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.ApproxBiLinear.Scale(small, small.Rect, large, large.Rect, draw.Src, nil)
	return small
}

func floors(level *world.Level) (triangles []triangle) {
	var shape world.Shape
	keep := func(a, b, c int32) {
		t := triangle{shape.Corners[a].Position, shape.Corners[b].Position, shape.Corners[c].Position}
		if normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0])); normal[2] > leastUpright*normal.Len() {
			triangles = append(triangles, t)
		}
	}
	faces := level.Models[0].Faces
	for face := faces.First; face < faces.First+faces.Count; face++ {
		if level.Surfaces[level.Faces[face].Surface].Flags&(world.SurfaceSky|world.SurfaceNoDraw) != 0 {
			continue
		}
		level.Shape(face, &shape)
		for i := 0; i+2 < len(shape.Triangles); i += 3 {
			keep(shape.Triangles[i], shape.Triangles[i+1], shape.Triangles[i+2])
		}
		for i := int32(2); len(shape.Triangles) == 0 && int(i) < len(shape.Corners); i++ {
			keep(0, i-1, i)
		}
	}
	return triangles
}

// A heightMap is the height of the highest floor at each pixel.
type heightMap struct {
	side        int
	heights     []float32
	least, most mgl32.Vec3
	work        int // pixels looked at
}

// project centres the level in the picture, with north up and a small margin.
func (r *heightMap) project(p mgl32.Vec3) mgl32.Vec3 {
	size, p2 := r.most.Sub(r.least), p.Sub(r.least.Add(r.most).Mul(0.5))
	scale, middle := 0.98*float32(r.side)/max(size[0], size[1]), float32(r.side)/2
	return mgl32.Vec3{middle + p2[0]*scale, middle - p2[1]*scale, p[2]}
}

func (r *heightMap) add(t triangle) {
	a, b, c := r.project(t[0]), r.project(t[1]), r.project(t[2])
	area := func(p, q mgl32.Vec3, x, y float32) float32 { return (q[0]-p[0])*(y-p[1]) - (q[1]-p[1])*(x-p[0]) }
	whole := area(a, b, c[0], c[1])
	box := image.Rect(int(min(a[0], b[0], c[0])), int(min(a[1], b[1], c[1])), int(max(a[0], b[0], c[0]))+1, int(max(a[1], b[1], c[1]))+1)
	box = box.Intersect(image.Rect(1, 1, r.side-1, r.side-1))
	r.work += box.Dx() * box.Dy()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			const overlap = -1e-3 // closes the cracks between faces
			u, v := area(b, c, float32(x)+0.5, float32(y)+0.5)/whole, area(c, a, float32(x)+0.5, float32(y)+0.5)/whole
			if min(u, v, 1-u-v) >= overlap {
				r.heights[y*r.side+x] = max(r.heights[y*r.side+x], u*a[2]+v*b[2]+(1-u-v)*c[2])
			}
		}
	}
}

func (r *heightMap) shade() *image.NRGBA {
	low, high := mgl32.Vec3{46, 52, 66}, mgl32.Vec3{196, 130, 62}
	picture, reach := image.NewNRGBA(image.Rect(0, 0, r.side, r.side)), max(r.side/400, 1)
	for i, height := range r.heights {
		if height == void {
			continue
		}
		paint := low.Add(high.Sub(low).Mul(mgl32.Clamp((height-r.least[2])/max(r.most[2]-r.least[2], 1), 0, 1)))
		for _, step := range [...]int{-1, 1, -r.side, r.side} {
			if near := i + reach*step; near < 0 || near >= len(r.heights) || r.heights[near] < height-ledgeHeight {
				paint = paint.Add(mgl32.Vec3{255, 236, 200}).Mul(0.5)
				break
			}
		}
		picture.SetNRGBA(i%r.side, i/r.side, color.NRGBA{uint8(paint[0]), uint8(paint[1]), uint8(paint[2]), 255})
	}
	return picture
}
