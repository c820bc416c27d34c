package monster

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world/exact"
)

var (
	parasiteTaps      = weaponSound("parasite/paridle1.wav").softly()
	parasiteScratches = weaponSound("parasite/paridle2.wav").softly()
	scuttle           = steps{30, 30, 22, 19, 24, 28, 25}
)

var parasite = species{
	class: "monster_parasite", files: []string{"parasite/paratck2.wav"},
	box: entity.Column(16, -24, 24), mass: 250, health: 175, remains: remains{gibHealth: -50, gibs: flesh},

	walk:    play("amble off"),
	run:     runUp,
	idle:    play("lift leg"),
	sight:   weaponSound("parasite/parsght1.wav"),
	search:  voice("parasite/parsrch1.wav"),
	missile: play("drain"),
	pain:    flinch(voice("parasite/parpain1.wav", "parasite/parpain2.wav"), play("pain")),
	death:   all{voice("parasite/pardeth1.wav"), play("die")},
	moves: moves{
		"stand": {frames: span{83, 99}, gait: standing, cues: cues{
			2: parasiteTaps, 4: parasiteTaps, 8: parasiteTaps, 10: parasiteTaps, 14: parasiteTaps, 16: parasiteTaps,
		}},
		"lift leg":  {frames: span{100, 103}, gait: standing, then: play("scratch")},
		"scratch":   {frames: span{104, 109}, gait: standing, cues: cues{0: parasiteScratches, 3: parasiteScratches}, then: when(chance(0.2), play("lower leg"))},
		"lower leg": {frames: span{110, 117}, gait: standing, cues: cues{0: parasiteScratches}, then: play("stand")},
		"amble off": {frames: span{68, 69}, gait: walking, steps: steps{0, 30}, then: play("walk")},
		"walk":      {frames: span{70, 76}, gait: walking, steps: scuttle},
		"set off":   {frames: span{68, 69}, gait: running, steps: steps{0, 30}, then: play("run")},
		"run":       {frames: span{70, 76}, gait: running, steps: scuttle},
		"drain": {
			frames: span{39, 56}, gait: charging, steps: steps{0, 0, 15, 0, 0, 0, 0, -2, -2, -3, -2, 0, -1, 0, -2, -2, -3},
			cues: throughout(3, 12, drain{amount: 2}).and(cues{
				0:  weaponSound("parasite/paratck1.wav"),
				2:  drain{amount: 5, sound: "parasite/paratck2.wav"},
				3:  when(landed, weaponSound("parasite/paratck3.wav")),
				13: weaponSound("parasite/paratck4.wav"),
			}),
		},
		"pain": {frames: span{57, 67}, gait: reeling, steps: steps{6: 6, 16, -6, -7}},
		"die":  {frames: span{32, 38}, gait: dying},
	},
}

// drain is one frame of a parasite's tongue.
type drain struct {
	amount int
	sound  string // that the victim makes
}

func (d drain) perform(m beast) {
	from, enemy := m.pointAt(mgl32.Vec3{24, 0, 6}), m.enemy()
	m.Landed = enemy != nil && tongueGetsTo(from, enemy) && m.reaches(from, enemy)
	if !m.Landed {
		return
	}
	m.w.Play(enemy, protocol.ChannelAuto, d.sound)
	m.showTether(protocol.TempParasiteAttack, from, placeOf(enemy))
	damage.Deal(m.w, enemy, damage.Blow{Amount: d.amount, Traits: damage.NoShove, Inflictor: m.e, Direction: from.Sub(placeOf(enemy))})
}

// tongueGetsTo reports whether an enemy's middle, head or feet are near and level enough.
func tongueGetsTo(from mgl32.Vec3, enemy *entity.Entity) bool {
	const length, steepest, inset = 256, 30, 8
	for _, height := range [...]float32{0, enemy.Box.Maxs[2] - inset, enemy.Box.Mins[2] + inset} {
		line := placeOf(enemy).Add(mgl32.Vec3{0, 0, height}).Sub(from)
		if exact.Len(line) <= length && mgl32.Abs(exact.VectorAngles(line)[0]) <= steepest {
			return true
		}
	}
	return false
}
