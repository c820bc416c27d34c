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
	submerged = 3
	breath    = 12 * time.Second
	tankAir   = 10 * time.Second // what a rebreather leaves in the lungs
)

// Lungs is how a player is doing in liquid.
type Lungs struct {
	AirUntil time.Duration
	Choking  int // the damage of the last second without air
	Choke    entity.Throttle
	Depth    int // the water level a tick ago
	Exhale   bool
}

func (l *Lungs) refill(w *entity.World) { l.AirUntil, l.Choking = w.Now+breath, 2 }

// breathe makes the sounds of going in and out of liquid, and drowns a player with no air.
func (p *Player) breathe(w *entity.World, e *entity.Entity) {
	lungs := &p.Lungs
	if e.Movement == entity.Noclip {
		lungs.refill(w)
		return
	}
	lungs.splash(w, e)
	switch {
	case e.WaterLevel < submerged:
		lungs.refill(w)
	case p.Gear.Breather > w.Now || p.Gear.Suit > w.Now:
		lungs.AirUntil = w.Now + tankAir
		if w.Every(2500 * time.Millisecond) {
			sound := "player/u_breath1.wav"
			if lungs.Exhale = !lungs.Exhale; !lungs.Exhale {
				sound = "player/u_breath2.wav"
			}
			w.Play(e, protocol.ChannelAuto, sound)
			w.MakeNoise(e, e.State.Origin)
		}
	case w.Now > lungs.AirUntil && e.Health > 0 && lungs.Choke.Allow(w, time.Second):
		lungs.Choking = min(lungs.Choking+2, 15)
		sound := w.Random.Pick("*gurp1.wav", "*gurp2.wav")
		if e.Health <= lungs.Choking {
			sound = "player/drown1.wav"
		}
		w.Play(e, protocol.ChannelVoice, sound)
		p.Senses.hush(w, entity.Frame)
		damage.Deal(w, e, damage.Blow{Amount: lungs.Choking, Cause: damage.Drowning, Traits: damage.PiercesArmor})
	}
}

func (l *Lungs) splash(w *entity.World, e *entity.Entity) {
	was, is := l.Depth, e.WaterLevel
	if l.Depth = is; was == is {
		return
	}
	if was == 0 || is == 0 {
		sound := "player/watr_in.wav"
		if is == 0 {
			sound = "player/watr_out.wav"
		} else if e.WaterType&world.Lava != 0 {
			sound = "player/lava_in.wav"
		}
		w.Play(e, protocol.ChannelBody, sound)
		w.MakeNoise(e, e.State.Origin)
	}
	switch {
	case is == submerged:
		w.Play(e, protocol.ChannelBody, "player/watr_un.wav")
	case was != submerged || e.Health <= 0:
	case l.AirUntil < w.Now:
		w.Play(e, protocol.ChannelVoice, "player/gasp1.wav")
		w.MakeNoise(e, e.State.Origin)
	case l.AirUntil < w.Now+breath-time.Second:
		w.Play(e, protocol.ChannelVoice, "player/gasp2.wav")
	}
}

// burn does a frame's damage from lava and slime.
func (p *Player) burn(w *entity.World, e *entity.Entity) {
	if e.WaterLevel == 0 || e.Movement == entity.Noclip {
		return
	}
	suited := p.Gear.Suit > w.Now
	if e.WaterType&world.Lava != 0 {
		if e.Health > 0 && !e.Is(entity.God) && p.Gear.Invulnerable <= w.Now && p.Senses.Crying.Allow(w, time.Second) {
			w.Play(e, protocol.ChannelVoice, w.Random.Pick("player/burn1.wav", "player/burn2.wav"))
		}
		heat := 3
		if suited {
			heat = 1
		}
		damage.Deal(w, e, damage.Blow{Amount: heat * e.WaterLevel, Cause: damage.Lava})
	}
	if e.WaterType&world.Slime != 0 && !suited {
		damage.Deal(w, e, damage.Blow{Amount: e.WaterLevel, Cause: damage.Slime})
	}
}

// land takes the shock of meeting the ground at a speed. Water softens it.
func (p *Player) land(w *entity.World, e *entity.Entity, speed float32) {
	const step, jolt, harm, far = 1, 15, 30, 55
	shock := speed * speed / 10000 / float32(int(1)<<e.WaterLevel)
	if p.Gibbed || e.WaterLevel == submerged || shock < step {
		return
	}
	if shock < jolt {
		e.State.Event = sim.EventFootstep
		return
	}
	p.Senses.Dip, p.Senses.DipUntil = min(shock/2, 40), w.Now+w.Tick+dipTime
	switch {
	case shock <= harm:
		e.State.Event = sim.EventFallShort
		return
	case e.Health <= 0:
	case shock < far:
		e.State.Event = sim.EventFall
	default:
		e.State.Event = sim.EventFallFar
	}
	if p.Senses.hush(w, 2*entity.Frame); !w.Options.Has(entity.NoFalling) { // the event has its own cry
		damage.Deal(w, e, damage.Blow{Amount: max(int((shock-harm)/2), 1), Cause: damage.Falling, Direction: mgl32.Vec3{0, 0, 1}})
	}
}
