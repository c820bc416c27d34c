package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Tangents returns the way that U grows at each vertex, as glTF's normal maps need it: the normal
// crossed with a tangent, times its fourth number, points up the picture.
func (g *Geometry) Tangents() []mgl32.Vec4 {
	rights, ups := make([]mgl32.Vec3, len(g.Positions)), make([]mgl32.Vec3, len(g.Positions))
	for t := range slices.Chunk(g.Indices, 3) {
		first, second := g.Positions[t[1]].Sub(g.Positions[t[0]]), g.Positions[t[2]].Sub(g.Positions[t[0]])
		a, b := g.UVs[t[1]].Sub(g.UVs[t[0]]), g.UVs[t[2]].Sub(g.UVs[t[0]])
		sign := float32(cmp.Compare(a[0]*b[1], a[1]*b[0]))
		right, up := Unit(first.Mul(b[1]).Sub(second.Mul(a[1]))).Mul(sign), Unit(first.Mul(b[0]).Sub(second.Mul(a[0]))).Mul(sign)
		for _, i := range t {
			rights[i], ups[i] = rights[i].Add(right), ups[i].Add(up)
		}
	}
	tangents := make([]mgl32.Vec4, len(g.Positions))
	for i, normal := range g.Normals {
		right := Unit(rights[i].Sub(normal.Mul(normal.Dot(rights[i]))))
		right = cmp.Or(right, Unit(normal.Cross(mgl32.Vec3{0, 1, 0})), mgl32.Vec3{1, 0, 0})
		tangents[i] = right.Vec4(1)
		if normal.Cross(right).Dot(ups[i]) < 0 {
			tangents[i][3] = -1
		}
	}
	return tangents
}
