package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

// Trace sweeps a box through the world, which is model 0. It stops 1/32 of a unit
// short of what it hits. A brush that the box starts inside sets StartSolid but does
// not stop it, so that something stuck can move out. A sweep of no length tests the
// box where it stands, and its Fraction is 0 if that is inside a brush.
func (l *Level) Trace(sweep Sweep) (trace Trace) {
	l.trace(0, &sweep, &trace)
	return trace
}

// TraceModel sweeps a box against one brush model that stands at origin, turned by
// angles in degrees. As in Quake 2, the box turns with the model. The result is in
// the level's coordinates. A model that the level lacks stops nothing.
func (l *Level) TraceModel(model int32, origin, angles mgl32.Vec3, sweep Sweep) (trace Trace) {
	frame := newFrame(origin, angles)
	local := Sweep{Start: frame.toLocal(sweep.Start), End: frame.toLocal(sweep.End), Box: sweep.Box, Mask: sweep.Mask}
	l.trace(model, &local, &trace)
	trace.End = sweep.End
	if trace.Fraction < 1 {
		trace.End = exact.Lerp(sweep.Start, sweep.End, trace.Fraction)
		trace.Plane = frame.planeToLevel(trace.Plane)
	}
	return trace
}

// boxSides are those of an entity's box, less their distances.
var boxSides = func() (sides [6]hullSide) {
	for i, normal := range [...]mgl32.Vec3{{0: 1}, {0: -1}, {1: 1}, {1: -1}, {2: 1}, {2: -1}} {
		sides[i].hullPlane = newHullPlane(Plane{Normal: normal})
	}
	return sides
}()

// TraceBox sweeps against a box that holds the given contents, such as an entity's.
// The box is in the level's coordinates.
func TraceBox(box Box, contents Contents, sweep Sweep) (trace Trace) {
	t := tracer{Sweep: &sweep}
	t.begin()
	if contents&sweep.Mask != 0 && (t.atRest || t.nears(&box)) {
		sides := boxSides
		for axis := range 3 {
			sides[2*axis].dist, sides[2*axis+1].dist = box.Maxs[axis], -box.Mins[axis]
		}
		t.clip(contents, sides[:])
	}
	t.report(&trace)
	return trace
}

// trace fills a zeroed Trace.
func (l *Level) trace(model int32, sweep *Sweep, trace *Trace) {
	t := tracer{Sweep: sweep}
	t.begin()
	switch root, ok := l.hullRoot(model); {
	case !ok:
	case t.atRest:
		t.searchAround(&l.hull, root)
	default:
		t.searchAlong(&l.hull, root, &waypoint{sweep.Start, 0}, &waypoint{sweep.End, 1})
	}
	t.report(trace)
	l.nameSurface(trace, t.hit.surface)
}

func (l *Level) nameSurface(trace *Trace, surface int32) {
	if surface >= 0 {
		trace.Surface = &l.Surfaces[surface]
		trace.Flags = trace.Surface.Flags
	}
}

// hullRoot returns a model's tree. A level that was not loaded from a file has none.
func (l *Level) hullRoot(model int32) (root Child, ok bool) {
	if model < 0 || int(model) >= len(l.Models) || len(l.hull.leaves) == 0 {
		return 0, false
	}
	return l.Models[model].Root, true
}

// frame is where a brush model stands.
type frame struct {
	origin            mgl32.Vec3
	turned            bool
	forward, left, up mgl32.Vec3
}

func newFrame(origin, angles mgl32.Vec3) frame {
	if angles == (mgl32.Vec3{}) {
		return frame{origin: origin}
	}
	forward, right, up := exact.AngleVectors(angles)
	return frame{origin, true, forward, exact.Scale(right, -1), up}
}

func (f *frame) toLocal(p mgl32.Vec3) mgl32.Vec3 {
	p = p.Sub(f.origin)
	if !f.turned {
		return p
	}
	return mgl32.Vec3{exact.Dot(p, f.forward), exact.Dot(p, f.left), exact.Dot(p, f.up)}
}

func (f *frame) planeToLevel(plane Plane) Plane {
	if n := plane.Normal; f.turned {
		plane.Normal = exact.MulAdd(exact.MulAdd(exact.Scale(f.forward, n[0]), n[1], f.left), n[2], f.up)
	}
	plane.Dist += exact.Dot(plane.Normal, f.origin)
	return plane
}
