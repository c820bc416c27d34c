package surface

import (
	"image"
	"math"
	"sync"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/picture"
)

// AddMaterialMaps files the normal, roughness and glow maps beside the textures.
func AddMaterialMaps(files catalog.Files) {
	for name, f := range finishes {
		stem := "textures/" + Path(name)
		packed := sync.OnceValue(func() *image.NRGBA { return textures[name].drawMaps(f) })
		add := func(suffix string, colorOf func(texel []uint8) (r, g, b uint8)) {
			files[stem+suffix+".png"] = func() []byte { return picture.PNG(unpack(packed(), colorOf)) }
		}
		add("_n", func(texel []uint8) (r, g, b uint8) {
			x, y := float64(texel[0])/127.5-1, float64(texel[1])/127.5-1
			return texel[0], texel[1], uint8(127.5 + 127.5*math.Sqrt(paint.Clamp(1-x*x-y*y)))
		})
		add("_r", func(texel []uint8) (r, g, b uint8) { return texel[2], texel[2], texel[2] })
		if f.glow > 0 {
			add("_glow", func(texel []uint8) (r, g, b uint8) { return texel[3], texel[3], texel[3] })
		}
	}
}

func unpack(packed *image.NRGBA, colorOf func(texel []uint8) (r, g, b uint8)) *image.NRGBA {
	out := image.NewNRGBA(packed.Rect)
	for i := 0; i < len(out.Pix); i += 4 {
		out.Pix[i], out.Pix[i+1], out.Pix[i+2] = colorOf(packed.Pix[i:])
		out.Pix[i+3] = 255
	}
	return out
}

// drawMaps packs the normal's X and Y, roughness and glow in one picture, the size of the texture's own.
func (t texture) drawMaps(f finish) *image.NRGBA {
	s := t.sample()
	maps := image.NewNRGBA(image.Rect(0, 0, s.width, s.height))
	for row := range s.height {
		for column := range s.width {
			x, y, c := (float64(column)+0.5)/s.scale, (float64(row)+0.5)/s.scale, s.colors[row*s.width+column]
			across := (s.reliefAt(column+1, row) - s.reliefAt(column-1, row)) * s.scale / 2
			down := (s.reliefAt(column, row+1) - s.reliefAt(column, row-1)) * s.scale / 2

			// Joints are steeper than any grain, or lie below what is around them.
			around := (s.reliefAt(column-2, row-2) + s.reliefAt(column+2, row-2) + s.reliefAt(column-2, row+2) + s.reliefAt(column+2, row+2)) / 4
			joint := max(paint.Step(0.6, 0.95, paint.Length(across, down)), paint.Step(0.2, 0.5, around-s.reliefAt(column, row)))
			depth := f.depth * (1 - f.polish*(1-joint))
			across, down = across*depth, down*depth
			if f.tile > 0 {
				const lean = 0.09
				across += lean * (paint.Hash(int(x/f.tile), int(y/f.tile)+99) - 0.5)
				down += lean * (paint.Hash(int(x/f.tile)+99, int(y/f.tile)) - 0.5)
			}

			const polished = 0.16
			scuffs := paint.Noise(x*128/float64(t.width)+17, y*128/float64(t.height)+61)
			roughness := f.roughness + (polished-f.roughness)*f.shine(c)
			roughness += 0.07*scuffs + 0.45*(1-roughness)*joint*(1-f.shine(c))
			half := 0.5 / math.Sqrt(1+across*across+down*down)
			packed := paint.RGB{R: 0.5 - across*half, G: 0.5 - down*half, B: roughness}
			maps.SetNRGBA(column, row, packed.Pixel(f.glow*paint.Step(0.35, 1, max(c.R, c.G, c.B))))
		}
	}
	return maps
}

// samples is a pattern at each of a texture's pixels.
type samples struct {
	width, height int
	scale         float64 // pixels to a unit
	colors        []paint.RGB
	relief        []float64
}

func (t texture) sample() samples {
	const finest = 320 // pixels a side, to bound the time a texture takes
	scale := min(max(finest/t.width, 1), 4)
	s := samples{width: t.width * scale, height: t.height * scale, scale: float64(scale)}
	s.colors, s.relief = make([]paint.RGB, s.width*s.height), make([]float64, s.width*s.height)
	for i := range s.colors {
		s.colors[i], s.relief[i] = t.pattern((float64(i%s.width)+0.5)/s.scale, (float64(i/s.width)+0.5)/s.scale)
	}
	return s
}

func (s *samples) reliefAt(x, y int) float64 {
	return s.relief[(y+s.height)%s.height*s.width+(x+s.width)%s.width]
}
