package solid

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
)

// Frame is one pose. All frames of a model are built alike and differ only in where
// their points are.
type Frame struct {
	Name string
	Solid
}

const skinWidth, skinHeight = int32(finishes) * swatch, shades * swatch

// md2 holds the sections of a file, in order.
type md2 struct {
	skins, texels, triangles, frames, fans []byte
	vertices                               int
}

// MD2 encodes a model. Its faces are shaded for the pose in frames[rest].
func MD2(frames []Frame, rest int, skins ...string) []byte {
	file := md2{vertices: len(frames[rest].points)}
	for _, skin := range skins {
		file.skins = catalog.PackName(file.skins, skin, 64)
	}
	file.addFaces(frames[rest].Solid)
	var normals normalCoder
	for _, frame := range frames {
		file.addFrame(frame, &normals)
	}
	return file.bytes()
}

func (m *md2) addFaces(s Solid) {
	known := map[[2]int16]uint16{}
	for _, f := range s.faces {
		shade := shadeOf(s.area(f))
		var points, texels [4]uint16
		m.fans = catalog.Pack(m.fans, int32(-f.count()))
		for i := range f.count() {
			corner := f.count() - 1 - i // the format winds clockwise
			texel := f.texel(shade, corner)
			if _, ok := known[texel]; !ok {
				known[texel] = uint16(len(known))
				m.texels = catalog.Pack(m.texels, texel)
			}
			points[i], texels[i] = uint16(f.corners[corner]), known[texel]
			m.fans = catalog.Pack(m.fans, (float32(texel[0])+0.5)/float32(skinWidth), (float32(texel[1])+0.5)/skinHeight)
			m.fans = catalog.Pack(m.fans, int32(points[i]))
		}
		for i := 2; i < f.count(); i++ {
			m.triangles = catalog.Pack(m.triangles, points[0], points[i-1], points[i], texels[0], texels[i-1], texels[i])
		}
	}
	m.fans = catalog.Pack(m.fans, int32(0))
}

func (m *md2) addFrame(frame Frame, coder *normalCoder) {
	low, high := frame.Bounds()
	step := high.Sub(low).Add(Vec{1e-6, 1e-6, 1e-6}).Mul(1.0 / 255)
	for _, v := range []Vec{step, low} {
		m.frames = catalog.Pack(m.frames, float32(v[0]), float32(v[1]), float32(v[2]))
	}
	m.frames = catalog.PackName(m.frames, frame.Name, 16)
	normals := make([]Vec, len(frame.points))
	for _, f := range frame.faces {
		area := frame.area(f)
		normal := area.Mul(1 / math.Sqrt(area.Dot(area)+1e-24))
		for _, corner := range f.corners[:f.count()] {
			normals[corner] = normals[corner].Add(normal)
		}
	}
	for i, p := range frame.points {
		for axis := range p {
			m.frames = append(m.frames, uint8((p[axis]-low[axis])/step[axis]+0.5))
		}
		m.frames = append(m.frames, coder.index(normals[i]))
	}
}

func (m *md2) bytes() []byte {
	const version, headerSize = 8, 68
	frameSize := 40 + 4*m.vertices
	file := catalog.Pack([]byte("IDP2"), version, skinWidth, skinHeight)
	for _, count := range []int{
		frameSize, len(m.skins) / 64, m.vertices, len(m.texels) / 4,
		len(m.triangles) / 12, len(m.fans) / 4, len(m.frames) / frameSize,
	} {
		file = catalog.Pack(file, int32(count))
	}
	var body []byte
	for _, section := range [][]byte{m.skins, m.texels, m.triangles, m.frames, m.fans, nil} {
		file = catalog.Pack(file, int32(headerSize+len(body)))
		body = append(body, section...)
	}
	return append(file, body...)
}
