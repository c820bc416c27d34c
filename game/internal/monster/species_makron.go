package monster

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

var (
	jorgLeft, jorgRight = bodySound("boss3/step1.wav"), bodySound("boss3/step2.wav")
	jorgTread           = steps{17, 0, 0, 0, 12, 8, 10, 33, 0, 0, 0, 9, 9, 9}
	makronModel         = classes.Model("monster_boss3_stand")
)

// jorg is the machine that Makron rides, and leaps from when it is wrecked.
var jorg = species{
	class: "monster_jorg", mount: makronModel, files: append(makron.listFiles(), "boss3/xfire.wav"),
	box: entity.Column(80, 0, 140), mass: 1000, health: 3000, traits: careless, remains: remains{afterlife: detonates, gibs: wreckage},

	nerve:   nerve{near: 0.4, far: 0.2},
	search:  voice("boss3/bs3srch1.wav", "boss3/bs3srch2.wav", "boss3/bs3srch3.wav"),
	missile: when(chance(0.75), voice("boss3/bs3atck1.wav"), play("spin up")).otherwise(voice("boss3/bs3atck2.wav"), play("bfg")),
	shrugs:  and(damageUpTo(40), chance(0.6)),
	pain: flinch(byDamage(50, 100,
		all{voice("boss3/bs3pain1.wav"), play("wince")},
		all{voice("boss3/bs3pain2.wav"), play("stagger")},
		when(chance(0.3), voice("boss3/bs3pain3.wav"), play("stumble")))),
	death: all{voice("boss3/bs3deth1.wav"), play("die")},
	moves: moves{
		"stand": {
			frames: span{112, 162}, gait: standing, steps: steps{33: 19, 11, 0, 0, 6, 9, 46: -2, -17, 0, -12, -14},
			cues: cues{0: voice("boss3/bs3idle1.wav"), 34: jorgLeft, 38: jorgRight, 47: jorgLeft, 50: jorgRight},
		},
		"walk":    {frames: span{168, 181}, gait: walking, steps: jorgTread},
		"run":     {frames: span{168, 181}, gait: running, steps: jorgTread, cues: cues{0: jorgLeft, 7: jorgRight}},
		"spin up": {frames: span{0, 7}, gait: charging, hum: "boss3/w_loop.wav", then: play("guns")},
		"guns": {
			frames: span{8, 13}, gait: charging, hum: "boss3/w_loop.wav", cues: throughout(0, 5, twinGuns(120, 126)),
			then: unless(and(enemyInSight, chance(0.9)), play("spin down")),
		},
		"spin down": {frames: span{14, 17}, gait: drifting},
		"bfg":       {frames: span{18, 30}, gait: charging, locked: span{7, 12}, cues: cues{6: all{voice("boss3/bs3atck2.wav"), shot{bfg(200), 132, atEnemy}}}},
		"wince":     {frames: span{81, 83}, gait: reeling},
		"stagger":   {frames: span{84, 86}, gait: reeling},
		"stumble": {
			frames: span{87, 111}, gait: reeling, steps: steps{-28, -6, -3, -9, 0, 0, 0, 0, -7, 1, -11, -4, 0, 0, 10, 11, 0, 10, 3, 10, 7, 17},
			cues: cues{2: jorgLeft, 4: jorgRight, 20: jorgLeft, 24: jorgRight},
		},
		"die": {frames: span{31, 80}, gait: dying, cues: cues{48: eject, 49: detonate}},
	},
}

var (
	makronLeft, makronRight = bodySound("makron/step1.wav"), bodySound("makron/step2.wav")
	makronTread             = steps{3, 12, 8, 8, 8, 6, 12, 9, 6, 12}
)

// makronBolt is one of a stream that closes in on straight ahead, from the left and then from the right.
func makronBolt(i int) action {
	left := 10 * (8 - i)
	if i > 8 {
		left = 10 * (i - 16)
	}
	return shot{blaster(15, 1000), nth(102, i), sweeping(left)}
}

