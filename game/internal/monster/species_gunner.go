package monster

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/entity"
)

func gunnerGrenade(n int) action {
	return shot{attack.Grenade{Damage: 50, Radius: 90, Speed: 600, Fuse: 2500 * time.Millisecond}, nth(53, n), ahead}
}

var gunnerFidgets = when(and(not(holdingGround), chance(0.05)), play("fidget"))

var gunner = species{
	class: "monster_gunner", files: []string{"gunner/gunatck2.wav", "gunner/gunatck3.wav"},
	box: manSized, mass: 200, scale: 1.15, health: 175, remains: remains{gibHealth: -70, gibs: flesh},

	sight:   voice("gunner/sight1.wav"),
	search:  voice("gunner/gunsrch1.wav"),
	missile: when(or(enemyInReach, chance(0.5)), play("open gun")).otherwise(play("grenades")),
	dodge:   play("duck"),
	pain: all{
		voice("gunner/gunpain1.wav", "gunner/gunpain2.wav"),
		flinch(byDamage(10, 25, play("wince"), play("stagger"), play("stumble"))),
	},
	death: all{voice("gunner/death1.wav"), play("die")},
	moves: moves{
		"stand":    {frames: span{0, 29}, gait: standing, cues: cues{9: gunnerFidgets, 19: gunnerFidgets, 29: gunnerFidgets}},
		"fidget":   {frames: span{30, 69}, gait: standing, cues: cues{7: voice("gunner/gunidle1.wav").softly()}, then: play("stand")},
		"walk":     {frames: span{76, 88}, gait: walking, steps: steps{0, 3, 4, 5, 7, 2, 6, 4, 2, 7, 5, 7, 4}},
		"run":      {frames: span{94, 101}, gait: running, steps: steps{26, 9, 9, 9, 15, 10, 13, 6}},
		"open gun": {frames: span{137, 143}, gait: charging, cues: cues{0: voice("gunner/gunatck1.wav").softly()}, then: play("fire")},
		"fire": {
			frames: span{144, 151}, gait: charging,
			cues: during(0, 7, func(i int) action { return shot{bullet(3), nth(45, i), trailing} }),
			then: unless(and(enemyAlive, enemyInSight, chance(0.5)), play("close gun")),
		},
		"close gun": {frames: span{152, 158}, gait: charging},
		"grenades":  {frames: span{108, 128}, gait: charging, cues: cues{4: gunnerGrenade(0), 7: gunnerGrenade(1), 10: gunnerGrenade(2), 13: gunnerGrenade(3)}},
		"duck": {frames: span{201, 208}, gait: drifting, steps: steps{1, 1, 1, 0, -1, -1, 0, -1}, cues: cues{
			0: all{when(and(skillFrom(entity.Hard), chance(0.5)), gunnerGrenade(3)), duck}, 2: stayDown, 6: rise,
		}},
		"wince":   {frames: span{185, 189}, gait: reeling, steps: steps{-3, 1, 1, 0, 1}},
		"stagger": {frames: span{177, 184}, gait: reeling, steps: steps{-2, 11, 6, 2, -1, -7, -2, -7}},
		"stumble": {frames: span{159, 176}, gait: reeling, steps: steps{2, 0, -5, 3, -1, 0, 0, 0, 0, 1, 1, 2, 1, 0, -2, -2}},
		"die":     {frames: span{190, 200}, gait: dying, steps: steps{0, 0, 0, -7, -3, -5, 8, 6}},
	},
}
