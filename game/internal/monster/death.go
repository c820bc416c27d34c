package monster

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// remains is what is left of a species when it dies.
type remains struct {
	corpse    world.Box // zero for the usual; within the living box, or it could end up in a wall
	afterlife afterlife
	gibHealth int
	gibs      []damage.Gib // the last takes the body's place; with none it never comes apart
}

// afterlife is what becomes of a corpse.
type afterlife uint8

const (
	rests     afterlife = iota
	rots                // it may draw flies
	crashes             // it explodes when it lands
	detonates           // nothing can harm it while its last move blows it apart
)

var (
	meat  = damage.Gib{Model: damage.MeatModel}
	head  = damage.Gib{Model: damage.HeadModel}
	bone  = damage.Gib{Model: "models/objects/gibs/bone/tris.md2"}
	chest = damage.Gib{Model: "models/objects/gibs/chest/tris.md2"}
	scrap = damage.Gib{Model: "models/objects/gibs/sm_metal/tris.md2", Metal: true}
	gear  = damage.Gib{Model: "models/objects/gibs/gear/tris.md2", Metal: true}

	flesh    = []damage.Gib{bone, bone, meat, meat, meat, meat, head}
	morsels  = []damage.Gib{bone, bone, meat, meat, meat}
	wreckage = []damage.Gib{meat, meat, meat, meat, scrap, scrap, scrap, scrap, scrap, scrap, scrap, scrap, chest, gear}
)

// Die implements [damage.Mortal].
func (s *Monster) Die(w *entity.World, e *entity.Entity, blow damage.Blow) {
	m, fresh := s.struck(w, e, blow), !e.Is(entity.Dead)
	if fresh {
		m.expire(blow.Attacker)
		if m.gone() {
			return
		}
	}
	switch {
	case m.kind.afterlife == detonates:
		e.Set(entity.Vulnerable, false)
	case m.kind.gibs != nil && e.Health <= m.kind.gibHealth:
		w.Play(e, protocol.ChannelVoice, "misc/udeath.wav")
		m.scatter(blow.Amount)
		return
	}
	if fresh {
		m.do(m.kind.death)
	}
}

// expire settles what a death means for the level, however the body ends up.
func (m beast) expire(killer *entity.Entity) {
	w, e := m.w, m.e
	e.Flags = e.Flags&^(entity.Flies|entity.Swims) | entity.Dead
	m.dismount()
	m.bloody()
	m.Mind = Mind{Enemy: killer.Handle()}
	if !m.Friendly {
		damage.CountKill(w, killer)
	}
	if killer.Class == medicClass {
		m.Claimed = forever // or the two would go on for ever
	}
	if m.Loot != item.None {
		item.Drop(w, e, item.Offer{Item: m.Loot}, e.State.Angles)
	}
	if m.Death.Target != "" {
		m.Death.Fire(w, e, killer)
	}
}

func (m beast) scatter(force int) {
	last := len(m.kind.gibs) - 1
	for _, gib := range m.kind.gibs[:last] {
		gib.Throw(m.w, m.e, force)
	}
	m.kind.gibs[last].Replace(m.w, m.e, force)
}

// blowUp is the death of a machine that leaves nothing.
var blowUp = deed(func(m beast) { damage.Explode(m.w, m.e, protocol.TempExplosion1) })

// detonate holds a boss on its last frame while blasts go off all round it, and then
// scatters it.
var detonate = deed(func(m beast) {
	const force = 500
	blasts := [...]mgl32.Vec2{{-24, -24}, {24, 24}, {24, -24}, {-24, 24}, {-48, -48}, {48, 48}, {-48, 48}, {48, -48}}
	if int(m.Count) >= len(blasts) {
		m.scatter(force)
		return
	}
	at := m.e.State.Origin.Add(blasts[m.Count].Vec3(m.w.Random.Between(24, 40)))
	m.w.EffectFrom(m.e.State.Origin, server.ReachSight, protocol.TempEntity{Kind: protocol.TempExplosion1, Origin: at})
	m.Held = true
	m.Count++
})

// lieStill makes a corpse, which stops shots but not feet.
func (m beast) lieStill() {
	w, e := m.w, m.e
	m.Life, m.Stride, e.Contents, e.ThinkAt = Corpse, Stride{}, world.Corpse, 0
	e.Clip &^= world.Monster // or whoever stands in it would jam it on a lift
	if e.Movement == entity.Stepper {
		e.Movement, e.Box = entity.Toss, m.kind.corpse
	}
	w.Link(e)
	switch {
	case m.kind.afterlife == crashes:
		m.HoldUntil = w.Now + 15*time.Second
		w.After(e, entity.Frame)
	case m.kind.afterlife == rots && w.Random.Chance(0.5):
		w.After(e, w.Random.Duration(5*time.Second, 15*time.Second))
	}
}

// decay is a corpse's thinking.
func (m beast) decay() {
	switch w, e := m.w, m.e; {
	case m.RisingTill != 0:
		m.glow()
		if w.Now < m.RisingTill {
			w.After(e, entity.Frame)
		}
	case m.kind.afterlife == crashes && !e.OnGround() && w.Now < m.HoldUntil:
		w.After(e, entity.Frame)
	case m.kind.afterlife == crashes:
		m.do(blowUp)
	case e.State.Effects&sim.EffectFlies != 0:
		e.State.Effects, e.State.Sound = 0, 0
	case e.WaterLevel == sim.Dry:
		e.State.Effects, e.State.Sound = sim.EffectFlies, w.Sound("infantry/inflies1.wav")
		w.After(e, time.Minute)
	}
}
