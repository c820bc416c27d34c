//go:build cgo

package vk

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/texel"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

var puffVariant = variant{program: &program{vertex: shader{file: "puff.vert"}, fragment: shader{file: "puff.frag"}, noDepth: true, blend: gpu.Premultiplied}}

// sortedPuff is one of the scene's puffs that is in view.
type sortedPuff struct {
	distance float32
	index    int32
}

// puffsPass draws smoke, fire and sparks over the picture, as [softPass] does.
func puffsPass(g *gbuffer, to graph.Image) pass {
	var order []sortedPuff
	return pass{
		Pass:  graph.Pass{Name: "smoke", Reads: []graph.Image{g.behind}, Target: graph.Into(to)},
		stage: renderer.PassEffects, variants: fixed(puffVariant),
		list: func(f *frame) {
			order = f.sortPuffs(emptied(order, usualListLength/4))
			f.listPuffs(order)
		},
	}
}

// sortPuffs appends those in view, from far to near.
func (f *frame) sortPuffs(order []sortedPuff) []sortedPuff {
	c := &f.eye.Camera
	for i := range f.scene.Puffs {
		p := &f.scene.Puffs[i]
		distance := p.Origin.Sub(c.Origin).Dot(c.Forward)
		// Nearer than this, shaders/puff.vert has faded it away.
		if distance > camera.Near+0.6*p.Radius && p.Color.A > 0 && c.Frustum.HoldsSphere(p.Origin, p.Radius+p.Streak.Len()) {
			order = append(order, sortedPuff{distance, int32(i)})
		}
	}
	slices.SortFunc(order, func(a, b sortedPuff) int { return cmp.Compare(b.distance, a.distance) })
	return order
}

func (f *frame) listPuffs(order []sortedPuff) {
	d := draw{variant: puffVariant, count: 6 * uint32(len(order)), pushed: f.here()}
	d.sets[textureSlot] = f.assets.billowSet()
	for _, sorted := range order {
		f.writePuff(&f.scene.Puffs[sorted.index])
	}
	if d.count > 0 {
		f.add(d)
	}
}

// writePuff writes the record that shaders/puff.vert reads.
func (f *frame) writePuff(p *renderer.Puff) {
	offset := p.Origin.Sub(f.eye.Origin)
	f.writeFloats(offset[0], offset[1], offset[2], p.Radius, p.Streak[0], p.Streak[1], p.Streak[2], p.Heat, p.Light[0], p.Light[1], p.Light[2], p.Age)
	f.words = append(f.words, packColor(p.Color), p.Seed)
}

func packColor(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// billowSet is asked for in every frame that might need it, so that the first explosion does not stall.
func (a *assets) billowSet() *gpu.Set {
	if a.billows == nil {
		a.billows = a.layouts.textureSet(a.scope, a.mipmapped(texel.Billows()), newSurfaceSampler(a.scope, renderer.Settings{}))
	}
	return a.billows
}
