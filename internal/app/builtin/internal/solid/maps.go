package solid

import (
	"image"
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

// roughnesses leaves out the finishes that glow, which are smooth as glass.
var roughnesses = [finishes]float64{
	Ceramic: 0.36, Enamel: 0.28, Dark: 0.42, Steel: 0.32, Brass: 0.26, Ribbed: 0.6, Teal: 0.3, Olive: 0.55, Navy: 0.36,
}

// NormalMap bevels the edges of every facet, and raises the ribs. It fits any livery.
func NormalMap() *image.NRGBA {
	bevel := func(at float64) float64 { return math.Copysign(0.45*paint.Step(0.36, 0.44, math.Abs(at-0.5)), at-0.5) }
	return chart(swatch, func(f Finish, _, u, v float64) paint.RGB {
		x, y := bevel(u), bevel(v)
		if f == Ribbed {
			y = 0.5 * math.Sin(v*6*2*math.Pi)
		}
		return paint.RGB{R: 1 + x, G: 1 + y, B: 1 + math.Sqrt(1-x*x-y*y)}.Times(0.5)
	})
}

// RoughnessMap fits any livery.
func RoughnessMap() *image.NRGBA {
	return chart(1, func(f Finish, _, _, _ float64) paint.RGB { return paint.White.Times(max(roughnesses[f], 0.25)) })
}

// EmissionMap is the light of the finishes that glow.
func (l *Livery) EmissionMap() *image.NRGBA {
	return chart(swatch, func(f Finish, _, _, _ float64) paint.RGB {
		if f < Aqua {
			return paint.Black
		}
		return l[f].Times(0.8)
	})
}
