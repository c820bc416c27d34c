package models

import (
	"fmt"
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/picture"
)

// glare gives the brightness, from 0 to 1, at a distance from a sprite's middle (1
// at its edge) and an angle, at some fraction of the way through its frames.
type glare func(radius, angle, age float64) float64

var sprites = []struct {
	name         string
	frames, size int
	color        paint.RGB
	glare        glare
}{
	{"s_bfg1", 2, 64, paint.Lime, orb},
	{"s_bfg2", 4, 64, paint.Lime, shockwave},
	{"s_bfg3", 6, 192, paint.Lime, shockwave},
	{"s_explod", 6, 56, paint.Ember, shockwave},
	{"s_flash", 3, 24, paint.Amber, orb},
	{"s_bubble", 2, 8, paint.Aqua, func(radius, _, _ float64) float64 { return 0.7 * paint.Step(0.25, 0, math.Abs(radius-0.7)) }},
}

func orb(radius, angle, age float64) float64 {
	rays := 0.1 * math.Sin(7*angle+6*age) * math.Sin(3*angle-9*age)
	return paint.Step(0.9, 0.1, radius+rays*radius*1.5) * paint.Step(1, 0.9, radius)
}

func shockwave(radius, angle, age float64) float64 {
	front := 0.35 + 0.5*age + 0.025*math.Sin(9*angle+20*age)
	return max(paint.Step(0.16, 0, math.Abs(radius-front))*(1-0.6*age), orb(radius/front, angle, age)*(1-age))
}

func addSprites(files catalog.Files) {
	const version, pixels = 2, 96
	for _, s := range sprites {
		index := catalog.Pack([]byte("IDS2"), version, int32(s.frames))
		for frame := range s.frames {
			// Not the original's picture names: those have other sizes.
			name := fmt.Sprintf("sprites/builtin/%s_%d.png", s.name, frame)
			index = catalog.Pack(index, int32(s.size), int32(s.size), int32(s.size/2), int32(s.size/2))
			index = catalog.PackName(index, name, 64)
			files[name] = func() []byte {
				canvas := paint.NewCanvas(2, 2, pixels/2)
				canvas.Cover(func(x, y float64) (paint.RGB, float64) {
					bright := s.glare(paint.Length(x-1, y-1), math.Atan2(y-1, x-1), float64(frame)/float64(s.frames))
					return s.color.Mix(paint.White, 2.5*bright-1.5), 1.4 * bright
				})
				return picture.PNG(canvas.Image)
			}
		}
		files["sprites/"+s.name+".sp2"] = func() []byte { return index }
	}
}
