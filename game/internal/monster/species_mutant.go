package monster

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/physics"
	"github.com/q2vk/q2vk/world/exact"
)

var mutantSteps = voice("mutant/step1.wav", "mutant/step2.wav", "mutant/step3.wav")

func mutantClaws(side side, hit string) action {
	return all{
		blow{least: 10, most: 14, knockback: 100, side: side, height: 8},
		when(landed, weaponSound(hit)).otherwise(weaponSound("mutant/mutatck1.wav")),
	}
}

var mutant = species{
	class: "monster_mutant",
	box:   entity.Column(32, -24, 48), mass: 300, health: 300, remains: remains{afterlife: rots, gibHealth: -120, gibs: flesh},

	tactics: mutantTactics,
	walk:    play("amble off"),
	idle:    all{play("fidget"), voice("mutant/mutidle1.wav").softly()},
	sight:   voice("mutant/mutsght1.wav"),
	search:  voice("mutant/mutsrch1.wav"),
	melee:   play("claw"),
	missile: play("leap"),
	pain: flinch(oneOf{
		all{voice("mutant/mutpain1.wav"), play("pain 1")},
		all{voice("mutant/mutpain2.wav"), play("pain 2")},
		all{voice("mutant/mutpain1.wav"), play("pain 3")},
	}),
	death: all{voice("mutant/mutdeth1.wav"), oneOf{play("die 1"), play("die 2")}},
	moves: moves{
		"stand":     {frames: span{62, 112}, gait: standing},
		"fidget":    {frames: span{113, 125}, gait: standing, cues: cues{6: when(chance(0.75), skipTo(3))}, then: play("stand")},
		"amble off": {frames: span{126, 129}, gait: walking, steps: steps{5, 5, -2, 1}, then: play("walk")},
		"walk":      {frames: span{130, 141}, gait: walking, steps: steps{3, 1, 5, 10, 13, 10, 0, 5, 6, 16, 15, 6}},
		"run":       {frames: span{56, 61}, gait: running, steps: steps{40, 40, 24, 5, 17, 10}, cues: cues{1: mutantSteps, 3: mutantSteps}},
		"claw": {frames: span{8, 14}, gait: charging, cues: cues{
			2: mutantClaws(leftSide, "mutant/mutatck2.wav"),
			5: mutantClaws(rightSide, "mutant/mutatck3.wav"),
			6: when(and(enemyAlive, or(and(nightmare, chance(0.5)), enemyInReach)), skipTo(0)),
		}},
		"leap": {frames: span{0, 7}, gait: charging, steps: steps{0, 17, 15, 15, 15, 0, 3}, cues: cues{
			2: all{voice("mutant/mutsght1.wav"), takeOff},
			4: when(airborne, skipTo(4)).otherwise(weaponSound("mutant/thud1.wav"), touchDown),
		}},
		"pain 1": {frames: span{34, 38}, gait: reeling, steps: steps{4, -3, -8, 2, 5}},
		"pain 2": {frames: span{39, 44}, gait: reeling, steps: steps{-24, 11, 5, -2, 6, 4}},
		"pain 3": {frames: span{45, 55}, gait: reeling, steps: steps{-22, 3, 3, 2, 1, 1, 6, 3, 2, 0, 1}},
		"die 1":  {frames: span{15, 23}, gait: dying},
		"die 2":  {frames: span{24, 33}, gait: dying},
	},
}

// mutantTactics claws what is in reach, and now and then leaps at what is level with it.
func mutantTactics(m beast, enemy *entity.Entity) Intent {
	const shortestLeap = 100
	quarter, bounds := exact.Mul(enemy.Size()[2], 0.25), enemy.Bounds
	level := m.e.Bounds.Mins[2] <= bounds.Maxs[2]-quarter && m.e.Bounds.Maxs[2] >= bounds.Mins[2]+quarter
	switch {
	case m.distanceTo(enemy) < meleeRange:
		return Strike
	case level && !m.isAt(placeOf(enemy), shortestLeap) && m.w.Random.Chance(0.1):
		return Shoot
	}
	return Close
}

var (
	takeOff = deed(func(m beast) {
		e := m.e
		e.Velocity = exact.Scale(ahead(m, e.State.Origin), 600)
		e.Velocity[2], e.Ground = 250, entity.Handle{}
		m.Leaping, m.Landed, m.HoldUntil = true, false, m.w.Now+3*time.Second
	})
	touchDown = deed(func(m beast) { m.Leaping = false })
)

func airborne(m beast) bool {
	physics.FindGround(m.w, m.e)
	return !m.e.OnGround() && m.w.Now < m.HoldUntil
}

// Touch has a leaping monster bowl over the first thing that it hits at speed.
func (s *Monster) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	const harmless = 400
	direction, speed := exact.Normalize(e.Velocity)
	if !s.Leaping || s.Landed || speed <= harmless || !contact.Other.Is(entity.Vulnerable) {
		return
	}
	s.Landed = true
	amount := 40 + w.Random.Intn(10)
	damage.Deal(w, contact.Other, damage.Blow{
		Amount: amount, Knockback: amount, Inflictor: e,
		Direction: direction, Point: exact.MulAdd(e.State.Origin, e.Box.Maxs[0], direction), Normal: direction,
	})
}
