// Package sky paints the skies of the built-in maps. The arena's is a dusk: a low sun,
// banks of cloud, the first stars and a ringed planet.
package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/picture"
)

// Sun points at the sun. The arena's light comes from there too.
var Sun = mgl64.Vec3{0.62, -0.55, 0.56}.Normalize()

// sides gives, for each picture of a sky box, the directions of its middle, its
// right edge and its top edge.
var sides = map[string][3]mgl64.Vec3{
	"rt": {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
	"lf": {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"bk": {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
	"ft": {{0, -1, 0}, {-1, 0, 0}, {0, 0, 1}},
	"up": {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
	"dn": {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}},
}

// The pixels along a side, for q2vk and for other engines.
const fine, coarse = 512, 128

// painter gives the colour in a direction. luck, from 0 to 1, differs for each pixel.
type painter func(toward mgl64.Vec3, luck float64) paint.RGB

// fallback is the sky of maps that name none. Other engines have id's, so they never ask for it.
const fallback = "unit1_"

// Add files each sky under its map's name.
func Add(files catalog.Files) {
	for name, sky := range map[string]painter{"arena": colorToward, fallback: colorToward, "temple": morning, "reactor": orbit} {
		for suffix, axes := range sides {
			files["env/"+name+suffix+".png"] = func() []byte { return picture.PNG(drawSide(sky, axes, fine).Image) }
			// Other engines' clients download no PNG, and all else slowly, so theirs is small.
			files["env/"+name+suffix+".tga"] = func() []byte { return picture.TGA(picture.Shrink(drawSide(sky, axes, fine).Image, fine/coarse)) }
			// Yamagi's asks for this too, and skips a TGA if it is refused. It is drawn small,
			// since q2vk reads it for its size whenever it loads the PNG.
			if name != fallback {
				files["env/"+name+suffix+".pcx"] = func() []byte { return picture.PCX(drawSide(sky, axes, coarse).Image) }
			}
		}
	}
}

func drawSide(sky painter, axes [3]mgl64.Vec3, side int) paint.Canvas {
	canvas := paint.NewCanvas(side, side, 1)
	for y := range side {
		row := axes[0].Add(axes[2].Mul(1 - 2*float64(y)/float64(side-1)))
		for x := range side {
			toward := row.Add(axes[1].Mul(2*float64(x)/float64(side-1) - 1))
			canvas.Image.SetNRGBA(x, y, sky(toward, paint.Hash(x, y)).Pixel(1))
		}
	}
	return canvas
}

var (
	haze = paint.Hex(0xf2a877)
	dusk = []paint.RGB{haze, paint.Hex(0xd98a86), paint.Hex(0x7c6c9f), paint.Hex(0x3b4f88), paint.Hex(0x22366b), paint.Hex(0x16244d)}
)

// colorToward is the sky in one direction. luck places the stars and dithers.
func colorToward(toward mgl64.Vec3, luck float64) paint.RGB {
	if toward[2] <= 0 {
		return haze.Mix(paint.Hex(0x40303c), -3*toward[2])
	}
	toward = toward.Mul(1 / math.Sqrt(toward.Dot(toward)))
	height, sunward := toward[2], paint.Clamp(toward.Dot(Sun))
	glow := sunward * sunward * sunward
	glow *= glow
	c := paint.Ramp(height, dusk...)
	if luck > 0.9988 {
		c = c.Mix(paint.White, (luck-0.9988)*700*paint.Step(0.35, 0.8, height)*(1-sunward))
	}
	c = withPlanet(c, toward)
	c = c.Mix(paint.Ramp(glow, dusk[1], haze, paint.Hex(0xffdca8)), 0.9*glow*paint.Step(0, 0.1, height))
	c = c.Mix(paint.Hex(0xfffbe8), paint.Step(0.9975, 0.9993, sunward))
	return withClouds(c, toward, glow).Times(0.994 + 0.012*luck)
}

func withClouds(c paint.RGB, toward mgl64.Vec3, glow float64) paint.RGB {
	reach := 1 / (toward[2] + 0.22)
	x, y := toward[0]*reach*34+20, toward[1]*reach*15+70
	density := paint.Noise(x, y)
	cover := paint.Step(0.02, 0.55, density-0.25*toward[2]+0.12-0.3*paint.Step(0.93, 0.995, toward.Dot(planet))) * paint.Step(0, 0.12, toward[2])
	if cover == 0 {
		return c
	}
	lit := 0.55 + 2.2*(density-paint.Noise(x+Sun[0]*2.5, y+Sun[1]*2)) + 0.4*glow - 0.3*toward[2]
	return c.Mix(paint.Ramp(lit, paint.Hex(0x54497a), paint.Hex(0xc77f8a), paint.Hex(0xffc79a)), 0.85*cover)
}

const planetRadius = 0.125

var (
	planet      = mgl64.Vec3{-0.88, 0.12, 0.46}.Normalize()
	planetRight = planet.Cross(mgl64.Vec3{0.1, 0.45, 1}).Normalize()
	planetUp    = planetRight.Cross(planet)
)

func withPlanet(c paint.RGB, toward mgl64.Vec3) paint.RGB {
	if toward.Dot(planet) < 0.9 {
		return c
	}
	x, y := toward.Dot(planetRight)/planetRadius, toward.Dot(planetUp)/planetRadius
	radius := paint.Length(x, y)
	globe := paint.Step(1.012, 0.988, radius)
	if globe > 0 {
		depth := math.Sqrt(paint.Clamp(1 - radius*radius))
		bands := paint.Ramp(0.5+paint.Noise(x*2, (y+0.22*depth)*36), paint.Hex(0xc9876b), paint.Hex(0xf0cfa6), paint.Ivory)
		day := paint.Step(-0.15, 0.8, -0.75*x+0.3*y+0.5*depth)
		c = c.Mix(c.Times(0.85).Mix(bands, 0.85*day), globe)
	}
	orbit := paint.Length(x, y/0.22)
	rings := paint.Step(1.3, 1.4, orbit) * paint.Step(2.2, 2.1, orbit) * (0.25 + 0.75*paint.Step(0.02, 0.08, math.Abs(orbit-1.83)))
	if y > 0 {
		rings *= 1 - globe
	}
	return c.Mix(paint.Hex(0xf3dcc0), rings*(0.55+0.3*paint.Noise(orbit*25, 0)))
}
