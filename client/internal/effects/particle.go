package effects

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
)

// A particle's place is a function of its age, so it does not depend on the frame rate.
type particle struct {
	born             time.Duration
	origin, velocity mgl32.Vec3
	curve            mgl32.Vec3 // times the age squared
	alpha, fade      float32    // at birth, and what each second takes
	color            uint8      // in the palette
	rank             uint8      // thinning drops the highest first
}

// shades is a run of palette colours.
type shades struct{ first, count uint8 }

// A spray is a recipe for particles, given a point and a direction.
type spray struct {
	shades
	offset  mgl32.Vec3 // of the box that they start in
	box     mgl32.Vec3 // half its size
	reach   float32    // how far along the direction they may start
	push    float32    // speed along the direction
	scatter float32    // random speed on each axis
	lift    float32    // speed upward
	sink    float32    // how far they drop in the first second
	life    [2]float32 // the shortest and the longest, in seconds
	veil    float32    // how transparent they start
}

func (r spray) colored(first, count uint8) spray {
	r.shades = shades{first, count}
	return r
}

func (s *System) full() bool { return len(s.particles) == maxParticles }

// emit makes one particle, which the caller may then adjust. The system is not full.
func (s *System) emit(r *spray, at, direction mgl32.Vec3) *particle {
	alpha := 1 - r.veil
	s.particles = append(s.particles, particle{
		born:     s.now,
		origin:   at.Add(r.offset).Add(s.inBox(r.box)).Add(direction.Mul(s.upTo(r.reach))),
		velocity: s.inBox(cube(r.scatter)).Add(direction.Mul(r.push)).Add(up.Mul(r.lift)),
		curve:    up.Mul(-r.sink),
		alpha:    alpha,
		fade:     alpha / (r.life[0] + s.upTo(r.life[1]-r.life[0])),
		color:    s.pick(r.shades),
		rank:     uint8(s.random.Uint32()),
	})
	return &s.particles[len(s.particles)-1]
}

func (s *System) pick(from shades) uint8 {
	return from.first + uint8(s.random.UintN(uint(max(from.count, 1))))
}

func (s *System) burst(r *spray, at, direction mgl32.Vec3, count int) {
	for ; count > 0 && !s.full(); count-- {
		s.emit(r, at, direction)
	}
}

// line lays particles at even steps from start to end.
func (s *System) line(r *spray, start, end mgl32.Vec3, spacing float32) {
	direction, length := span(start, end)
	for along := float32(0); along < length && !s.full(); along += spacing {
		s.emit(r, start.Add(direction.Mul(along)), direction)
	}
}

func (s *System) drawParticles(scene *renderer.Scene) {
	live := 0
	for i := range s.particles {
		p := &s.particles[i]
		age := s.age(p.born)
		alpha := p.alpha - age*p.fade
		if alpha <= 0 {
			continue
		}
		x := p.origin[0] + (p.velocity[0]+p.curve[0]*age)*age
		y := p.origin[1] + (p.velocity[1]+p.curve[1]*age)*age
		z := p.origin[2] + (p.velocity[2]+p.curve[2]*age)*age
		s.dotAt(scene, x, y, z, p.color, alpha, p.rank)
		if live != i {
			s.particles[live] = *p
		}
		live++
	}
	s.particles = s.particles[:live]
}

// Beyond thinningStart, particles overlap on the screen, so fewer and larger ones look the same.
const (
	thinningStart = 400
	leastKept     = 0.125
)

// dot adds one particle to this frame only.
func (s *System) dot(scene *renderer.Scene, at mgl32.Vec3, color uint8, alpha float32, rank uint8) {
	s.dotAt(scene, at[0], at[1], at[2], color, alpha, rank)
}

// dotAt takes the place in registers, which a vector is not passed in.
func (s *System) dotAt(scene *renderer.Scene, x, y, z float32, color uint8, alpha float32, rank uint8) {
	size := float32(1)
	if s.Options.Extras {
		eye, forward := &s.viewer.Eye, &s.viewer.Forward
		depth := (x-eye[0])*forward[0] + (y-eye[1])*forward[1] + (z-eye[2])*forward[2]
		if depth < 0 {
			return
		}
		if depth > thinningStart {
			kept := max(thinningStart/depth, leastKept)
			if float32(rank) >= kept*256 {
				return
			}
			size += (1 - kept) / 2
		}
	}
	scene.Particles = append(scene.Particles, renderer.Particle{})
	p := &scene.Particles[len(scene.Particles)-1]
	p.Origin[0], p.Origin[1], p.Origin[2], p.Size, p.Color = x, y, z, size, s.palette[color]
	p.Color.A = uint8(alpha * 255)
}
