//go:build cgo

package vk

import (
	"encoding/binary"

	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world/mesh"
)

// computedMixer sums light styles with shaders/lightmap.comp, for every face whose styles changed.
type computedMixer struct {
	level  *level
	kernel kernel
	levels look.StyleLevels
	// Faces that have only style 0, which hardly ever changes, come after the others.
	styledFaces, allFaces int
	pending               int // how many faces this frame looks at
}

// mixedFace has the layout of Face in shaders/lightmap.comp.
type mixedFace struct{ x, y, width, height, page, styles, firstLuxel uint32 }

const styleChanged = 1 << 31

func luxelCount(m *mesh.Mesh) (count int) {
	for i := range m.Faces {
		face := &m.Faces[i]
		count += len(look.StylesOf(face)) * face.Light.Dx() * face.Light.Dy()
	}
	return count
}

func newComputedMixer(l *level) *computedMixer {
	var styled, plain []mixedFace
	luxels := make([]byte, 0, 4*luxelCount(l.mesh))
	for i := range l.mesh.Faces {
		face := &l.mesh.Faces[i]
		styles, area := look.StylesOf(face), face.Light
		if len(styles) == 0 {
			continue
		}
		record := mixedFace{
			uint32(area.Min.X), uint32(area.Min.Y), uint32(area.Dx()), uint32(area.Dy()),
			uint32(face.Page), binary.LittleEndian.Uint32(face.Styles[:]), uint32(len(luxels) / 4),
		}
		if len(styles) == 1 && styles[0] == 0 {
			plain = append(plain, record)
		} else {
			styled = append(styled, record)
		}
		for _, layer := range l.mesh.Pages[face.Page].Layers[:len(styles)] {
			for y := area.Min.Y; y < area.Max.Y; y++ {
				luxels = append(luxels, layer.Pix[layer.PixOffset(area.Min.X, y):][:4*area.Dx()]...)
			}
		}
	}
	var table []byte
	for _, value := range l.look.Table() {
		table = binary.LittleEndian.AppendUint32(table, uint32(value))
	}
	table = append(append(table, gpu.Bytes(styled)...), gpu.Bytes(plain)...)
	return &computedMixer{
		level: l, levels: look.NormalLevels(), styledFaces: len(styled), allFaces: len(styled) + len(plain),
		kernel: l.newKernel("lightmap.comp", l.storage(table), l.storage(luxels), gpu.Resource{Image: l.lightmap}),
	}
}

func (m *computedMixer) list(f *frame) {
	var words []uint32
	words, f.uniforms.styles = f.reserve(len(m.levels))
	copy(words, m.levels[:])
	m.pending = 0
	m.levels.Update(&f.scene.Styles, func(style int) {
		words[style], m.pending = m.levels[style]|styleChanged, max(m.pending, m.styledFaces)
		if style == 0 {
			m.pending = m.allFaces
		}
	})
}

func (m *computedMixer) compute(c *gpu.Commands, s *slot) {
	if m.pending > 0 {
		c.Transition(m.level.lightmap, gpu.Computed)
		m.kernel.run(c, s, m.pending)
		c.Transition(m.level.lightmap, gpu.Sampled)
	}
}
