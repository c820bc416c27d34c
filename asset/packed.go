package asset

import (
	"slices"

	"github.com/q2vk/q2vk/asset/internal/md2"
)

// Unpacked returns the model with its Positions and Normals: itself, or if its library has
// [Options.Packed], a new copy for the caller to keep or drop. The skins are the same.
func (m *Model) Unpacked() *Model {
	if m.packed == nil {
		return m
	}
	decoded, _ := md2.Decode(m.packed) // it has been decoded once before
	poses := decoded.Meshes[0]
	poses.MendNormals()
	unpacked := *m
	unpacked.packed, unpacked.Meshes = nil, slices.Clone(m.Meshes)
	unpacked.Meshes[0].Positions, unpacked.Meshes[0].Normals = poses.Positions, poses.Normals
	return &unpacked
}

// pack keeps an MD2 model's file in place of its poses.
func (m *Model) pack(file []byte) {
	if len(m.Meshes) > 0 {
		m.packed, m.Meshes[0].Positions, m.Meshes[0].Normals = slices.Clone(file), nil, nil
	}
}

// Unpacked returns the texture with its Image: itself, or if its library has [Options.Packed],
// a new copy for the caller to keep or drop.
func (t *Texture) Unpacked() *Texture {
	if t.packed == nil {
		return t
	}
	unpacked := *t
	unpacked.packed, unpacked.Image = nil, t.library.skinColors(*t.packed)
	return &unpacked
}
