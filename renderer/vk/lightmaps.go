//go:build cgo

package vk

import (
	"image"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world/mesh"
)

// The atlas holds each face's light styles already summed, so a pixel costs one fetch
// however many styles light it. Sums are in integers, the same on CPU and GPU.

// styleLevels are the brightness of each light style, in 256ths.
type styleLevels [256]uint32

const normalLevel = 256

func normalLevels() (levels styleLevels) {
	for i := range levels {
		levels[i] = normalLevel
	}
	return levels
}

// update takes a scene's styles, and calls changed for each that differs.
func (s *styleLevels) update(styles *[256]float32, changed func(style int)) {
	for style, brightness := range styles[:mesh.NoStyle] {
		var level uint32
		if brightness > 0 {
			level = uint32(min(brightness, 16)*normalLevel + 0.5)
		}
		if level != s[style] {
			s[style] = level
			changed(style)
		}
	}
}

// uploadLightmap makes the atlas with every style at its normal level.
func (l *level) uploadLightmap() {
	size := pageSize(l.mesh)
	l.lightmap = l.scope.NewImage(gpu.ImageInfo{
		Size: size, Layers: len(l.mesh.Pages), Format: textureFormat,
		Usage: vulkan.ImageUsageSampledBit | vulkan.ImageUsageTransferDstBit | l.kind.lightmapUsage,
	})
	byPage := make([][]*mesh.Face, l.lightmap.Layers)
	for i := range l.mesh.Faces {
		if face := &l.mesh.Faces[i]; face.Page != mesh.NoPage {
			byPage[face.Page] = append(byPage[face.Page], face)
		}
	}
	mixer, page := newLightMixer(l), image.NewRGBA(image.Rectangle{Max: size})
	for layer, faces := range byPage {
		for _, face := range faces {
			mixer.mix(face, page.Pix[page.PixOffset(face.Light.Min.X, face.Light.Min.Y):], page.Stride)
		}
		l.device.WriteImage(l.lightmap, 0, layer, page.Rect, page.Pix)
	}
}

func pageSize(m *mesh.Mesh) image.Point {
	for _, page := range m.Pages {
		if first := page.Layers[0]; first != nil {
			return first.Rect.Size()
		}
	}
	return image.Pt(1, 1)
}

// stylesOf lists the styles of a face's layers.
func stylesOf(face *mesh.Face) []uint8 {
	count := 0
	for face.Page != mesh.NoPage && count < len(face.Styles) && face.Styles[count] != mesh.NoStyle {
		count++
	}
	return face.Styles[:count]
}

// lightMixer sums light styles on the CPU, for the faces in view.
type lightMixer struct {
	level  *level
	curve  [256]uint8
	levels styleLevels

	clock     uint32      // advances whenever a style changes
	changedAt [256]uint32 // by style
	mixedAt   []uint32    // by face
}

func newLightMixer(l *level) *lightMixer {
	return &lightMixer{level: l, curve: l.look.lightCurve(), levels: normalLevels(), mixedAt: make([]uint32, len(l.mesh.Faces))}
}

// refresh sends the atlas new light for those of the faces whose styles have changed.
func (m *lightMixer) refresh(f *frame, lists ...[]item) {
	m.levels.update(&f.scene.Styles, func(style int) {
		m.clock++
		m.changedAt[style] = m.clock
	})
	first := len(f.regions)
	for _, items := range lists {
		for _, it := range items {
			if face := &m.level.mesh.Faces[it.face]; m.mixedAt[it.face] != m.clock && m.stale(face, m.mixedAt[it.face]) {
				texels, at := f.reserveBytes(4 * face.Light.Dx() * face.Light.Dy())
				m.mix(face, texels, 4*face.Light.Dx())
				f.regions = append(f.regions, gpu.NewRegion(4*int(at), 0, int(face.Page), face.Light))
			}
			m.mixedAt[it.face] = m.clock
		}
	}
	f.copyTo(m.level.lightmap, first)
}

func (m *lightMixer) stale(face *mesh.Face, mixedAt uint32) bool {
	for _, style := range stylesOf(face) {
		if m.changedAt[style] > mixedAt {
			return !face.Light.Empty()
		}
	}
	return false
}

// mix writes a face's light. A sum that is too bright is scaled down, to keep its hue.
func (m *lightMixer) mix(face *mesh.Face, to []byte, stride int) {
	layers, styles, width := &m.level.mesh.Pages[face.Page].Layers, stylesOf(face), 4*face.Light.Dx()
	var rows [4][]byte
	for y := range face.Light.Dy() {
		for i := range styles {
			rows[i] = layers[i].Pix[layers[i].PixOffset(face.Light.Min.X, face.Light.Min.Y+y):]
		}
		row := to[y*stride:][:width]
		for x := 0; x < width; x += 4 {
			var r, g, b uint32
			for i, style := range styles {
				luxel, level := rows[i][x:x+3], m.levels[style]
				r, g, b = r+uint32(luxel[0])*level, g+uint32(luxel[1])*level, b+uint32(luxel[2])*level
			}
			if brightest := max(r, g, b); brightest > 255*normalLevel {
				r, g, b = r*255/brightest, g*255/brightest, b*255/brightest
			} else {
				r, g, b = r/normalLevel, g/normalLevel, b/normalLevel
			}
			row[x], row[x+1], row[x+2], row[x+3] = m.curve[uint8(r)], m.curve[uint8(g)], m.curve[uint8(b)], 255
		}
	}
}
