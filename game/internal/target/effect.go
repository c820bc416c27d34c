package target

import (
	"path"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// effect shows any of the client's effects.
type effect struct{ Effect protocol.TempKind }

func (*effect) Kind() string { return "effect" }

func (f *effect) Valid() bool { return f.Effect <= protocol.TempBFGLaser }

func spawnEffect(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if style := keys.Int("style", 0); style < 0 || style > int(protocol.TempBFGLaser) {
		keys.Reject("its style is no effect of Quake 2")
	} else {
		entity.Attach[effect](w, e).Effect = protocol.TempKind(style)
	}
}

func (f *effect) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	w.Effect(protocol.TempEntity{Kind: f.Effect, Origin: e.State.Origin, End: e.State.Origin, Direction: mgl32.Vec3{0, 0, 1}})
}

// speaker plays a sound once, or switches a loop.
type speaker struct {
	Sound       sim.SoundIndex
	Volume      float32
	Attenuation protocol.Attenuation
	Looped      bool
	Delivery    server.Delivery
}

func (*speaker) Kind() string { return "speaker" }

func spawnSpeaker(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const loopedOn, loopedOff, reliable entity.SpawnFlags = 1, 2, 4
	name := keys.Word("noise")
	if name == "" {
		keys.Reject("it has no noise")
		return
	}
	if path.Ext(name) == "" {
		name += ".wav"
	}
	s := entity.Attach[speaker](w, e)
	s.Sound, s.Volume, s.Looped = w.Sound(name), min(keys.Positive("volume", 1), 1), keys.Flags.Has(loopedOn|loopedOff)
	s.Attenuation = protocol.Attenuation(mgl32.Clamp(keys.Float("attenuation", 1), 0, 3.98)) // -1 is for the whole level
	if keys.Flags.Has(reliable) {
		s.Delivery = server.Reliable
	}
	if keys.Flags.Has(loopedOn) {
		e.State.Sound = s.Sound
	}
	w.Link(e)
}

func (s *speaker) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	switch {
	case !s.Looped:
		w.Emit(protocol.Sound{
			Index: s.Sound, Entity: e.ID(), Channel: protocol.ChannelVoice, Volume: s.Volume,
			Attenuation: s.Attenuation, Positioned: true, Origin: e.State.Origin,
		}, s.Delivery)
	case e.State.Sound == 0:
		e.State.Sound = s.Sound
	default:
		e.State.Sound = 0
	}
}

// explosion goes off after its delay, and then fires its targets.
type explosion struct {
	Targets   entity.Targets
	Fuse      time.Duration
	Damage    int
	Activator entity.Handle
}

func (*explosion) Kind() string { return "explosion" }

func spawnExplosion(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	x := entity.Attach[explosion](w, e)
	x.Targets, x.Damage = keys.Targets(), keys.Int("dmg", 0)
	x.Fuse, x.Targets.Delay = x.Targets.Delay, 0
}

func (x *explosion) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	x.Activator = signal.Activator.Handle()
	if x.Fuse > 0 {
		w.After(e, x.Fuse)
	} else {
		x.Think(w, e)
	}
}

func (x *explosion) Think(w *entity.World, e *entity.Entity) {
	activator := w.Get(x.Activator)
	w.LoudEffect(protocol.TempEntity{Kind: protocol.TempExplosion1, Origin: e.State.Origin})
	damage.Blast{Amount: x.Damage, Cause: damage.Explosion, Inflictor: e, Attacker: activator}.Deal(w)
	x.Targets.Fire(w, e, activator)
}

// splash sprays sparks or liquid, which may hurt.
type splash struct {
	Direction    mgl32.Vec3
	Count, Color uint8
	Damage       int
}

func (*splash) Kind() string { return "splash" }

func spawnSplash(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	count, color := min(max(keys.Int("count", 32), 1), 255), min(max(keys.Int("sounds", 0), 0), int(protocol.SplashBlood))
	*entity.Attach[splash](w, e) = splash{keys.Direction(), uint8(count), uint8(color), keys.Int("dmg", 0)}
}

func (s *splash) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	w.Effect(protocol.TempEntity{Kind: protocol.TempSplash, Origin: e.State.Origin, Direction: s.Direction, Count: s.Count, Color: s.Color})
	damage.Blast{Amount: s.Damage, Cause: damage.Splash, Inflictor: e, Attacker: signal.Activator}.Deal(w)
}

// earthquake throws players about for a while.
type earthquake struct {
	Length, Until time.Duration
	Force         float32
	Rumble        entity.Throttle
}

func (*earthquake) Kind() string { return "earthquake" }

func spawnEarthquake(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	*entity.Attach[earthquake](w, e) = earthquake{Length: keys.Duration("count", 5*time.Second), Force: keys.Float("speed", 200)}
	w.Sound("world/quake.wav")
}

func (q *earthquake) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	q.Until = w.Now + q.Length
	w.After(e, entity.Frame)
}

func (q *earthquake) Think(w *entity.World, e *entity.Entity) {
	if q.Rumble.Allow(w, 6*entity.Frame) {
		w.PlayAt(e.State.Origin, "world/quake.wav", protocol.AttenuationNone)
	}
	for player := range w.Players() {
		if player.OnGround() {
			player.Velocity = player.Velocity.Add(w.Random.Scatter(mgl32.Vec3{150, 150, 0}))
			player.Velocity[2], player.Ground = q.Force*100/player.Mass, entity.Handle{}
		}
	}
	if w.Now < q.Until {
		w.After(e, entity.Frame)
	}
}
