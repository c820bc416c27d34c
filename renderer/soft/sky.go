package soft

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
)

// sky is the sky box as the eye sees it.
type sky struct {
	sides     [6]*span.Sampler
	direction [3]gradient // of each pixel, in the box
}

// skySides has, for each side in a scene's order, the directions to its right, down it and toward it.
var skySides = [6][3]mgl32.Vec3{
	{{0, -1, 0}, {0, 0, -1}, {1, 0, 0}},
	{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
	{{0, 1, 0}, {0, 0, -1}, {-1, 0, 0}},
	{{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
	{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
	{{0, -1, 0}, {-1, 0, 0}, {0, 0, -1}},
}

func (s *sky) set(from *renderer.Sky, a *assets, eye *lens, rotation mgl32.Mat3) {
	for i, side := range from.Sides {
		s.sides[i] = &a.noSky.sharp
		if side != nil {
			s.sides[i] = &a.picture(side).smooth
		}
	}
	right, up, forward := rotation.Mul3x1(eye.Right), rotation.Mul3x1(eye.Up), rotation.Mul3x1(eye.Forward)
	for axis := range s.direction {
		across, down := float64(right[axis]), -float64(up[axis])
		s.direction[axis] = gradient{across * eye.across.dx, down * eye.down.dy, across*eye.across.origin + down*eye.down.origin + float64(forward[axis])}
	}
}

func (s *sky) toward(x, y float64) mgl32.Vec3 {
	return mgl32.Vec3{float32(s.direction[0].at(x, y)), float32(s.direction[1].at(x, y)), float32(s.direction[2].at(x, y))}
}

func sideToward(d mgl32.Vec3) int {
	x, y, z := mgl32.Abs(d[0]), mgl32.Abs(d[1]), mgl32.Abs(d[2])
	side, opposite, along := 1, 3, d[1]
	if z > x && z > y {
		side, opposite, along = 4, 5, d[2]
	} else if x > y {
		side, opposite, along = 0, 2, d[0]
	}
	if along < 0 {
		return opposite
	}
	return side
}

// shadeSky draws a run from a pixel on. A side is convex, so it holds all that lies between two of its pixels.
func (p *painter) shadeSky(pixels []uint32, x, y float64) {
	s := &p.sky
	start := s.toward(x, y)
	side := sideToward(start)
	if sideToward(s.toward(x+float64(len(pixels)-1), y)) != side {
		half := len(pixels) / 2
		p.shadeSky(pixels[:half], x, y)
		p.shadeSky(pixels[half:], x+float64(half), y)
		return
	}
	step := mgl32.Vec3{float32(s.direction[0].dx), float32(s.direction[1].dx), float32(s.direction[2].dx)}
	along := func(axis mgl32.Vec3) span.Ramp { return span.Ramp{Start: axis.Dot(start), Step: axis.Dot(step)} }
	right, down, toward := skySides[side][0], skySides[side][1], skySides[side][2]
	p.loops.Sample(pixels, s.sides[side], &span.Ray{U: along(right.Add(toward)), V: along(down.Add(toward)), W: along(toward.Mul(2))})
}
