//go:build cgo

package vk

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/emitters"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/world/mesh"
)

// levelLighting keeps the latest level's emitters, so that a change of setting need not find them again.
type levelLighting struct {
	cacheDir string
	warn     func(message string) // may be nil
	mesh     *mesh.Mesh
	lighting *emitters.Lighting
}

func (l *levelLighting) of(m *mesh.Mesh) *emitters.Lighting {
	if m == l.mesh {
		return l.lighting
	}
	l.mesh, l.lighting = m, emitters.Load(m, l.cacheDir)
	for _, warning := range l.lighting.Warnings {
		if l.warn != nil {
			l.warn(warning)
		}
	}
	return l.lighting
}

func (l *level) prepareDeferred(lighting *emitters.Lighting, settings *renderer.Settings) {
	l.lighting, l.casters, l.haze = lighting, cull.NewCasters(l.mesh, l.faces), hazeOf(l.mesh)
	l.halos = lampHalos(lighting.Lamps)
	pages := lighting.Directions
	if settings.Look == renderer.Traced {
		pages, l.rays = lighting.Residual, newRayScene(l)
	} else if !l.materialMaps {
		return
	}
	for layer, page := range pages {
		if layer == 0 {
			l.companion = newTexture(l.scope, page.Rect.Size(), 1, len(pages))
		}
		l.device.WriteImage(l.companion, 0, layer, page.Rect, page.Pix)
	}
}

// hazeOf returns a level's fog as shaders take it: the remaster's, if the map asks for it, or
// else a thin one in the colour of the level's light.
func hazeOf(m *mesh.Mesh) mgl32.Vec4 {
	if len(m.Level.Entities) > 0 {
		// The remaster's fog lets half through at this distance over its density.
		const half = 53
		density, color := m.Level.Entities[0].Float("fog_density"), m.Level.Entities[0].Vec3("fog_color")
		if density > 0 && max(color[0], color[1], color[2]) <= 1 && min(color[0], color[1], color[2]) >= 0 {
			return radianceOf(color).Vec4(min(density/half/2, 1.0/1200))
		}
	}
	var sum mgl32.Vec3
	count := float32(1)
	for i := range m.Faces {
		if face := &m.Faces[i]; len(look.StylesOf(face)) > 0 {
			middle := face.Light.Min.Add(face.Light.Max).Div(2)
			luxel := m.Pages[face.Page].Layers[0].RGBAAt(middle.X, middle.Y)
			sum = sum.Add(mgl32.Vec3{float32(luxel.R), float32(luxel.G), float32(luxel.B)})
			count++
		}
	}
	const albedo, halfDistance = 0.6, 9000
	return radianceOf(sum.Mul(albedo / 255 / count)).Vec4(1.0 / halfDistance)
}

func radianceOf(shown mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{shown[0] * shown[0], shown[1] * shown[1], shown[2] * shown[2]}
}
