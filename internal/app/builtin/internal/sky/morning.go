package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

// MorningSun points at the sun over the temples.
var MorningSun = mgl64.Vec3{0.3, -0.76, 0.58}.Normalize()

var (
	mist     = paint.Hex(0xfbe3cf)
	daybreak = []paint.RGB{mist, paint.Hex(0xf6d9cd), paint.Hex(0xa9d0e2), paint.Hex(0x6aa9dc), paint.Hex(0x4687cf), paint.Hex(0x3470c0)}
)

// morning is a clear sky over ranges of steep peaks that stand in mist.
func morning(toward mgl64.Vec3, luck float64) paint.RGB {
	if toward[2] <= 0 {
		return mist
	}
	toward = toward.Normalize()
	height, sunward := toward[2], paint.Clamp(toward.Dot(MorningSun))
	c := paint.Ramp(height, daybreak...).Mix(paint.Hex(0xfff0cc), 0.85*math.Pow(sunward, 14))
	c = c.Mix(paint.White, paint.Step(0.9975, 0.9992, sunward))

	x, y := toward[0]/(height+0.25)*13+40, toward[1]/(height+0.25)*30
	density := paint.Noise(x, y)
	lit := 0.6 + 2.5*(density-paint.Noise(x+MorningSun[0]*2, y+MorningSun[1]*2))
	c = c.Mix(paint.Ramp(lit, paint.Hex(0xc3c4e0), paint.Hex(0xfbe8e4), paint.White), 0.85*paint.Step(0.08, 0.55, density))
	return withPeaks(c, toward).Times(0.994 + 0.012*luck)
}

// withPeaks lays three ranges over the sky, the farthest first.
func withPeaks(c paint.RGB, toward mgl64.Vec3) paint.RGB {
	const highest = 0.62
	height := toward[2]
	if height > highest {
		return c
	}
	around := math.Atan2(toward[1], toward[0]) * 64 / math.Pi // once round is one period of the noise
	for i, rock := range [...]uint32{0x8fa6cc, 0x5f87a8, 0x3d6b78} {
		layer := float64(i)
		spire := 1 - math.Abs(math.Sin(around*math.Pi/128*(7+2*layer)+1.1*layer+1.2*paint.Noise(around, 30*layer)))
		ridge := 0.3 - 0.075*layer + (0.17-0.02*layer)*spire + 0.075*paint.Noise(around*2, 17+40*layer)
		if height > ridge+0.004 {
			continue
		}
		crags := paint.Noise(around*6+50*layer, height*170) - paint.Noise(around*6+50*layer+1.5, height*170+1)
		face := paint.Hex(rock).Times(1 + 0.45*crags)
		if i == 0 {
			face = face.Mix(paint.Hex(0xfff3ee).Times(0.95+0.4*crags), paint.Step(0.37, 0.4, height+0.12*crags))
		}
		c = c.Mix(face.Mix(mist, 0.8*paint.Step(0.4-0.085*layer, 0.16-0.06*layer, height)), paint.Step(0.003, -0.003, height-ridge))
	}
	return c
}
