package solid

import (
	"image"
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

var iconLight = Vec{0.6, -0.35, 0.72}

// Icon draws the solid as seen from ahead without perspective, as large as fits a
// square of size pixels.
func (s Solid) Icon(livery *Livery, size int) *image.NRGBA {
	low, high := s.Bounds()
	scale := float64(size-2) / max(high[1]-low[1], high[2]-low[2])
	s = s.Centered().Scale(scale)
	icon := image.NewNRGBA(image.Rect(0, 0, size, size))
	nearness := make([]float64, size*size)
	for i := range nearness {
		nearness[i] = math.Inf(-1)
	}
	onScreen := func(f face, corner int) Vec {
		p := s.points[f.corners[corner]]
		return Vec{float64(size)/2 + p[1], float64(size)/2 - p[2], p[0]}
	}
	for _, f := range s.faces {
		area := s.area(f)
		if area[0] <= 0 {
			continue
		}
		lit := paint.Clamp(area.Normalize().Dot(iconLight))
		tint := livery.colorAt(f.finish, 1.5*lit-0.1, 0.8, 0.6).Pixel(1)
		for i := 2; i < f.count(); i++ {
			scan(onScreen(f, 0), onScreen(f, i-1), onScreen(f, i), func(x, y int, near float64) {
				if near > nearness[y*size+x] {
					nearness[y*size+x] = near
					icon.SetNRGBA(x, y, tint)
				}
			})
		}
	}
	return icon
}

// scan visits the pixels of a triangle with the z of each.
func scan(a, b, c Vec, visit func(x, y int, z float64)) {
	edge := func(p, q Vec, x, y float64) float64 { return (q[0]-p[0])*(y-p[1]) - (q[1]-p[1])*(x-p[0]) }
	whole := edge(a, b, c[0], c[1])
	for y := int(min(a[1], b[1], c[1])); y <= int(max(a[1], b[1], c[1])); y++ {
		for x, last := int(min(a[0], b[0], c[0])), int(max(a[0], b[0], c[0])); x <= last; x++ {
			px, py := float64(x)+0.5, float64(y)+0.5
			u, v := edge(b, c, px, py)/whole, edge(c, a, px, py)/whole
			if u >= 0 && v >= 0 && u+v <= 1+1e-9 {
				visit(x, y, u*a[2]+v*b[2]+(1-u-v)*c[2])
			}
		}
	}
}
