package gltfout

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/q2vk/q2vk/world/export/internal/scene"
)

func (d *document) mesh(m *scene.Mesh) int {
	if index, ok := d.meshes[m]; ok {
		return index
	}
	out := &gltf.Mesh{Name: m.Name}
	for _, p := range m.Primitives {
		primitive := d.geometry(p.Geometry)
		if p.Material.Normal != nil {
			primitive.Attributes = maps.Clone(primitive.Attributes)
			primitive.Attributes[gltf.TANGENT] = d.tangentsOf(cmp.Or(p.Base, p.Geometry))
		}
		primitive.Material = new(d.material(p.Material))
		out.Primitives = append(out.Primitives, &primitive)
	}
	if len(m.Poses) > 0 {
		out.Extras = map[string][]string{"targetNames": m.Poses}
	}
	d.meshes[m] = add(&d.Meshes, out)
	return d.meshes[m]
}

func (d *document) geometry(g *scene.Geometry) gltf.Primitive {
	if p, ok := d.geometries[g]; ok {
		return p
	}
	var p gltf.Primitive
	if g.Base != nil {
		p = d.geometry(g.Base)
		p.Attributes = maps.Clone(p.Attributes)
	} else {
		p = d.shape(g)
	}
	if g.Colors != nil {
		p.Attributes[gltf.COLOR_0] = accessor(d, g.Colors, gltf.TargetArrayBuffer,
			gltf.Accessor{Type: gltf.AccessorVec4, ComponentType: gltf.ComponentUshort, Normalized: true})
	}
	d.geometries[g] = p
	return p
}

// shape stores all of a geometry but its colours.
func (d *document) shape(g *scene.Geometry) gltf.Primitive {
	p := gltf.Primitive{Indices: new(d.indices(g)), Attributes: d.pose(g.Positions, g.Normals)}
	if g.UVs != nil {
		p.Attributes[gltf.TEXCOORD_0] = d.vec2s(g.UVs)
	}
	if g.LightUVs != nil {
		p.Attributes[gltf.TEXCOORD_1] = d.vec2s(g.LightUVs)
	}
	for _, t := range g.Targets {
		p.Targets = append(p.Targets, d.pose(t.Positions, t.Normals))
	}
	return p
}

func (d *document) tangentsOf(g *scene.Geometry) int {
	if _, written := d.tangents[g]; !written {
		d.tangents[g] = accessor(d, g.Tangents(), gltf.TargetArrayBuffer, gltf.Accessor{Type: gltf.AccessorVec4})
	}
	return d.tangents[g]
}

func (d *document) indices(g *scene.Geometry) int {
	if len(g.Positions) > math.MaxUint16 { // the largest index is reserved
		return accessor(d, g.Indices, gltf.TargetElementArrayBuffer, gltf.Accessor{ComponentType: gltf.ComponentUint})
	}
	short := make([]uint16, len(g.Indices))
	for i, index := range g.Indices {
		short[i] = uint16(index)
	}
	return accessor(d, short, gltf.TargetElementArrayBuffer, gltf.Accessor{ComponentType: gltf.ComponentUshort})
}

func (d *document) pose(positions, normals []mgl32.Vec3) gltf.PrimitiveAttributes {
	low, high := positions[0], positions[0]
	for _, p := range positions {
		for axis := range p {
			low[axis], high[axis] = min(low[axis], p[axis]), max(high[axis], p[axis])
		}
	}
	return gltf.PrimitiveAttributes{
		gltf.POSITION: accessor(d, positions, gltf.TargetArrayBuffer,
			gltf.Accessor{Type: gltf.AccessorVec3, Min: widen(low[:]...), Max: widen(high[:]...)}),
		gltf.NORMAL: accessor(d, normals, gltf.TargetArrayBuffer, gltf.Accessor{Type: gltf.AccessorVec3}),
	}
}

func (d *document) vec2s(values []mgl32.Vec2) int {
	return accessor(d, values, gltf.TargetArrayBuffer, gltf.Accessor{Type: gltf.AccessorVec2})
}

type element interface {
	uint16 | uint32 | float32 | mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4 | [4]uint16
}

// accessor stores values. Unless layout says otherwise they are float scalars.
func accessor[T element](d *document, values []T, target gltf.Target, layout gltf.Accessor) int {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // it fails only for types of no fixed size
	layout.Count, layout.BufferView = len(values), new(d.view(data, target))
	return add(&d.Accessors, &layout)
}

// buffer refers to its parts, so that pictures are never copied.
type buffer struct {
	chunks [][]byte
	size   int
}

func (d *document) view(data []byte, target gltf.Target) int {
	index := add(&d.BufferViews, &gltf.BufferView{ByteOffset: d.buffer.size, ByteLength: len(data), Target: target})
	d.buffer.chunks = append(d.buffer.chunks, data, make([]byte, padding(len(data))))
	d.buffer.size += len(data) + padding(len(data))
	return index
}

// padding is what keeps the next thing aligned to four bytes.
func padding(size int) int { return -size & 3 }
