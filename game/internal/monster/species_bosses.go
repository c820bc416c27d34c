package monster

import (
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
)

var supertankTreads = cues{0: voice("bosstank/btkengn1.wav")}

var supertank = species{
	class: "monster_supertank",
	box:   entity.Column(64, 0, 112), mass: 800, health: 1500, traits: careless, remains: remains{afterlife: detonates, gibs: wreckage},

	search:  voice("bosstank/btkunqv1.wav", "bosstank/btkunqv2.wav"),
	missile: when(or(enemyWithin(160), chance(0.3)), play("chaingun")).otherwise(play("rockets")),
	shrugs:  or(and(damageUpTo(25), chance(0.2)), and(skillFrom(entity.Hard), showing(20, 33))),
	pain: flinch(byDamage(10, 25,
		all{voice("bosstank/btkpain1.wav"), play("wince")},
		all{voice("bosstank/btkpain3.wav"), play("stagger")},
		all{voice("bosstank/btkpain2.wav"), play("stumble")})),
	death: all{voice("bosstank/btkdeth1.wav"), play("die")},
	moves: moves{
		"stand": {frames: span{194, 253}, gait: standing},
		"walk":  {frames: span{128, 145}, gait: walking, pace: 4, cues: supertankTreads},
		"run":   {frames: span{128, 145}, gait: running, pace: 12, cues: supertankTreads},
		"chaingun": {
			frames: span{0, 5}, gait: charging, cues: during(0, 5, func(i int) action { return shot{bullet(6), nth(64, i), atEnemy} }),
			then: unless(and(enemyInSight, chance(0.9)), play("lower gun")),
		},
		"lower gun": {frames: span{6, 19}, gait: drifting},
		"rockets": {frames: span{20, 46}, gait: charging, locked: span{8, 26}, cues: cues{
			7: shot{rocket(500), 70, atEnemy}, 10: shot{rocket(500), 71, atEnemy}, 13: shot{rocket(500), 72, atEnemy},
		}},
		"wince":   {frames: span{164, 167}, gait: reeling},
		"stagger": {frames: span{168, 171}, gait: reeling},
		"stumble": {frames: span{172, 175}, gait: reeling},
		"die":     {frames: span{98, 121}, gait: dying, cues: cues{23: detonate}},
	},
}

// twinGuns fires a bullet from each of a boss's arms.
func twinGuns(left, right protocol.Muzzle) action {
	return all{shot{bullet(6), left, trailing}, shot{bullet(6), right, trailing}}
}

var boss2 = species{
	class: "monster_boss2", hum: "bosshovr/bhvengn1.wav", habitat: air,
	box: entity.Column(56, 0, 80), mass: 1000, health: 2000, traits: laserProof, remains: remains{afterlife: detonates, gibs: wreckage},

	nerve:   nerve{near: 0.8, far: 0.8},
	search:  when(chance(0.5), voice("bosshovr/bhvunqv1.wav").everywhere()),
	missile: when(or(enemyWithin(125), chance(0.6)), play("raise guns")).otherwise(play("rockets")),
	pain: byDamage(9, 29,
		all{voice("bosshovr/bhvpain3.wav").everywhere(), play("wince")},
		all{voice("bosshovr/bhvpain1.wav").everywhere(), play("wince")},
		all{voice("bosshovr/bhvpain2.wav").everywhere(), play("tumble")}),
	death: all{voice("bosshovr/bhvdeth1.wav").everywhere(), play("die")},
	moves: moves{
		"stand":      {frames: span{0, 20}, gait: standing},
		"walk":       {frames: span{50, 69}, gait: walking, pace: 8},
		"run":        {frames: span{50, 69}, gait: running, pace: 8},
		"raise guns": {frames: span{70, 78}, gait: charging, pace: 1, then: play("guns")},
		"guns": {
			frames: span{79, 84}, gait: charging, pace: 1, cues: throughout(0, 4, twinGuns(73, 133)),
			then: unless(and(enemyAhead, chance(0.7)), play("lower guns")),
		},
		"lower guns": {frames: span{85, 88}, gait: charging, pace: 1},
		"rockets": {frames: span{89, 109}, gait: charging, steps: steps{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -20}, pace: 1, cues: cues{
			12: all{shot{rocket(500), 78, atEnemy}, shot{rocket(500), 79, atEnemy}, shot{rocket(500), 80, atEnemy}, shot{rocket(500), 81, atEnemy}},
		}},
		"wince":  {frames: span{128, 131}, gait: reeling},
		"tumble": {frames: span{110, 127}, gait: reeling},
		"die":    {frames: span{132, 180}, gait: dying, cues: cues{48: detonate}},
	},
}
