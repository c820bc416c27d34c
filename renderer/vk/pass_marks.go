//go:build cgo

package vk

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

// The albedo's alpha is glow. A stain leaves it alone, and embers add to it.
var (
	stainVariant = variant{program: markProgram(gpu.Premultiplied)}
	emberVariant = variant{program: markProgram(gpu.Stacked), traits: additive}
)

func markProgram(blend gpu.Blend) *program {
	return &program{vertex: shader{file: "mark.vert"}, fragment: shader{file: "mark.frag"}, noDepth: true, blend: blend}
}

// marksPass projects marks onto the level in the G-buffer, so that they are lit as it is.
func marksPass(g *gbuffer) pass {
	return pass{
		Pass:  graph.Pass{Name: "marks", Reads: []graph.Image{g.depth, g.normals, g.motion}, Target: graph.Into(g.albedo)},
		stage: renderer.PassWorld, variants: fixed(stainVariant, emberVariant),
		list: func(f *frame) {
			f.listMarks(stainVariant)
			f.listMarks(emberVariant)
		},
	}
}

func (f *frame) listMarks(v variant) {
	d := draw{variant: v, pushed: f.here()}
	d.sets[textureSlot] = f.assets.billowSet()
	for i := range f.scene.Marks {
		if m := &f.scene.Marks[i]; (v == stainVariant || m.Heat > 0) && m.Radius > 0 && f.eye.Frustum.HoldsSphere(m.Origin, m.Radius) {
			f.writeMark(m)
			d.count += 6
		}
	}
	if d.count > 0 {
		f.add(d)
	}
}

// writeMark writes the record that shaders/mark.vert reads.
func (f *frame) writeMark(m *renderer.Mark) {
	middle, extent := f.eye.Local(m.Origin), mgl32.Vec3{m.Radius, m.Radius, m.Radius}
	from, to := f.eye.Cover(middle.Sub(extent), middle.Add(extent))
	offset := m.Origin.Sub(f.eye.Origin)
	f.writeFloats(from[0], from[1], to[0], to[1], offset[0], offset[1], offset[2], m.Radius, m.Normal[0], m.Normal[1], m.Normal[2], m.Heat)
	f.words = append(f.words, packColor(m.Color), m.Seed, uint32(m.Kind))
}
