package classes

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

const (
	// Padding is added to each side of a brush model's bounds, and so lengthens its travel.
	Padding = 1
	// Lip is how much of a door or a lift stays in view, unless its map says.
	Lip = 8
)

// The spawn flags that place a door.
const (
	DoorStartOpen = 1
	doorReverse   = 2
	doorAboutX    = 64
	doorAboutY    = 128
)

// Slide returns where a brush gets to by sliding its own length, less a lip.
func Slide(origin, size, direction mgl32.Vec3, lip float32) mgl32.Vec3 {
	span := mgl32.Vec3{mgl32.Abs(direction[0]), mgl32.Abs(direction[1]), mgl32.Abs(direction[2])}
	return exact.MulAdd(origin, exact.Dot(span, size)-lip, direction)
}

// LiftTravel returns how far a lift sinks, given its "height" or 0.
func LiftTravel(height float32, size mgl32.Vec3, lip float32) float32 {
	return cmp.Or(height, size[2]-lip)
}

// Swing returns the angles of an open rotating door, given its "distance" or 0.
func Swing(spawnFlags uint32, distance float32) mgl32.Vec3 {
	return exact.Scale(Axis(spawnFlags&doorReverse != 0, spawnFlags&doorAboutX != 0, spawnFlags&doorAboutY != 0), cmp.Or(distance, 90))
}

// Axis returns the angles that a rotating brush turns through for each degree.
func Axis(reverse, aboutX, aboutY bool) (unit mgl32.Vec3) {
	sign := float32(1)
	if reverse {
		sign = -1
	}
	switch {
	case aboutX:
		unit[2] = sign
	case aboutY:
		unit[0] = sign
	default:
		unit[1] = sign
	}
	return unit
}
