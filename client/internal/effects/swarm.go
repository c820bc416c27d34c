package effects

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
)

const swarmSize = 162

// An orbit swings through a centre along its axis, and circles as it goes.
type orbit struct {
	axis               mgl32.Vec3
	yawRate, pitchRate float32
}

func (s *System) swarmOffset(i int) mgl32.Vec3 {
	o, seconds := &s.swarm[i], s.now.Seconds()
	sinYaw, cosYaw := math.Sincos(seconds * float64(o.yawRate))
	sinPitch, cosPitch := math.Sincos(seconds * float64(o.pitchRate))
	circling := mgl32.Vec3{float32(cosPitch * cosYaw), float32(cosPitch * sinYaw), float32(-sinPitch)}
	return o.axis.Mul(64 * float32(math.Sin(seconds+float64(i)))).Add(circling.Mul(16))
}

// flies gather for twenty seconds, stay for twenty and leave over twenty.
func (s *System) flies(scene *renderer.Scene, at mgl32.Vec3, since time.Duration) {
	age := float32(math.Mod(float64(s.age(since)), 60))
	for i := range int(min(age, 60-age, 20) / 20 * swarmSize / 2) {
		s.dot(scene, at.Add(s.swarmOffset(2*i)), 0, 1, uint8(i*97))
	}
}

func (s *System) bfgHalo(scene *renderer.Scene, at mgl32.Vec3) {
	for i := range swarmSize {
		offset := s.swarmOffset(i)
		far := offset.Len() / 90
		s.dot(scene, at.Add(offset), green.first+uint8(far*7), 1-far, uint8(i*97))
	}
}

// sphere scatters dots over a ball's surface, for this frame only.
func (s *System) sphere(scene *renderer.Scene, at mgl32.Vec3, radius float32, count int, colors ...uint8) {
	for i := range count {
		s.dot(scene, at.Add(s.direction().Mul(radius)), colors[i%len(colors)], 1, uint8(i*97))
	}
}

// An emitter goes on making particles for a while: puffs of steam, or a growing sphere.
type emitter struct {
	start, end, next  time.Duration
	origin, direction mgl32.Vec3
	count             int
	steam             spray
	radius            float32 // of the sphere at the end, or zero for steam
	colors            [4]uint8
}

func (s *System) runJets(scene *renderer.Scene) {
	live := s.emitters[:0]
	for _, j := range s.emitters {
		switch {
		case s.now >= j.end:
			continue
		case j.radius > 0:
			s.sphere(scene, j.origin, j.radius*s.age(j.start)/float32((j.end-j.start).Seconds()), j.count, j.colors[:]...)
		case s.due(&j.next, animationTick):
			s.burst(&j.steam, j.origin, j.direction, j.count)
		}
		live = append(live, j)
	}
	s.emitters = live
}

// animationTick is Quake 2's tick, which its animations and steady emitters keep to.
const animationTick = 100 * time.Millisecond

// due reports whether something that happens at intervals should happen now.
func (s *System) due(next *time.Duration, interval time.Duration) bool {
	if s.now < *next {
		return false
	}
	*next = max(*next+interval, s.now)
	return true
}
