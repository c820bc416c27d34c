package player

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	jarTime = 500 * time.Millisecond
	dipTime = 300 * time.Millisecond
	// noticeTime is how long the name of a pickup shows.
	noticeTime = 3 * time.Second
)

// Senses is what has lately happened to a player, as its view shows it.
type Senses struct {
	Wounds Wounds
	Hurt   mgl32.Vec4 // a tint that fades
	Bonus  float32    // the opacity of a pickup's flash
	Crying entity.Throttle

	Jar      mgl32.Vec3 // angles, from a blow
	JarUntil time.Duration
	Dip      float32 // from a landing
	DipUntil time.Duration

	Flashes    int16 // of the status bar's numbers
	FlashUntil time.Duration
	GlowUntil  time.Duration // of power armour
	Found      item.ID
	FoundUntil time.Duration

	Strides float32    // taken so far, less whole pairs
	Cadence float32    // strides a frame
	Lagging mgl32.Vec3 // the view of about a frame ago, which the gun trails behind at
	Sway    mgl32.Vec3 // how far behind that is
}

// Wounds are the blows of one tick.
type Wounds struct {
	Blood, Armor, Field int
	Knockback           int
	From                mgl32.Vec3
}

func (s *Senses) jar(w *entity.World, angles mgl32.Vec3) { s.Jar, s.JarUntil = angles, w.Now+jarTime }

// hush keeps the player from crying out in pain for a while.
func (s *Senses) hush(w *entity.World, length time.Duration) {
	s.Crying = entity.Throttle(w.Now + length)
}

// advance moves the senses on by a tick.
func (s *Senses) advance(w *entity.World, e *entity.Entity, p *Player) {
	frames := entity.Seconds(w.Tick) / entity.Seconds(entity.Frame)
	s.Hurt[3] = max(s.Hurt[3]-exact.Mul(0.06, frames), 0)
	if s.FoundUntil-w.Now < noticeTime-w.Tick { // it has been shown once
		s.Bonus = max(s.Bonus-exact.Mul(0.1, frames), 0)
	}
	for axis := range s.Sway {
		s.Sway[axis] = exact.WrapAngle(s.Lagging[axis] - p.View[axis])
		s.Lagging[axis] = p.View[axis] + exact.Mul(s.Sway[axis], 1-frames)
	}
	s.stride(e, frames)
	if s.Wounds.Blood+s.Wounds.Armor+s.Wounds.Field > 0 {
		s.suffer(w, e, p)
	}
	s.Wounds = Wounds{}
}

func (s *Senses) stride(e *entity.Entity, frames float32) {
	const standing, walking, running, loud = 5, 100, 210, 225
	speed := groundSpeed(e)
	switch {
	case speed < standing:
		s.Strides, s.Cadence = 0, 0
	case !e.OnGround():
	case speed > running:
		s.Cadence = 1.0 / 4
	case speed > walking:
		s.Cadence = 1.0 / 8
	default:
		s.Cadence = 1.0 / 16
	}
	before := s.Strides
	s.Strides += exact.Mul(s.Cadence, frames)
	if int(before) != int(s.Strides) && speed > loud && e.OnGround() && e.State.Event == sim.EventNone {
		e.State.Event = sim.EventFootstep
	}
	if s.Strides >= 2 {
		s.Strides -= 2
	}
}

// suffer turns a tick's wounds into a flinch, a cry, a tint and a jar.
func (s *Senses) suffer(w *entity.World, e *entity.Entity, p *Player) {
	wounds, immune := s.Wounds, e.Is(entity.God) || p.Gear.Invulnerable > w.Now
	s.Flashes, s.FlashUntil = 0, w.Now+entity.Frame
	if wounds.Blood > 0 {
		s.Flashes |= protocol.FlashHealth
	}
	if wounds.Armor > 0 && !immune {
		s.Flashes |= protocol.FlashArmor
	}
	p.Body.flinch(w, p.ducked())
	if !immune && e.Health > 0 && s.Crying.Allow(w, 700*time.Millisecond) {
		w.Play(e, protocol.ChannelVoice, cries[min(e.Health/25, len(cries)-1)][w.Random.Intn(2)])
	}
	// Blood is red, armour white and power armour green.
	total := float32(wounds.Blood + wounds.Armor + wounds.Field)
	felt := max(total, 10)
	s.Hurt = mgl32.Vec4{
		float32(wounds.Blood+wounds.Armor) / total, float32(wounds.Armor+wounds.Field) / total, float32(wounds.Armor) / total,
		mgl32.Clamp(s.Hurt[3]+felt/100, 0.2, 0.6),
	}
	if wounds.Knockback != 0 && e.Health > 0 {
		force := 0.3 * min(max(mgl32.Abs(float32(wounds.Knockback))*100/float32(e.Health), felt/2), 50)
		from, _ := exact.Normalize(wounds.From.Sub(e.State.Origin))
		forward, right, _ := exact.AngleVectors(p.View)
		s.jar(w, exact.Scale(mgl32.Vec3{-exact.Dot(from, forward), 0, exact.Dot(from, right)}, force))
	}
}

var cries = [...][2]string{
	{"*pain25_1.wav", "*pain25_2.wav"}, {"*pain50_1.wav", "*pain50_2.wav"},
	{"*pain75_1.wav", "*pain75_2.wav"}, {"*pain100_1.wav", "*pain100_2.wav"},
}

// bob returns how far into a stride the player is, from 0 to 1 and back, and which foot is down.
func (s *Senses) bob(ducked bool) (swing, foot float32) {
	strides := s.Strides
	if ducked {
		strides *= 4
	}
	return mgl32.Abs(exact.Sin(strides * math.Pi)), float32(1 - int(strides)%2*2)
}

// warnOfExpiry sounds once, shortly before each power-up ends.
func (p *Player) warnOfExpiry(w *entity.World, e *entity.Entity) {
	for _, power := range p.powers() {
		if left := power.until - w.Now; left <= expiryWarning && left > expiryWarning-entity.Frame {
			w.Play(e, protocol.ChannelItem, power.warning)
		}
	}
}

// power is a timed power-up as the player senses it.
type power struct {
	id      item.ID
	until   time.Duration
	warning string
	tint    mgl32.Vec4
}

// powers lists the timed power-ups, the most noticeable first.
func (p *Player) powers() [4]power {
	return [...]power{
		{item.Quad, p.Gear.Quad, "items/damage2.wav", mgl32.Vec4{0, 0, 1, 0.08}},
		{item.Invulnerability, p.Gear.Invulnerable, "items/protect2.wav", mgl32.Vec4{1, 1, 0, 0.08}},
		{item.EnvironmentSuit, p.Gear.Suit, "items/airout.wav", mgl32.Vec4{0, 1, 0, 0.08}},
		{item.Rebreather, p.Gear.Breather, "items/airout.wav", mgl32.Vec4{0.4, 1, 0.4, 0.04}},
	}
}

// strongestPower returns the power-up to show, and whether one is at work.
func (p *Player) strongestPower(w *entity.World) (power, bool) {
	for _, power := range p.powers() {
		if power.until > w.Now {
			return power, true
		}
	}
	return power{}, false
}
