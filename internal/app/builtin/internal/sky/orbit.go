package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

// OrbitSun points at the sun outside the reactor.
var OrbitSun = mgl64.Vec3{-0.66, -0.5, 0.56}.Normalize()

var (
	ocean      = mgl64.Vec3{-0.9, 0.4, -0.12}.Normalize() // the planet below
	oceanRight = ocean.Cross(mgl64.Vec3{0, 0, 1}).Normalize()
	oceanUp    = oceanRight.Cross(ocean)
)

// orbit is stars and a nebula, over an ocean planet.
func orbit(toward mgl64.Vec3, luck float64) paint.RGB {
	toward = toward.Normalize()
	gas := paint.Noise(toward[0]*34+toward[2]*21, toward[1]*34-toward[2]*17)
	band := paint.Step(0.75, 0, math.Abs(toward.Dot(mgl64.Vec3{0.3, 0.9, -0.3})))
	c := paint.Ramp(band*(0.55+0.6*gas), paint.Hex(0x050818), paint.Hex(0x141c4c), paint.Hex(0x4a2c80), paint.Hex(0xc0588c))
	if luck > 0.996 {
		shine := (luck - 0.996) / 0.004
		c = c.Mix(paint.White, shine*shine*shine)
	}
	sunward := paint.Clamp(toward.Dot(OrbitSun))
	c = c.Mix(paint.Hex(0xffe2b8), 0.8*math.Pow(sunward, 160)).Mix(paint.White, paint.Step(0.9985, 0.9994, sunward))
	return withOcean(c, toward)
}

func withOcean(c paint.RGB, toward mgl64.Vec3) paint.RGB {
	const size = 0.6
	if toward.Dot(ocean) < 0.6 {
		return c
	}
	x, y := toward.Dot(oceanRight)/size, toward.Dot(oceanUp)/size
	radius, air := paint.Length(x, y), paint.Hex(0x7cc4ff)
	depth := math.Sqrt(paint.Clamp(1 - radius*radius))
	day := paint.Step(-0.45, 0.55, -0.6*x+0.6*y+0.35*depth)
	c = c.Mix(air, day*math.Pow(paint.Step(1.09, 0.99, radius), 2))

	u, v := x/(1+depth)*62, y/(1+depth)*62
	land := paint.Noise(u+20, v+60)
	ground := paint.Hex(0x124a9c).Mix(paint.Hex(0x2aa6b8), paint.Step(0, 0.2, land))
	ground = ground.Mix(paint.Ramp(3*(land-0.2), paint.Hex(0x4c8c48), paint.Hex(0xc4ac74)), paint.Step(0.19, 0.21, land))
	ground = ground.Mix(paint.White, 0.9*paint.Step(0.05, 0.5, paint.Noise(u+9*paint.Noise(v, u), 2*v+11)))
	ground = ground.Mix(air, 0.8*paint.Step(0.55, 0, depth))
	return c.Mix(ground.Times(0.06+0.94*day), paint.Step(1.004, 0.996, radius))
}
