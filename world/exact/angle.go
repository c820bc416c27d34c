package exact

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Radians converts from degrees.
func Radians(degrees float32) float32 { return float32(float64(degrees) * (math.Pi / 180)) }

// Degrees converts from radians.
func Degrees(radians float32) float32 { return float32(float64(radians) * (180 / math.Pi)) }

// AngleVectors returns the axes of a view. The angles are pitch, yaw and roll in
// degrees; positive pitch looks down, and yaw turns from +X towards +Y.
func AngleVectors(angles mgl32.Vec3) (forward, right, up mgl32.Vec3) {
	sinPitch, cosPitch := Sincos(Radians(angles[0]))
	sinYaw, cosYaw := Sincos(Radians(angles[1]))
	sinRoll, cosRoll := Sincos(Radians(angles[2]))
	lean, tilt := Mul(-sinRoll, sinPitch), Mul(cosRoll, sinPitch)
	forward = mgl32.Vec3{Mul(cosPitch, cosYaw), Mul(cosPitch, sinYaw), -sinPitch}
	right = mgl32.Vec3{
		Mul(lean, cosYaw) + Mul(cosRoll, sinYaw),
		Mul(lean, sinYaw) - Mul(cosRoll, cosYaw),
		Mul(-sinRoll, cosPitch),
	}
	up = mgl32.Vec3{
		Mul(tilt, cosYaw) + Mul(sinRoll, sinYaw),
		Mul(tilt, sinYaw) - Mul(sinRoll, cosYaw),
		Mul(cosRoll, cosPitch),
	}
	return forward, right, up
}

// VectorAngles returns the angles that look along v: pitch from -90 (up) to 90, yaw
// from 0 to 360, and no roll.
func VectorAngles(v mgl32.Vec3) mgl32.Vec3 {
	yaw := Degrees(Atan2(v[1], v[0]))
	if yaw < 0 {
		yaw += 360
	}
	return mgl32.Vec3{Degrees(Atan2(-v[2], Len(mgl32.Vec3{v[0], v[1]}))), yaw, 0}
}

// WrapAngle returns the same angle in degrees, from -180 to 180.
func WrapAngle(degrees float32) float32 {
	if -180 <= degrees && degrees <= 180 {
		return degrees
	}
	return float32(math.Remainder(float64(degrees), 360))
}
