package solid

import (
	"math"
	"sync"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
)

const normalCount = 162

// normalTable holds the directions that an MD2 can name. The engine's decoder owns
// that table, so this reads it back from a model that uses every entry in turn.
var normalTable = sync.OnceValue(func() (table [normalCount]Vec) {
	probe := md2{vertices: normalCount, frames: make([]byte, 40)}
	for i := range uint16(normalCount) {
		probe.frames = append(probe.frames, 0, 0, 0, uint8(i))
		probe.triangles = catalog.Pack(probe.triangles, i, i, i, 0, 0, 0)
	}
	model, err := asset.NewLibrary(catalog.Files{}.FS(), asset.Options{}).DecodeModel("probe.md2", probe.bytes())
	if err != nil {
		panic(err) // the probe is a constant
	}
	mesh := model.Meshes[0]
	for i := range table {
		n := mesh.Normals[mesh.Indices[3*i]]
		table[i] = Vec{float64(n[0]), float64(n[1]), float64(n[2])}
	}
	return table
})

const normalGrid = 10

// normalCoder finds the nearest entry of the table, remembering its answer for each
// cell of a grid round the unit sphere. An answer is stored plus one.
type normalCoder [2*normalGrid + 1][2*normalGrid + 1][2*normalGrid + 1]uint8

func (c *normalCoder) index(normal Vec) uint8 {
	normal = normal.Mul(normalGrid / math.Sqrt(normal.Dot(normal)+1e-12))
	cell := func(v float64) int { return int(v + normalGrid + 0.5) }
	known := &c[cell(normal[0])][cell(normal[1])][cell(normal[2])]
	if *known == 0 {
		best := math.Inf(-1)
		for i, candidate := range normalTable() {
			if closeness := candidate.Dot(normal); closeness > best {
				best, *known = closeness, uint8(i+1)
			}
		}
	}
	return *known - 1
}
