package solids

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/world"
)

// margin is how far short of a triangle a sweep stops, as it does of a brush.
const margin = 1.0 / 32

type triangle [3]mgl32.Vec3

func (t *triangle) bounds() world.Box {
	box := world.Box{Mins: t[0], Maxs: t[0]}
	return box.Union(world.Box{Mins: t[1], Maxs: t[1]}).Union(world.Box{Mins: t[2], Maxs: t[2]})
}

func (t *triangle) placed(transform *mgl32.Mat4) (moved triangle) {
	for i, corner := range t {
		moved[i] = transform.Mul4x1(corner.Vec4(1)).Vec3()
	}
	return moved
}

// axes returns every direction along which a box can lie clear of the triangle, its normal
// first. Some may be zero.
func (t triangle) axes() [13]mgl32.Vec3 {
	axes := [13]mgl32.Vec3{t[1].Sub(t[0]).Cross(t[2].Sub(t[0])), {0: 1}, {1: 1}, {2: 1}}
	for i := range 9 {
		axes[4+i] = t[(i+1)%3].Sub(t[i%3]).Cross(axes[1+i/3])
	}
	return axes
}

// clip shortens a trace to where its box meets the triangle, if that is sooner.
func (t triangle) clip(sweep *world.Sweep, trace *world.Trace) {
	// Counting from the box keeps the numbers small.
	middle, half := sweep.Start.Add(sweep.Box.Center()), sweep.Box.Maxs.Sub(sweep.Box.Mins).Mul(0.5)
	t = triangle{t[0].Sub(middle), t[1].Sub(middle), t[2].Sub(middle)}
	c := crossing{way: sweep.End.Sub(sweep.Start), enters: -1, leaves: 1, startsInside: true, endsInside: true}
	for _, axis := range t.axes() {
		if axis.Len() < 1e-4 {
			continue
		}
		axis = axis.Normalize()
		radius := mgl32.Abs(axis[0])*half[0] + mgl32.Abs(axis[1])*half[1] + mgl32.Abs(axis[2])*half[2]
		a, b, d := t[0].Dot(axis), t[1].Dot(axis), t[2].Dot(axis)
		if c.misses(axis, -max(a, b, d)-radius) || c.misses(axis.Mul(-1), min(a, b, d)-radius) {
			return
		}
	}
	switch {
	case c.startsInside:
		trace.StartSolid, trace.AllSolid = true, trace.AllSolid || c.endsInside
		if sweep.Start == sweep.End {
			trace.Fraction = 0
		}
	case c.enters < min(c.leaves, trace.Fraction):
		trace.Fraction, trace.Contents = max(c.enters, 0), world.Solid
		trace.End = sweep.Start.Add(c.way.Mul(trace.Fraction))
		trace.Plane = world.Plane{Normal: c.normal, Dist: c.normal.Dot(t[0].Add(middle))}
	}
}

// crossing is the part of a sweep that lies behind all the planes tried so far.
type crossing struct {
	way                      mgl32.Vec3
	enters, leaves           float32
	normal                   mgl32.Vec3
	startsInside, endsInside bool
}

// misses takes in a plane that the box starts some gap in front of, and reports whether it stays there.
func (c *crossing) misses(normal mgl32.Vec3, gap float32) bool {
	// A box that slides along a surface must not be stopped by the rounding of its own velocity.
	const parallel = 1e-4
	closing := -c.way.Dot(normal)
	switch {
	case gap > 0 && (closing <= parallel || gap-closing >= margin):
		return true
	case gap > 0:
		// Of two planes that are as near, the earlier is the surface and the later only its edge.
		if at := (gap - margin) / closing; c.startsInside || at > c.enters+parallel/closing {
			c.enters, c.normal = at, normal
		}
		c.startsInside = false
	case gap-closing > 0:
		c.endsInside, c.leaves = false, min(c.leaves, (gap+margin)/closing)
	}
	return false
}

// tree is a hierarchy of bounds. It has either triangles or two halves.
type tree struct {
	bounds    world.Box
	triangles []triangle
	halves    [2]*tree
}

// newTree reorders the triangles, and returns nil for none.
func newTree(triangles []triangle) *tree {
	const leafSize = 8
	if len(triangles) == 0 {
		return nil
	}
	t := &tree{bounds: triangles[0].bounds()}
	for i := range triangles {
		t.bounds = t.bounds.Union(triangles[i].bounds())
	}
	if len(triangles) <= leafSize {
		t.triangles = triangles
		return t
	}
	size := t.bounds.Maxs.Sub(t.bounds.Mins)
	axis := max(slices.Index(size[:], slices.Max(size[:])), 0)
	slices.SortFunc(triangles, func(a, b triangle) int {
		return cmp.Compare(a[0][axis]+a[1][axis]+a[2][axis], b[0][axis]+b[1][axis]+b[2][axis])
	})
	t.halves = [2]*tree{newTree(triangles[:len(triangles)/2]), newTree(triangles[len(triangles)/2:])}
	return t
}

func (t *tree) visit(box *world.Box, do func(*triangle)) {
	if t == nil || !collide.Touch(&t.bounds, box) {
		return
	}
	for i := range t.triangles {
		do(&t.triangles[i])
	}
	t.halves[0].visit(box, do)
	t.halves[1].visit(box, do)
}
