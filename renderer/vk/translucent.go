//go:build cgo

package vk

import (
	"cmp"
	"slices"

	"github.com/q2vk/q2vk/renderer/vk/internal/cull"
)

// mergeTranslucent puts brush models' translucent faces among the world's, whose order
// the BSP tree gives exactly. Each goes just behind the last one that could cover it.
func (l *level) mergeTranslucent() {
	placed, eye := l.brushes.translucent, l.view.Eye
	for i := range placed {
		p := &placed[i]
		distance := p.center.Sub(eye).Len()
		for p.before = len(l.translucent); p.before > 0; p.before-- {
			face := &l.faces[l.translucent[p.before-1].face]
			if cull.Height(&face.Plane, &p.center) <= 0 && face.Box.Touches(&eye, distance) {
				break
			}
		}
	}
	slices.SortStableFunc(placed, func(a, b placedItem) int {
		return cmp.Or(cmp.Compare(a.before, b.before), cmp.Compare(a.center.Sub(eye).LenSqr(), b.center.Sub(eye).LenSqr()))
	})
	// Merging from the far end moves each face once.
	unmoved := len(l.translucent)
	l.translucent = slices.Grow(l.translucent, len(placed))[:unmoved+len(placed)]
	for i, p := range slices.Backward(placed) {
		copy(l.translucent[p.before+i+1:], l.translucent[p.before:unmoved])
		l.translucent[p.before+i], unmoved = p.item, p.before
	}
}

// listTranslucent draws the translucent faces from far to near.
func (l *level) listTranslucent(f *frame) {
	slices.Reverse(l.translucent)
	l.kind.inOrder(l, f, l.translucent)
}
