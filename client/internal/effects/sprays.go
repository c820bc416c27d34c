package effects

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

// Runs of Quake 2's palette.
var (
	dust   = shades{0x00, 8}
	smoke  = shades{0x04, 8}
	rust   = shades{0x40, 8}
	azure  = shades{0x74, 8}
	water  = shades{0xb0, 8}
	green  = shades{0xd0, 8}
	yellow = shades{0xe0, 8}
	blood  = shades{0xe8, 8}

	teleportColors = [...]uint8{16, 104, 168, 144}
	nukeColors     = [...]uint8{110, 112, 114, 116}
)

// gravity is how far an ordinary particle drops in its first second.
const gravity = 40

var (
	brief  = [2]float32{0.5, 0.8}
	second = [2]float32{1, 1.2}

	puff     = spray{box: cube(4), reach: 31, scatter: 20, sink: gravity, life: brief}
	sparks   = spray{box: cube(4), reach: 7, scatter: 20, sink: gravity, life: brief}
	embers   = spray{box: cube(4), reach: 7, scatter: 20, sink: -gravity, life: brief}
	splatter = spray{box: cube(4), reach: 15, push: 30, scatter: 40, sink: gravity, life: brief}
	shrapnel = spray{box: cube(16), scatter: 192, sink: gravity, life: [2]float32{0.625, 1}}
	soot     = spray{box: cube(16), scatter: 128, sink: gravity, life: [2]float32{1.5, 2}}
	arrival  = spray{offset: up.Mul(4), box: mgl32.Vec3{16, 16, 28}, scatter: 20, sink: gravity, life: [2]float32{1, 1.3}}
	respawn  = spray{shades: shades{0xd4, 4}, box: cube(8), scatter: 8, sink: gravity / 5, life: [2]float32{1, 1.3}}
	fountain = spray{
		shades: shades{0xdb, 1}, offset: up.Mul(-4), box: mgl32.Vec3{16, 16, 4},
		scatter: 12, lift: 84, sink: gravity, life: [2]float32{2, 2},
	}

	bubbles    = spray{shades: smoke, box: cube(2), scatter: 5, lift: 6, life: second}
	froth      = spray{shades: smoke, offset: up.Mul(-4), box: cube(2), scatter: 10, lift: 20, life: [2]float32{1, 1.1}}
	forceField = spray{box: cube(3), lift: -40, scatter: 2, life: [2]float32{3, 3.5}}
	marker     = spray{shades: azure, life: [2]float32{10, 10}}
)

func (r spray) in(colors shades) spray { return r.colored(colors.first, colors.count) }

// rail draws a white core in a blue helix that drifts outward.
func (s *System) rail(start, end mgl32.Vec3) {
	helix := spray{shades: azure, life: second}
	direction, length := span(start, end)
	side, top := across(direction)
	for along := float32(0); along < length && !s.full(); along++ {
		sin, cos := exact.Sincos(along / 10)
		outward := side.Mul(cos).Add(top.Mul(sin))
		s.emit(&helix, start.Add(direction.Mul(along)).Add(outward.Mul(3)), direction).velocity = outward.Mul(6)
	}
	core := spray{shades: shades{0, 16}, box: cube(3), scatter: 3, life: [2]float32{0.6, 0.8}}
	s.line(&core, start, end, 0.75)
}

// teleport bursts a player-sized block of grey dots apart.
func (s *System) teleport(at mgl32.Vec3) {
	block := spray{shades: shades{7, 8}, offset: up.Mul(8), box: mgl32.Vec3{18, 18, 26}, sink: gravity, life: [2]float32{0.3, 0.44}}
	for n := 0; n < 1053 && !s.full(); n++ {
		p := s.emit(&block, at, mgl32.Vec3{})
		outward, _ := span(at, p.origin)
		p.velocity = mgl32.Vec3{outward[1], outward[0], outward[2]}.Mul(50 + s.upTo(63))
	}
}

// bossTeleport is a column that swells, sinks, and then is drawn in and up.
func (s *System) bossTeleport(at mgl32.Vec3) {
	column := spray{offset: up.Mul(53), box: up.Mul(45), reach: 31, life: [2]float32{1.7, 2.7}}
	for n := 0; n < 4096 && !s.full(); n++ {
		sin, cos := exact.Sincos(s.upTo(exact.Radians(360)))
		outward := mgl32.Vec3{cos, sin, 0}
		p := s.emit(&column, at, outward)
		p.color = teleportColors[n%len(teleportColors)]
		p.velocity = outward.Mul(70 + s.upTo(63)).Add(up.Mul(s.upTo(31) - 100))
		p.curve = outward.Mul(-100).Add(up.Mul(4 * gravity))
	}
}

// shockwave is a sphere that grows as it fades.
func (s *System) shockwave(at mgl32.Vec3) {
	wave := spray{push: 40, life: shrapnel.life}
	for n := 0; n < 256 && !s.full(); n++ {
		outward := s.direction()
		s.emit(&wave, at.Add(outward.Mul(45)), outward).color = teleportColors[n%len(teleportColors)]
	}
}

// steam is a cone of particles that leaves at a speed.
func steam(color uint8, speed float32) spray {
	return spray{shades: shades{color, 8}, box: cube(speed / 10), push: speed, scatter: speed / 3, sink: gravity / 2, life: brief}
}
