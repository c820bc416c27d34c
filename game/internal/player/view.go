package player

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/weapon"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Degrees, or for bobRise units, for each unit a second of the player's speed.
const (
	runPitch = 0.002
	runRoll  = 0.005
	bobTilt  = 0.002
	bobRise  = 0.005
	gunBob   = 0.005
)

// publish works out what a player sees. It changes no state, so a level that has
// just been loaded looks as it did when it was saved.
func (r *Roster) publish(e *entity.Entity, p *Player) {
	w, shared := r.w, &r.seats[e.ID()].shared
	shared.Frags, shared.Deaths, shared.Suicides, shared.Pickups = p.Record.Frags, p.Record.Deaths, p.Record.Suicides, p.Record.Pickups
	state := &shared.State
	*state = sim.PlayerState{Motion: p.motion(w, e), ViewAngles: p.View, FOV: p.Profile.FOV}
	if w.Options.Has(entity.FixedFOV) || w.Exit.Intermission {
		state.FOV = defaultFOV
	}
	if chased := w.Get(p.Chasing); Of(chased) != nil {
		Of(chased).showStatus(w, chased, &state.Stats)
		state.Stats[protocol.StatChase] = int16(protocol.PlayerConfig(int(chased.ID()) - 1))
	} else {
		p.showStatus(w, e, &state.Stats)
	}
	p.showPage(w, &state.Stats)
	if !w.Exit.Intermission {
		p.showEye(w, e, state)
		p.showGun(w, e, state)
		p.showTint(w, e, state)
	}
}

// fading is what is left, from 1 to 0, of something that dies away by a time.
func fading(w *entity.World, until, length time.Duration) float32 {
	return mgl32.Clamp(entity.Seconds(until-w.Now)/entity.Seconds(length), 0, 1)
}

func (p *Player) showEye(w *entity.World, e *entity.Entity, state *sim.PlayerState) {
	if state.ViewOffset[2] = e.EyeHeight; e.Is(entity.Dead) || p.Watching {
		return
	}
	senses, kick := &p.Senses, p.Hand.Jolt(w)
	swing, foot := senses.bob(p.ducked())
	bob, dip := swing*groundSpeed(e), exact.Mul(senses.Dip, fading(w, senses.DipUntil, dipTime))
	tilt := float32(bobTilt)
	if p.ducked() {
		tilt *= 6
	}
	forward, right, _ := exact.AngleVectors(p.View)
	angles := exact.MulAdd(kick.Angles, fading(w, senses.JarUntil, jarTime), senses.Jar)
	angles[0] += dip + exact.Mul(exact.Dot(e.Velocity, forward), runPitch) + exact.Mul(bob, tilt)
	angles[2] += exact.Mul(exact.Dot(e.Velocity, right), runRoll) + exact.Mul(bob*foot, tilt)
	const widestKick = 31.75 // that the wire carries
	for axis, angle := range angles {
		state.KickAngles[axis] = mgl32.Clamp(angle, -widestKick, widestKick)
	}
	// The eye stays inside the player's box, and so out of walls.
	height := e.EyeHeight - exact.Mul(dip, 0.4) + min(exact.Mul(bob, bobRise), 6) + kick.Offset[2]
	state.ViewOffset = mgl32.Vec3{kick.Offset[0], kick.Offset[1], mgl32.Clamp(height, -22, 30)}
}

func (p *Player) showGun(w *entity.World, e *entity.Entity, state *sim.PlayerState) {
	if p.Watching || e.Is(entity.Dead) {
		return
	}
	const widestSway = 45
	state.GunModel, state.GunFrame = w.Model(weapon.Of(p.Gear.Held).Model), p.Hand.Frame
	swing, foot := p.Senses.bob(p.ducked())
	sway := p.Senses.Sway
	for axis, angle := range sway {
		sway[axis] = mgl32.Clamp(angle, -widestSway, widestSway)
	}
	sway[2] += exact.Mul(sway[1], 0.5)
	state.GunAngles = exact.MulAdd(exact.Scale(sway, 0.2), swing*groundSpeed(e)*gunBob, mgl32.Vec3{1, 2 * foot, foot})
}

func (p *Player) showTint(w *entity.World, e *entity.Entity, state *sim.PlayerState) {
	contents := w.Contents(e.State.Origin.Add(state.ViewOffset))
	if contents&world.Liquid != 0 {
		state.ViewFlags |= sim.ViewUnderwater
	}
	var tint mgl32.Vec4
	switch {
	case contents&world.Lava != 0:
		tint = mgl32.Vec4{1, 0.3, 0, 0.6}
	case contents&world.Slime != 0:
		tint = mgl32.Vec4{0, 0.1, 0.05, 0.6}
	case contents&world.Water != 0:
		tint = mgl32.Vec4{0.5, 0.3, 0.2, 0.4}
	}
	if power, ok := p.strongestPower(w); ok && showing(w, power.until) {
		tint = overlay(tint, power.tint)
	}
	state.Tint = overlay(overlay(tint, p.Senses.Hurt), mgl32.Vec4{0.85, 0.7, 0.3, p.Senses.Bonus})
}

// overlay returns the one tint that looks like two.
func overlay(front, back mgl32.Vec4) mgl32.Vec4 {
	if back[3] <= 0 {
		return front
	}
	opacity := front[3] + exact.Mul(1-front[3], back[3])
	return exact.Lerp(back.Vec3(), front.Vec3(), front[3]/opacity).Vec4(opacity)
}
