package player

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/weapon"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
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
	shown := e
	if chased := w.Get(p.Chasing); Of(chased) != nil {
		shown = chased
		state.Stats[protocol.StatChase] = int16(protocol.PlayerConfig(int(chased.ID()) - 1))
	}
	Of(shown).showStatus(w, shown, &state.Stats)
	p.showPage(w, &state.Stats)
	RulesetOf(w).Stats(w, e, &state.Stats)
	if !w.Exit.Intermission {
		state.ViewOffset[2] = e.EyeHeight
	}
	if !w.Exit.Intermission && !p.Bot { // which has no screen
		if !e.Is(entity.Dead) && !p.Watching {
			p.showEye(w, e, state)
			p.showGun(w, e, state)
		}
		p.showTint(w, e, state)
	}
	told := &r.seats[e.ID()].told
	if told.wanted && isMatch(w) {
		state.Stats[hudinfo.StatClock] = matchClock(w)
	}
	shared.Eyes = sim.World
	if told.firstPerson && shown != e && !shown.Is(entity.Dead) {
		shared.Eyes = shown.ID()
		Of(shown).lendEyes(w, shown, state)
	}
}

// lendEyes replaces a spectator's view with this player's own.
func (p *Player) lendEyes(w *entity.World, e *entity.Entity, state *sim.PlayerState) {
	state.Motion.SetPosition(e.State.Origin)
	state.Tint, state.ViewFlags = mgl32.Vec4{}, 0
	p.showEye(w, e, state)
	p.showGun(w, e, state)
	p.showTint(w, e, state)
}

// bob returns how far walking moves the view just now, and to which side: 1 or -1.
func (p *Player) bob(e *entity.Entity) (amount, foot float32) {
	phase := p.Senses.Strides
	if p.ducked() {
		phase *= 4
	}
	return exact.Mul(mgl32.Abs(exact.Sin(exact.Mul(phase, math.Pi))), groundSpeed(e)), float32(1 - int(phase)%2*2)
}

// remaining is the share that is left of something that lasts for a length of time.
func remaining(w *entity.World, until, length time.Duration) float32 {
	return mgl32.Clamp(entity.Seconds(until-w.Now)/entity.Seconds(length), 0, 1)
}

func clampAngles(angles mgl32.Vec3, limit float32) mgl32.Vec3 {
	for axis, angle := range angles {
		angles[axis] = mgl32.Clamp(angle, -limit, limit)
	}
	return angles
}

func (p *Player) showEye(w *entity.World, e *entity.Entity, state *sim.PlayerState) {
	const widestKick = 31.75        // that the wire carries
	const lowest, highest = -22, 30 // inside the player's box, and so out of walls
	senses, recoil := &p.Senses, p.Hand.Jolt(w)
	dip := exact.Mul(senses.Dip, remaining(w, senses.DipUntil, dipTime))
	bob, foot := p.bob(e)
	gait := w.Gait
	if p.ducked() {
		gait.BobPitch *= 6
		gait.BobRoll *= 6
	}
	forward, right, _ := exact.AngleVectors(p.View)
	kick := exact.MulAdd(recoil.Angles, remaining(w, senses.JarUntil, jarTime), senses.Jar)
	kick[0] += dip + exact.Mul(exact.Dot(e.Velocity, forward), gait.RunPitch) + exact.Mul(bob, gait.BobPitch)
	kick[2] += exact.Mul(exact.Dot(e.Velocity, right), gait.RunRoll) + exact.Mul(bob*foot, gait.BobRoll)
	state.KickAngles = clampAngles(kick, widestKick)

	height := e.EyeHeight - exact.Mul(dip, 0.4) + min(exact.Mul(bob, gait.BobUp), 6) + recoil.Offset[2]
	state.ViewOffset = mgl32.Vec3{recoil.Offset[0], recoil.Offset[1], mgl32.Clamp(height, lowest, highest)}
}

func (p *Player) showGun(w *entity.World, e *entity.Entity, state *sim.PlayerState) {
	lag := clampAngles(p.Senses.Sway, 45)
	lag[2] += exact.Mul(lag[1], 0.5)
	bob, foot := p.bob(e)
	state.GunAngles = exact.MulAdd(exact.Scale(lag, 0.2), bob*0.005, mgl32.Vec3{1, 2 * foot, foot})
	state.GunModel, state.GunFrame = w.Model(weapon.Of(p.Gear.Held).Model), p.Hand.Frame
}

func (p *Player) showTint(w *entity.World, e *entity.Entity, state *sim.PlayerState) {
	liquid := w.Contents(e.State.Origin.Add(state.ViewOffset)) & world.Liquid
	if liquid != 0 {
		state.ViewFlags |= sim.ViewUnderwater
	}
	switch {
	case liquid&world.Lava != 0:
		state.Tint = mgl32.Vec4{1, 0.3, 0, 0.6}
	case liquid&world.Slime != 0:
		state.Tint = mgl32.Vec4{0, 0.1, 0.05, 0.6}
	case liquid != 0:
		state.Tint = mgl32.Vec4{0.5, 0.3, 0.2, 0.4}
	}
	if power, ok := p.strongestPower(w); ok && showing(w, power.until) {
		state.Tint = over(state.Tint, power.tint)
	}
	state.Tint = over(over(state.Tint, p.Senses.Hurt), mgl32.Vec4{0.85, 0.7, 0.3, p.Senses.Bonus})
}

// over composites one tint over another.
func over(front, back mgl32.Vec4) mgl32.Vec4 {
	if back[3] <= 0 {
		return front
	}
	opacity := front[3] + exact.Mul(1-front[3], back[3])
	return exact.Lerp(back.Vec3(), front.Vec3(), front[3]/opacity).Vec4(opacity)
}
