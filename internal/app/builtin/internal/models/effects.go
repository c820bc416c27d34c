package models

import (
	"fmt"
	"math"
	"slices"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/picture"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/solid"
)

// fireSkins is how many skins a client steps through as an explosion cools.
const fireSkins = 7

func addEffects(files catalog.Files) {
	var skins []string
	for i := range fireSkins {
		skins = append(skins, fmt.Sprintf("models/builtin/fire%d.png", i))
		files[skins[i]] = func() []byte { return fireSkin(float64(i) / (fireSkins - 1)) }
	}
	for folder, size := range map[string]float64{"r_explode": 1, "r_explode2": 2} {
		files["models/objects/"+folder+"/tris.md2"] = func() []byte {
			return solid.MD2(slices.Concat(
				fireball("explode", 15, 1, size), fireball("explodb", 15, 2, size), fireball("explodc", 19, 3, size),
			), 3, skins...)
		}
	}
	// Where a bolt or a bullet strikes, z points out of the wall.
	files["models/objects/explode/tris.md2"] = func() []byte {
		return solid.MD2(sequence("explod", 5, func(f int) shape { return splash().Scale(0.5 + 0.22*float64(f)) }), 0, houseSkin)
	}
	files["models/objects/flash/tris.md2"] = func() []byte {
		return solid.MD2(sequence("flash", 2, func(f int) shape { return splash().Scale(0.2 + 0.1*float64(f)) }), 0, houseSkin)
	}
	files["models/objects/smoke/tris.md2"] = func() []byte {
		return solid.MD2(sequence("smoke", 4, func(f int) shape {
			return lumpy(ball(steel, 8, 2+float64(f)), 1, 0.15).Move(0, 0, 1+float64(f))
		}), 0, skins[fireSkins-1])
	}
}

func fireSkin(age float64) []byte {
	return picture.PNG(solid.Chart(8, func(f finish, lit, _, _ float64) paint.RGB {
		heat := 0.72 - 1.15*age + 0.42*lit*(1-age/2)
		if f == ember {
			heat -= 0.14
		}
		return paint.Ramp(heat, paint.Hex(0x5c5552).Times(0.7+0.6*lit), paint.Hex(0x6a3024), paint.Hex(0xc8381c), paint.Ember, paint.Amber, paint.Hex(0xfff3c4))
	}))
}

// fireball is a core and a shell of billows that burst outward, rise and shrink away.
func fireball(name string, frames, seed int, size float64) []solid.Frame {
	const billows = 11
	core, billow := lumpy(ball(amber, 10, 1), float64(seed), 0.1), lumpy(ball(ember, 8, 1), 4, 0.16)
	return sequence(name, frames, func(frame int) shape {
		age := (float64(frame) + 0.35) / 15
		burst := 1 - math.Exp(-9*age)
		parts := []shape{core.Scale(0.1 + 29*burst*paint.Step(0.8, 0.15, age))}
		for i := range billows {
			luck := paint.Hash(seed, i)
			z := 1 - (2*float64(i)+1)/billows
			sin, cos := math.Sincos(2.4 * float64(i+seed)) // the golden angle spreads them evenly
			out := vec{cos, sin, 0}.Mul(math.Sqrt(1 - z*z)).Add(vec{0, 0, z}).Mul((14+12*luck)*burst + 10*age)
			radius := 0.1 + (21-10*luck)*burst*paint.Step(0.85+0.15*luck, 0.3, age)
			parts = append(parts, billow.Scale(radius).Turn(300*luck, 90*age, 0).Move(out[0], out[1], out[2]+26*age*age))
		}
		return join(parts...).Scale(size)
	})
}

func splash() shape {
	spike := lathe(amber, 3, profile{{0, 0}, {4, 1.1}, {12, 0}})
	return join(spike.Turn(-50, 0, 0).Around(6), spike.Scale(1.2), ball(white, 6, 2.5)).Upright()
}
