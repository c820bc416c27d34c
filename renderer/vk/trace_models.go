//go:build cgo

package vk

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer/internal/raytable"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// rayModel is a model's bottom levels, one for each pose that is in use. Items, corpses and
// all else that holds its pose are built once, and share a structure.
type rayModel struct {
	meshes      []asset.Mesh // unpacked
	triangles   int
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
	for i := range source.Meshes {
		for _, index := range source.Meshes[i].Indices {
			uv := source.Meshes[i].UVs[index]
			corners = append(corners, [2]uint16{raytable.Half(uv[0]), raytable.Half(uv[1])})
		}
	}
	m = &rayModel{firstCorner: uint32(r.cornerCount)}
	if r.cornerCount+len(corners) <= mostCorners {
		r.level.device.WriteBuffer(r.corners, 4*r.cornerCount, gpu.Bytes(corners))
		m.triangles, r.cornerCount = len(corners)/3, r.cornerCount+len(corners)
	}
	m.meshes, r.models[source] = source.Unpacked().Meshes, m
	return m
}

// posed returns a model's structure in a pose, or nil if the frame has no room to build it.
func (r *rayScene) posed(m *rayModel, p pose) *gpu.Structure {
	i := slices.IndexFunc(m.structures, func(s posedStructure) bool { return s.pose == p })
	if i < 0 {
		in := r.input
		if m.triangles == 0 || len(in.triangles)+m.triangles > cap(in.triangles) {
			return nil
		}
		// One that the last frame used may yet be wanted, as it is, by another entity.
		i = slices.IndexFunc(m.structures, func(s posedStructure) bool { return r.number-s.lastUsed > 1 })
		if i < 0 {
			i = len(m.structures)
			m.structures = append(m.structures, posedStructure{Structure: r.level.scope.NewStructure(gpu.ChangingTriangles, m.triangles, r.level.scope)})
		}
		r.builds = append(r.builds, m.structures[i].From(in.trianglesAt+gpu.Address(len(in.triangles))*triangleSize, m.triangles))
		for part := range m.meshes {
			r.writePosed(&m.meshes[part], p)
		}
	}
	m.structures[i].pose, m.structures[i].lastUsed = p, r.number
	return m.structures[i].Structure
}

func (r *rayScene) writePosed(part *asset.Mesh, p pose) {
	count := len(part.UVs)
	now, before := part.Positions[int(p.now)*count:][:count], part.Positions[int(p.before)*count:][:count]
	r.vertices = r.vertices[:0]
	for i, position := range now {
		r.vertices = append(r.vertices, lerp(position, before[i], p.back))
	}
	for corner := part.Indices; len(corner) >= 3; corner = corner[3:] {
		r.input.triangles = append(r.input.triangles, gpu.Triangle{r.vertices[corner[0]], r.vertices[corner[1]], r.vertices[corner[2]]})
	}
}

func lerp(from, to mgl32.Vec3, share float32) mgl32.Vec3 { return from.Add(to.Sub(from).Mul(share)) }
