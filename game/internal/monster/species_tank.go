package monster

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
)

var (
	tankSteps = bodySound("tank/step.wav")
	tankTread = steps{4, 5, 3, 2, 5, 5, 4, 4, 3, 5, 4, 5, 7, 7, 6, 6}
	// steady keeps a tank from flinching until its rockets are away.
	steady = deed(func(m beast) { m.PainAt = m.w.Now + 5*time.Second })
)

func tankBolt(n int) action { return shot{blaster(30, 800), nth(1, n), atEnemy} }

func tankRocket(n int) action { return shot{rocket(550), nth(23, n), atEnemy} }

// tankRound is one of a burst that sweeps to the right and back.
func tankRound(i int) action { return shot{bullet(20), nth(4, i), sweeping(8 * max(5-i, i-13))} }

func tankFiresAgain(probability float32) condition {
	return and(skillFrom(entity.Hard), enemyAlive, enemyInSight, chance(probability))
}

var tank = species{
	class: "monster_tank",
	files: []string{
		"tank/tnkatck1.wav", "tank/tnkatck3.wav",
		"tank/tnkatk2a.wav", "tank/tnkatk2b.wav", "tank/tnkatk2c.wav", "tank/tnkatk2d.wav", "tank/tnkatk2e.wav",
	},
	box: entity.Column(32, -16, 72), mass: 500, health: 750, traits: careless | gloats,
	remains: remains{corpse: entity.Column(16, -16, 0), gibHealth: -200, gibs: []damage.Gib{meat, scrap, scrap, scrap, scrap, chest, gear}},

	run:   runUp,
	idle:  voice("tank/tnkidle1.wav").softly(),
	sight: voice("tank/sight1.wav"),
	missile: when(enemyAlive,
		when(enemyWithin(125), when(chance(0.4), play("machinegun")).otherwise(play("blaster"))).
			otherwise(when(enemyWithin(250), oneOf{play("machinegun"), play("blaster")}).
				otherwise(oneOf{play("machinegun"), play("blaster"), all{play("raise launcher"), steady}}))).
		otherwise(play("gloat")),
	shrugs: or(damageUpTo(10), and(damageUpTo(30), chance(0.8)), and(skillFrom(entity.Hard), or(showing(55, 70), showing(115, 144)))),
	pain:   all{voice("tank/tnkpain2.wav"), flinch(byDamage(30, 60, play("wince"), play("stagger"), play("stumble")))},
	death:  all{voice("tank/death.wav"), play("die")},
	moves: moves{
		"stand":   {frames: span{0, 29}, gait: standing},
		"walk":    {frames: span{34, 49}, gait: walking, steps: tankTread, cues: cues{7: tankSteps, 15: tankSteps}},
		"set off": {frames: span{30, 33}, gait: running, steps: steps{0, 6, 6, 11}, cues: cues{3: tankSteps}, then: play("run")},
		"run":     {frames: span{34, 49}, gait: running, steps: tankTread, cues: cues{7: tankSteps, 15: tankSteps}},

		"blaster": {
			frames: span{55, 70}, gait: charging, steps: steps{4: -1, -2, -1, -1}, then: play("lower blaster"),
			cues: cues{9: tankBolt(0), 12: tankBolt(1), 15: all{tankBolt(2), when(tankFiresAgain(0.6), skipTo(10))}},
		},
		"lower blaster":  {frames: span{71, 76}, gait: drifting, steps: steps{0, 0, 2, 3, 2, -2}, cues: cues{5: tankSteps}},
		"machinegun":     {frames: span{168, 196}, gait: charging, locked: span{5, 23}, cues: during(5, 23, tankRound)},
		"raise launcher": {frames: span{115, 135}, gait: charging, steps: steps{11: 1, 2, 7, 7, 7, 20: -3}, cues: cues{15: tankSteps}, then: play("rockets")},
		"rockets": {
			frames: span{136, 144}, gait: charging, steps: steps{-3, 8: -1}, cues: cues{2: tankRocket(0), 5: tankRocket(1), 8: tankRocket(2)},
			then: unless(tankFiresAgain(0.4), play("lower launcher")),
		},
		"lower launcher": {frames: span{145, 167}, gait: charging, steps: steps{0, -1, -1, 0, 2, 3, 4, 2, 0, 0, 0, -9, -8, -7, -1, -1}, cues: cues{15: tankSteps}},
		"gloat": {
			frames: span{77, 114}, gait: drifting, then: deed(beast.moveOn),
			steps: steps{3, 2, 2, 1, 6, 7, 9, 2, 1, 2, 2, 2, 16: -2, -2, 27: -1, -1, -1, -1, -1, -3, -10, -10, -2, -3, -2},
			cues:  cues{6: tankSteps, 10: tankSteps, 18: weaponSound("tank/tnkatck4.wav"), 25: weaponSound("tank/tnkatck5.wav"), 37: tankSteps},
		},

		"wince":   {frames: span{197, 200}, gait: reeling},
		"stagger": {frames: span{201, 205}, gait: reeling},
		"stumble": {frames: span{206, 221}, gait: reeling, steps: steps{-7, 0, 0, 0, 2, 0, 0, 3, 0, 2}, cues: cues{15: tankSteps}},
		"die": {
			frames: span{222, 253}, gait: dying, cues: cues{27: bodySound("tank/tnkdeth2.wav")},
			steps: steps{-7, -2, -2, 1, 3, 6, 1, 1, 2, 0, 0, 0, -2, 0, 0, -3, 22: -4, -6, -4, -5, -7, -15, -5},
		},
	},
}

var tankCommander = func() species {
	k := tank
	k.class, k.health, k.gibHealth, k.traits = "monster_tank_commander", 1000, -225, gloats
	return k
}()
