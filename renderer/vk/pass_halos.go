//go:build cgo

package vk

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/emitters"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

// halo is the glow of the haze around a light.
type halo struct {
	sphere
	color mgl32.Vec3
	core  float32    // the light's own radius
	beam  mgl32.Vec3 // zero for a light that shines every way
	style uint8
	rank  float32
}

// lampHalos returns the halos of a level's glowing faces. Its other lights are not seen, so haze must not show where they are.
func lampHalos(lamps []emitters.Emitter) (halos []halo) {
	const (
		widestLamp = 64  // past this it is sky or lava
		edgeLight  = 0.2 // a halo ends where the lamp gives this much
		density    = 0.04
	)
	for i := range lamps {
		lamp := &lamps[i]
		peak := max(lamp.Color[0], lamp.Color[1], lamp.Color[2])
		if lamp.Kind != emitters.Area || lamp.Radius > widestLamp || lamp.Falloff[2] == 0 {
			continue
		}
		reach := min(float32(math.Sqrt(float64(peak/lamp.Falloff[2]/edgeLight))), 260)
		if reach > 2*lamp.Radius {
			color := lamp.Color.Mul(density / peak)
			halos = append(halos, halo{sphere: sphere{lamp.Position, reach}, color: color, core: lamp.Radius + 8, beam: lamp.Direction, style: lamp.Style})
		}
	}
	return halos
}

var haloProgram = &program{vertex: shader{"rectangle.vert", "halo"}, fragment: shader{file: "halo.frag"}, noDepth: true, blend: gpu.Add}

// haloPass adds the halos that matter most to the view.
func haloPass(behind, to graph.Image) pass {
	v, halos := variant{program: haloProgram}, []halo{}
	return pass{
		Pass: graph.Pass{Name: "fog", Reads: []graph.Image{behind}, Target: graph.Into(to)}, stage: renderer.PassEffects, variants: fixed(v),
		list: func(f *frame) {
			halos = strongestHalos(f.findHalos(emptied(halos, usualEntities)), budgets[f.settings.Quality].halos)
			first := f.here()
			for i := range halos {
				f.writeHalo(&halos[i])
			}
			if len(halos) > 0 {
				f.add(draw{variant: v, count: 6, instances: uint32(len(halos)), pushed: first})
			}
		},
	}
}

func (f *frame) findHalos(found []halo) []halo {
	for _, light := range f.clustered.list[:min(len(f.clustered.list), budgets[f.settings.Quality].halos)] {
		// A light at the eye is the player's own muzzle flash, which should not veil the view.
		away := mgl32.Clamp((light.center.Sub(f.eye.Origin).Len()-40)/120, 0, 1)
		const density, core = 0.018, 14
		if away > 0 && min(light.color[0], light.color[1], light.color[2]) >= 0 {
			found = append(found, halo{sphere: light.sphere, color: light.color.Mul(density * light.radius * away), core: core, rank: 1 + light.rank})
		}
	}
	for i := 0; f.level != nil && i < len(f.level.halos); i++ {
		if h := f.level.halos[i]; f.eye.Frustum.HoldsSphere(h.center, h.radius) {
			h.color = h.color.Mul(max(f.scene.Styles[h.style], 0))
			h.rank = h.radius / (h.center.Sub(f.eye.Origin).Len() + h.radius)
			found = append(found, h)
		}
	}
	return found
}

// strongestHalos keeps some. Each fades before another takes its place.
func strongestHalos(halos []halo, most int) []halo {
	if len(halos) <= most {
		return halos
	}
	slices.SortFunc(halos, func(a, b halo) int { return cmp.Compare(b.rank, a.rank) })
	for i := range most {
		halos[i].color = halos[i].color.Mul(min(3*(halos[i].rank/halos[most].rank-1), 1))
	}
	return halos[:most]
}

// writeHalo writes the rectangle of the view that holds a halo, and the values of shaders/halo.frag.
func (f *frame) writeHalo(h *halo) {
	middle, extent, spill := f.eye.Local(h.center), mgl32.Vec3{h.radius, h.radius, h.radius}, float32(0)
	from, to := f.eye.Cover(middle.Sub(extent), middle.Add(extent))
	if h.beam == (mgl32.Vec3{}) {
		spill = 1
	}
	for _, value := range [...]mgl32.Vec4{{from[0], from[1], to[0], to[1]}, h.center.Sub(f.eye.Origin).Vec4(h.radius), h.color.Vec4(h.core), h.beam.Vec4(spill)} {
		f.writeFloats(value[:]...)
	}
}
