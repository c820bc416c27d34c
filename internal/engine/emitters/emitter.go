// Package emitters finds what lights a level. It reads the lights as the map's compiler
// meant them, fits their strength to the lightmaps, and works out the baked light that
// they do not explain. docs/lights.md has the conventions and the method.
//
// Light is in the units of [mesh.Page], where 1 is a byte of 255, and sums linearly.
package emitters

import "github.com/go-gl/mathgl/mgl32"

// Kind is the shape of an emitter.
type Kind uint8

// The shapes.
const (
	Point Kind = iota
	Spot
	Area // a patch of a face, which shines from its front
	Sun  // seen where a ray toward it meets a sky face first
)

// Unlimited is the Reach of an emitter that only its Falloff weakens.
const Unlimited = 1e9

// Emitter is one source of light. Every kind follows the formula of [Emitter.At].
type Emitter struct {
	Position  mgl32.Vec3 // zero for a Sun
	Direction mgl32.Vec3 // the way that its light travels; a unit vector even for a Point
	Color     mgl32.Vec3
	// Radius is that of a sphere, or an Area's disc, that stands for its shape in soft
	// shadows. A Sun's is the tangent of its half angle.
	Radius  float32
	Reach   float32
	Falloff [3]float32 // constant, which is never 0, linear and quadratic
	Cone    [2]float32 // cosines: outer, then a greater inner
	Wrap    float32    // the part of its light that ignores the angle of a surface facing it
	Kind    Kind
	Style   uint8
}

// The cones that make the formula give an even light, and a surface's own cosine.
var (
	everyWay = [2]float32{-2, -1}
	lambert  = [2]float32{0, 1}
)

// At returns the light on a surface, unshadowed. With l the unit vector toward the
// emitter and d its distance (for a Sun, -Direction and 0), it is 0 unless n·l > 0, and else
//
//	Color * max(1 - d/Reach, 0) / (Falloff[0] + Falloff[1]*d + Falloff[2]*d*d)
//	      * clamp((-l·Direction - Cone[0]) / (Cone[1] - Cone[0]), 0, 1)
//	      * mix(n·l, 1, Wrap)
func (e *Emitter) At(point, normal mgl32.Vec3) mgl32.Vec3 {
	return e.Color.Mul(e.onSurface(vecOf(point), vecOf(normal)))
}

// onSurface is At without the colour.
func (e *Emitter) onSurface(point, normal vec) float32 {
	toward, distance := e.from(point)
	cosine := toward.dot(normal)
	if cosine <= 0 || distance >= e.Reach {
		return 0
	}
	return e.fade(distance) * e.beam(toward) * (e.Wrap + (1-e.Wrap)*cosine)
}

// from returns the way to the emitter from a point, and how far it is.
func (e *Emitter) from(point vec) (toward vec, distance float32) {
	if e.Kind == Sun {
		return vec{-e.Direction[0], -e.Direction[1], -e.Direction[2]}, 0
	}
	toward = vec{e.Position[0], e.Position[1], e.Position[2]}.sub(point)
	distance = toward.length()
	return toward.scale(1 / (distance + 1e-9)), distance
}

func (e *Emitter) fade(d float32) float32 {
	if d >= e.Reach {
		return 0
	}
	return (e.Reach - d) / (e.Reach * (e.Falloff[0] + d*(e.Falloff[1]+d*e.Falloff[2])))
}

func (e *Emitter) beam(toward vec) float32 {
	cosine := -toward.dot(vec{e.Direction[0], e.Direction[1], e.Direction[2]})
	return clamp((cosine-e.Cone[0])/(e.Cone[1]-e.Cone[0]), 0, 1)
}

// power is the emitter's colour as one number.
func (e *Emitter) power() float32 { return (e.Color[0] + e.Color[1] + e.Color[2]) * (1.0 / 3) }

// valid reports whether the formula gives finite light.
func (e *Emitter) valid() bool {
	const huge = 1e15
	within := func(low float32, values ...float32) bool {
		for _, value := range values {
			if !(value >= low && value < huge) {
				return false
			}
		}
		return true
	}
	return e.Kind <= Sun && within(-1e7, e.Position[:]...) && vecOf(e.Position).peak() < 1e7 &&
		within(0, e.Color[:]...) && within(0, e.Radius, e.Wrap, 1-e.Wrap, e.Falloff[1], e.Falloff[2]) &&
		within(1e-6, e.Reach, e.Falloff[0], e.Cone[1]-e.Cone[0]) && within(0, 0.01-abs(e.Direction.Len()-1))
}
