package export

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// yUp turns a direction from Quake's axes to glTF's, keeping their handedness. Adding
// zero clears the sign of a negative zero.
func yUp(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0] + 0, v[2] + 0, 0 - v[1]} }

func (o *Options) position(v mgl32.Vec3) mgl32.Vec3 { return yUp(v).Mul(o.Scale) }

// rotation converts pitch, yaw and roll in degrees.
func rotation(angles mgl32.Vec3) mgl32.Quat {
	if angles == (mgl32.Vec3{}) {
		return mgl32.Quat{}
	}
	turn := func(degrees float32, axis mgl32.Vec3) mgl32.Quat {
		return mgl32.QuatRotate(mgl32.DegToRad(float32(math.Mod(float64(degrees), 360))), yUp(axis))
	}
	q := turn(angles[1], mgl32.Vec3{0, 0, 1}).Mul(turn(angles[0], mgl32.Vec3{0, 1, 0})).Mul(turn(angles[2], mgl32.Vec3{1, 0, 0}))
	return unitQuat(q)
}

func orIdentity(q mgl32.Quat) mgl32.Quat { return cmp.Or(q, mgl32.QuatIdent()) }

// unitQuat keeps every part within the range that glTF allows.
func unitQuat(q mgl32.Quat) mgl32.Quat {
	if usable := q.Len() > 1e-6 && q.Len() < 1e6; !usable {
		return mgl32.QuatIdent()
	}
	q = q.Normalize()
	for i := range q.V {
		q.V[i] = mgl32.Clamp(q.V[i], -1, 1)
	}
	q.W = mgl32.Clamp(q.W, -1, 1)
	return q
}

// lookAhead turns a camera or a light, which looks along -Z, to look along +X as an entity does.
var lookAhead = rotation(mgl32.Vec3{0, -90, 0})

// sane replaces a vector from entity text that no level could hold with zero.
func sane(v mgl32.Vec3) mgl32.Vec3 {
	const farthest = 1 << 24
	if near := v.Len() < farthest; !near {
		return mgl32.Vec3{}
	}
	return v
}

func linearColor(display mgl32.Vec3) (linear mgl32.Vec3) {
	for i, c := range display {
		linear[i] = scene.Linear(min(c, 1))
	}
	return linear
}
