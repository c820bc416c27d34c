package sim

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

// maxLegs is how many straight lines one slide may take.
const maxLegs = 4

// travel moves the player for the command's time, over a stair if that gets it as far.
func (p *player) travel() {
	start := p.body
	p.slide(&p.body)
	high := body{above(start.origin, StepHeight), start.velocity}
	if !p.fits(high.origin) {
		return
	}
	p.slide(&high)
	landing := p.sweep(high.origin, above(high.origin, -StepHeight))
	if !landing.AllSolid {
		high.origin = landing.End
	}
	way := high.origin.Sub(start.origin)
	if !isFloor(&landing.Plane) || levelLengthSquared(way) < levelLengthSquared(p.origin.Sub(start.origin)) {
		return
	}
	// Height gained along the floor's own slope, or by a jump, is no stair.
	const lowestStair = 2
	floor := landing.Plane.Normal
	if step := min(high.origin[2]-p.origin[2], exact.Dot(way, floor)/floor[2]); step >= lowestStair {
		p.Step = step
	}
	high.velocity[2] = p.velocity[2]
	p.body = high
}

func levelLengthSquared(v mgl32.Vec3) float32 { return exact.Mul(v[0], v[0]) + exact.Mul(v[1], v[1]) }

// slide moves a body for the command's time, along whatever it runs into.
func (p *player) slide(b *body) {
	initial, left := b.velocity, p.seconds
	pressed := make([]mgl32.Vec3, 0, maxLegs)
	for range maxLegs {
		hit := p.sweep(b.origin, exact.MulAdd(b.origin, left, b.velocity))
		if hit.AllSolid {
			b.velocity[2] = 0
			return
		}
		if hit.Fraction > 0 {
			b.origin, pressed = hit.End, pressed[:0]
		}
		if hit.Fraction == 1 {
			break
		}
		p.touch(hit.Entity)
		left -= exact.Mul(left, hit.Fraction)
		pressed = append(pressed, hit.Plane.Normal)
		b.velocity = deflect(b.velocity, pressed)
		if exact.Dot(b.velocity, initial) <= 0 {
			b.velocity = mgl32.Vec3{}
			break
		}
	}
	if p.state.Timer > 0 {
		b.velocity = initial
	}
}

// deflect turns a velocity so that it heads into none of the planes with these normals.
func deflect(velocity mgl32.Vec3, normals []mgl32.Vec3) mgl32.Vec3 {
	for i, normal := range normals {
		velocity = clip(velocity, normal)
		if !headsInto(velocity, normals[:i]) && !headsInto(velocity, normals[i+1:]) {
			return velocity
		}
	}
	if len(normals) != 2 {
		return mgl32.Vec3{}
	}
	crease := exact.Cross(normals[0], normals[1])
	return exact.Scale(crease, exact.Dot(crease, velocity))
}

func headsInto(velocity mgl32.Vec3, normals []mgl32.Vec3) bool {
	return slices.ContainsFunc(normals, func(normal mgl32.Vec3) bool { return exact.Dot(velocity, normal) < 0 })
}

// clip removes the part of a velocity that crosses a plane, and a little more.
func clip(velocity, normal mgl32.Vec3) mgl32.Vec3 {
	const rebound, negligible = 1.01, 0.1
	velocity = exact.MulAdd(velocity, -exact.Dot(velocity, normal)*rebound, normal)
	for axis, speed := range velocity {
		if mgl32.Abs(speed) < negligible {
			velocity[axis] = 0
		}
	}
	return velocity
}

// roundings says, in order of preference, which coordinates to round away from zero.
var roundings = [...][3]int32{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}}

// roundToGrid stores the move in eighths. If every rounding of the origin is in a wall,
// the player stays where it started.
func (p *player) roundToGrid() {
	p.state.SetSpeed(p.velocity)
	cut := toEighths(p.origin)
	var away [3]int32
	for axis, rounded := range fromEighths(cut) {
		away[axis] = int32(cmp.Compare(p.origin[axis], rounded))
	}
	for _, r := range &roundings {
		if p.place([3]int32{cut[0] + r[0]*away[0], cut[1] + r[1]*away[1], cut[2] + r[2]*away[2]}) {
			return
		}
	}
}

// unstick moves the player to a neighbouring point of the grid, if it is in a wall.
func (p *player) unstick() {
	offsets, from := [...]int32{0, -1, 1}, p.state.Origin
	for i := range 27 {
		if p.place([3]int32{from[0] + offsets[i%3], from[1] + offsets[i/3%3], from[2] + offsets[i/9]}) {
			return
		}
	}
}

// place puts the player at a point of the grid, and reports whether it fits there.
func (p *player) place(eighths [3]int32) bool {
	origin := fromEighths(eighths)
	if !p.fits(origin) {
		return false
	}
	p.origin, p.state.Origin = origin, eighths
	return true
}
