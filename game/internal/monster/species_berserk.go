package monster

var berserk = species{
	class: "monster_berserk",
	box:   manSized, mass: 250, health: 240, remains: remains{gibHealth: -60, gibs: flesh},

	sight:  voice("berserk/sight.wav"),
	search: voice("berserk/bersrch1.wav"),
	melee:  oneOf{play("spike"), play("club")},
	pain:   all{voice("berserk/berpain2.wav"), flinch(when(or(damageUpTo(19), chance(0.5)), play("wince")).otherwise(play("stumble")))},
	death:  all{voice("berserk/berdeth2.wav"), when(damageUpTo(49), play("slump")).otherwise(play("topple"))},
	moves: moves{
		"stand": {frames: span{0, 4}, gait: standing, cues: cues{
			0: when(and(not(holdingGround), chance(0.15)), play("fidget"), weaponSound("berserk/beridle1.wav").softly()),
		}},
		"fidget": {frames: span{5, 24}, gait: standing, then: play("stand")},
		"walk":   {frames: span{25, 35}, gait: walking, steps: steps{9.1, 6.3, 4.9, 6.7, 6, 8.2, 7.2, 6.1, 4.9, 4.7, 4.7}},
		"run":    {frames: span{36, 41}, gait: running, steps: steps{21, 11, 21, 25, 18, 19}},
		"spike": {frames: span{76, 83}, gait: charging, cues: cues{
			2: weaponSound("berserk/attack.wav"), 3: blow{least: 15, most: 20, knockback: 400, height: -24},
		}},
		"club": {frames: span{84, 95}, gait: charging, cues: cues{
			4: weaponSound("berserk/attack.wav"), 8: blow{least: 5, most: 10, knockback: 400, side: leftSide, height: -4},
		}},
		"wince":   {frames: span{199, 202}, gait: reeling},
		"stumble": {frames: span{203, 222}, gait: reeling},
		"topple":  {frames: span{223, 235}, gait: dying},
		"slump":   {frames: span{236, 243}, gait: dying},
	},
}
