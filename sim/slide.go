package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// StepHeight is the highest stair that a player walks up.
const StepHeight = 18

// maxBumps is how many surfaces one slide may glance off.
const maxBumps = 4

// slideOrStep tries the move twice, as it is and from a stair's height above, and
// keeps the one that gets farther.
func (m *mover) slideOrStep() {
	start, startVelocity := m.origin, m.velocity
	m.slide()
	low, lowVelocity := m.origin, m.velocity

	above := raised(start, StepHeight)
	if !m.fitsAt(above) {
		return
	}
	m.origin, m.velocity = above, startVelocity
	m.slide()
	tread := m.sweepTo(raised(m.origin, -StepHeight))
	if !tread.AllSolid {
		m.origin = tread.End
	}

	if !isFloor(&tread.Plane) || levelSquare(low.Sub(start)) > levelSquare(m.origin.Sub(start)) {
		m.origin, m.velocity = low, lowVelocity
		return
	}
	m.velocity[2] = lowVelocity[2]
	m.noteStep(start, low, &tread.Plane)
}

// levelSquare is the square of v's length when seen from above.
func levelSquare(v mgl32.Vec3) float32 { return exact.Mul(v[0], v[0]) + exact.Mul(v[1], v[1]) }

// noteStep records the rise that neither the tread's slope nor a jump explains.
func (m *mover) noteStep(start, low mgl32.Vec3, tread *world.Plane) {
	const lowestStair = 2
	if rise := m.origin[2] - low[2]; rise >= lowestStair {
		rise = min(rise, exact.Dot(m.origin.Sub(start), tread.Normal)/tread.Normal[2])
		if rise >= lowestStair {
			m.Step = rise
		}
	}
}

// slide moves the player for the command's time, glancing off what it meets.
func (m *mover) slide() {
	wanted, remaining := m.velocity, m.seconds
	var normals [maxBumps]mgl32.Vec3
	pressing := normals[:0] // the surfaces met since the player last got anywhere
	for range maxBumps {
		hit := m.sweepTo(exact.MulAdd(m.origin, remaining, m.velocity))
		if hit.AllSolid {
			m.velocity[2] = 0 // or a trapped player would gather falling damage
			return
		}
		if hit.Fraction > 0 {
			m.origin, pressing = hit.End, normals[:0]
		}
		if hit.Fraction == 1 {
			break
		}
		m.touch(hit.Entity)
		remaining -= exact.Mul(remaining, hit.Fraction)
		pressing = append(pressing, hit.Plane.Normal)
		m.velocity = deflect(m.velocity, pressing)
		if exact.Dot(m.velocity, wanted) <= 0 {
			m.velocity = mgl32.Vec3{} // or it would tremble in a sloping corner
			break
		}
	}
	if m.motion.Timer != 0 {
		m.velocity = wanted
	}
}

// deflect turns a velocity so that it runs into none of the surfaces: along one of
// them if it can, else along the crease between two.
func deflect(velocity mgl32.Vec3, normals []mgl32.Vec3) mgl32.Vec3 {
	for i, normal := range normals {
		velocity = glance(velocity, normal)
		if leavesOthers(velocity, normals, i) {
			return velocity
		}
	}
	if len(normals) != 2 {
		return mgl32.Vec3{}
	}
	crease := exact.Cross(normals[0], normals[1])
	return exact.Scale(crease, exact.Dot(crease, velocity))
}

func leavesOthers(velocity mgl32.Vec3, normals []mgl32.Vec3, except int) bool {
	for i, normal := range normals {
		if i != except && exact.Dot(velocity, normal) < 0 {
			return false
		}
	}
	return true
}

// glance removes the part of a velocity that goes into a surface, and a little more.
func glance(velocity, normal mgl32.Vec3) mgl32.Vec3 {
	const overbounce, standstill = 1.01, 0.1
	velocity = exact.MulAdd(velocity, -exact.Dot(velocity, normal)*overbounce, normal)
	for axis, speed := range velocity {
		if -standstill < speed && speed < standstill {
			velocity[axis] = 0
		}
	}
	return velocity
}
