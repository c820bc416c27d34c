package monster

import "github.com/q2vk/q2vk/game/internal/entity"

var flipper = species{
	class: "monster_flipper", habitat: water,
	box: entity.Column(16, 0, 32), mass: 100, health: 50,
	remains: remains{corpse: entity.Column(16, 0, 32), gibHealth: -30, gibs: morsels},

	run:    when(showing(41, 64), play("set off")).otherwise(play("speed up")),
	idle:   voice("flipper/flpidle1.wav").softly(),
	search: voice("flipper/flpsrch1.wav"),
	sight:  voice("flipper/flpsght1.wav"),
	melee:  play("bite"),
	pain:   flinch(oneOf{all{voice("flipper/flppain1.wav"), play("pain 1")}, all{voice("flipper/flppain2.wav"), play("pain 2")}}),
	death:  all{voice("flipper/flpdeth1.wav"), play("die")},
	moves: moves{
		"stand":    {frames: span{41, 41}, gait: standing},
		"walk":     {frames: span{41, 64}, gait: walking, pace: 4},
		"set off":  {frames: span{41, 45}, gait: running, pace: 8, then: play("speed up")},
		"speed up": {frames: span{65, 70}, gait: running, pace: 8, then: play("run")},
		"run":      {frames: span{70, 93}, gait: running, pace: 24},
		"bite": {frames: span{0, 19}, gait: charging, cues: cues{
			0: weaponSound("flipper/flpatck1.wav"), 13: blow{least: 5, most: 5}, 18: blow{least: 5, most: 5},
		}},
		"pain 1": {frames: span{99, 103}, gait: reeling},
		"pain 2": {frames: span{94, 98}, gait: reeling},
		"die":    {frames: span{104, 159}, gait: dying},
	},
}
