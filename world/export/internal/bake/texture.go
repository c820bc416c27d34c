package bake

import (
	"bytes"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world/mesh"
)

// Tone is what is done to a texture's colours.
type Tone struct {
	Brighten bool // double, and clamp
	Halve    bool // after that
	Blend    mesh.Blend
	Gain     float32 // a factor, and a clamp, before all that; zero is 1
}

// GameTone returns the tone in which the game draws a material.
func GameTone(m *mesh.Material, lightmapped bool) Tone {
	bright := m.Flags&mesh.Brightened != 0
	return Tone{Brighten: bright, Halve: bright && !lightmapped && (m.Flags&mesh.Warp != 0 || m.Blend == mesh.Translucent), Blend: m.Blend}
}

// Apply returns the picture in the tone. It may be the same picture.
func (t Tone) Apply(texture *asset.Texture) *image.NRGBA {
	dropAlpha := texture.HasAlpha && t.Blend == mesh.Opaque
	if t.Gain <= 1 && !t.Brighten && !t.Halve && !dropAlpha && t.Blend != mesh.Additive {
		return texture.Image
	}
	img := *texture.Image
	img.Pix = bytes.Clone(img.Pix)
	var curve [256]byte
	for i := range curve {
		level := min(int(float32(i)*max(t.Gain, 1)+0.5), 255)
		if t.Brighten {
			level = min(2*level, 255)
		}
		if t.Halve {
			level = (level + 1) / 2
		}
		curve[i] = byte(level)
	}
	for p := range slices.Chunk(img.Pix, 4) {
		p[0], p[1], p[2] = curve[p[0]], curve[p[1]], curve[p[2]]
		if dropAlpha {
			p[3] = 0xff
		}
	}
	if t.Blend == mesh.Additive {
		glowToAlpha(img.Pix)
	}
	return &img
}

// glowToAlpha imitates added light, which neither glTF nor OBJ has: the darker a
// pixel, the more shows through it.
func glowToAlpha(pix []byte) {
	for p := range slices.Chunk(pix, 4) {
		p[3] = max(p[0], p[1], p[2])
		for c := range 3 {
			p[c] = byte(int(p[c]) * 255 / max(int(p[3]), 1))
		}
	}
}

// mipChain is a material's pictures at ever smaller sizes, made when first needed.
type mipChain struct{ first, second func() []*image.NRGBA }

func mipChains(m *mesh.Mesh) map[*mesh.Material]*mipChain {
	type key struct {
		texture  *asset.Texture
		brighten bool
	}
	shared := map[key]func() []*image.NRGBA{}
	levels := func(k key) func() []*image.NRGBA {
		if shared[k] == nil && k.texture != nil {
			shared[k] = sync.OnceValue(func() []*image.NRGBA {
				return halvings(Tone{Brighten: k.brighten, Blend: mesh.Translucent}.Apply(k.texture))
			})
		}
		return shared[k]
	}
	chains := map[*mesh.Material]*mipChain{}
	for i := range m.Materials {
		material := &m.Materials[i]
		brighten := material.Flags&mesh.Brightened != 0
		chains[material] = &mipChain{levels(key{material.Texture, brighten}), levels(key{material.Second, brighten})}
	}
	return chains
}

func halvings(img *image.NRGBA) []*image.NRGBA {
	levels := []*image.NRGBA{img}
	for size := img.Rect.Size(); size.X > 1 || size.Y > 1; size = img.Rect.Size() {
		half := image.NewNRGBA(image.Rect(0, 0, max(size.X/2, 1), max(size.Y/2, 1)))
		right := 4 * min(size.X-1, 1)
		for y := range half.Rect.Dy() {
			upper, lower := img.Pix[2*y*img.Stride:], img.Pix[min(2*y+1, size.Y-1)*img.Stride:]
			for i := range half.Stride {
				at := 2*i - i%4
				half.Pix[y*half.Stride+i] = byte((int(upper[at]) + int(upper[at+right]) + int(lower[at]) + int(lower[at+right]) + 2) / 4)
			}
		}
		img, levels = half, append(levels, half)
	}
	return levels
}

// sampler reads a tiling picture across an atlas.
type sampler struct {
	pix           []byte
	width, height int
	x, y          ramp // in its pixels
}

// newSampler picks the level whose texels are nearest in size to the atlas's. The
// ramps are in pixels of a picture of the given size.
func newSampler(levels []*image.NRGBA, ramps [2]ramp, size image.Point) sampler {
	full := levels[0].Rect.Size()
	covered := math.Abs(ramps[0].slope.cross(ramps[1].slope)) * float64(full.X*full.Y) / float64(size.X*size.Y)
	img := levels[min(int(math.Log2(max(covered, 1))/2+0.4), len(levels)-1)]
	s := sampler{pix: img.Pix, width: img.Rect.Dx(), height: img.Rect.Dy()}
	scaled := func(r ramp, by float64) ramp {
		return ramp{r.origin, r.value * by, point{r.slope[0] * by, r.slope[1] * by}}
	}
	s.x, s.y = scaled(ramps[0], float64(s.width)/float64(size.X)), scaled(ramps[1], float64(s.height)/float64(size.Y))
	return s
}

// fraction is the fixed-point one of the loops below.
const fraction = 1 << 16

// read fills a row of pixels that starts at a place in the atlas.
func (s *sampler) read(row []byte, from point) {
	// Each is kept from 0 to the picture's size, so that wrapping is one comparison.
	wrapped := func(value float64, size int) int {
		return (int(math.Round(math.Mod(value, float64(size))*fraction)) + size*fraction) % (size * fraction)
	}
	x, y := wrapped(s.x.at(from)-0.5, s.width), wrapped(s.y.at(from)-0.5, s.height)
	dx, dy := wrapped(s.x.slope[0], s.width), wrapped(s.y.slope[0], s.height)
	const nearly = fraction / 128
	if onGrid := (x+nearly)%fraction < 2*nearly && (y+nearly)%fraction < 2*nearly; onGrid && dx == fraction && dy == 0 {
		source := s.pix[(y+nearly)/fraction%s.height*4*s.width:][:4*s.width]
		for start := (x + nearly) / fraction % s.width * 4; len(row) > 0; start = 0 {
			row = row[copy(row, source[start:]):]
		}
		return
	}
	for ; len(row) >= 4; row = row[4:] {
		left, top := x/fraction, y/fraction
		right, bottom := left+1, top+1
		if right == s.width {
			right = 0
		}
		if bottom == s.height {
			bottom = 0
		}
		upper, lower := s.pix[4*top*s.width:], s.pix[4*bottom*s.width:]
		bilinear(upper[4*left:], upper[4*right:], lower[4*left:], lower[4*right:], x, y).store(row)
		x += dx
		if x >= s.width*fraction {
			x -= s.width * fraction
		}
		y += dy
		if y >= s.height*fraction {
			y -= s.height * fraction
		}
	}
}
