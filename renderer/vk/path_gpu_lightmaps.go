//go:build cgo

package vk

import (
	"encoding/binary"
	"image"
	"iter"

	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world/mesh"
)

// computedMixer sums light styles with shaders/lightmap.comp, for every face whose styles changed.
type computedMixer struct {
	level  *level
	kernel *gpu.Pipeline
	set    *gpu.Set
	levels look.StyleLevels
	// Faces that have only style 0, which hardly ever changes, come after the others.
	styledFaces, allFaces int
	pending               int // how many faces this frame looks at
}

// mixedFace has the layout of Face in shaders/lightmap.comp.
type mixedFace struct{ x, y, width, height, page, styles, firstLuxel uint32 }

const styleChanged = 1 << 31

// litFaces yields a face for each area of the atlas. Generated levels have many faces share one.
func litFaces(m *mesh.Mesh) iter.Seq[*mesh.Face] {
	type corner struct {
		image.Point
		page int32
	}
	return func(yield func(*mesh.Face) bool) {
		seen := map[corner]bool{}
		for i := range m.Faces {
			face := &m.Faces[i]
			at := corner{face.Light.Min, face.Page}
			if len(look.StylesOf(face)) == 0 || seen[at] {
				continue
			}
			seen[at] = true
			if !yield(face) {
				return
			}
		}
	}
}

func luxelCount(m *mesh.Mesh) (count int) {
	for face := range litFaces(m) {
		count += len(look.StylesOf(face)) * face.Light.Dx() * face.Light.Dy()
	}
	return count
}

func newComputedMixer(l *level) *computedMixer {
	var styled, plain []mixedFace
	luxels := make([]byte, 0, 4*luxelCount(l.mesh))
	for face := range litFaces(l.mesh) {
		styles, area := look.StylesOf(face), face.Light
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
	luxelBuffer := l.scope.NewStaticBuffer(luxels, storageUsage)
	return &computedMixer{
		level: l, levels: look.NormalLevels(), styledFaces: len(styled), allFaces: len(styled) + len(plain),
		kernel: l.layouts.kernels.get("lightmap.comp", ""),
		set:    l.kernelSet(l.scope.NewStaticBuffer(table, storageUsage), luxelBuffer, luxelBuffer, l.lightmap),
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
		m.level.layouts.kernels.begin(c, s)
		m.level.layouts.kernels.run(c, m.kernel, m.set, 0, m.pending)
		c.Transition(m.level.lightmap, gpu.Sampled)
	}
}
