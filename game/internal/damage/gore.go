package damage

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Gib is a part of a body.
type Gib struct {
	Model string
	Metal bool // it flies farther, and bounces
}

// The models of gibs and debris that many entities share.
const (
	MeatModel  = "models/objects/gibs/sm_meat/tris.md2"
	HeadModel  = "models/objects/gibs/head2/tris.md2"
	SkullModel = "models/objects/gibs/skull/tris.md2"

	LargeDebris  = "models/objects/debris1/tris.md2"
	SmallDebris  = "models/objects/debris2/tris.md2"
	CornerDebris = "models/objects/debris3/tris.md2"
)

const tumble = 600 // the most degrees a second that a piece spins

// Burst plays the sound of a body coming apart, and throws its flesh.
func Burst(w *entity.World, body *entity.Entity, force int) {
	w.Play(body, protocol.ChannelVoice, "misc/udeath.wav") // which ends a scream
	for range 4 {
		Gib{Model: MeatModel}.Throw(w, body, force)
	}
}

// Throw flings the gib from somewhere in a body. Force is the damage that did it.
func (g Gib) Throw(w *entity.World, body *entity.Entity, force int) {
	e := w.Create("gib")
	e.State.Origin = body.Center().Add(w.Random.Scatter(exact.Scale(body.Size(), 0.5)))
	e.State.OldOrigin, e.Velocity, e.Spin = e.State.Origin, body.Velocity, randomSpin(w)
	g.launch(w, e, force)
}

// Replace turns a body into the gib, usually its head. Its behaviour ends.
func (g Gib) Replace(w *entity.World, body *entity.Entity, force int) {
	body.State = sim.EntityState{Number: body.ID(), Origin: body.State.Origin, OldOrigin: body.State.OldOrigin, Angles: body.State.Angles}
	body.Flags, body.Box, body.Clip = entity.Dead, world.Box{}, world.BlocksAll
	body.Spin[1] = w.Random.Spread(tumble)
	g.launch(w, body, force)
}

func (g Gib) launch(w *entity.World, e *entity.Entity, force int) {
	share := float32(0.5)
	e.Movement, e.Ground, e.Contents = entity.Toss, entity.Handle{}, world.Corpse
	if g.Metal {
		e.Movement, share = entity.Bounce, 1
	}
	v := exact.MulAdd(e.Velocity, share, Fling(w, force))
	e.Velocity = mgl32.Vec3{mgl32.Clamp(v[0], -300, 300), mgl32.Clamp(v[1], -300, 300), mgl32.Clamp(v[2], 200, 500)}
	e.State.Models[0], e.State.Effects = w.Model(g.Model), sim.EffectGib
	entity.Attach[entity.Litter](w, e)
	w.After(e, w.Random.Duration(10*time.Second, 20*time.Second))
	w.Show(e, server.ShapeTrigger) // so that movers find it, and carry it
}

// Fling returns a random velocity for a part that a blow tore off.
func Fling(w *entity.World, force int) mgl32.Vec3 {
	velocity := mgl32.Vec3{0, 0, 250}.Add(w.Random.Scatter(mgl32.Vec3{100, 100, 50}))
	if force < 50 {
		return exact.Scale(velocity, 0.7)
	}
	return exact.Scale(velocity, 1.2)
}

// ThrowDebris flings a chunk of something that broke. A vigour of 1 is gentle.
func ThrowDebris(w *entity.World, model string, origin, drift mgl32.Vec3, vigour float32) {
	e := w.Create("debris")
	e.State.Origin, e.State.OldOrigin, e.State.Models[0] = origin, origin, w.Model(model)
	e.Velocity = exact.MulAdd(drift, vigour, mgl32.Vec3{0, 0, 100}.Add(w.Random.Scatter(mgl32.Vec3{100, 100, 100})))
	e.Movement, e.Spin = entity.Bounce, randomSpin(w)
	entity.Attach[entity.Litter](w, e)
	w.After(e, w.Random.Duration(5*time.Second, 10*time.Second))
	w.Link(e)
}

func randomSpin(w *entity.World) mgl32.Vec3 {
	return mgl32.Vec3{w.Random.Between(0, tumble), w.Random.Between(0, tumble), w.Random.Between(0, tumble)}
}
