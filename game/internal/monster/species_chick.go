package monster

import "github.com/q2vk/q2vk/game/internal/entity"

var chick = species{
	class: "monster_chick", files: []string{"chick/chkatck2.wav"},
	box: entity.Column(16, 0, 56), mass: 200, health: 175,
	remains: remains{corpse: entity.Column(16, 0, 16), gibHealth: -70, gibs: flesh},

	run:     runUp,
	sight:   voice("chick/chksght1.wav"),
	search:  voice("chick/chksrch1.wav"),
	missile: play("raise launcher"),
	melee:   play("raise claw"),
	dodge:   play("duck"),
	pain: all{
		voice("chick/chkpain1.wav", "chick/chkpain2.wav", "chick/chkpain3.wav"),
		flinch(byDamage(10, 25, play("wince"), play("stagger"), play("stumble"))),
	},
	death: oneOf{all{play("die 1"), voice("chick/chkdeth1.wav")}, all{play("die 2"), voice("chick/chkdeth2.wav")}},
	moves: moves{
		"stand":   {frames: span{121, 150}, gait: standing, then: when(and(not(holdingGround), chance(0.3)), play("fidget"))},
		"fidget":  {frames: span{151, 180}, gait: standing, cues: cues{8: voice("chick/chkidle1.wav", "chick/chkidle2.wav").softly()}, then: play("stand")},
		"walk":    {frames: span{191, 200}, gait: walking, steps: steps{6, 8, 13, 5, 7, 4, 11, 5, 9, 7}},
		"set off": {frames: span{181, 190}, gait: running, steps: steps{1, 0, 0, -1, -1, 0, 1, 3, 6, 3}, then: play("run")},
		"run":     {frames: span{191, 200}, gait: running, steps: steps{6, 8, 13, 5, 7, 4, 11, 5, 9, 7}},

		"raise launcher": {frames: span{0, 12}, gait: charging, steps: steps{0, 0, 0, 4, 0, -3, 3, 5, 7}, cues: cues{0: voice("chick/chkatck1.wav")}, then: play("fire")},
		"fire": {
			frames: span{13, 26}, gait: charging, steps: steps{19, -6, -5, -2, -7, 0, 1, 10, 4, 5, 6, 6, 4, 3},
			cues: cues{0: shot{rocket(500), 57, atEnemy}, 7: voice("chick/chkatck5.wav")},
			then: unless(and(enemyAlive, not(enemyInReach), enemyInSight, chance(0.6)), play("lower launcher")),
		},
		"lower launcher": {frames: span{27, 31}, gait: charging, steps: steps{-3, 0, -6, -4, -2}},
		"raise claw":     {frames: span{32, 34}, gait: charging, steps: steps{1, 8, 3}, then: play("slash")},
		"slash": {
			frames: span{35, 43}, gait: charging, steps: steps{1, 7, -7, 1, -1, 1, 0, 1, -2},
			cues: cues{1: all{weaponSound("chick/chkatck3.wav"), blow{least: 10, most: 15, knockback: 100, side: leftSide, height: 10}}},
			then: unless(and(enemyAlive, enemyInReach, chance(0.9)), play("lower claw")),
		},
		"lower claw": {frames: span{44, 47}, gait: charging, steps: steps{-6, -1, -6}},
		"duck":       {frames: span{83, 89}, gait: drifting, steps: steps{0, 1, 4, -4, -5, 3, 1}, cues: cues{0: duck, 2: stayDown, 4: rise}},

		"wince":   {frames: span{90, 94}, gait: reeling},
		"stagger": {frames: span{95, 99}, gait: reeling},
		"stumble": {frames: span{100, 120}, gait: reeling, steps: steps{0, 0, -6, 3, 11, 3, 0, 0, 4, 1, 0, -3, -4, 5, 7, -2, 3, -5, -2, -8, 2}},
		"die 1":   {frames: span{48, 59}, gait: dying, steps: steps{0, 0, -7, 4, 11}},
		"die 2":   {frames: span{60, 82}, gait: dying, steps: steps{-6, 0, -1, -5, 0, -1, -2, 1, 10, 2, 3, 1, 2, 0, 3, 3, 1, -3, -5, 4, 15, 14, 1}},
	},
}
