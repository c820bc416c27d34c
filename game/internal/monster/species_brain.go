package monster

import (
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
)

func brainClaws(side side) action {
	return all{blow{least: 15, most: 19, knockback: 40, side: side, height: 8}, when(landed, weaponSound("brain/melee3.wav"))}
}

var brain = species{
	class: "monster_brain",
	box:   manSized, mass: 400, health: 300, cells: 100, remains: remains{gibHealth: -150, gibs: flesh},

	idle:   all{voice("brain/brnlens1.wav").on(protocol.ChannelAuto).softly(), play("fidget")},
	sight:  voice("brain/brnsght1.wav"),
	search: voice("brain/brnsrch1.wav"),
	melee:  oneOf{play("claws"), play("tentacles")},
	dodge:  play("duck"),
	pain: flinch(oneOf{
		all{voice("brain/brnpain1.wav"), play("pain 1")},
		all{voice("brain/brnpain2.wav"), play("pain 2")},
		all{voice("brain/brnpain1.wav"), play("pain 3")},
	}),
	death: all{voice("brain/brndeth1.wav"), oneOf{play("die 1"), play("die 2")}},
	moves: moves{
		"stand":  {frames: span{162, 191}, gait: standing},
		"fidget": {frames: span{192, 221}, gait: standing, then: play("stand")},
		"walk":   {frames: span{0, 10}, gait: walking, steps: steps{7, 2, 3, 3, 1, 0, 0, 9, -4, -1, 2}},
		"run":    {frames: span{0, 10}, gait: running, steps: steps{9, 2, 3, 3, 1, 0, 0, 10, -4, -1, 2}},
		"claws": {
			frames: span{53, 70}, gait: charging, steps: steps{8, 3, 5, 0, -3, 0, -5, -7, 0, 6, 1, 2, -3, 6, -1, -3, 2, -11},
			cues: cues{4: bodySound("brain/melee1.wav"), 7: brainClaws(rightSide), 9: bodySound("brain/melee2.wav"), 11: brainClaws(leftSide)},
		},
		// The tentacles pull their victim in, and the power screen is down while they are out.
		"tentacles": {frames: span{71, 87}, gait: charging, steps: steps{5, -4, -4, -3, 0, 0, 13, 0, 2, 0, -9, 0, 4, 3, 2, -3, -6}, cues: cues{
			4:  all{bodySound("brain/brnatck1.wav"), deed(func(m beast) { m.Exposed = true })},
			6:  all{blow{least: 10, most: 14, knockback: -600, height: 8}, weaponSound("brain/brnatck3.wav")},
			10: all{deed(func(m beast) { m.Exposed = false }), when(and(landed, skillFrom(entity.Medium)), play("claws"))},
		}},
		"duck":   {frames: span{146, 153}, gait: drifting, steps: steps{0, -2, 17, -3, -1, -5, -6, -6}, cues: cues{1: crouch, 2: stayDown, 4: rise}},
		"pain 1": {frames: span{88, 108}, gait: reeling, steps: steps{-6, -2, -6, 13: 2, 0, 2, 1, 7, 0, 3, -1}},
		"pain 2": {frames: span{109, 116}, gait: reeling, steps: steps{-2, 0, 0, 0, 0, 3, 1, -2}},
		"pain 3": {frames: span{117, 122}, gait: reeling, steps: steps{-2, 2, 1, 3, 0, -4}},
		"die 1":  {frames: span{123, 140}, gait: dying, steps: steps{0, 0, -2, 9}},
		"die 2":  {frames: span{141, 145}, gait: dying, steps: steps{0, 0, 0, 9}},
	},
}
