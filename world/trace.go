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

func (l *Level) trace(model int32, sweep *Sweep, trace *Trace) {
	s := sweeper{hull: &l.hull}
	s.begin(sweep)
	switch root, ok := l.hullRoot(model); {
	case !ok:
	case s.start == s.end:
		s.probe(root)
	default:
		s.walk(root, 0, 1, s.start, s.end)
	}
	s.finish(trace)
	if side := s.hit; side != nil {
		trace.Plane = side.plane()
		if side.surface >= 0 {
			trace.Surface = &l.Surfaces[side.surface]
			trace.Flags = trace.Surface.Flags
		}
	}
}

// hullRoot returns a model's tree. A level that was not loaded from a file has none.
func (l *Level) hullRoot(model int32) (root Child, ok bool) {
	if model < 0 || int(model) >= len(l.Models) || len(l.hull.leaves) == 0 {
		return 0, false
	}
	return l.Models[model].Root, true
}

// TraceBox sweeps a box against another, such as an entity's, which is given in the
// level's coordinates and is made of contents.
func TraceBox(box Box, contents Contents, sweep Sweep) (trace Trace) {
	var s sweeper
	s.begin(&sweep)
	brush := hullSummary{low: pointOf(&box.Mins), high: pointOf(&box.Maxs), contents: contents}
	if s.mayTouch(&brush) {
		sides := [...]hullSide{
			{normal: point{x: 1}, dist: brush.high.x}, {normal: point{x: -1}, dist: -brush.low.x, corner: 1},
			{normal: point{y: 1}, dist: brush.high.y}, {normal: point{y: -1}, dist: -brush.low.y, corner: 2},
			{normal: point{z: 1}, dist: brush.high.z}, {normal: point{z: -1}, dist: -brush.low.z, corner: 4},
		}
		switch {
		case s.start == s.end:
			if s.inside(sides[:]) {
				s.stickIn(contents)
			}
		case !s.staysClearOf(&brush):
			if side := s.clip(sides[:]); side >= 0 {
				trace.Plane, s.contents = sides[side].plane(), contents
			}
		}
	}
	s.finish(&trace)
	return trace
}

// staysClearOf reports whether the sweep keeps to one side of a box. It is the test
// that a level's tree makes, without which a sweep that ends within the standoff
// of a box would hit it though it would not hit a wall.
func (s *sweeper) staysClearOf(box *hullSummary) bool {
	beside := func(a, b, reach, low, high float32) bool {
		return min(a, b)-high >= reach || max(a, b)-low < -reach
	}
	return beside(s.start.x, s.end.x, s.extent.x, box.low.x, box.high.x) ||
		beside(s.start.y, s.end.y, s.extent.y, box.low.y, box.high.y) ||
		beside(s.start.z, s.end.z, s.extent.z, box.low.z, box.high.z)
}

func (s *hullSide) plane() Plane {
	return Plane{Normal: mgl32.Vec3{s.normal.x, s.normal.y, s.normal.z}, Dist: s.dist}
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
