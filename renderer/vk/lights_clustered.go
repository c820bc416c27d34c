//go:build cgo

package vk

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/internal/cluster"
	"github.com/q2vk/q2vk/renderer/internal/look"
)

// mostClusteredLights is how many dynamic lights the deferred looks draw. The faintest are left out.
const mostClusteredLights = 1024

// clusteredLights holds the dynamic lights that reach into the view, strongest first.
type clusteredLights struct {
	list []rankedLight
	grid *cluster.Grid
}

type rankedLight struct {
	sphere
	color mgl32.Vec3 // for each unit of reach that is left
	rank  float32
}

// gather writes the lights and their clusters as shaders/clustered.glsl reads them, and returns how many have shadows.
func (c *clusteredLights) gather(f *frame, mostShadowed int) (shadowed int) {
	c.list = emptied(c.list, 64)
	for _, light := range f.scene.Lights {
		warm := light
		warm.Color = f.warmed(light.Color)
		reach, color := look.Falloff(&warm)
		if reach > 0 && f.eye.Frustum.HoldsSphere(light.Origin, reach) {
			rank := max(light.Color[0], light.Color[1], light.Color[2]) * reach * reach / (light.Origin.Sub(f.eye.Origin).Len() + reach)
			c.list = append(c.list, rankedLight{sphere{light.Origin, reach}, color, rank})
		}
	}
	slices.SortStableFunc(c.list, func(a, b rankedLight) int { return cmp.Compare(b.rank, a.rank) })
	c.list = c.list[:min(len(c.list), mostClusteredLights)]
	if c.grid == nil {
		c.grid = new(cluster.Grid)
	}
	c.grid.Reset()
	f.uniforms.lights, f.uniforms.lightCount = f.here(), uint32(len(c.list))
	for i, light := range c.list {
		offset, tile := light.center.Sub(f.eye.Origin), float32(-1)
		if i < mostShadowed && light.rank > 0 {
			tile = float32(cubeSides * i)
			shadowed++
		}
		f.writeFloats(offset[0], offset[1], offset[2], light.radius, light.color[0], light.color[1], light.color[2], tile)
		c.grid.Add(&f.eye.Camera, uint16(i), light.center, light.radius, budgets[f.settings.Quality].clusterLights)
	}
	f.uniforms.lightClusters = f.here()
	f.words = c.grid.Append(f.words)
	return shadowed
}

// warmed turns the pure yellow of Quake 2's shots, which makes grey walls green, to the colour of flame.
func (f *frame) warmed(color mgl32.Vec3) mgl32.Vec3 {
	yellow := max(min(color[0], color[1])-max(color[2], 0), 0)
	if f.settings.LightOnly {
		return color
	}
	return color.Add(mgl32.Vec3{0.08, -0.24, 0.36}.Mul(yellow))
}
