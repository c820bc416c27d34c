package target_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
)

const ms = time.Millisecond

func TestTempEntityAndSplashShowTheirEffects(t *testing.T) {
	s := New(t, Setup{Entities: "target_temp_entity targetname=a style=6 origin=1,2,3 \n target_splash targetname=b origin=40,0,28 angle=-1 count=9 sounds=4 dmg=30"})
	p := s.JoinAt(0, 0)
	s.Fire("a")
	s.Fire("b")
	Equal(t, "the first", s.Effects[0].Kind == protocol.TempExplosion2 && s.Effects[0].Origin == mgl32.Vec3{1, 2, 3}, true)
	Equal(t, "the second", s.Effects[1], protocol.TempEntity{Kind: protocol.TempSplash, Origin: mgl32.Vec3{40, 0, 28}, Direction: mgl32.Vec3{0, 0, 1}, Count: 9, Color: 4})
	Equal(t, "health, halved for the one who set it off", p.Health, 96)
}

func TestSpeakersPlayOnceOrLoop(t *testing.T) {
	s := New(t, Setup{Entities: "target_speaker targetname=once noise=world/x \n target_speaker targetname=loop noise=world/y.wav spawnflags=1"})
	s.Fire("once")
	Equal(t, "sounds", fmt.Sprint(s.Sounds), "[world/x.wav]")
	for _, want := range []string{"world/y.wav", "", "world/y.wav"} {
		Equal(t, "the loop", s.LoopOf(s.Find("loop")), want)
		s.Fire("loop")
	}
}

func TestAnExplosionHurtsAndPassesOn(t *testing.T) {
	s := New(t, Setup{Entities: "trigger_always target=x \n target_explosion targetname=x origin=60,0,28.125 dmg=80 delay=1 target=s \n target_secret targetname=s"})
	p := s.JoinAt(0, 0)
	Equal(t, "the fuse", s.Until("it goes off", func() bool { return s.Shown(protocol.TempExplosion1) > 0 }), 1200*ms)
	Equal(t, "health", p.Health, 50)
	Equal(t, "thrown back", p.Velocity[0] < -100, true)
	Equal(t, "its target", s.Secrets, entity.Tally{Done: 1, Total: 1})
}

func TestASpawnerThrowsWhatItMakes(t *testing.T) {
	s := New(t, Setup{Entities: "target_spawner targetname=s target=ammo_rockets origin=0,0,100 angle=90 speed=200"})
	s.Fire("s")
	s.Run(2 * time.Second)
	Near(t, "how far it flew", s.Find("ammo_rockets").State.Origin[1], 85, 10)
	s.Fire("s")
	Equal(t, "boxes", s.Count("ammo_rockets"), 2)
}

func TestABlasterTrapShoots(t *testing.T) {
	s := New(t, Setup{Entities: "target_blaster targetname=b origin=516,0,30 angle=180"})
	p := s.JoinAt(0, 0)
	s.Fire("b")
	// Its twentieth move ends exactly on the player's box, which a trace does not count as a hit.
	Equal(t, "the flight", s.Until("it hits", func() bool { return p.Health < 100 }), 525*ms)
	Equal(t, "health", p.Health, 85)
}

func TestALaserBurnsThroughPlayersAndFollowsItsMark(t *testing.T) {
	for _, rate := range []string{"10", "40"} {
		s := New(t, Setup{
			Entities: "target_laser targetname=l origin=1000,0,30 target=mark dmg=2 spawnflags=68 \n info_notnull targetname=mark origin=1100,0,30",
			Settings: "coop 1; sv_tick " + rate,
		})
		p, q, laser := s.JoinAt(1200, 0), s.JoinAt(1300, 0), s.Find("l")
		s.Run(2 * time.Second)
		Equal(t, "off at first", laser.Hidden && p.Health == 100, true)
		s.Fire("l")
		s.Run(900 * ms)
		Equal(t, "health", [2]int{p.Health, q.Health}, [2]int{80, 80})
		Equal(t, "fat and green", laser.State.Frame == 16 && laser.State.Skin == 0xd0d1d2d3 && !laser.Hidden, true)
		Near(t, "its end", laser.State.OldOrigin[0], 2048, 0.1)
		s.Find("mark").State.Origin = mgl32.Vec3{1000, 0, 100}
		s.Run(entity.Frame)
		Near(t, "its end after the mark has moved", laser.State.OldOrigin[2], 1024, 0.1)
		s.Fire("l")
		Equal(t, "off again", laser.Hidden, true)
	}
}

func TestAnEarthquakeTossesPlayersForItsTime(t *testing.T) {
	s := New(t, Setup{Entities: "target_earthquake targetname=q count=2"})
	p := s.JoinAt(0, 0)
	s.Fire("q")
	s.Run(entity.Frame)
	Equal(t, "the toss", p.Velocity[2], 100)
	s.Run(3 * time.Second)
	rest := p.State.Origin
	s.Run(time.Second)
	Equal(t, "over", p.State.Origin == rest && rest[0] != 0 && s.Heard("world/quake.wav"), true)
}

