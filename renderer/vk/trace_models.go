//go:build cgo

package vk

import (
	"slices"
	"unsafe"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer/internal/raytable"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// rayModel is a model's bottom levels, one for each pose that is in use. Items, corpses and
// all else that holds its pose are built once, and share a structure.
type rayModel struct {
	meshes      []asset.Mesh // unpacked
	topology    gpu.Topology
	firstCorner uint32 // in the scene's texture coordinates
	structures  []posedStructure
}

type posedStructure struct {
	*gpu.Structure
	pose     pose
	lastUsed uint32 // a frame's number
}

// pose is one of a model's frames, blended back toward another.
type pose struct {
	now, before uint32
	back        float32
}

func poseOf(now, before uint32, back float32) pose {
	switch {
	case back >= 1:
		return pose{before, before, 0}
	case now == before || !(back > 0):
		return pose{now, now, 0}
	default:
		return pose{now, before, back}
	}
}

// model returns what rays need of a model, which has no triangles if there is no room for it.
func (r *rayScene) model(source *asset.Model) *rayModel {
	m := r.models[source]
	if m != nil {
		return m
	}
	var corners [][2]uint16
	var indices []uint32
	vertices := 0
	for i := range source.Meshes {
		for _, index := range source.Meshes[i].Indices {
			uv := source.Meshes[i].UVs[index]
			corners = append(corners, [2]uint16{raytable.Half(uv[0]), raytable.Half(uv[1])})
			indices = append(indices, uint32(vertices)+index)
		}
		vertices += len(source.Meshes[i].UVs)
	}
	m = &rayModel{firstCorner: uint32(r.cornerCount)}
	if r.cornerCount+len(corners) <= mostCorners {
		r.level.device.WriteBuffer(r.corners, 4*r.cornerCount, gpu.Bytes(corners))
		r.cornerCount += len(corners)
		buffer := r.level.scope.NewStaticBuffer(gpu.Bytes(indices), gpu.BufferUsageBuildInput)
		m.topology = gpu.Topology{Indices: r.level.device.Address(buffer), Triangles: len(indices) / 3, Vertices: vertices}
	}
	m.meshes, r.models[source] = source.Unpacked().Meshes, m
	return m
}

// posed returns a model's structure in a pose, or nil if the frame has no room to build it.
func (r *rayScene) posed(m *rayModel, p pose) *gpu.Structure {
	i := slices.IndexFunc(m.structures, func(s posedStructure) bool { return s.pose == p })
	if i < 0 {
		in := r.input
		if m.topology.Triangles == 0 || len(in.coordinates)+3*m.topology.Vertices > cap(in.coordinates) {
			return nil
		}
		// One that the last frame used may yet be wanted, as it is, by another entity.
		i = slices.IndexFunc(m.structures, func(s posedStructure) bool { return r.number-s.lastUsed > 1 })
		if i < 0 {
			i = len(m.structures)
			m.structures = append(m.structures, posedStructure{Structure: r.level.scope.NewMovingStructure(m.topology)})
		}
		r.builds = append(r.builds, m.structures[i].From(in.coordinatesAt+gpu.Address(4*len(in.coordinates)), m.topology.Triangles))
		for part := range m.meshes {
			in.coordinates = appendPosed(in.coordinates, &m.meshes[part], p)
		}
	}
	m.structures[i].pose, m.structures[i].lastUsed = p, r.number
	return m.structures[i].Structure
}

// appendPosed needs a list with room. It blends plain coordinates, which is several times as fast as blending vectors.
func appendPosed(list []float32, part *asset.Mesh, p pose) []float32 {
	count := 3 * len(part.UVs)
	all := unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(part.Positions))), 3*len(part.Positions))
	now, before, room := all[int(p.now)*count:][:count], all[int(p.before)*count:][:count], list[len(list):][:count]
	for i, value := range now {
		room[i] = value + (before[i]-value)*p.back
	}
	return list[:len(list)+count]
}
