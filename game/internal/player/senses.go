package player

import (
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

// stride counts the steps of a tick, which is some share of a frame.
func (s *Senses) stride(e *entity.Entity, frames float32) {
	const creeping, walking, jogging, audible = 5, 100, 210, 225
	speed := groundSpeed(e)
	switch {
	case speed < creeping:
		s.Cadence, s.Strides = 0, 0
	case !e.OnGround():
	case speed <= walking:
		s.Cadence = 1.0 / 16
	case speed <= jogging:
		s.Cadence = 1.0 / 8
	default:
		s.Cadence = 1.0 / 4
	}
	whole := int(s.Strides)
	s.Strides += exact.Mul(s.Cadence, frames)
	if int(s.Strides) > whole && e.OnGround() && speed > audible && e.State.Event == sim.EventNone {
		e.State.Event = sim.EventFootstep
	}
	if s.Strides >= 2 {
		s.Strides -= 2
	}
}

func (p *Player) immune(w *entity.World, e *entity.Entity) bool {
	return e.Is(entity.God) || p.Gear.Invulnerable > w.Now
}

// mayCry reports whether the player cries out in pain now, and if so not again for a while.
func (p *Player) mayCry(w *entity.World, e *entity.Entity, pause time.Duration) bool {
	return e.Health > 0 && !p.immune(w, e) && p.Senses.Crying.Allow(w, pause)
}

// suffer shows the wounds of a tick.
func (s *Senses) suffer(w *entity.World, e *entity.Entity, p *Player) {
	blood, armor, field := float32(s.Wounds.Blood), float32(s.Wounds.Armor), float32(s.Wounds.Field)
	total := blood + armor + field
	felt := max(total, 10)

	s.Flashes, s.FlashUntil = 0, w.Now+entity.Frame
	if blood > 0 {
		s.Flashes |= protocol.FlashHealth
	}
	if armor > 0 && !p.immune(w, e) {
		s.Flashes |= protocol.FlashArmor
	}
	p.Body.flinch(w, p.ducked())
	if p.mayCry(w, e, 7*entity.Frame) {
		w.Play(e, protocol.ChannelVoice, w.Random.Pick(cries[min(e.Health/25, len(cries)-1)][:]...))
	}
	s.Hurt = mgl32.Vec4{(blood + armor) / total, (armor + field) / total, armor / total, mgl32.Clamp(s.Hurt[3]+felt/100, 0.2, 0.6)}

	if e.Health > 0 && s.Wounds.Knockback != 0 {
		force := 0.3 * min(max(mgl32.Abs(float32(s.Wounds.Knockback))*100/float32(e.Health), felt/2), 50)
		toward, _ := exact.Normalize(s.Wounds.From.Sub(e.State.Origin))
		forward, right, _ := exact.AngleVectors(p.View)
		s.jar(w, exact.Scale(mgl32.Vec3{-exact.Dot(toward, forward), 0, exact.Dot(toward, right)}, force))
	}
}

var cries = [...][2]string{
	{"*pain25_1.wav", "*pain25_2.wav"}, {"*pain50_1.wav", "*pain50_2.wav"},
	{"*pain75_1.wav", "*pain75_2.wav"}, {"*pain100_1.wav", "*pain100_2.wav"},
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