var makron = species{
	class: "monster_makron", model: makronModel, files: []string{"makron/spine.wav"},
	box: entity.Column(30, 0, 90), mass: 500, health: 3000, traits: careless,
	remains: remains{corpse: entity.Column(30, 0, 72), gibHealth: -2000, gibs: []damage.Gib{meat, scrap, scrap, scrap, scrap, gear}},

	nerve:   nerve{near: 0.4, far: 0.2},
	run:     when(and(thrown, showing(414, 473)), play("unfold")).otherwise(play("run")), // as he leaps from Jorg
	missile: when(chance(0.4), play("railgun")).otherwise(oneOf{play("bfg"), play("blaster")}),
	shrugs:  and(damageUpTo(25), chance(0.2)),
	pain: flinch(byDamage(40, 110,
		all{voice("makron/pain3.wav").everywhere(), play("wince")},
		all{voice("makron/pain2.wav").everywhere(), play("stagger")},
		when(and(damageUpTo(150), or(chance(0.45), chance(0.35))), voice("makron/pain1.wav").everywhere(), play("collapse")))),
	death: all{voice("makron/death.wav").everywhere(), loseTorso, play("die")},
	moves: moves{
		"stand":   {frames: span{414, 473}, gait: standing},
		"walk":    {frames: span{477, 486}, gait: walking, steps: makronTread, cues: cues{0: makronLeft, 4: makronRight}},
		"run":     {frames: span{477, 486}, gait: running, steps: makronTread, cues: cues{0: makronLeft, 4: makronRight}},
		"unfold":  {frames: span{188, 200}, gait: drifting},
		"bfg":     {frames: span{201, 208}, gait: charging, locked: span{4, 7}, cues: cues{3: all{voice("makron/bfg_fire.wav"), shot{bfg(300), 101, atEnemy}}}},
		"blaster": {frames: span{209, 234}, gait: charging, locked: span{4, 25}, cues: during(4, 20, makronBolt)},
		"railgun": {frames: span{235, 250}, gait: charging, locked: span{8, 15}, cues: cues{
			0: weaponSound("makron/rail_up.wav"), 7: takeAim, 8: shot{railgun, 119, atMark},
		}},
		"wince":   {frames: span{379, 382}, gait: reeling},
		"stagger": {frames: span{383, 386}, gait: reeling},
		"collapse": {frames: span{387, 413}, gait: reeling, cues: cues{
			15: bodySound("makron/popup.wav").everywhere(),
			23: voice("makron/voice4.wav", "makron/voice3.wav", "makron/voice.wav").on(protocol.ChannelAuto).everywhere(),
		}},
		"die": {
			frames: span{251, 345}, gait: dying,
			steps: steps{
				-15, 3, -12, 15: 11, 12, 11, 33: 5, 7, 6, 0, 0, -1, 2, 53: -6, -4, -6, -4, -4,
				62: -2, -5, -3, -8, -3, -7, -4, -4, -6, -7, 85: -2, 0, 0, 2, 0, 27, 26,
			},
			cues: cues{
				3: makronLeft, 17: makronRight, 35: makronLeft, 55: makronRight, 57: makronLeft,
				64: makronRight, 66: makronLeft, 69: makronRight, 72: makronLeft,
				90: voice("makron/bhit.wav").on(protocol.ChannelAuto).everywhere(), 92: voice("makron/brain1.wav"),
			},
		},
	},
}

// ejection is Makron, about to leap from Jorg's wreck. His death fires Jorg's target again.
type ejection struct {
	Target string
	Enemy  entity.Handle
}

func (*ejection) Kind() string { return "makron's ejection" }

var eject = deed(func(m beast) {
	e := m.w.Create("makron_ejection")
	e.State.Origin = m.e.State.Origin
	*entity.Attach[ejection](m.w, e) = ejection{m.Death.Target, m.Enemy}
	m.w.After(e, 10*entity.Frame) // when the wreck is out of his way
})

func (j *ejection) Think(w *entity.World, e *entity.Entity) {
	w.Remove(e)
	rider := w.Spawn(makron.class, e.State.Origin, mgl32.Vec3{})
	if !rider.Present() {
		return
	}
	m, prey := monsterOf(rider).in(w, rider), w.Get(j.Enemy)
	m.Death.Target = j.Target
	for player := range w.Players() {
		if !isPrey(prey) {
			prey = player
		}
	}
	if isPrey(prey) {
		toward, _ := exact.Normalize(prey.State.Origin.Sub(rider.State.Origin))
		rider.State.Angles[1], rider.Velocity = exact.VectorAngles(toward)[1], exact.Scale(toward, 400)
		rider.Velocity[2], rider.Ground = 200, entity.Handle{}
		m.hunt(prey)
	}
}

// figure is Makron, or a part of him, going round some frames.
type figure struct{ First, Last uint16 }

func (*figure) Kind() string { return "makron's figure" }

func (f figure) show(w *entity.World, e *entity.Entity, shape server.Shape) {
	*entity.Attach[figure](w, e) = f
	e.State.Models[0], e.State.Frame = w.Model(makronModel), f.First
	w.After(e, entity.Frame)
	w.Show(e, shape)
}

func (f *figure) Think(w *entity.World, e *entity.Entity) {
	e.State.Frame++
	if e.State.Frame > f.Last {
		e.State.Frame = f.First
	}
	w.After(e, entity.Frame)
}

// Use has him teleport away.
func (*figure) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	damage.Explode(w, e, protocol.TempBossTeleport)
}

// Die scatters the torso.
func (*figure) Die(w *entity.World, e *entity.Entity, blow damage.Blow) {
	damage.Burst(w, e, blow.Amount)
	w.Remove(e)
}

// loseTorso drops Makron's upper half behind him, or as near to that as there is room.
var loseTorso = deed(func(m beast) {
	e := m.w.Create("makron_torso")
	e.Box, e.Contents, e.Movement = entity.Column(24, 0, 24), world.Corpse, entity.Toss
	e.Flags, e.Health = entity.Vulnerable|entity.NoKnockback, 200
	e.State.Origin, e.State.Angles = m.w.Sweep(e, m.e.State.Origin, m.pointAt(mgl32.Vec3{-84, 0, 0})).End, m.e.State.Angles
	e.State.OldOrigin, e.State.Sound = e.State.Origin, m.w.Sound("makron/spine.wav")
	figure{346, 364}.show(m.w, e, server.ShapeBox)
})

// spawnWaitingMakron places the Makron who is glimpsed before the last level.
func spawnWaitingMakron(w *entity.World, e *entity.Entity, _ *entity.Keys) {
	w.Preload("misc/bigtele.wav")
	e.Box, e.Movement, e.Clip = entity.Column(32, 0, 90), entity.Stepper, world.BlocksMonster
	figure{414, 473}.show(w, e, server.ShapeBox)
}
