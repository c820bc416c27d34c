package prop

import (
	"math/bits"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// look is a piece of scenery: a model that may be solid and may be animated.
type look struct {
	model     string    // if the classes package has none for it
	box       world.Box // zero for none
	render    sim.RenderFlags
	animation animated
	anyFrame  bool // so that neighbours do not wave in step
	teamSkins bool // the first spawn flag picks the blue one
}

var scenery = map[string]look{
	"light_mine1":           {},
	"light_mine2":           {},
	"misc_banner":           {animation: animated{Last: 15}, anyFrame: true},
	"misc_ctf_banner":       {animation: animated{Last: 15}, anyFrame: true, teamSkins: true},
	"misc_ctf_small_banner": {animation: animated{Last: 15}, anyFrame: true, teamSkins: true},
	"misc_bigviper":         {box: world.Box{Mins: mgl32.Vec3{-176, -120, -24}, Maxs: mgl32.Vec3{176, 120, 72}}},
	"misc_blackhole": {
		render: sim.RenderTranslucent, animation: animated{Last: 18, Vanishes: true},
	},
	"misc_eastertank":     {model: "models/monsters/tank/tris.md2", box: entity.Column(32, -16, 32), animation: animated{First: 254, Last: 292}},
	"misc_easterchick":    {model: "models/monsters/bitch/tris.md2", box: entity.Column(32, 0, 32), animation: animated{First: 208, Last: 246}},
	"misc_easterchick2":   {model: "models/monsters/bitch/tris.md2", box: entity.Column(32, 0, 32), animation: animated{First: 248, Last: 286}},
	"misc_satellite_dish": {box: entity.Column(64, 0, 128), animation: animated{Last: 38, OnCue: true}},
	"viewthing":           {model: "models/objects/banner/tris.md2", box: entity.Column(16, -24, 32), animation: animated{Last: 6}},
}

func (l look) spawn(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if l.teamSkins && keys.Flags.Has(1) {
		e.State.Skin = 1
	}
	e.State.Models[0], e.State.Render, e.State.Frame = w.Model(l.model), l.render, l.animation.First
	if l.anyFrame {
		e.State.Frame = uint16(w.Random.Intn(int(l.animation.Last) + 1))
	}
	if l.animation.Last > 0 {
		*entity.Attach[animated](w, e) = l.animation
		if !l.animation.OnCue {
			w.After(e, entity.Frame)
		}
	}
	e.Box = l.box
	if l.box != (world.Box{}) {
		e.Shape = server.ShapeBox
	}
	w.Link(e)
}

// animated goes round a run of frames.
type animated struct {
	First, Last uint16
	OnCue       bool // it plays them once each time that it is used
	Vanishes    bool // when it is used
}

func (*animated) Kind() string { return "animated" }

func (a *animated) Think(w *entity.World, e *entity.Entity) {
	e.State.Frame++
	if e.State.Frame > a.Last {
		e.State.Frame = a.First
	}
	if !a.OnCue || e.State.Frame < a.Last {
		w.After(e, entity.Frame)
	}
}

func (a *animated) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	if a.Vanishes {
		w.Remove(e)
	} else if a.OnCue {
		e.State.Frame = a.First
		w.After(e, entity.Frame)
	}
}

// deadSoldier is a marine who came before.
type deadSoldier struct{}

func (*deadSoldier) Kind() string { return "dead soldier" }

func spawnDeadSoldier(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const poses entity.SpawnFlags = 0b111110 // each flag but the first is the frame of its number
	if keys.Flags.Has(poses) {
		e.State.Frame = uint16(bits.TrailingZeros32(uint32(keys.Flags & poses)))
	}
	entity.Attach[deadSoldier](w, e)
	e.State.Models[0], e.Box, e.Contents = w.Model(classes.Model("misc_deadsoldier")), entity.Column(16, 0, 16), world.Corpse
	e.Flags, e.Health = entity.Monster|entity.Dead|entity.Vulnerable, keys.Int("health", 0)
	w.Show(e, server.ShapeBox)
}

func (*deadSoldier) Die(w *entity.World, e *entity.Entity, blow damage.Blow) {
	if e.Health <= -80 {
		damage.Burst(w, e, blow.Amount)
		damage.Gib{Model: damage.HeadModel}.Replace(w, e, blow.Amount)
	}
}

// commanderBody is the tank commander, who slumps when his head is taken.
type commanderBody struct{}

func (*commanderBody) Kind() string { return "commander's body" }

func spawnCommanderBody(w *entity.World, e *entity.Entity, _ *entity.Keys) {
	entity.Attach[commanderBody](w, e)
	e.State.Models[0], e.State.Render, e.Box = w.Model(classes.Model("monster_commander_body")), sim.RenderFrameLerp, entity.Column(32, 0, 48)
	e.State.Origin[2] += 2
	e.Flags, e.Movement = entity.Vulnerable|entity.God|entity.NoKnockback, entity.Toss
	w.Preload("tank/thud.wav", "tank/pain.wav")
	w.Show(e, server.ShapeBox)
}

func (*commanderBody) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	if e.State.Frame == 0 {
		w.Play(e, protocol.ChannelBody, "tank/pain.wav")
		w.After(e, entity.Frame)
	}
}

func (*commanderBody) Think(w *entity.World, e *entity.Entity) {
	const thud, last = 22, 24
	e.State.Frame++
	if e.State.Frame == thud {
		w.Play(e, protocol.ChannelBody, "tank/thud.wav")
	}
	if e.State.Frame < last {
		w.After(e, entity.Frame)
	}
}

// gib returns the spawner of a body part, which is meant for a target_spawner to throw.
func gib(model string) entity.Spawner {
	return func(w *entity.World, e *entity.Entity, _ *entity.Keys) {
		e.State.Models[0], e.State.Effects, e.Movement = w.Model(model), sim.EffectGib, entity.Toss
		e.Spin = mgl32.Vec3{100, 100, 100}.Add(w.Random.Scatter(mgl32.Vec3{100, 100, 100}))
		entity.Attach[entity.Litter](w, e)
		w.After(e, 30*time.Second)
		w.Show(e, server.ShapeTrigger) // so that movers carry it
	}
}
