package look

import "github.com/q2vk/q2vk/world/mesh"

// Sums are in integers, so that a shader can match them exactly.

// StyleLevels are the brightness of each light style, in 256ths.
type StyleLevels [256]uint32

const normalLevel = 256

// NormalLevels has every style at 1.
func NormalLevels() (levels StyleLevels) {
	for i := range levels {
		levels[i] = normalLevel
	}
	return levels
}

// Update takes a scene's styles, and calls changed for each that differs.
func (s *StyleLevels) Update(styles *[256]float32, changed func(style int)) {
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

// StylesOf lists the styles of a face's layers.
func StylesOf(face *mesh.Face) []uint8 {
	count := 0
	for face.Page != mesh.NoPage && count < len(face.Styles) && face.Styles[count] != mesh.NoStyle {
		count++
	}
	return face.Styles[:count]
}

// Mixer sums a level's light styles on the CPU, and knows which faces need it again.
type Mixer struct {
	mesh   *mesh.Mesh
	curve  [256]uint8
	levels StyleLevels

	clock     uint32      // advances whenever a style changes
	changedAt [256]uint32 // by style
	faces     []mixedFace
}

type mixedFace struct {
	styles    [4]uint8 // filled up with NoStyle, which never changes
	checkedAt uint32
}

// NewMixer starts with every style at its normal level.
func NewMixer(m *mesh.Mesh, l *Look) *Mixer {
	faces := make([]mixedFace, len(m.Faces))
	for i := range faces {
		faces[i].styles = [4]uint8{mesh.NoStyle, mesh.NoStyle, mesh.NoStyle, mesh.NoStyle}
		if face := &m.Faces[i]; !face.Light.Empty() {
			copy(faces[i].styles[:], StylesOf(face))
		}
	}
	return &Mixer{mesh: m, curve: l.Table(), levels: NormalLevels(), faces: faces}
}

// SetStyles takes a scene's styles.
func (m *Mixer) SetStyles(styles *[256]float32) {
	m.levels.Update(styles, func(style int) {
		m.clock++
		m.changedAt[style] = m.clock
	})
}

// Changed reports whether a face's light has changed since the last time that it was asked.
func (m *Mixer) Changed(index int32) bool {
	face := &m.faces[index]
	since, at := face.checkedAt, &m.changedAt
	face.checkedAt = m.clock
	return max(at[face.styles[0]], at[face.styles[1]], at[face.styles[2]], at[face.styles[3]]) > since
}

// Mix writes a face's light. A sum that is too bright is scaled down, to keep its hue.
func (m *Mixer) Mix(face *mesh.Face, to []byte, stride int) {
	layers, styles, width := &m.mesh.Pages[face.Page].Layers, StylesOf(face), 4*face.Light.Dx()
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
