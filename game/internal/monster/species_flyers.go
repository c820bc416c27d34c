package monster

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world/exact"
)

func flyerSlashes(side side) action {
	return all{blow{least: 5, most: 5, side: side}, weaponSound("flyer/flyatck2.wav")}
}

var flyer = species{
	class: "monster_flyer", hum: "flyer/flyidle1.wav", files: []string{"flyer/flyatck3.wav"},
	habitat: air, box: manSized, mass: 50, health: 50,

	idle:    voice("flyer/flysrch1.wav").softly(),
	sight:   voice("flyer/flysght1.wav"),
	missile: play("fire"),
	melee:   play("draw blades"),
	pain: flinch(oneOf{
		all{voice("flyer/flypain1.wav"), play("pain 1")},
		all{voice("flyer/flypain2.wav"), play("pain 2")},
		all{voice("flyer/flypain1.wav"), play("pain 3")},
	}),
	death: all{voice("flyer/flydeth1.wav"), blowUp},
	moves: moves{
		"stand": {frames: span{13, 57}, gait: standing},
		"walk":  {frames: span{13, 57}, gait: walking, pace: 5},
		"run":   {frames: span{13, 57}, gait: running, pace: 10},
		"fire": {
			frames: span{79, 95}, gait: charging, steps: steps{3: -10, -10, -10, -10, -10, -10, -10, -10},
			cues: during(3, 10, func(i int) action { return shot{hyperblaster(1, i), nth(58, i%2), atEnemy} }),
		},
		"draw blades": {frames: span{58, 63}, gait: charging, cues: cues{0: voice("flyer/flyatck1.wav")}, then: play("slash")},
		"slash": {
			frames: span{64, 75}, gait: charging, cues: cues{2: flyerSlashes(leftSide), 7: flyerSlashes(rightSide)},
			then: unless(and(enemyInReach, chance(0.8)), play("sheathe blades")),
		},
		"sheathe blades": {frames: span{76, 78}, gait: charging},
		"pain 1":         {frames: span{134, 142}, gait: reeling},
		"pain 2":         {frames: span{143, 146}, gait: reeling},
		"pain 3":         {frames: span{147, 150}, gait: reeling},
	},
}

var floater = species{
	class: "monster_floater", hum: "floater/fltsrch1.wav", files: []string{"floater/fltatck1.wav"},
	habitat: air, box: entity.Column(24, -24, 32), mass: 300, health: 200,

	stand:   when(or(holdingGround, chance(0.5)), play("stand")).otherwise(play("hang")),
	idle:    voice("floater/fltidle1.wav").softly(),
	sight:   voice("floater/fltsght1.wav"),
	missile: play("fire"),
	melee:   oneOf{play("claw"), play("zap")},
	pain: flinch(when(chance(1.0/3), voice("floater/fltpain1.wav"), play("pain 1")).
		otherwise(voice("floater/fltpain2.wav"), play("pain 2"))),
	death: all{voice("floater/fltdeth1.wav"), blowUp},
	moves: moves{
		"stand":  {frames: span{144, 195}, gait: standing},
		"hang":   {frames: span{196, 247}, gait: standing},
		"walk":   {frames: span{144, 195}, gait: walking, pace: 5},
		"run":    {frames: span{144, 195}, gait: running, pace: 13},
		"fire":   {frames: span{31, 44}, gait: charging, cues: during(3, 9, func(i int) action { return shot{hyperblaster(1, i), 82, atEnemy} })},
		"claw":   {frames: span{45, 69}, gait: charging, cues: cues{11: all{weaponSound("floater/fltatck3.wav"), blow{least: 5, most: 10, knockback: -50}}}},
		"zap":    {frames: span{70, 103}, gait: charging, cues: cues{8: all{weaponSound("floater/fltatck2.wav"), when(enemyInReach, zap)}}},
		"pain 1": {frames: span{117, 123}, gait: reeling},
		"pain 2": {frames: span{124, 131}, gait: reeling},
	},
}

// zap is a floater's shock. It needs an enemy.
var zap = deed(func(m beast) {
	enemy := m.enemy()
	toward, _ := exact.Normalize(placeOf(enemy).Sub(m.e.State.Origin))
	m.w.Effect(protocol.TempEntity{
		Kind: protocol.TempSplash, Origin: m.pointAt(mgl32.Vec3{18.5, -0.9, 10}), Direction: toward, Count: 32, Color: protocol.SplashSparks,
	})
	damage.Deal(m.w, enemy, damage.Blow{Amount: 5 + m.w.Random.Intn(6), Knockback: -10, Traits: damage.Energy, Inflictor: m.e, Direction: toward})
})

var hover = species{
	class: "monster_hover", hum: "hover/hovidle1.wav", files: []string{"hover/hovatck1.wav"},
	habitat: air, box: entity.Column(24, -24, 32), mass: 150, health: 240,
	remains: remains{afterlife: crashes, gibHealth: -100, gibs: morsels},

	sight:   voice("hover/hovsght1.wav"),
	search:  voice("hover/hovsrch1.wav", "hover/hovsrch2.wav"),
	missile: play("raise guns"),
	pain: flinch(when(damageUpTo(25), oneOf{all{voice("hover/hovpain1.wav"), play("wince")}, all{voice("hover/hovpain2.wav"), play("stagger")}}).
		otherwise(voice("hover/hovpain1.wav"), play("tumble"))),
	death: all{voice("hover/hovdeth1.wav", "hover/hovdeth2.wav"), play("die")},
	moves: moves{
		"stand":      {frames: span{0, 29}, gait: standing},
		"walk":       {frames: span{30, 64}, gait: walking, pace: 4},
		"run":        {frames: span{30, 64}, gait: running, pace: 10},
		"raise guns": {frames: span{197, 199}, gait: charging, pace: 1, then: play("fire")},
		"fire": {
			frames: span{200, 202}, gait: charging, steps: steps{-10, -10},
			cues: during(0, 1, func(i int) action { return shot{hyperblaster(1, i), 62, atEnemy} }),
			then: unless(and(enemyAlive, enemyInSight, chance(0.6)), play("lower guns")),
		},
		"lower guns": {frames: span{203, 204}, gait: charging, pace: 1},
		"wince":      {frames: span{153, 161}, gait: reeling},
		"stagger":    {frames: span{141, 152}, gait: reeling},
		"tumble":     {frames: span{113, 140}, gait: reeling, steps: steps{0, 0, 2, -8, -4, -6, -4, -3, 1, 0, 0, 0, 3, 1, 0, 2, 3, 2, 7, 1, 0, 0, 2, 0, 0, 5, 3, 4}},
		"die":        {frames: span{162, 172}, gait: dying, steps: steps{6: -10, 3, 5, 4, 7}},
	},
}
