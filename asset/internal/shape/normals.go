package shape

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// MendNormals works normals out from the triangles if the stored ones are mostly wrong,
// as they are in models made for games that never read them.
func (m *Mesh) MendNormals() {
	const leastAgreement = 0.25
	var agreement, area float32
	for corners := range slices.Chunk(m.Indices, 3) {
		facing := facingOf(m.Positions, corners)
		agreement += facing.Dot(m.Normals[corners[0]].Add(m.Normals[corners[1]]).Add(m.Normals[corners[2]])) / 3
		area += facing.Len()
	}
	if agreement < leastAgreement*area {
		m.ComputeNormals()
	}
}

// Unit returns a normal at length 1. One that has no direction points up.
func Unit(normal mgl32.Vec3) mgl32.Vec3 {
	if length := normal.Len(); length > 1e-6 && length < 1e18 {
		return normal.Mul(1 / length)
	}
	return mgl32.Vec3{0, 0, 1}
}

// ComputeNormals works them out from the triangles, unless there are very many.
func (m *Mesh) ComputeNormals() {
	if m.Normals == nil {
		m.Normals = slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, len(m.Positions))
	}
	count := len(m.UVs)
	if len(m.Positions)/count*len(m.Indices) > 6*MaxPoses {
		return
	}
	// Vertices that a texture seam split share one normal.
	first, twin := map[mgl32.Vec3]int{}, make([]int, count)
	for i, p := range m.Positions[:count] {
		if _, ok := first[p]; !ok {
			first[p] = i
		}
		twin[i] = first[p]
	}
	sums := make([]mgl32.Vec3, count)
	for start := 0; start < len(m.Positions); start += count {
		clear(sums)
		for corners := range slices.Chunk(m.Indices, 3) {
			facing := facingOf(m.Positions[start:], corners)
			for _, corner := range corners {
				sums[twin[corner]] = sums[twin[corner]].Add(facing)
			}
		}
		for i := range count {
			if length := sums[twin[i]].Len(); length > 1e-6 && length < 1e18 {
				m.Normals[start+i] = sums[twin[i]].Mul(1 / length)
			}
		}
	}
}

// facingOf is twice as long as the triangle's area.
func facingOf(positions []mgl32.Vec3, corners []uint32) mgl32.Vec3 {
	a := positions[corners[0]]
	return positions[corners[1]].Sub(a).Cross(positions[corners[2]].Sub(a))
}
