// Package exact is arithmetic whose results are the same on every CPU.
//
// Go may fuse a*b+c into one operation with one rounding, and does so on arm64 and
// with GOAMD64=v3, also inside mgl32 and math.Sin. Code that decides play must agree
// between machines, so it multiplies through this package, which rounds every
// product before it is used. Adding and subtracting vectors with mgl32 is safe.
package exact

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Mul returns a*b, rounded so that it cannot fuse with an addition.
func Mul(a, b float32) float32 { return float32(a * b) }

// Sqrt returns the square root of x.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Dot returns the dot product of a and b.
func Dot(a, b mgl32.Vec3) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}

// Cross returns the cross product of a and b.
func Cross(a, b mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		float32(a[1]*b[2]) - float32(a[2]*b[1]),
		float32(a[2]*b[0]) - float32(a[0]*b[2]),
		float32(a[0]*b[1]) - float32(a[1]*b[0]),
	}
}

// Len returns the length of v.
func Len(v mgl32.Vec3) float32 { return Sqrt(Dot(v, v)) }

// Distance returns how far a is from b.
func Distance(a, b mgl32.Vec3) float32 { return Len(a.Sub(b)) }

// Normalize returns v at length 1, and the length that it had. A zero vector stays zero.
func Normalize(v mgl32.Vec3) (unit mgl32.Vec3, length float32) {
	length = Len(v)
	if length == 0 {
		return v, 0
	}
	return Scale(v, 1/length), length
}

// Scale returns v times s.
func Scale(v mgl32.Vec3, s float32) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0] * s), float32(v[1] * s), float32(v[2] * s)}
}

// MulAdd returns a + s*b.
func MulAdd(a mgl32.Vec3, s float32, b mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{a[0] + float32(s*b[0]), a[1] + float32(s*b[1]), a[2] + float32(s*b[2])}
}

// Lerp returns the point that lies the given share of the way from a to b.
func Lerp(a, b mgl32.Vec3, share float32) mgl32.Vec3 { return MulAdd(a, share, b.Sub(a)) }
