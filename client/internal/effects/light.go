package effects

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
)

// Colours of light.
var (
	whiteLight  = mgl32.Vec3{1, 1, 1}
	yellowLight = mgl32.Vec3{1, 1, 0}
	orangeLight = mgl32.Vec3{1, 0.5, 0}
	flameLight  = mgl32.Vec3{1, 0.5, 0.2}
	pinkLight   = mgl32.Vec3{1, 0.5, 0.5}
	redLight    = mgl32.Vec3{1, 0, 0}
	greenLight  = mgl32.Vec3{0, 1, 0}
	blueLight   = mgl32.Vec3{0, 0, 1}
	railLight   = mgl32.Vec3{0.5, 0.5, 1}
	darkness    = mgl32.Vec3{-1, -1, -1}
)

// blink is how long a muzzle flash lasts: about a frame of 1997.
const blink = 32 * time.Millisecond

// A flash is a light that is seen in at least one frame, however slow frames are.
type flash struct {
	renderer.Light
	owner sim.EntityID // has only one flash at a time, unless it is the world
	end   time.Duration
	seen  bool
}

func (s *System) startFlash(owner sim.EntityID, light renderer.Light, length time.Duration) {
	if owner != sim.World {
		s.flashes = slices.DeleteFunc(s.flashes, func(f flash) bool { return f.owner == owner })
	}
	s.flashes = push(s.flashes, flash{Light: light, owner: owner, end: s.now + length})
}

func (s *System) drawFlashes(scene *renderer.Scene) {
	s.flashes = slices.DeleteFunc(s.flashes, func(f flash) bool { return f.seen && s.now > f.end })
	for i := range s.flashes {
		s.flashes[i].seen = true
		scene.Lights = append(scene.Lights, s.flashes[i].Light)
	}
}

func shine(scene *renderer.Scene, at mgl32.Vec3, radius float32, color mgl32.Vec3) {
	if radius > 0 {
		scene.Lights = append(scene.Lights, renderer.Light{Origin: at, Radius: radius, Color: color})
	}
}
