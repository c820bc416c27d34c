package look

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/world/mesh"
)

const (
	// Quake 2 adds the distances to a wall and along it; along a straight line, its
	// lights reach about this share of their radius.
	lightReach = 0.8
	// Impacts light a wall from within it.
	lightSlack = 8
)

// MissingSky is the colour of a side of the sky that has no picture.
var MissingSky = color.NRGBA{R: 28, G: 34, B: 46, A: 255}

// Falloff returns how far a dynamic light reaches, and its colour for each unit of that which is left.
func Falloff(light *renderer.Light) (reach float32, color mgl32.Vec3) {
	return light.Radius * lightReach, light.Color.Mul(1 / (255 * lightReach))
}

// Reaches reports whether a dynamic light falls on a face.
func Reaches(center *mgl32.Vec3, reach float32, face *cull.Face) bool {
	height := cull.Height(&face.Plane, center)
	return height > -lightSlack && height < reach && face.Box.Touches(center, reach)
}

// Grey is the light on a face that has none of its own.
func (l *Look) Grey(material *mesh.Material) uint8 {
	if material.Flags&mesh.Brightened != 0 && (material.Flags&mesh.Warp != 0 || material.Blend == mesh.Translucent) {
		return l.Liquid
	}
	return l.Unlit
}
