package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// posture is a player's shape.
type posture struct {
	box     world.Box
	eye     float32
	samples [WaterAtEyes]float32 // above the feet: where each water level begins
}

var (
	standing = posture{playerBox(-24, 32), 22, [...]float32{1, 23, 46}}
	ducking  = posture{playerBox(-24, 4), -2, [...]float32{1, 11, 22}}
	gibbed   = posture{playerBox(0, 16), 8, [...]float32{1, 4, 8}}
)

func playerBox(feet, top float32) world.Box {
	return world.Box{Mins: mgl32.Vec3{-16, -16, feet}, Maxs: mgl32.Vec3{16, 16, top}}
}

func (p *player) choosePosture() *posture {
	switch {
	case p.state.Type == MoveGib:
		return &gibbed
	case p.state.Type == MoveDead, p.command.Up < 0 && p.state.has(OnGround):
		p.state.Flags |= Ducked
		return &ducking
	}
	p.Box = standing.box
	if p.state.has(Ducked) && !p.fits(p.origin) {
		return &ducking
	}
	p.state.Flags &^= Ducked
	return &standing
}

func (p *player) sweep(from, to mgl32.Vec3) Hit {
	return p.collider.Trace(world.Sweep{Start: from, End: to, Box: p.Box, Mask: p.mask})
}

func (p *player) fits(at mgl32.Vec3) bool { return !p.sweep(at, at).AllSolid }

func above(point mgl32.Vec3, height float32) mgl32.Vec3 {
	return mgl32.Vec3{point[0], point[1], point[2] + height}
}

// isFloor compares in float64, where the float32 nearest to 0.7 is too steep.
func isFloor(plane *world.Plane) bool { return float64(plane.Normal[2]) >= 0.7 }

func (p *player) grounded() bool { return p.Ground != NoEntity }

func (p *player) swimming() bool { return p.WaterLevel >= WaterAtWaist }

func (p *player) findGround() {
	const takeOffSpeed, groundReach = 180, 0.25
	airborne := !p.state.has(OnGround)
	p.Ground = NoEntity
	p.state.Flags &^= OnGround
	if p.velocity[2] > takeOffSpeed {
		return
	}
	hit := p.sweep(p.origin, above(p.origin, -groundReach))
	p.touch(hit.Entity)
	if !isFloor(&hit.Plane) && !hit.StartSolid {
		return
	}
	p.Ground, p.slick, p.conveyor = hit.Entity, hit.Flags&world.SurfaceSlick != 0, hit.Contents
	p.state.Flags |= OnGround
	if p.state.has(TimedWaterJump) {
		p.state.endTimer()
	}
	switch falling := -p.velocity[2]; {
	case p.tweaks&NoLandingDelay != 0:
	case airborne && falling > 400:
		p.startTimer(TimedLanding, 25)
	case airborne && falling > 200:
		p.startTimer(TimedLanding, 18)
	}
}

func (p *player) findWater(posture *posture) {
	p.WaterLevel, p.WaterType = Dry, 0
	feet := above(p.origin, p.Box.Mins[2])
	for _, height := range &posture.samples {
		contents := p.collider.Contents(above(feet, height))
		if contents&world.Liquid == 0 {
			return
		}
		if p.WaterLevel == Dry {
			p.WaterType = contents
		}
		p.WaterLevel++
	}
}

func (p *player) findLadder(ahead mgl32.Vec3) {
	hit := p.sweep(p.origin, p.origin.Add(ahead))
	p.OnLadder = hit.Fraction < 1 && hit.Contents&world.Ladder != 0
}

// leapAtBank throws a swimmer at the surface onto a low bank that it faces.
func (p *player) leapAtBank(ahead mgl32.Vec3) {
	if p.WaterLevel != WaterAtWaist {
		return
	}
	bank := above(exact.MulAdd(p.origin, 30, ahead), 4)
	if p.collider.Contents(bank)&world.Solid != 0 && p.collider.Contents(above(bank, 16)) == 0 {
		p.velocity = exact.Scale(ahead, 50)
		p.velocity[2] = 350
		p.startTimer(TimedWaterJump, 255)
	}
}
