package look

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/mesh"
)

// Clocks are how far a scene's animations have come. Each wraps where it repeats, so that it
// stays precise in a float32.
type Clocks struct {
	Wave             float32 // of liquids, in radians
	Flow, LiquidFlow float32 // in repeats of a texture
	TextureFrame     uint32
	Sky              mgl32.Mat4 // turns a direction in the level to one in the sky box
}

// ClocksOf reads a scene's time.
func ClocksOf(scene *renderer.Scene) Clocks {
	seconds, sky := max(scene.Time.Seconds(), 0), &scene.Sky
	c := Clocks{
		Wave: float32(math.Mod(seconds, 2*math.Pi)), Flow: float32(math.Mod(seconds*1.6, 1)), LiquidFlow: float32(math.Mod(seconds*0.5, 1)),
		TextureFrame: uint32(seconds * 2), Sky: mgl32.Ident4(),
	}
	if sky.Rotation != 0 && sky.Axis.Len() > 0 {
		c.Sky = mgl32.HomogRotate3D(-mgl32.DegToRad(float32(math.Mod(seconds*float64(sky.Rotation), 360))), sky.Axis.Normalize())
	}
	return c
}

// MostFrames is the longest animation of a material.
const MostFrames = 255

// Animation lists the materials that one cycles through, from itself on.
func Animation(all []mesh.Material, start, limit int) []int {
	frames := []int{start}
	for next := int(all[start].Next); next >= 0 && next != start && len(frames) < limit; next = int(all[next].Next) {
		if all[next].Blend == mesh.Sky {
			break
		}
		frames = append(frames, next)
	}
	return frames
}
