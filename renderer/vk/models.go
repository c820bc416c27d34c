//go:build cgo

package vk

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// model is an asset.Model on the device. Positions are fractions of one box around all its poses.
type model struct {
	corner, extent mgl32.Vec3
	parts          []modelPart
}

// modelPart is one mesh, in one buffer: every pose, after the texture coordinates and indices. The indices
// are there twice, the second time backward, so that a mirror image needs no pipelines of its own.
type modelPart struct {
	number                 int // for sorting
	buffer                 *gpu.Buffer
	set                    *gpu.Set
	firstIndex, indexCount uint32
	firstPose, vertexCount uint32 // in packed vertices
}

func (p *modelPart) poseStart(pose uint32) uint32 { return p.firstPose + pose*p.vertexCount }

// packedVertex is a vertex of one pose, as shaders/model.vert reads it.
type packedVertex struct {
	position [3]uint16
	normal   [2]uint8
}

func (a *assets) model(source *asset.Model) *model {
	m := a.models[source]
	if m == nil {
		m = a.uploadModel(source.Unpacked())
		a.models[source] = m
	}
	return m
}

func (a *assets) uploadModel(source *asset.Model) *model {
	const usage = vulkan.BufferUsageVertexBufferBit | vulkan.BufferUsageIndexBufferBit | vulkan.BufferUsageStorageBufferBit
	m := &model{}
	m.corner, m.extent = modelBox(source)
	for i := range source.Meshes {
		part := &source.Meshes[i]
		backward := slices.Clone(part.Indices)
		slices.Reverse(backward)
		head := slices.Concat(gpu.Bytes(part.UVs), gpu.Bytes(part.Indices), gpu.Bytes(backward))
		poses := gpu.Bytes(m.pack(part))
		buffer := a.scope.NewBuffer(len(head)+len(poses), usage|vulkan.BufferUsageTransferDstBit, gpu.OnDevice)
		a.device.WriteBuffer(buffer, 0, head)
		a.device.WriteBuffer(buffer, len(head), poses)
		m.parts = append(m.parts, modelPart{
			number: len(a.models)<<8 + i, buffer: buffer,
			set:        a.scope.NewSet(a.layouts.object, gpu.Resource{Buffer: buffer}, a.layouts.white, gpu.Resource{Buffer: buffer}, a.layouts.white),
			firstIndex: uint32(2 * len(part.UVs)), indexCount: uint32(len(part.Indices)),
			firstPose: uint32(len(head) / 8), vertexCount: uint32(len(part.UVs)),
		})
	}
	return m
}

func modelBox(source *asset.Model) (corner, extent mgl32.Vec3) {
	var opposite mgl32.Vec3
	for i := range source.Meshes {
		for _, p := range source.Meshes[i].Positions {
			for axis, value := range p {
				if value < corner[axis] {
					corner[axis] = value
				} else if value > opposite[axis] {
					opposite[axis] = value
				}
			}
		}
	}
	return corner, opposite.Sub(corner).Add(mgl32.Vec3{0.01, 0.01, 0.01})
}

func (m *model) pack(part *asset.Mesh) []packedVertex {
	scale := mgl32.Vec3{math.MaxUint16 / m.extent[0], math.MaxUint16 / m.extent[1], math.MaxUint16 / m.extent[2]}
	packed := make([]packedVertex, len(part.Positions))
	for i := range packed {
		for axis := range 3 {
			packed[i].position[axis] = uint16((part.Positions[i][axis]-m.corner[axis])*scale[axis] + 0.5)
		}
		packed[i].normal = packNormal(part.Normals[i])
	}
	return packed
}

// packNormal projects a direction onto an octahedron and unfolds that to a square.
func packNormal(n mgl32.Vec3) [2]uint8 {
	ax, ay, az := mgl32.Abs(n[0]), mgl32.Abs(n[1]), mgl32.Abs(n[2])
	scale := 1 / (ax + ay + az + 1e-9)
	x, y := ax*scale, ay*scale
	if n[2] < 0 {
		x, y = 1-y, 1-x
	}
	if n[0] < 0 {
		x = -x
	}
	if n[1] < 0 {
		y = -y
	}
	return [2]uint8{uint8(x*127 + 127.5), uint8(y*127 + 127.5)}
}
