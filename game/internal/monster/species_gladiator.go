package monster

import (
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
)

var (
	cleaverSwings = weaponSound("gladiator/melee1.wav")
	cleaverFalls  = all{
		blow{least: 20, most: 24, knockback: 300, side: leftSide, height: -4},
		when(landed, voice("gladiator/melee2.wav").on(protocol.ChannelAuto)).otherwise(voice("gladiator/melee3.wav").on(protocol.ChannelAuto)),
	}
)

var gladiator = species{
	class: "monster_gladiator",
	box:   entity.Column(32, -24, 64), mass: 400, health: 400, remains: remains{gibHealth: -175, gibs: flesh},

	idle:    voice("gladiator/gldidle1.wav").softly(),
	sight:   voice("gladiator/sight.wav"),
	search:  voice("gladiator/gldsrch1.wav"),
	melee:   play("cleave"),
	missile: when(or(holdingGround, not(enemyWithin(meleeRange+32))), weaponSound("gladiator/railgun.wav"), takeAim, play("fire")),
	pain:    all{voice("gladiator/pain.wav", "gladiator/gldpain2.wav"), flinch(when(thrown, play("tossed")).otherwise(play("pain")))},
	tossed:  play("tossed"),
	death:   all{voice("gladiator/glddeth2.wav"), play("die")},
	moves: moves{
		"stand":  {frames: span{0, 6}, gait: standing},
		"walk":   {frames: span{7, 22}, gait: walking, steps: steps{15, 7, 6, 5, 2, 0, 2, 8, 12, 8, 5, 5, 2, 2, 1, 8}},
		"run":    {frames: span{23, 28}, gait: running, steps: steps{23, 14, 14, 21, 12, 13}},
		"cleave": {frames: span{29, 45}, gait: charging, cues: cues{4: cleaverSwings, 6: cleaverFalls, 10: cleaverSwings, 13: cleaverFalls}},
		"fire":   {frames: span{46, 54}, gait: charging, cues: cues{3: shot{railgun, 61, atMark}}},
		"pain":   {frames: span{55, 60}, gait: reeling},
		"tossed": {frames: span{83, 89}, gait: reeling},
		"die":    {frames: span{61, 82}, gait: dying},
	},
}
