package target

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// spawner makes an entity each time that it is used.
type spawner struct {
	Class    string
	Velocity mgl32.Vec3
}

func (*spawner) Kind() string { return "spawner" }

func spawnSpawner(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	class := keys.Word("target")
	if !w.Catalog.Knows(class) {
		keys.Reject(fmt.Sprintf("its target %q is no classname", class))
		return
	}
	s := entity.Attach[spawner](w, e)
	s.Class = class
	if keys.Float("speed", 0) != 0 {
		s.Velocity = exact.Scale(keys.Direction(), keys.Float("speed", 0))
	}
}

func (s *spawner) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	made := w.Spawn(s.Class, e.State.Origin, e.State.Angles)
	if !made.Present() {
		return
	}
	if made.Shape == server.ShapeBox {
		damage.MakeRoom(w, made)
	}
	if s.Velocity != (mgl32.Vec3{}) {
		made.State.Origin, made.Velocity, made.Ground = e.State.Origin, s.Velocity, entity.Handle{}
		w.Link(made)
	}
}

// blaster fires a bolt each time that it is used.
type blaster struct {
	Bolt      attack.Bolt
	Direction mgl32.Vec3
}

func (*blaster) Kind() string { return "blaster trap" }

func spawnBlaster(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const noTrail, noEffects entity.SpawnFlags = 1, 2
	bolt := attack.Bolt{Damage: keys.Int("dmg", 15), Speed: keys.Positive("speed", 1000), Effect: sim.EffectBlaster, Cause: damage.Trap}
	if keys.Flags.Has(noEffects) {
		bolt.Effect = 0
	} else if keys.Flags.Has(noTrail) {
		bolt.Effect = sim.EffectHyperblaster
	}
	*entity.Attach[blaster](w, e) = blaster{bolt, keys.Direction()}
	w.Sound("weapons/laser2.wav")
}

func (b *blaster) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	b.Bolt.Fire(w, attack.Muzzle{Shooter: e, Origin: e.State.Origin, Direction: b.Direction})
	w.Play(e, protocol.ChannelVoice, "weapons/laser2.wav")
}

// laser is a beam that burns what crosses it. It points one way, or at another entity.
type laser struct {
	Direction mgl32.Vec3
	Aim       string
	Damage    int
	On        bool
	Sparking  bool // it has just come on or moved
	Activator entity.Handle
}

func (*laser) Kind() string { return "laser" }

// laserColors are the four palette entries that each colour flickers between, by spawn flag.
var laserColors = [...]uint32{0xf2f2f0f0, 0xd0d1d2d3, 0xf3f3f1f1, 0xdcdddedf, 0xe0e1e2e3}

func spawnLaser(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const startOn, red, fat entity.SpawnFlags = 1, 2, 64
	l := entity.Attach[laser](w, e)
	*l = laser{Direction: keys.Direction(), Aim: keys.Reference("target"), Damage: keys.Int("dmg", 1), On: keys.Flags.Has(startOn), Sparking: true}
	// A beam needs some model to be sent, has its width for a frame, and its colours for a skin.
	e.State.Models[0], e.State.Render, e.State.Frame = 1, sim.RenderBeam|sim.RenderTranslucent, 4
	if keys.Flags.Has(fat) {
		e.State.Frame = 16
	}
	for i, color := range laserColors {
		if keys.Flags.Has(red<<i) && e.State.Skin == 0 {
			e.State.Skin = color
		}
	}
	e.Box = entity.Cube(8)
	w.Hide(e)
	if l.On {
		w.After(e, time.Second) // once what it may aim at is in place
	}
}

func (l *laser) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	l.On, l.Sparking, l.Activator = !l.On, true, signal.Activator.Handle()
	if l.On {
		l.Think(w, e)
	} else {
		e.Hidden, e.ThinkAt = true, 0
	}
}

func (l *laser) Think(w *entity.World, e *entity.Entity) {
	w.After(e, entity.Frame)
	if mark := w.First(l.Aim); mark != nil {
		direction, _ := exact.Normalize(mark.Center().Sub(e.State.Origin))
		l.Direction, l.Sparking = direction, l.Sparking || direction != l.Direction
	}
	beam := attack.Laser{Damage: l.Damage, Cause: damage.Laser, Attacker: w.Get(l.Activator)}
	hit := beam.Fire(w, attack.Muzzle{Shooter: e, Origin: e.State.Origin, Direction: l.Direction})
	e.Hidden, e.State.OldOrigin = !l.On, hit.End
	if l.Sparking {
		l.Sparking = false
		w.Effect(protocol.TempEntity{Kind: protocol.TempLaserSparks, Origin: hit.End, Direction: hit.Plane.Normal, Count: 8, Color: uint8(e.State.Skin)})
	}
}
