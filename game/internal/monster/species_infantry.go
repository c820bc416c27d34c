package monster

var infantry = species{
	class: "monster_infantry", files: []string{"infantry/infatck1.wav"},
	box: manSized, mass: 200, health: 100, remains: remains{afterlife: rots, gibHealth: -40, gibs: flesh},

	idle:    all{play("fidget"), voice("infantry/infidle1.wav").softly()},
	sight:   bodySound("infantry/infsght1.wav"),
	search:  voice("infantry/infsrch1.wav"),
	missile: when(enemyInReach, play("punch")).otherwise(play("fire")),
	dodge:   play("duck"),
	pain:    flinch(oneOf{all{play("pain 1"), voice("infantry/infpain1.wav")}, all{play("pain 2"), voice("infantry/infpain2.wav")}}),
	death: oneOf{
		all{play("die 1"), voice("infantry/infdeth2.wav")},
		all{play("die firing"), voice("infantry/infdeth1.wav")},
		all{play("die 3"), voice("infantry/infdeth2.wav")},
	},
	moves: moves{
		"stand": {frames: span{50, 71}, gait: standing},
		"fidget": {frames: span{1, 49}, gait: standing, then: play("stand"), steps: steps{
			1, 0, 1, 3, 6, 3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1, 0, -2, 1, 1,
			1, -1, 0, 0, -1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, -1, -1, 0, -3, -2, -3, -3, -2,
		}},
		"walk": {frames: span{74, 85}, gait: walking, steps: steps{5, 4, 4, 5, 4, 5, 6, 4, 4, 4, 4, 5}},
		"run":  {frames: span{92, 99}, gait: running, steps: steps{10, 20, 5, 7, 30, 35, 2, 6}},
		"fire": {
			frames: span{184, 198}, gait: charging, steps: steps{4, -1, -1, 0, -1, 1, 1, 2, -2, -3, 1, 5, -1, -2, -3},
			cues: cues{3: weaponSound("infantry/infatck3.wav"), 10: all{shot{bullet(3), 26, trailing}, burst{3, 18}}},
		},
		"punch": {frames: span{199, 206}, gait: charging, steps: steps{3, 6, 0, 8, 5, 8, 6, 3}, cues: cues{
			2: weaponSound("infantry/infatck2.wav"),
			5: all{blow{least: 5, most: 9, knockback: 50}, when(landed, weaponSound("infantry/melee2.wav"))},
		}},
		"duck":   {frames: span{120, 124}, gait: drifting, steps: steps{-2, -5, 3, 4}, cues: cues{0: duck, 1: stayDown, 3: rise}},
		"pain 1": {frames: span{100, 109}, gait: reeling, steps: steps{-3, -2, -1, -2, -1, 1, -1, 1, 6, 2}},
		"pain 2": {frames: span{110, 119}, gait: reeling, steps: steps{-3, -3, 0, -1, -2, 0, 0, 2, 5, 2}},
		"die 1":  {frames: span{125, 144}, gait: dying, steps: steps{-4, 0, 0, -1, -4, 0, 0, 0, -1, 3, 1, 1, -2, 2, 2, 9, 9, 5, -3, -3}},
		"die firing": {
			frames: span{145, 169}, gait: dying, cues: during(10, 21, lastRound),
			steps: steps{0, 1, 5, -1, 0, 1, 1, 4, 3, 0, -2, -2, -3, -1, -2, 0, 2, 2, 3, -10, -7, -8, -6, 4},
		},
		"die 3": {frames: span{170, 178}, gait: dying, steps: steps{0, 0, 0, -6, -11, -3, -11}},
	},
}

// lastRound is one of those that a headless enforcer fires as he topples.
func lastRound(i int) action {
	up := [...]float32{0, 10, 20, 25, 30, 30, 25, 20, 15, 40, 70, 90}
	right := [...]float32{5, 15, 25, 35, 40, 45, 50, 40, 35, 35, 35, 35}
	return shot{bullet(3), nth(27, i), astray(up[i], right[i])}
}