func TestSecretsGoalsAndHelpReachTheHelpComputer(t *testing.T) {
	const entities = `worldspawn message=The,Base sounds=5
		target_secret targetname=s message=Found
		target_secret targetname=never
		target_goal targetname=g
		target_help targetname=h message=Go,north spawnflags=1
		target_help targetname=h message=Stay,alive`
	s := New(t, Setup{Entities: entities})
	p := s.JoinAt(0, 0)
	for _, name := range []string{"s", "s", "g", "h"} {
		s.Fire(name)
	}
	Equal(t, "the message", s.Told("Found") && s.Heard("misc/secret.wav"), true)
	Equal(t, "the music after the last goal", s.Config(protocol.ConfigMusic), "0")
	s.Until("the computer calls", func() bool { return s.Heard("misc/pc_up.wav") })
	s.Until("its icon blinks", func() bool { return p.Sees().Stats[protocol.StatHelpIcon] == int16(s.Image("i_help")) })
	p.Do("help")
	s.Step()
	for _, words := range []string{`"The Base"`, `54 cstring2 "Go north"`, `110 cstring2 "Stay alive"`, "0/  0     1/1       1/2"} {
		Equal(t, words, s.Told(words), true)
	}
	Equal(t, "the page shows", p.Sees().Stats[protocol.StatLayouts], protocol.ShowLayout)

	match := New(t, Setup{Entities: "target_secret \n target_goal \n target_help message=x", Settings: "deathmatch 1"})
	Equal(t, "in a deathmatch", match.Count("target_secret")+match.Count("target_goal")+match.Count("target_help"), 0)
}

func TestLightsSwitchAndFade(t *testing.T) {
	s := New(t, Setup{Entities: `light
		light targetname=l style=32 spawnflags=1
		target_lightramp targetname=r target=l message=au speed=2 spawnflags=1`})
	style := func() string { return s.Config(protocol.LightConfig(32)) }
	Equal(t, "lights that are kept", s.Count("light"), 1)
	Equal(t, "at first", style(), "a")
	s.Fire("l")
	Equal(t, "switched", style(), "m")
	for _, want := range [][3]string{{"a", "k", "u"}, {"u", "k", "a"}} {
		s.Fire("r")
		for _, level := range want {
			Equal(t, "fading", style(), level)
			s.Run(time.Second)
		}
	}
}

func displayStage(t *testing.T, entities string) (s *Stage, reads func() string) {
	entities += "\n target_string targetname=display team=t message=4-:x2 \n target_secret targetname=alarm"
	var models []servertest.Brush
	for place := 1; place <= 5; place++ {
		entities += fmt.Sprintf("\n target_character team=t count=%d model=*%[1]d", place)
		models = append(models, Box(float32(place)*16, 0, 0, float32(place)*16+16, 8, 32))
	}
	s = New(t, Setup{Entities: entities, Models: models})
	return s, func() (text string) {
		for e := range s.OfClass("target_character") {
			text += string("0123456789-: "[e.State.Frame])
		}
		return text
	}
}

func TestAStringSpellsOnItsCharacters(t *testing.T) {
	s, reads := displayStage(t, "")
	Equal(t, "at first", reads(), "     ")
	s.Fire("display")
	Equal(t, "used", reads(), "4-: 2")
}

func TestAClockCountsAndRings(t *testing.T) {
	s, reads := displayStage(t, "func_clock targetname=c target=display pathtarget=alarm style=1 count=61 spawnflags=6")
	s.Run(3 * time.Second)
	s.Fire("c")
	Equal(t, "its start", reads(), " 1:01")
	s.Run(2 * time.Second)
	Equal(t, "two seconds on", reads(), " 0:59")
	Equal(t, "the rest", s.Until("it rings", func() bool { return s.Secrets.Done == 1 }), 59*time.Second)
	s.Run(3 * time.Second)
	Equal(t, "its end", reads(), " 0:00")

	s, reads = displayStage(t, "func_clock target=display count=11 spawnflags=9")
	s.Run(12 * time.Second)
	Equal(t, "counting up", reads(), "11   ")
	s.Run(2 * time.Second)
	Equal(t, "and round again", reads(), " 1   ")
}

func TestTheSameObjectiveIsNewsOnlyOnce(t *testing.T) {
	s := New(t, Setup{Entities: "target_help targetname=h message=Go,north"})
	p := s.JoinAt(0, 0)
	for _, news := range []bool{true, false} {
		s.Fire("h")
		s.Run(time.Second)
		Equal(t, "news", p.Player.Help.News, news)
		p.Do("help")
	}
}
