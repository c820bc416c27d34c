package monster

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
)

// The three guards share a body and its moves, and differ in their guns.
var (
	lightGuard = guard(guardKit{
		class: "monster_soldier_light", rank: 0, health: 20, gun: blaster(5, 600),
		pain: "soldier/solpain2.wav", death: "soldier/soldeth2.wav",
		files: []string{"soldier/solatck2.wav"},
	})
	shotgunGuard = guard(guardKit{
		class: "monster_soldier", rank: 1, health: 30, pumps: true,
		gun:  attack.Bullets{Damage: 2, Knockback: 1, Pellets: 12, Spread: attack.Spread{Side: 1000, Up: 500}},
		pain: "soldier/solpain1.wav", death: "soldier/soldeth1.wav", files: []string{"soldier/solatck1.wav"},
	})
	machinegunGuard = guard(guardKit{
		class: "monster_soldier_ss", rank: 2, health: 40, gun: bullet(2), automatic: true,
		pain: "soldier/solpain3.wav", death: "soldier/soldeth3.wav", files: []string{"soldier/solatck3.wav"},
	})
)

type guardKit struct {
	class            string
	rank             int // picks the muzzles
	health           int
	gun              gun
	pumps, automatic bool
	pain, death      string
	files            []string
}

// fire shoots from the muzzle of one of the guards' eight poses.
func (g guardKit) fire(pose int, aim aim) action {
	muzzle := nth(39, 2*g.rank+pose)
	if pose >= 2 {
		muzzle = nth(83, 3*(pose-2)+g.rank)
	}
	if g.automatic {
		return all{shot{g.gun, muzzle, aim}, burst{3, 10}}
	}
	return shot{g.gun, muzzle, aim}
}

var guardCocks = weaponSound("infantry/infatck3.wav")

// volley returns the cues of a standing attack, given the places of its parts. It is
// repeated at close quarters and in nightmare, and only a shotgun is pumped in between.
func (g guardKit) volley(pose int, raise, fire, pump, lower skipTo) cues {
	again := and(enemyAlive, or(and(nightmare, chance(0.5)), enemyInReach))
	c := make(cues, lower)
	c[fire] = g.fire(pose, roughly)
	if g.pumps {
		c[pump], c[lower-1] = guardCocks, when(again, raise)
	} else {
		c[fire+3] = when(again, raise).otherwise(lower)
	}
	return c
}

func guard(g guardKit) species {
	k := species{
		class: g.class, files: g.files,
		box: manSized, mass: 100, scale: 1.2, health: g.health,
		remains: remains{gibHealth: -30, gibs: []damage.Gib{meat, meat, meat, chest, head}},

		walk: oneOf{play("stroll"), play("walk")},
		run:  runUp,
		sight: all{
			voice("soldier/solsght1.wav", "soldier/solsrch1.wav"),
			when(and(skillFrom(entity.Medium), not(enemyWithin(nearRange)), not(holdingGround), chance(0.5)), play("run and fire")),
		},
		missile: oneOf{play("fire"), play("aim and fire")},
		dodge: when(or(and(skillFrom(entity.Medium), chance(0.33)), and(skillFrom(entity.Hard), chance(0.5))), play("kneel and fire")).
			otherwise(play("duck")),
		pain:   all{voice(g.pain), when(thrown, play("tossed")).otherwise(flinch(oneOf{play("wince"), play("stagger"), play("stumble")}))},
		tossed: play("tossed"),
		death: all{
			voice(g.death),
			when(shotInTheHead, play("die headshot")).
				otherwise(oneOf{play("die firing"), play("die 2"), play("die 4"), play("die 5"), play("die 6")}),
		},
		moves: g.moves(),
	}
	if g.automatic {
		k.missile, k.moves["fire"] = play("fire"), &move{frames: span{39, 44}, gait: charging, cues: cues{2: g.fire(3, roughly)}}
		delete(k.moves, "aim and fire")
	}
	return k
}

func (g guardKit) moves() moves {
	staysDown := func(m beast) bool { return m.w.Now+400*time.Millisecond < m.HoldUntil }
	return moves{
		"stand": {
			frames: span{146, 175}, gait: standing, cues: cues{0: when(chance(0.2), voice("soldier/solidle1.wav").softly())},
			then: when(chance(0.2), play("check gun")),
		},
		"check gun": {frames: span{176, 214}, gait: standing, cues: cues{21: guardCocks.softly()}, then: play("stand")},
		"stroll":    {frames: span{215, 247}, gait: walking, steps: steps{3, 6, 2, 2, 2, 1, 6, 5, 3, -1}, cues: cues{9: when(chance(0.9), skipTo(0))}},
		"walk":      {frames: span{256, 265}, gait: walking, steps: steps{4, 4, 9, 8, 5, 1, 3, 7, 6, 7}},
		"set off":   {frames: span{97, 98}, gait: running, steps: steps{7, 5}, then: play("run")},
		"run":       {frames: span{99, 104}, gait: running, steps: steps{10, 11, 11, 16, 10, 15}},

		"fire":           {frames: span{0, 11}, gait: charging, cues: g.volley(0, 1, 2, 7, 9)},
		"aim and fire":   {frames: span{12, 29}, gait: charging, cues: g.volley(1, 3, 4, 12, 15)},
		"kneel and fire": {frames: span{30, 38}, gait: charging, cues: cues{2: all{duck, g.fire(2, roughly)}, 5: when(staysDown, skipTo(2)), 6: rise}},
		"run and fire": {
			frames: span{109, 122}, gait: charging, steps: steps{10, 4, 12, 11, 13, 18, 15, 14, 11, 8, 11, 12, 12, 17},
			cues: cues{3: g.fire(7, roughly), 13: when(and(nightmare, enemyAlive, not(enemyWithin(nearRange))), skipTo(2))},
		},
		"duck": {frames: span{45, 49}, gait: drifting, steps: steps{5, -1, 1, 0, 5}, cues: cues{0: duck, 1: stayDown, 3: rise}},

		"wince":   {frames: span{50, 54}, gait: reeling, steps: steps{-3, 4, 1, 1}},
		"stagger": {frames: span{55, 61}, gait: reeling, steps: steps{-13, -1, 2, 4, 2, 3, 2}},
		"stumble": {frames: span{62, 79}, gait: reeling, steps: steps{-8, 10, -4, -1, -3, 0, 3, 0, 0, 0, 0, 1, 0, 1, 2, 4, 3, 2}},
		"tossed":  {frames: span{80, 96}, gait: reeling, steps: steps{0, 0, 0, -10, -6, 8, 4, 1, 0, 2, 5, 2, -1, -1, 3, 2}},

		"die firing":   {frames: span{272, 307}, gait: dying, steps: steps{0, -10, -10, -10, -5}, cues: cues{21: g.fire(5, ahead), 24: g.fire(6, ahead)}},
		"die 2":        {frames: span{308, 342}, gait: dying, steps: steps{-5, -5, -5}},
		"die headshot": {frames: span{343, 387}, gait: dying, steps: steps{-5, -5, -5}},
		"die 4":        {frames: span{388, 440}, gait: dying},
		"die 5":        {frames: span{441, 464}, gait: dying, steps: steps{-5, -5, -5}},
		"die 6":        {frames: span{465, 474}, gait: dying},
	}
}
