package player

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

const (
	breath  = 12 * time.Second
	tankAir = 10 * time.Second // what a rebreather leaves in the lungs
)

// Lungs is how a player is doing in liquid.
type Lungs struct {
	AirUntil time.Duration
	Choking  int // the damage of the last second without air
	Choke    entity.Throttle
	Depth    sim.WaterLevel // a tick ago
	Exhale   bool
}

func (l *Lungs) refill(w *entity.World) { l.AirUntil, l.Choking = w.Now+breath, 2 }

// land takes the shock of meeting the ground at a downward speed.
func (p *Player) land(w *entity.World, e *entity.Entity, speed float32) {
	const hard, harmful, severe, deepestDip = 15, 30, 55, 40
	shock := speed * speed / 10000 / float32(int(1)<<e.WaterLevel)
	if p.Gibbed || e.WaterLevel == sim.WaterAtEyes || shock < 1 || p.Hand.Cable.Cushions(w) {
		return
	}
	switch {
	case shock < hard:
		e.State.Event = sim.EventFootstep
		return
	case shock <= harmful:
		e.State.Event = sim.EventFallShort
	case e.Health <= 0:
	case shock < severe:
		e.State.Event = sim.EventFall
	default:
		e.State.Event = sim.EventFallFar
	}
	p.Senses.Dip, p.Senses.DipUntil = min(shock/2, deepestDip), w.Now+w.Tick+dipTime
	if shock > harmful {
		p.Senses.hush(w, 2*entity.Frame) // the event has a cry of its own
		if !w.Options.Has(entity.NoFalling) {
			damage.Deal(w, e, damage.Blow{Amount: max(int(shock-harmful)/2, 1), Cause: damage.Falling, Direction: mgl32.Vec3{0, 0, 1}})
		}
	}
}

// breathe keeps the player's air for a tick.
func (p *Player) breathe(w *entity.World, e *entity.Entity) {
	lungs := &p.Lungs
	if e.Movement == entity.Noclip {
		lungs.refill(w)
		return
	}
	lungs.changeDepth(w, e)
	switch {
	case e.WaterLevel < sim.WaterAtEyes:
		lungs.refill(w)
	case max(p.Gear.Breather, p.Gear.Suit) > w.Now:
		lungs.useTank(w, e)
	case e.Health > 0 && lungs.AirUntil < w.Now && lungs.Choke.Allow(w, time.Second):
		p.drown(w, e)
	}
}

// changeDepth notes the water level, with the sounds of getting there.
func (l *Lungs) changeDepth(w *entity.World, e *entity.Entity) {
	from, to := l.Depth, e.WaterLevel
	l.Depth = to
	if (from == sim.Dry) != (to == sim.Dry) {
		splash := "player/watr_in.wav"
		if to == sim.Dry {
			splash = "player/watr_out.wav"
		} else if e.WaterType&world.Lava != 0 {
			splash = "player/lava_in.wav"
		}
		w.Play(e, protocol.ChannelBody, splash)
		w.MakeNoise(e, e.State.Origin)
	}
	surfaced, air := from == sim.WaterAtEyes && e.Health > 0, l.AirUntil-w.Now
	switch {
	case from == to:
	case to == sim.WaterAtEyes:
		w.Play(e, protocol.ChannelBody, "player/watr_un.wav")
	case surfaced && air < 0:
		w.Play(e, protocol.ChannelVoice, "player/gasp1.wav")
		w.MakeNoise(e, e.State.Origin)
	case surfaced && air < breath-time.Second:
		w.Play(e, protocol.ChannelVoice, "player/gasp2.wav")
	}
}

func (l *Lungs) useTank(w *entity.World, e *entity.Entity) {
	l.AirUntil = w.Now + tankAir
	if w.Every(25 * entity.Frame) {
		sound := "player/u_breath1.wav"
		if l.Exhale {
			sound = "player/u_breath2.wav"
		}
		l.Exhale = !l.Exhale
		w.Play(e, protocol.ChannelAuto, sound)
		w.MakeNoise(e, e.State.Origin)
	}
}

func (p *Player) drown(w *entity.World, e *entity.Entity) {
	p.Lungs.Choking = min(p.Lungs.Choking+2, 15)
	sound := w.Random.Pick("*gurp1.wav", "*gurp2.wav")
	if e.Health <= p.Lungs.Choking {
		sound = "player/drown1.wav"
	}
	w.Play(e, protocol.ChannelVoice, sound)
	p.Senses.hush(w, entity.Frame)
	damage.Deal(w, e, damage.Blow{Amount: p.Lungs.Choking, Cause: damage.Drowning, Traits: damage.PiercesArmor})
}

// burn deals a frame's damage from lava and slime.
func (p *Player) burn(w *entity.World, e *entity.Entity) {
	if e.WaterLevel == sim.Dry || e.Movement == entity.Noclip {
		return
	}
	lava, slime := 3, 1 // for each level of depth
	if p.Gear.Suit > w.Now {
		lava, slime = 1, 0
	}
	if e.WaterType&world.Lava != 0 {
		if p.mayCry(w, e, time.Second) {
			w.Play(e, protocol.ChannelVoice, w.Random.Pick("player/burn1.wav", "player/burn2.wav"))
		}
		damage.Deal(w, e, damage.Blow{Amount: lava * int(e.WaterLevel), Cause: damage.Lava})
	}
	if e.WaterType&world.Slime != 0 && slime > 0 {
		damage.Deal(w, e, damage.Blow{Amount: slime * int(e.WaterLevel), Cause: damage.Slime})
	}
}
