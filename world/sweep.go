package world

import "github.com/go-gl/mathgl/mgl32"

// Sweep is a box moved along a line. With a zero box it is a ray.
type Sweep struct {
	Start, End mgl32.Vec3
	Box        Box      // around the moving point
	Mask       Contents // what stops it
}

// Trace is how far a [Sweep] got and what stopped it.
type Trace struct {
	Fraction   float32 // 1 when nothing was hit
	End        mgl32.Vec3
	Plane      Plane
	Contents   Contents
	Surface    *Surface // nil when the side that was hit has none
	Flags      SurfaceFlags
	StartSolid bool // the box began inside a brush
	AllSolid   bool // and never left it
}
