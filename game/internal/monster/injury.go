package monster

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/physics"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Vitals are the state of a monster's body, besides its health.
type Vitals struct {
	PainAt    time.Duration // it does not flinch again until then
	Cells     int
	GlowUntil time.Duration // of its power screen
	Breath    time.Duration // when it runs out
	Choking   entity.Throttle
	Burning   entity.Throttle
	Wet       bool

	Claimed    time.Duration // a medic is seeing to its corpse until then
	RisingTill time.Duration // a medic's cable is in it
}

// wound is what a table may ask about a blow.
type wound struct {
	amount   int
	height   float32
	attacker *entity.Entity
}

func (s *Monster) struck(w *entity.World, e *entity.Entity, blow damage.Blow) beast {
	m := s.in(w, e)
	m.hit = wound{blow.Amount, blow.Point[2], blow.Attacker}
	return m
}

// Adjust doubles a player's direct hit on a monster that suspects nothing.
func (s *Monster) Adjust(w *entity.World, e *entity.Entity, blow damage.Blow) damage.Blow {
	if !blow.Traits.Has(damage.Indirect) && blow.Attacker.Is(entity.Player) && w.Get(s.Enemy) == nil && e.Health > 0 {
		blow.Amount *= 2
	}
	return blow
}

// Absorb implements [damage.Armored].
func (s *Monster) Absorb(w *entity.World, e *entity.Entity, blow damage.Blow) int {
	if s.Exposed || e.Is(entity.Dead) {
		return 0
	}
	stopped, spent := damage.PowerScreen.Absorb(w, e, blow, s.Cells)
	s.Cells -= spent
	if stopped > 0 {
		s.GlowUntil = w.Now + damage.GlowTime
	}
	return stopped
}

// flinch is for what a monster does in pain, which in nightmare it never stops for.
func flinch(actions ...action) action { return unless(nightmare, actions...) }

// Pain implements [damage.Sufferer].
func (s *Monster) Pain(w *entity.World, e *entity.Entity, blow damage.Blow) {
	const respite, nightmareRespite = 3 * time.Second, 5 * time.Second
	m := s.struck(w, e, blow)
	reeled := m.move().gait == reeling
	m.resent(blow.Attacker)
	if blow.Amount <= 0 {
		return
	}
	if e.Health < e.MaxHealth/2 {
		m.bloody()
	}
	switch {
	case m.committed():
		return
	case w.Now < s.PainAt:
		if reeled && thrown(m) {
			m.do(m.kind.tossed)
		}
	case m.kind.shrugs == nil || !m.kind.shrugs(m):
		s.PainAt = w.Now + respite
		m.do(m.kind.pain)
	}
	if nightmare(m) {
		s.PainAt = w.Now + nightmareRespite
	}
}

func (m beast) bloody() {
	if !m.Friendly { // whose skins are not in pairs
		m.e.State.Skin |= 1
	}
}

// glow shows a power screen that was just hit, or a medic's work.
func (m beast) glow() {
	state := &m.e.State
	state.Effects &^= sim.EffectColorShell | sim.EffectPowerScreen
	state.Render &^= sim.RenderShellRed
	if m.w.Now < m.RisingTill {
		state.Effects |= sim.EffectColorShell
		state.Render |= sim.RenderShellRed
	}
	if m.w.Now < m.GlowUntil && m.e.Health > 0 {
		damage.PowerScreen.Glow(m.e)
	}
}

func (m beast) breathe() {
	m.Breath = m.w.Now + 12*time.Second
	if m.kind.habitat == water {
		m.Breath = m.w.Now + 9*time.Second
	}
}

// endure is a frame of whatever the monster is in: air, water, slime or lava.
func (m beast) endure() {
	w, e := m.w, m.e
	physics.FindWater(w, e)
	if wet := e.WaterLevel > sim.Dry; wet != m.Wet {
		m.Wet = wet
		m.splash()
	}
	if swims := m.kind.habitat == water; swims && m.Wet || !swims && e.WaterLevel < sim.WaterAtEyes {
		m.breathe()
	} else if e.Health > 0 && w.Now > m.Breath && m.Choking.Allow(w, time.Second) {
		amount := min(2+2*int((w.Now-m.Breath)/time.Second), 15)
		damage.Deal(w, e, damage.Blow{Amount: amount, Cause: damage.Drowning, Traits: damage.PiercesArmor})
	}
	switch {
	case e.WaterType&world.Lava != 0 && m.Burning.Allow(w, 300*time.Millisecond):
		damage.Deal(w, e, damage.Blow{Amount: 10 * int(e.WaterLevel), Cause: damage.Lava})
	case e.WaterType&world.Slime != 0 && m.Burning.Allow(w, time.Second):
		damage.Deal(w, e, damage.Blow{Amount: 4 * int(e.WaterLevel), Cause: damage.Slime})
	}
}

func (m beast) splash() {
	switch {
	case !m.Wet:
		m.w.Play(m.e, protocol.ChannelBody, "player/watr_out.wav")
	case m.e.WaterType&world.Lava != 0:
		m.w.Play(m.e, protocol.ChannelBody, m.w.Random.Pick("player/lava1.wav", "player/lava2.wav"))
	default:
		m.w.Play(m.e, protocol.ChannelBody, "player/watr_in.wav")
	}
}

// byDamage picks one of three actions by the most damage that the first two are for.
func byDamage(lightUpTo, mediumUpTo int, light, medium, heavy action) action {
	return when(damageUpTo(lightUpTo), light).otherwise(when(damageUpTo(mediumUpTo), medium).otherwise(heavy))
}
