package mover_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/mover"
	"github.com/q2vk/q2vk/world"
)

const ms = time.Millisecond

// slab is 128 units tall, so it rises by 122: its height and a unit at each end, less a lip of 8.
var slab = Box(200, -64, 0, 216, 64, 128)

func atEveryRate(t *testing.T, test func(t *testing.T, rate string)) {
	t.Helper()
	for _, rate := range []int{10, 20, 40} {
		t.Run(fmt.Sprint(rate, "Hz"), func(t *testing.T) { test(t, fmt.Sprint("sv_tick ", rate)) })
	}
}

func reaches(s *Stage, e *entity.Entity, place mgl32.Vec3) time.Duration {
	return s.Until(fmt.Sprint(e.Class, " is at ", place), func() bool { return e.State.Origin == place && e.Velocity == mgl32.Vec3{} })
}

func TestADoorKeepsQuake2sTimes(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate string) {
		for _, door := range []struct {
			keys, settings string
			trip, wait     time.Duration
		}{
			{"", "", 1300 * ms, 3 * time.Second},
			{"", "deathmatch 1", 700 * ms, 3 * time.Second},
			{"speed=7 wait=1", "", 17500 * ms, time.Second}, // under an eighth of a unit is lost each tick
			{"speed=40 accel=10 decel=10", "", 700 * ms, 3100 * ms},
		} {
			s := New(t, Setup{Entities: "func_door model=*1 angle=-1 targetname=d " + door.keys, Models: Brushes(slab), Settings: rate + ";" + door.settings})
			s.Fire("d")
			Equal(t, door.keys+" opening", reaches(s, s.Find("d"), mgl32.Vec3{0, 0, 122}), 100*ms+door.trip)
			Equal(t, door.keys+" shutting", reaches(s, s.Find("d"), mgl32.Vec3{}), door.wait+door.trip)
			Equal(t, "sounds", fmt.Sprint(s.Sounds), "[doors/dr1_strt.wav doors/dr1_end.wav doors/dr1_strt.wav doors/dr1_end.wav]")
		}
	})
}

func TestADoorOpensForAVisitorAndWorksItsPortal(t *testing.T) {
	s := New(t, Setup{
		Entities: "func_door model=*1 angle=-1 target=portal \n func_areaportal targetname=portal style=1",
		Models:   Brushes(slab), Borders: []float32{208},
	})
	seesThrough := func() bool { return s.Space().MaySee(mgl32.Vec3{0, 0, 30}, mgl32.Vec3{400, 0, 30}) }
	p, door := s.JoinAt(119, 0), s.Find("func_door")
	s.Run(time.Second)
	Equal(t, "open from 65 units away", door.State.Origin[2] > 0 || seesThrough(), false)
	p.Place(124, 0, 24.125)
	s.Run(6 * time.Second)
	Equal(t, "held open", door.State.Origin[2] == 122 && seesThrough(), true)
	p.Place(0, 0, 24.125)
	reaches(s, door, mgl32.Vec3{})
	Equal(t, "the portal after shutting", seesThrough(), false)
	s.Fire("portal")
	Equal(t, "the portal, used directly", seesThrough(), true)
}

func TestTheLeavesOfATeamArriveTogether(t *testing.T) {
	s := New(t, Setup{
		Entities: "func_door model=*1 angle=90 team=t \n func_door model=*2 angle=270 team=t targetname=far",
		Models:   Brushes(Box(200, 0, 0, 216, 56, 128), Box(200, -206, 0, 216, 0, 128)),
	})
	s.JoinAt(150, -180)
	reaches(s, s.Find("func_door"), mgl32.Vec3{0, 50, 0})
	Near(t, "the longer leaf", s.Find("far").State.Origin[1], -200, 0.01)
	Equal(t, "sounds", len(s.Sounds), 2)
}

func TestALockedDoorHintsAndAToggledOneStays(t *testing.T) {
	s := New(t, Setup{Entities: "func_door model=*1 angle=-1 targetname=d message=Elsewhere spawnflags=32", Models: Brushes(slab)})
	p, door := s.JoinAt(150, 0), s.Find("d")
	p.Command.Forward = 200
	s.Run(4 * time.Second)
	Equal(t, "hints", fmt.Sprint(s.Said), "[{1 Elsewhere}]")
	Equal(t, "height while locked", door.State.Origin[2], 0)
	s.Fire("d")
	s.Run(10 * time.Second)
	Equal(t, "height after ten seconds", door.State.Origin[2], 122)
	s.Fire("d")
	Equal(t, "shutting", reaches(s, door, mgl32.Vec3{}), 1400*ms)
}

func TestADoorThatStartsOpenAndOneThatIsShot(t *testing.T) {
	s := New(t, Setup{Entities: "func_door model=*1 angle=-1 health=15 spawnflags=1 wait=1", Models: Brushes(slab)})
	door := s.Find("func_door")
	for range 2 {
		Equal(t, "its height", door.State.Origin[2], 122)
		damage.Deal(s.World, door, damage.Blow{Amount: 10})
		s.Run(time.Second)
		Equal(t, "its height after a scratch", door.State.Origin[2], 122)
		damage.Deal(s.World, door, damage.Blow{Amount: 10})
		reaches(s, door, mgl32.Vec3{})
		reaches(s, door, mgl32.Vec3{0, 0, 122})
	}
}

