// Package swarm describes many models and particles whose motion follows from the time alone.
// A device that holds a swarm can move it with no work by the CPU, as the benchmark's stress scenes need.
package swarm

import (
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
)

// Swarm is a [renderer.Swarm]. It must not change once it has been drawn.
type Swarm struct {
	Cycle  time.Duration // after which the motion repeats
	Crowds []Crowd
	Sprays []Spray
}

// Phase is how far a time is through its cycle, from 0 to 1.
func (s *Swarm) Phase(now time.Duration) float32 {
	if s.Cycle <= 0 {
		return 0
	}
	return float32(float64(max(now, 0)%s.Cycle) / float64(s.Cycle))
}

// Crowd is opaque copies of a model, which turn about the vertical and go through all its frames.
type Crowd struct {
	Model        *asset.Model
	Light        mgl32.Vec3 // as an entity's
	Turns, Loops float32    // in a cycle
	Members      []Member
}

// Member is one of a crowd, as it stands when the cycle begins.
type Member struct {
	Origin     mgl32.Vec3
	Pitch, Yaw float32 // in degrees
	Start      float32 // how far it is through the model's frames, from 0 to 1
	SkinIndex  int32
}

// Spray is particles that fly from one point along parabolas, over and over.
type Spray struct {
	Origin  mgl32.Vec3
	Size    float32 // as a particle's
	Flights float32 // of each drop, in a cycle
	Drops   []Drop
}

// Drop is one particle of a spray. Shaders read it as it is.
type Drop struct {
	Landing mgl32.Vec2 // from the spray's origin, and level with it
	Rise    float32    // of the top of its arc
	Start   float32    // how far it is through its flight when the cycle begins, from 0 to 1
	Color   color.NRGBA
}
