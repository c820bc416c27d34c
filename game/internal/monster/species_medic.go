package monster

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	medicClass  = "monster_medic"
	cableLength = 256
)

var medic = species{
	class: medicClass, files: []string{"medic/medatck1.wav", "medic/medatck3.wav"},
	box: entity.Column(24, -24, 32), mass: 400, health: 300, remains: remains{gibHealth: -130, gibs: flesh},

	tactics: medicTactics,
	run:     all{seekPatient, play("run")},
	idle:    medicIdles,
	search:  all{voice("medic/medsrch1.wav").softly(), seekPatient},
	sight:   voice("medic/medsght1.wav"),
	missile: when(func(m beast) bool { return m.Healing }, play("cable")).otherwise(play("fire")),
	dodge:   play("duck"),
	pain:    flinch(oneOf{all{play("wince"), voice("medic/medpain1.wav")}, all{play("stumble"), voice("medic/medpain2.wav")}}),
	death:   all{voice("medic/meddeth1.wav"), play("die")},
	moves: moves{
		"stand": {frames: span{12, 101}, gait: standing, cues: cues{0: medicIdles}},
		"walk":  {frames: span{0, 11}, gait: walking, steps: steps{6.2, 18.1, 1, 9, 10, 9, 11, 11.6, 2, 9.9, 14, 9.3}},
		"run":   {frames: span{102, 107}, gait: running, steps: steps{18, 22.5, 25.4, 23.4, 24, 35.6}},
		"fire": {frames: span{177, 190}, gait: charging, steps: steps{0, 5, 5, 3, 2}, cues: cues{
			8: shot{blaster(2, 1000), 60, atEnemy}, 11: shot{blaster(2, 1000), 60, atEnemy},
			13: when(and(enemyInSight, chance(0.95)), play("stream")),
		}},
		"stream": {frames: span{191, 206}, gait: charging, cues: during(4, 15, func(i int) action { return shot{hyperblaster(2, i), 60, atEnemy} })},
		"cable": {
			frames: span{209, 236}, gait: charging, locked: span{9, 27},
			steps: steps{2, 3, 5, 4.4, 4.7, 5, 6, 4, 19: -15, -1.5, -1.2, -3, -2, 0.3, 0.7, 1.2, 1.3},
			cues: during(10, 18, func(i int) action { return cable(i) }).
				and(cues{9: weaponSound("medic/medatck2.wav"), 11: weaponSound("medic/medatck4.wav"), 19: weaponSound("medic/medatck5.wav")}),
		},
		"duck":    {frames: span{131, 146}, gait: drifting, pace: -1, cues: cues{2: duck, 3: stayDown, 6: rise}},
		"wince":   {frames: span{108, 115}, gait: reeling},
		"stumble": {frames: span{116, 130}, gait: reeling},
		"die":     {frames: span{147, 176}, gait: dying},
	},
}

var medicIdles = all{voice("medic/idle.wav").softly(), seekPatient}

// seekPatient sends a medic to the strongest corpse in sight that no other is seeing to.
var seekPatient = deed(func(m beast) {
	const sightRange = 1024
	if m.Healing || m.Rallying || m.Holding {
		return
	}
	var best *entity.Entity
	for e := range m.w.Near(m.e.State.Origin, sightRange) {
		if s := monsterOf(e); s != nil && s.Life == Corpse && e.OnGround() && !s.Friendly && m.w.Now >= s.Claimed &&
			(best == nil || e.MaxHealth > best.MaxHealth) && m.w.Sees(m.e, e.Eye()) {
			best = e
		}
	}
	if best == nil {
		return
	}
	if m.enemy() != nil && !m.Heard {
		m.Grudge = m.Enemy
	}
	monsterOf(best).Claimed = m.w.Now + patience
	m.Enemy, m.Healing, m.Heard, m.Intent, m.Heading = best.Handle(), true, false, Close, m.yawTo(best.State.Origin)
	m.sightAt(best.State.Origin)
	m.resume()
})

// tending reports whether a medic's patient still needs it, and is still its own.
func (m beast) tending(patient *entity.Entity) bool {
	s := monsterOf(patient)
	return s != nil && s.Life == Corpse && m.w.Now < s.Claimed
}

func medicTactics(m beast, enemy *entity.Entity) Intent {
	switch {
	case !m.Healing:
		return m.weighAttack(enemy)
	case m.distanceTo(enemy) < cableLength && m.reaches(m.pointAt(cableEnds[0]), enemy):
		return Shoot
	}
	return Close
}

// cableEnds are where the cable leaves the medic, on each frame that it is out.
var cableEnds = [...]mgl32.Vec3{
	{48.4, -9.7, 15.2}, {47.8, -9.8, 15.8}, {47.3, -9.3, 14.3}, {45.4, -10.1, 13.1}, {41.9, -12.7, 12},
	{37.8, -15.8, 11.2}, {34.3, -18.4, 10.7}, {32.7, -19.7, 10.4}, {32.7, -19.7, 10.4},
}

// cable is one frame of raising a patient, who gets up on the last but one.
type cable int

func (frame cable) perform(m beast) {
	const raising, afterglow = 7, 2 * entity.Frame
	patient, from := m.enemy(), m.pointAt(cableEnds[frame])
	s := monsterOf(patient)
	if s == nil || !m.Healing || exact.Distance(from, patient.State.Origin) > cableLength || !m.reaches(from, patient) {
		return
	}
	switch {
	case s.Life != Corpse:
	case frame == 0:
		m.w.Play(patient, protocol.ChannelAuto, "medic/medatck3.wav")
		m.w.After(patient, m.w.Tick)
	case frame == raising:
		patient.Behaviour.(revivable).revive(m.w, patient, m.w.Get(m.Grudge))
	}
	s.RisingTill = m.w.Now + afterglow
	m.showTether(protocol.TempMedicCable, m.pointAt(cableEnds[frame].Add(mgl32.Vec3{8, 0, 0})), patient.Center())
}

// revivable is how the medic's table calls on the bestiary that it is part of, which Go
// does not let it do directly.
type revivable interface {
	revive(w *entity.World, e, enemy *entity.Entity)
}

// revive brings a corpse back to life with no orders, if there is room for it to stand.
func (s *Monster) revive(w *entity.World, e, enemy *entity.Entity) {
	m, at := s.in(w, e), e.State.Origin
	at[2] += max(e.Box.Mins[2]-m.kind.box.Mins[2], 0)
	if w.Trace(world.Sweep{Start: at, End: at, Box: m.kind.box, Mask: world.BlocksMonster}, e).StartSolid {
		return
	}
	e.State.Origin = at
	w.SetName(e, "")
	m.embody(Orders{})
	w.After(e, entity.Frame)
	if isPrey(enemy) {
		m.hunt(enemy)
	}
}
