package texel

import (
	"image"
	"math"

	"github.com/q2vk/q2vk/asset"
)

// Material returns a texture's material map, the size of its base level: the normal's X
// (right) and Y (down), roughness and glow. A glowing texture is one that gives off light.
func Material(texture *asset.Texture, base *image.NRGBA, glowing bool) *image.NRGBA {
	size, out := base.Rect.Size(), image.NewNRGBA(base.Rect)
	heights, mean := make([]float64, size.X*size.Y), 0.0
	for i := range heights {
		p := base.Pix[4*i:]
		heights[i] = (0.3*float64(p[0]) + 0.55*float64(p[1]) + 0.15*float64(p[2])) / 255
		mean += heights[i] / float64(len(heights))
	}
	at := func(x, y int) float64 { return heights[(y+size.Y)%size.Y*size.X+(x+size.X)%size.X] }
	depth := 0.35 / (mean + 0.15) * math.Sqrt(float64(size.X)/float64(max(texture.Width, 1)))
	for y := range size.Y {
		for x := range size.X {
			dx := depth * (at(x-1, y) - at(x+1, y) + (at(x-1, y-1)-at(x+1, y-1)+at(x-1, y+1)-at(x+1, y+1))/2)
			dy := depth * (at(x, y-1) - at(x, y+1) + (at(x-1, y-1)-at(x-1, y+1)+at(x+1, y-1)-at(x+1, y+1))/2)
			length := math.Sqrt(1 + dx*dx + dy*dy)
			from, to := base.Pix[base.PixOffset(x, y):], out.Pix[out.PixOffset(x, y):]
			to[0], to[1] = uint8(128+127*dx/length), uint8(128+127*dy/length)
			to[2] = uint8(255 * min(max(0.6-0.25*(at(x, y)-mean)/(mean+0.1), 0.45), 0.85))
			if glowing {
				to[3] = uint8(255 * min(max((float64(max(from[0], from[1], from[2]))-150)/90, 0), 1))
			}
		}
	}
	return out
}
