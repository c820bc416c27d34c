//go:build cgo

package vk

// The classic path is the way of 1997: walk the BSP tree and draw each face as it comes.
var _ = register(pathKind{
	name: "classic", rank: 1, open: walking((*level).drawEach), inOrder: (*level).drawEach,
	summary: "Walks the BSP tree on the CPU and makes a draw for every face, as in 1997.",
})

// drawEach makes a draw for every face, straight from the level's index buffer.
func (l *level) drawEach(f *frame, items []item) {
	for _, it := range items {
		d, span := l.drawOf(it), l.mesh.Faces[it.face].Indices
		d.indices, d.first, d.count = l.indices, uint32(span.First), uint32(span.Count)
		f.add(d)
	}
}
