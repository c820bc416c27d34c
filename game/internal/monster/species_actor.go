package monster

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// actor is a marine who follows a script of target_actors once he is used. Quake 2 gives
// him the frames of a model that it never shipped; these are the player model's.
var actor = species{
	class: "misc_actor", model: "players/male/tris.md2", traits: friendly, files: []string{"player/male/jump1.wav"},
	box: manSized, mass: 200, health: 100, remains: remains{gibHealth: -80, gibs: flesh},

	prepare: prepareActor,
	used:    deed(beast.beginScript),
	missile: play("fire"),
	pain: when(and(shotByPlayer, chance(0.4)), scold, oneOf{play("flip off"), play("taunt")}).
		otherwise(oneOf{play("pain 1"), play("pain 2"), play("pain 3")}),
	death: oneOf{play("die 1"), play("die 2")},
	moves: moves{
		"stand":    {frames: span{0, 39}, gait: standing},
		"walk":     {frames: span{40, 45}, gait: walking, pace: 4.9},
		"run":      {frames: span{40, 45}, gait: running, steps: steps{4, 15, 15, 8, 20, 15}},
		"fire":     {frames: span{46, 49}, gait: charging, steps: steps{-2, -2, 3, 2}, cues: cues{0: all{shot{bullet(3), 63, trailing}, burst{9, 24}}}},
		"pain 1":   {frames: span{54, 57}, gait: reeling, steps: steps{-5, 4, 1}},
		"pain 2":   {frames: span{58, 61}, gait: reeling, steps: steps{-4, 4}},
		"pain 3":   {frames: span{62, 65}, gait: reeling, steps: steps{-1, 1}},
		"flip off": {frames: span{72, 83}, gait: turning},
		"taunt":    {frames: span{95, 111}, gait: turning},
		"die 1":    {frames: span{178, 183}, gait: dying, steps: steps{0, 0, -13, 14, 3, -2}},
		"die 2":    {frames: span{190, 197}, gait: dying, steps: steps{0, 7, -6, -5, 1, 0, -1, -2}},
	},
}

func prepareActor(m beast, keys *entity.Keys) {
	switch {
	case m.e.Name == "":
		keys.Reject("it has no targetname")
	case m.Route == "":
		keys.Reject("it has no target")
	default:
		m.e.Health = max(keys.Int("health", m.kind.health), 1)
		m.e.MaxHealth = m.e.Health
		// The model has no skin of its own, but clients dress a player whom they do not know as a grunt.
		m.e.State.Models[0], m.e.State.Skin = sim.PlayerModel, 255
	}
}

func (m beast) beginScript() {
	if m.Route == "" {
		return
	}
	if first := m.w.Pick(m.Route); first != nil && first.Class == "target_actor" {
		m.setOut(first)
	} else {
		m.w.Warnf(m.e, "its target %q is not a target_actor", m.Route)
	}
	m.Route = ""
}

func actorName(e *entity.Entity) string {
	names := [...]string{"Hellrot", "Tokay", "Killme", "Disruptor", "Adrianator", "Rambear", "Titus", "Bitterman"}
	return names[int(e.ID())%len(names)]
}

func shotByPlayer(m beast) bool { return m.hit.attacker.Is(entity.Player) }

var scold = deed(func(m beast) {
	m.Heading = m.yawTo(m.hit.attacker.State.Origin)
	rebuke := m.w.Random.Pick("Same side, marine!", "Point that at the Strogg!", "Hold your fire!")
	m.w.Print(m.hit.attacker, protocol.PrintChat, actorName(m.e)+": "+rebuke+"\n")
})

// mark is a target_actor: a place in an actor's script, and what he does there.
type mark struct {
	Flags   entity.SpawnFlags
	Next    string
	Line    string
	Jump    mgl32.Vec3
	Arrival entity.Targets // its Target is his victim, if he attacks
}

// The spawn flags of target_actor.
const (
	markJump   entity.SpawnFlags = 1
	markShoot  entity.SpawnFlags = 2 // Quake 2 gives it no effect but to stop the pathtarget firing
	markAttack entity.SpawnFlags = 4
	markHold   entity.SpawnFlags = 16
	markBrutal entity.SpawnFlags = 32
)

func (*mark) Kind() string { return "actor's mark" }

func spawnMark(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	k, targets := entity.Attach[mark](w, e), keys.Targets()
	*k = mark{Flags: keys.Flags, Next: targets.Target, Line: targets.Message, Arrival: targets}
	k.Arrival.Target, k.Arrival.Message = targets.Path, ""
	if k.Flags.Has(markJump) {
		k.Jump = exact.Scale(keys.Direction(), keys.Float("speed", 200))
		k.Jump[2] = keys.Float("height", 200)
	}
	e.Box, e.Shape, e.Hidden = entity.Cube(8), server.ShapeTrigger, true
	w.Link(e)
}

func (k *mark) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	s := monsterOf(contact.Other)
	if s == nil || s.Waypoint != e.Handle() || w.Get(s.Enemy) != nil {
		return
	}
	m, next := s.in(w, contact.Other), w.Pick(k.Next)
	m.headFor(next)
	if next == nil {
		m.do(m.kind.stand)
	}
	if k.Line != "" {
		w.Broadcast(protocol.PrintChat, actorName(m.e)+": "+k.Line+"\n")
	}
	if k.Flags.Has(markJump) && m.e.OnGround() {
		m.e.Velocity, m.e.Ground = k.Jump, entity.Handle{}
		w.Play(m.e, protocol.ChannelVoice, "player/male/jump1.wav")
	}
	switch {
	case k.Flags.Has(markShoot) || k.Arrival.Target == "":
	case !k.Flags.Has(markAttack):
		k.Arrival.Fire(w, e, m.e)
	default:
		if victim := w.Pick(k.Arrival.Target); victim != nil {
			s.Brutal, s.Holding = k.Flags.Has(markBrutal), k.Flags.Has(markHold)
			m.hunt(victim)
		}
	}
}
