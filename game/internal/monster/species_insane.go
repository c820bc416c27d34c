package monster

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/world"
)

// The spawn flags of misc_insane.
const (
	crawls entity.SpawnFlags = 4 << iota
	crucified
	staysPut
	neverKneels
)

var (
	insanePounds  = unless(smarting, voice("insane/insane11.wav").softly())
	insaneMoans   = unless(smarting, voice("insane/insane7.wav").softly())
	insaneScreams = unless(smarting, voice(
		"insane/insane1.wav", "insane/insane2.wav", "insane/insane3.wav", "insane/insane4.wav",
		"insane/insane6.wav", "insane/insane8.wav", "insane/insane9.wav", "insane/insane10.wav").softly())

	insaneStands = when(flagged(crucified), play("hang")).
			otherwise(when(flagged(crawls|staysPut), play("grovel")).otherwise(oneOf{play("stand"), play("shake")}))
	insaneWalks  = when(flagged(crawls), play("crawl")).otherwise(oneOf{play("walk"), play("lurch")})
	insaneKneels = when(and(not(flagged(neverKneels)), chance(0.3)), oneOf{play("kneel"), play("drop")}).otherwise(insaneStands)
	insaneHangs  = when(chance(0.8), play("hang")).otherwise(play("struggle"))
	onAllFours   = or(showing(98, 159), showing(227, 244))
)

// insane is a marine whom the Strogg have broken.
var insane = species{
	class: "misc_insane", traits: friendly,
	box: manSized, mass: 300, health: 100, remains: remains{gibHealth: -50, gibs: flesh},

	prepare: prepareInsane,
	stand:   insaneStands,
	walk:    insaneWalks,
	run:     insaneWalks,
	pain: all{
		marineCries(25, marineCries(50, marineCries(75, marineCry(100)))),
		flinch(when(flagged(crucified), play("struggle")).otherwise(when(onAllFours, play("cower")).otherwise(play("pain")))),
	},
	death: all{
		voice("player/male/death1.wav", "player/male/death2.wav", "player/male/death3.wav", "player/male/death4.wav").softly(),
		when(flagged(crucified), deed(beast.lieStill)).otherwise(when(onAllFours, play("slump")).otherwise(play("die"))),
	},
	moves: moves{
		"stand": {frames: span{59, 64}, gait: standing, then: insaneKneels},
		"shake": {frames: span{64, 93}, gait: standing, cues: cues{1: voice("insane/insane5.wav").softly()}, then: insaneKneels},
		"kneel": {
			frames: span{0, 39}, gait: drifting, steps: steps{20: 2.7, 4.1, 6, 7.6, 3.6},
			cues: cues{7: insaneMoans, 27: insanePounds, 33: insanePounds}, then: play("grovel"),
		},
		"drop": {frames: span{95, 99}, gait: drifting, steps: steps{0.2, 11.5, 5.1, 7.1}, then: play("grovel")},
		"grovel": {
			frames: span{99, 159}, gait: drifting, steps: steps{11: -1.7, -1.6, 51: 0.5, 0, -0.2, 0, 0.2, 0.4, 0.6, 0.8, 0.7},
			cues: cues{16: insanePounds, 33: insaneMoans, 53: insaneScreams},
			then: when(and(not(flagged(crawls|staysPut)), chance(0.5)), play("get up")),
		},
		"get up": {frames: span{40, 58}, gait: drifting, steps: steps{-0.7, -1.2, -1.5, -4.5, -3.5, -0.2, 0, -1.3, -3, -2, 0, 0, 0, -3.3, -1.6, -0.3}, then: insaneStands},
		"walk": {
			frames: span{160, 172}, gait: walking, cues: cues{0: insaneScreams}, then: insaneWalks,
			steps: steps{0, 2.5, 3.5, 1.7, 2.3, 2.4, 2.2, 4.2, 5.6, 3.3, 2.4, 0.9},
		},
		"lurch": {
			frames: span{173, 198}, gait: walking, cues: cues{0: insaneScreams}, then: insaneWalks,
			steps: steps{0, 3.4, 3.6, 2.9, 2.2, 2.6, 0, 0.7, 4.8, 5.3, 1.1, 2, 0.5, 0, 0, 4.9, 6.7, 3.8, 2, 0.2, 0, 3.4, 6.4, 5, 1.8},
		},
		"crawl":    {frames: span{227, 235}, gait: walking, steps: steps{0, 1.5, 2.1, 3.6, 2, 0.9, 3, 3.4, 2.4}, cues: cues{0: insaneScreams}},
		"hang":     {frames: span{252, 266}, gait: drifting, cues: cues{0: insaneMoans}, then: insaneHangs},
		"struggle": {frames: span{267, 281}, gait: drifting, cues: cues{0: insaneScreams}, then: insaneHangs},
		"pain":     {frames: span{199, 209}, gait: reeling},
		"cower":    {frames: span{236, 244}, gait: reeling, then: when(holdingGround, play("grovel")).otherwise(insaneWalks)},
		"die":      {frames: span{210, 226}, gait: dying},
		"slump":    {frames: span{245, 251}, gait: dying},
	},
}

// smarting is true while any other sound would cut a cry of pain short.
func smarting(m beast) bool { return m.w.Now < m.PainAt }

func marineCry(level int) action {
	return voice(fmt.Sprintf("player/male/pain%d_1.wav", level), fmt.Sprintf("player/male/pain%d_2.wav", level)).softly()
}

// marineCries has a cry for health below a level, and another action for more.
func marineCries(level int, healthier action) action {
	return when(func(m beast) bool { return m.e.Health < level }, marineCry(level)).otherwise(healthier)
}

func prepareInsane(m beast, _ *entity.Keys) {
	const skins = 3
	m.Holding = m.Flags.Has(staysPut | crucified)
	if !m.Flags.Has(crucified) {
		m.e.State.Skin = uint32(m.w.Random.Intn(skins))
		return
	}
	m.e.Box, m.e.Movement = world.Box{Mins: mgl32.Vec3{-16, 0, 0}, Maxs: mgl32.Vec3{16, 8, 32}}, entity.Fixed
	m.w.Link(m.e)
}
