package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
)

// Position returns the origin in units.
func (m Motion) Position() mgl32.Vec3 { return fromEighths(m.Origin) }

// Speed returns the velocity in units a second.
func (m Motion) Speed() mgl32.Vec3 { return fromEighths(m.Velocity) }

// SetPosition sets the origin, rounded towards zero to an eighth of a unit.
func (m *Motion) SetPosition(position mgl32.Vec3) { m.Origin = toEighths(position) }

// SetSpeed sets the velocity, rounded towards zero to an eighth of a unit a second.
func (m *Motion) SetSpeed(speed mgl32.Vec3) { m.Velocity = toEighths(speed) }

func fromEighths(v [3]int32) mgl32.Vec3 {
	return mgl32.Vec3{float32(float32(v[0]) / 8), float32(float32(v[1]) / 8), float32(float32(v[2]) / 8)}
}

func toEighths(v mgl32.Vec3) [3]int32 {
	return [3]int32{truncate(v[0] * 8), truncate(v[1] * 8), truncate(v[2] * 8)}
}

// truncate is int32(x), which Go leaves to the CPU when x does not fit.
func truncate(x float32) int32 {
	const limit = 1 << 30
	switch {
	case -limit < x && x < limit:
		return int32(x)
	case x > 0:
		return limit
	case x < 0:
		return -limit
	}
	return 0
}

// AngleToShort converts degrees to the 65,536ths of a turn that commands carry.
func AngleToShort(degrees float32) int16 { return int16(truncate(degrees * 65536 / 360)) }

// ShortToAngle converts 65,536ths of a turn to degrees, from -180 to 180.
func ShortToAngle(short int16) float32 { return shortsToDegrees(int32(short)) }

func shortsToDegrees(shorts int32) float32 { return float32(float32(shorts) * (360.0 / 65536)) }

// PackSolid packs a box that is square and centred when seen from above. Its sizes
// are rounded down to multiples of 8.
func PackSolid(box world.Box) Solid {
	eights := func(size float32, most int32) Solid { return Solid(min(max(truncate(size/8), 1), most)) }
	return eights(box.Maxs[0], 31) | eights(-box.Mins[2], 31)<<5 | eights(box.Maxs[2]+32, 63)<<10
}

// Box unpacks a solid that is neither zero nor [SolidBrush].
func (s Solid) Box() world.Box {
	radius := float32(8 * int(s&31))
	below := float32(8 * int(s>>5&31))
	above := float32(8*int(s>>10) - 32)
	return world.Box{Mins: mgl32.Vec3{-radius, -radius, -below}, Maxs: mgl32.Vec3{radius, radius, above}}
}

// Extent is a box in whole units, centred when seen from above.
type Extent struct {
	X, Y, Below uint8 // from the origin
	Above       int16
}

// Box returns what an entity's Extent, or else its Solid, says of its size.
func (e *EntityState) Box() world.Box {
	if e.Extent == (Extent{}) {
		return e.Solid.Box()
	}
	x, y := float32(e.Extent.X), float32(e.Extent.Y)
	return world.Box{Mins: mgl32.Vec3{-x, -y, -float32(e.Extent.Below)}, Maxs: mgl32.Vec3{x, y, float32(e.Extent.Above)}}
}

// ExtentOf rounds a box towards its origin, and makes it square as [PackSolid] does.
func ExtentOf(box world.Box) Extent {
	within := func(size float32, least, most int32) int32 { return min(max(truncate(size), least), most) }
	radius := uint8(within(box.Maxs[0], 1, 255))
	return Extent{X: radius, Y: radius, Below: uint8(within(-box.Mins[2], 0, 255)), Above: int16(within(box.Maxs[2], -32768, 32767))}
}
