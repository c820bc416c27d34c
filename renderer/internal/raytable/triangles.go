// Package raytable lays out a level's triangles and lights as the tables that the traced look's shaders read.
package raytable

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// Triangle has the layout of Triangle in shaders/trace_rays.glsl.
type Triangle struct {
	luxels        [3][2]uint16
	page, picture uint16
	reflectivity  [4]uint8
	styles        [4]uint8
	normal        [4]int8
	light         [3]uint8 // without a lightmap
	flags         triangleFlags
	uvs           [3]mgl32.Vec2
	texelsPerUnit float32
	_             uint32
}

type triangleFlags uint8

const (
	isSky triangleFlags = 1 << iota
	isGlowing
	isLightmapped
)

// Surface is what the triangles need to know of a material.
type Surface struct {
	Picture      uint16 // its layer
	Unlit        uint8  // its light where it has no lightmap
	Reflectivity mgl32.Vec3
}

// Geometry is the triangles that rays can hit, in runs that each become one bottom level.
// Rays pass through translucent and masked faces, as the maps' compilers had them do.
type Geometry struct {
	Positions [][3]mgl32.Vec3
	Triangles []Triangle
	Models    []world.Span // by brush model: what casts shadows. The world's has the sky too.
	Liquids   world.Span   // the world's opaque ones, which are seen but cast none
}

// PictureSide is the size in texels at which hits see every texture.
const PictureSide = 128

// NewGeometry takes a surface for each of a mesh's materials.
func NewGeometry(m *mesh.Mesh, surfaces []Surface) *Geometry {
	solid, liquid := make([][]*mesh.Face, len(m.Level.Models)), []*mesh.Face(nil)
	for i := range m.Faces {
		face := &m.Faces[i]
		if face.Indices.Count == 0 {
			continue
		}
		switch material := &m.Materials[face.Material]; {
		case material.Blend == mesh.Sky && face.Model == 0, material.Blend == mesh.Opaque && material.Flags&mesh.Warp == 0:
			solid[face.Model] = append(solid[face.Model], face)
		case material.Blend == mesh.Opaque && face.Model == 0:
			liquid = append(liquid, face)
		}
	}
	g := &Geometry{}
	for _, faces := range solid {
		g.Models = append(g.Models, g.add(m, faces, surfaces))
	}
	g.Liquids = g.add(m, liquid, surfaces)
	return g
}

func (g *Geometry) add(m *mesh.Mesh, faces []*mesh.Face, surfaces []Surface) world.Span {
	first := len(g.Triangles)
	for _, face := range faces {
		material, surface := &m.Materials[face.Material], &surfaces[face.Material]
		shared := Triangle{
			picture: surface.Picture, styles: [4]uint8{mesh.NoStyle}, light: [3]uint8{surface.Unlit, surface.Unlit, surface.Unlit},
			reflectivity: [4]uint8{toByte(surface.Reflectivity[0]), toByte(surface.Reflectivity[1]), toByte(surface.Reflectivity[2])},
		}
		if material.Blend == mesh.Sky {
			shared.flags, shared.reflectivity = isSky, [4]uint8{}
		} else if face.Page != mesh.NoPage && material.Flags&mesh.Warp == 0 {
			shared.flags, shared.page, shared.styles = isLightmapped, uint16(face.Page), face.Styles
		} else {
			shared.reflectivity = [4]uint8{} // the compiler bounced nothing off it
		}
		if material.Flags&mesh.Glowing != 0 {
			shared.flags |= isGlowing
		}
		for at := face.Indices.First; at < face.Indices.First+face.Indices.Count; at += 3 {
			corners := [3]*mesh.Vertex{&m.Vertices[m.Indices[at]], &m.Vertices[m.Indices[at+1]], &m.Vertices[m.Indices[at+2]]}
			if material.Flags&mesh.VertexLit != 0 {
				shared.light = [3]uint8(corners[0].Color[:3])
			}
			g.addTriangle(shared, corners, material.Flags&mesh.TwoSided != 0)
		}
	}
	return world.Span{First: int32(first), Count: int32(len(g.Triangles) - first)}
}

func (g *Geometry) addTriangle(t Triangle, corners [3]*mesh.Vertex, twoSided bool) {
	positions := [3]mgl32.Vec3{corners[0].Position, corners[1].Position, corners[2].Position}
	normal := positions[1].Sub(positions[0]).Cross(positions[2].Sub(positions[0]))
	area := normal.Len()
	if !(area > 1e-6) {
		return
	}
	for i, corner := range corners {
		t.uvs[i], t.luxels[i] = corner.UV, [2]uint16{toFraction(corner.LightUV[0]), toFraction(corner.LightUV[1])}
		if !twoSided {
			t.normal[i] = int8(math.Round(float64(127 * normal[i] / area)))
		}
	}
	u, v := t.uvs[1].Sub(t.uvs[0]), t.uvs[2].Sub(t.uvs[0])
	t.texelsPerUnit = PictureSide * float32(math.Sqrt(float64(mgl32.Abs(u[0]*v[1]-u[1]*v[0])/area)))
	g.Positions, g.Triangles = append(g.Positions, positions), append(g.Triangles, t)
}

func toByte(x float32) uint8      { return uint8(mgl32.Clamp(x, 0, 1)*math.MaxUint8 + 0.5) }
func toFraction(x float32) uint16 { return uint16(mgl32.Clamp(x, 0, 1)*math.MaxUint16 + 0.5) }

// Half returns a number as a 16-bit float, rounded toward 0. One that is too large becomes the largest.
func Half(x float32) uint16 {
	const largest, rebias = 65504, 0x1p-112
	bits := math.Float32bits(mgl32.Clamp(x, -largest, largest) * rebias)
	return uint16(bits>>16&0x8000 | bits>>13&0x7fff)
}
