package world

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Contents returns what fills the world at a point.
func (l *Level) Contents(p mgl32.Vec3) Contents { return l.contentsAt(0, pointOf(&p)) }

// ModelContents returns what a brush model holds at a point of the level, when it
// stands at origin and is turned by angles in degrees.
func (l *Level) ModelContents(model int32, origin, angles, p mgl32.Vec3) Contents {
	frame := newFrame(origin, angles)
	local := frame.toLocal(p)
	return l.contentsAt(model, pointOf(&local))
}

func (l *Level) contentsAt(model int32, p point) Contents {
	root, ok := l.hullRoot(model)
	if !ok {
		return 0
	}
	h := &l.hull
	leaf := h.leafAt(root, p)
	contents := leaf.filling
	if leaf.contents == leaf.filling {
		return contents
	}
	excludes := func(side hullSide) bool { return side.normal.dot(p) > side.dist }
	for _, index := range h.brushesIn(leaf.brushes) {
		if brush := &h.brushes[index]; !slices.ContainsFunc(h.sidesIn(brush.sides), excludes) {
			contents |= brush.contents
		}
	}
	return contents
}