func TestABlockedDoorTurnsBackUnlessItCrushes(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate string) {
		stage := func(flags string) (*Stage, *Puppet) {
			s := New(t, Setup{Entities: "func_door model=*1 angle=-1 targetname=d dmg=5 spawnflags=" + flags, Models: Brushes(slab), Settings: rate})
			p := s.JoinAt(208, 0)
			s.Fire("d")
			s.Until("the door hurts", func() bool { return p.Health < 100 })
			return s, p
		}
		s, p := stage("1")
		reaches(s, s.Find("d"), mgl32.Vec3{0, 0, 122})
		Equal(t, "health", p.Health, 95)

		s, p = stage("5")
		Equal(t, "the time to crush", s.Until("the player dies", func() bool { return p.Health <= 0 }), 1900*ms)
		Equal(t, "the obituary", s.Told("machinery"), true)
	})
}

func TestARotatingDoorSwings(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate string) {
		for flags, want := range map[int]mgl32.Vec3{0: {0, 85, 0}, 2: {0, -85, 0}, 64: {0, 0, 85}, 128: {85, 0, 0}} {
			s := New(t, Setup{
				Entities: fmt.Sprint("func_door_rotating model=*1 origin=0,0,200 distance=85 targetname=d spawnflags=", flags),
				Models:   Brushes(Box(0, -4, 0, 64, 4, 96)), Settings: rate,
			})
			e := s.Find("d")
			s.Fire("d")
			Equal(t, "opening", s.Until("it is open", func() bool { return e.Behaviour.(*mover.Door).Phase == mover.AtAway }), time.Second)
			Near(t, "the angles' error", e.State.Angles.Sub(want).Len(), 0, 0.001)
		}
	})
}

func TestASecretDoorStepsAsideThenSlides(t *testing.T) {
	s := New(t, Setup{Entities: "func_door_secret model=*1 angle=90", Models: Brushes(Box(200, -49, 0, 218, 49, 128))})
	door := s.Find("func_door_secret")
	for range 2 {
		damage.Deal(s.World, door, damage.Blow{Amount: 1})
		Equal(t, "aside", reaches(s, door, mgl32.Vec3{20, 0, 0}), 500*ms)
		Equal(t, "away", reaches(s, door, mgl32.Vec3{20, 100, 0}), 3*time.Second)
		Equal(t, "back", reaches(s, door, mgl32.Vec3{20, 0, 0}), 7*time.Second)
		Equal(t, "shut", reaches(s, door, mgl32.Vec3{}), 1400*ms)
	}
}

func TestWaterRisesOverAPlayer(t *testing.T) {
	s := New(t, Setup{
		Entities: "func_water model=*1 angle=-1 targetname=w sounds=1",
		Models:   Brushes(Filled(Box(-100, -100, -99, 100, 100, -1), world.Water)),
	})
	p := s.JoinAt(0, 0)
	s.Fire("w")
	Equal(t, "rising", reaches(s, s.Find("w"), mgl32.Vec3{0, 0, 100}), 4100*ms)
	s.Run(5 * time.Second)
	Equal(t, "the player's depth", p.WaterLevel, 3)
	Equal(t, "its sound", s.Heard("world/mov_watr.wav"), true)
	s.Fire("w")
	reaches(s, s.Find("w"), mgl32.Vec3{})
	Equal(t, "the depth once it has gone", p.WaterLevel, 0)
}

func TestAButtonFiresOnceItIsIn(t *testing.T) {
	s := New(t, Setup{
		Entities: "func_button model=*1 angle=0 target=secret message=Done wait=2 \n target_secret targetname=secret",
		Models:   Brushes(Box(200, -16, 16, 214, 16, 48)),
	})
	p, button := s.JoinAt(170, 0), s.Find("func_button")
	p.Command.Forward = 200
	s.Until("it clicks", func() bool { return s.Heard("switches/butn2.wav") })
	p.Command.Forward = 0
	Equal(t, "secrets at the click", s.Secrets.Done, 0)
	reaches(s, button, mgl32.Vec3{12, 0, 0})
	Equal(t, "fired", s.Secrets.Done == 1 && s.Told("Done") && button.State.Frame == 1, true)
	p.Place(0, 0, 24.125)
	Equal(t, "coming out", reaches(s, button, mgl32.Vec3{}), 2300*ms)
}

func TestAButtonWithHealthMustBeShot(t *testing.T) {
	s := New(t, Setup{Entities: "func_button model=*1 angle=0 health=1 wait=-1", Models: Brushes(Box(200, -16, 16, 214, 16, 64))})
	p, button := s.JoinAt(170, 0), s.Find("func_button")
	p.Command.Forward = 200
	s.Run(time.Second)
	Equal(t, "touched", button.State.Origin[0], 0)
	p.Tap()
	s.Run(10 * time.Second)
	Equal(t, "shot", button.State.Origin[0], 12)
}
