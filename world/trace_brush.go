package world

import "github.com/go-gl/mathgl/mgl32"

// margin is how far short of a surface a sweep stops, so that the next starts outside.
const margin = 1.0 / 32

// tracer is a sweep in progress. docs/collision.md has the rules, and says which
// operations are in float64.
type tracer struct {
	*Sweep
	box      extent
	halfSize mgl32.Vec3 // of the centred box that holds box
	atRest   bool
	reach    extent    // no brush outside it can change the answer
	met      [16]int32 // recent brushes, which the next leaves often share; complemented, so that 0 is none

	fraction             float32
	stop                 point
	hit                  hullSide
	contents             Contents
	startSolid, allSolid bool
}

func (t *tracer) begin() {
	t.box[0], t.box[1] = t.Box.Mins, t.Box.Maxs
	low, high := pointOf(&t.Box.Mins), pointOf(&t.Box.Maxs)
	high.most(point{-low.x, -low.y, -low.z}).store(&t.halfSize)
	t.atRest, t.fraction, t.hit.surface = t.Start == t.End, 1, -1
	t.stopAt(pointOf(&t.End))
}

func (t *tracer) stopAt(stop point) {
	start := pointOf(&t.Start)
	start.least(stop).add(pointOf(&t.box[0])).add(point{-1, -1, -1}).store(&t.reach[0])
	start.most(stop).add(pointOf(&t.box[1])).add(point{1, 1, 1}).store(&t.reach[1])
	t.stop = stop
}

// clip shortens the sweep to where it enters a brush, if that is sooner than it stops now.
func (t *tracer) clip(contents Contents, sides []hullSide) {
	var entrance *hullSide
	enters, limit := float32(-1), t.fraction
	startsInside, endsInside := true, true
	for i := range sides {
		side := &sides[i]
		var before, after float32 // the box's gaps to the side
		if axis := side.axis; axis < hullSlanted {
			dist := side.dist - float32(t.box[min(side.corner, 1)][axis]*side.sign)
			before, after = float32(t.Start[axis]*side.sign)-dist, float32(t.End[axis]*side.sign)-dist
		} else {
			dist := side.dist - side.normal.dot(t.box.at(side.corner))
			before, after = side.normal.dot(pointOf(&t.Start))-dist, side.normal.dot(pointOf(&t.End))-dist
		}
		switch {
		case before > 0 && after >= before:
			return
		case before > 0:
			startsInside = false
			at := crossing(before, after, margin)
			if at >= limit {
				return
			}
			if at > enters {
				entrance, enters = side, at
			}
		case after > 0:
			endsInside = false
			limit = min(crossing(before, after, -margin), limit)
		}
	}
	switch {
	case startsInside:
		t.startSolid, t.allSolid = true, t.allSolid || endsInside
		if t.atRest {
			t.fraction, t.contents = 0, contents
		}
	case entrance != nil && enters < limit:
		t.fraction, t.hit, t.contents = max(enters, 0), *entrance, contents
		t.stopAt(pointOf(&t.Start).toward(pointOf(&t.End), t.fraction))
	}
}

// crossing returns the fraction at which a gap that goes from before to after equals target.
func crossing(before, after float32, target float64) float32 {
	return float32((float64(before) - target) / float64(before-after))
}

func (t *tracer) report(trace *Trace) {
	trace.Fraction, trace.Contents, trace.Plane.Dist = t.fraction, t.contents, t.hit.dist
	trace.StartSolid, trace.AllSolid = t.startSolid, t.allSolid
	t.stop.store(&trace.End)
	t.hit.normal.store(&trace.Plane.Normal)
}
