package player

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/weapon"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	// jumpSpeed is the least wished upward speed that counts as the jump key.
	jumpSpeed = 10
	// mourning is how long a player stays dead at the least.
	mourning = time.Second
)

// collider is the level as one player's move sees it.
type collider struct {
	w     *entity.World
	mover sim.EntityID
}

func (c *collider) Trace(sweep world.Sweep) sim.Hit          { return c.w.Space().Trace(sweep, c.mover) }
func (c *collider) Contents(point mgl32.Vec3) world.Contents { return c.w.Contents(point) }

// Think runs one of a player's movement commands.
func (r *Roster) Think(id sim.EntityID, command sim.Command) {
	w := r.w
	e, p := r.player(id)
	if p == nil {
		return
	}
	p.Tapped |= command.Buttons &^ p.Buttons
	p.Buttons, p.Light = command.Buttons, command.LightLevel
	for axis, angle := range command.Angles {
		p.Motion.DeltaAngles[axis] += angle - p.lastAngles[axis]
	}
	p.lastAngles = command.Angles
	if w.Exit.Intermission {
		if r.seats[id].told.wanted && isMatch(w) { // the end screen names fire, and outlasts a screenshot
			command.Buttons &= sim.ButtonAttack
		}
		w.Exit.Due = w.Exit.Due || command.Buttons != 0 && w.Now >= w.Exit.Since+shortestIntermission
		return
	}
	if p.Watching && RulesetOf(w).Steer(w, e, command) {
		command = sim.Command{Msec: command.Msec, Angles: command.Angles}
	}
	if p.Chasing == (entity.Handle{}) {
		r.move(e, p, command)
	}
	if p.Watching {
		p.steerCamera(w, e, command)
	} else if p.Tapped&sim.ButtonAttack != 0 && e.Health > 0 && p.Hand.Eager(w) {
		p.stepGun(w, e)
	}
}

// Gravity is the level's gravity as movement takes it.
func Gravity(w *entity.World) int16 {
	return int16(mgl32.Clamp(w.Gravity, math.MinInt16, math.MaxInt16))
}

// motion is the player's state for its next move, as its client must predict from.
func (p *Player) motion(w *entity.World, e *entity.Entity) sim.Motion {
	motion := p.Motion
	motion.SetPosition(e.State.Origin)
	motion.SetSpeed(e.Velocity)
	motion.Gravity = Gravity(w)
	for axis, angle := range p.lastAngles {
		motion.DeltaAngles[axis] -= angle
	}
	switch {
	case w.Exit.Intermission || p.Chasing != entity.Handle{}:
		motion.Type = sim.MoveFrozen
		motion.Flags |= sim.NoPrediction
	case e.Movement == entity.Noclip:
		motion.Type = sim.MoveSpectator
	case p.Gibbed:
		motion.Type = sim.MoveGib
	case e.Is(entity.Dead):
		motion.Type = sim.MoveDead
	default:
		motion.Type = sim.MoveNormal
	}
	if p.Hand.Cable.Hanging {
		motion.Flags |= sim.NoPrediction
	}
	return motion
}

func (r *Roster) move(e *entity.Entity, p *Player, command sim.Command) {
	w, motion := r.w, p.motion(r.w, e)
	rules := sim.Rules{AirAccelerate: w.AirAccelerate, Displaced: motion.Origin != p.Motion.Origin || motion.Velocity != p.Motion.Velocity}
	rules.Tweaks = r.seats[e.ID()].tweaks
	wasOnGround, fallSpeed := e.OnGround(), -e.Velocity[2]
	r.collider.mover = e.ID()
	result := sim.Move(&motion, command, &r.collider, rules)

	motion.DeltaAngles = p.Motion.DeltaAngles
	motion.Flags &^= sim.NoPrediction
	p.Motion, e.State.Origin, e.Velocity = motion, motion.Position(), motion.Speed()
	e.EyeHeight, e.Ground = result.ViewHeight, w.At(result.Ground).Handle()
	e.WaterLevel, e.WaterType = result.WaterLevel, result.WaterType
	if !e.Is(entity.Dead) {
		p.View = result.ViewAngles
	}
	if e.Movement == entity.Noclip {
		w.Link(e)
		return
	}
	e.Box = result.Box
	w.Link(e)

	if wasOnGround && !e.OnGround() && command.Up >= jumpSpeed && e.WaterLevel == 0 {
		w.Play(e, protocol.ChannelVoice, "*jump1.wav")
		w.MakeNoise(e, e.State.Origin)
	}
	if !wasOnGround && e.OnGround() && fallSpeed > 0 {
		// Quake 2 judges a fall by the speed at the last frame before it, which on average
		// is half a frame early. This is the speed half a command early.
		early := entity.Seconds(entity.Frame-time.Duration(command.Msec)*time.Millisecond) / 2
		p.land(w, e, max(fallSpeed-exact.Mul(w.Gravity, early), 0))
	}
	if p.Hand.Cable.Hook != (entity.Handle{}) {
		p.Hand.Pull(p.wielder(w, e))
	}
	w.TouchTriggers(e)
	for _, id := range result.Touched() {
		if other := w.At(id); other != nil {
			w.Touch(other, entity.Contact{Other: e})
		}
	}
}

// act runs the gun of a living player, and brings a dead one back when it asks.
func (p *Player) act(w *entity.World, e *entity.Entity) {
	switch {
	case p.Watching:
	case !e.Is(entity.Dead):
		if p.Hand.Due(w) {
			p.stepGun(w, e)
		}
	case w.Now-p.Died < mourning:
		p.Tapped = 0
	case p.Tapped&sim.ButtonAttack != 0 || p.Tapped != 0 && w.AnyKeyRespawns || w.PromptRespawn || w.Options.Has(entity.ForceRespawn):
		p.respawn(w, e)
	}
}

func (p *Player) wielder(w *entity.World, e *entity.Entity) weapon.Wielder {
	return weapon.Wielder{
		World: w, Entity: e, Kit: &p.Gear, View: p.View, Side: p.Profile.Side,
		Trigger: (p.Buttons|p.Tapped)&sim.ButtonAttack != 0,
	}
}

// Wield implements [weapon.Holder].
func (p *Player) Wield(w *entity.World, e *entity.Entity) (*weapon.Hand, weapon.Wielder) {
	return &p.Hand, p.wielder(w, e)
}

func (p *Player) stepGun(w *entity.World, e *entity.Entity) {
	by := p.wielder(w, e)
	p.Tapped = 0
	gesture := p.Hand.Step(by)
	if e.Is(entity.Dead) { // by its own hand
		return
	}
	if gesture == weapon.Reel {
		p.Senses.jar(w, mgl32.Vec3{-40, 0, w.Random.Spread(8)})
	}
	p.Body.gesture(e, gesture, p.ducked())
}

// react lets the last tick take its effect on the player.
func (p *Player) react(w *entity.World, e *entity.Entity) {
	if p.Watching {
		return
	}
	if p.Gear.Shielded && p.Gear.Counts[item.Cells] <= 0 {
		p.Gear.LowerShield(w, e)
	}
	p.Senses.advance(w, e, p)
	p.breathe(w, e)
	if w.Every(entity.Frame) {
		p.burn(w, e)
		p.warnOfExpiry(w, e)
		p.heedHelp(w, e)
		p.Body.advance(e, p)
		if w.HasMonsters && e.Health > 0 {
			w.LeaveTrail(e, p.LastSeen)
			p.LastSeen = e.State.Origin
		}
	}
	p.dress(w, e)
}
