package mover_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

func TestALiftCarriesItsRidersSmoothly(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate string) {
		s := New(t, Setup{
			Entities: "func_plat model=*1 \n ammo_slugs origin=50,50,40",
			Models:   Brushes(Box(-80, -80, 2, 80, 80, 128)), Settings: rate,
		})
		lift, slugs := s.Find("func_plat"), s.Find("ammo_slugs")
		Equal(t, "its start", lift.State.Origin[2], -120)
		p := s.JoinAt(500, 0)
		s.Run(time.Second)
		p.Place(0, 0, 32.125)
		aboard := func(goal float32) func() bool {
			return func() bool {
				Near(t, "the item above the lift", slugs.State.Origin[2]-lift.State.Origin[2], 143, 0.1)
				if p.State.Origin[0] == 0 {
					Near(t, "the player above the lift", p.State.Origin[2]-lift.State.Origin[2], 152.125, 0.125)
				}
				return lift.State.Origin[2] == goal
			}
		}
		// Quake 2 takes nine frames, of 5, 10, 15, 20, 20, 20, 15, 10 and 5 units.
		Equal(t, "rising", s.Until("it is up", aboard(0)), time.Second)
		s.Run(5 * time.Second)
		Equal(t, "its height with a rider", lift.State.Origin[2], 0)
		p.Place(500, 0, 24.125)
		Near(t, "sinking", entity.Seconds(s.Until("it is down", aboard(-120))), 1.95, 0.06)
	})
}

func TestANamedLiftWaitsAtTheTop(t *testing.T) {
	s := New(t, Setup{Entities: "func_plat model=*1 targetname=p height=100 dmg=7", Models: Brushes(Box(-80, -80, 100, 80, 80, 116))})
	p, lift := s.JoinAt(70, 70), s.Find("p")
	s.Run(5 * time.Second)
	Equal(t, "its height", lift.State.Origin[2], 0)
	s.Fire("p")
	s.Until("it meets the player", func() bool { return p.Health < 100 })
	reaches(s, lift, mgl32.Vec3{})
	Equal(t, "health", p.Health, 93)
}

const track = `
	path_corner targetname=a target=b origin=-1,-1,-1
	path_corner targetname=b target=c origin=199,-1,-1 wait=1 pathtarget=bell
	path_corner targetname=c target=d origin=499,499,-1 spawnflags=1
	path_corner targetname=d origin=499,599,-1
	target_speaker targetname=bell noise=bell
`

var carriage = Brushes(Box(0, 0, 0, 64, 64, 16))

func TestATrainFollowsItsCorners(t *testing.T) {
	atEveryRate(t, func(t *testing.T, rate string) {
		s := New(t, Setup{Entities: "func_train model=*1 target=a noise=hum.wav" + track, Models: carriage, Settings: rate})
		p, train := s.JoinAt(32, 32), s.Find("func_train")
		p.Place(32, 32, 40.125)
		s.Run(time.Second)
		Equal(t, "its sound", s.LoopOf(train), "hum.wav")
		Equal(t, "the rest of the way", reaches(s, train, mgl32.Vec3{200, 0, 0}), 1200*ms)
		Equal(t, "the rider", p.State.Origin, mgl32.Vec3{232, 32, 40.125})
		Equal(t, "the corner's pathtarget", s.Heard("bell.wav"), true)
		Equal(t, "wait, jump and last leg", reaches(s, train, mgl32.Vec3{500, 600, 0}), 2*time.Second)
	})
}

func TestATrainTogglesAndCrushes(t *testing.T) {
	s := New(t, Setup{
		Entities: "func_train model=*1 target=a targetname=t spawnflags=2 dmg=30 \n item_quad origin=120,20,16" + track,
		Models:   Brushes(Box(0, 0, 0, 64, 64, 64)), Brushes: Brushes(Box(220, -100, 0, 300, 100, 100)),
	})
	p, train := s.JoinAt(180, 70), s.Find("t")
	s.Run(time.Second)
	Equal(t, "before it is used", train.State.Origin[0], 0)
	s.Fire("t")
	s.Run(500 * ms)
	s.Fire("t")
	s.Run(time.Second)
	Equal(t, "stopped", train.State.Origin[0], 40)
	s.Fire("t")
	s.Until("it crushes", func() bool { return p.Health < 100 })
	Equal(t, "the player, pushed to the wall", p.State.Origin[0] > 200, true)
	s.Run(900 * ms)
	Equal(t, "health after two blows", p.Health, 40)
	s.Until("the item is crushed too", func() bool { return s.Count("item_quad") == 0 })
	Equal(t, "explosions", s.Shown(protocol.TempExplosion1), 1)
}

func TestAnElevatorGoesWhereItsButtonSays(t *testing.T) {
	s := New(t, Setup{Entities: `
		func_train model=*1 target=ground targetname=car
		path_corner targetname=ground origin=-1,-1,-1
		path_corner targetname=roof origin=-1,-1,199
		trigger_elevator targetname=call target=car
		trigger_relay targetname=up target=call pathtarget=roof
		trigger_relay targetname=down target=call pathtarget=ground`, Models: carriage})
	s.Fire("up")
	s.Run(time.Second)
	s.Fire("down") // too soon
	reaches(s, s.Find("car"), mgl32.Vec3{0, 0, 200})
	s.Fire("down")
	Equal(t, "coming down", reaches(s, s.Find("car"), mgl32.Vec3{}), 2100*ms)
}

func TestShipsAppearWhenTheyAreUsed(t *testing.T) {
	for class, model := range map[string]string{"misc_viper": "models/ships/viper/tris.md2", "misc_strogg_ship": "models/ships/strogg1/tris.md2"} {
		s := New(t, Setup{Entities: class + " targetname=ship target=a" + track})
		ship := s.Find("ship")
		Equal(t, "hidden at first", ship.Hidden, true)
		s.Fire("ship")
		Equal(t, "200 units at 300 a second", reaches(s, ship, mgl32.Vec3{215, 15, -1}), 800*ms)
		Equal(t, "shown", !ship.Hidden && s.ModelOf(ship) == model, true)
		s.Until("it jumps", func() bool { return ship.State.Origin[1] > 500 })
	}
}

func TestARotorTurnsItsRiderAndCanCut(t *testing.T) {
	s := New(t, Setup{
		Entities: "func_rotating model=*1 targetname=r speed=90 spawnflags=65 \n func_rotating model=*2 origin=500,0,0 spawnflags=17 dmg=3",
		Models:   Brushes(Box(-128, -128, 0, 128, 128, 8), Box(-64, -64, 0, 64, 64, 8)),
	})
	p, rotor := s.JoinAt(100, 0), s.Find("r")
	p.Place(100, 0, 32.125)
	s.Run(time.Second)
	Near(t, "its yaw", rotor.State.Angles[1], 90, 0.01)
	Near(t, "the rider's error", p.State.Origin.Sub(mgl32.Vec3{0, 100, 32}).Len(), 0, 6)
	Equal(t, "its textures", rotor.State.Effects, sim.EffectAnimAll)
	s.Fire("r")
	s.Run(time.Second)
	Near(t, "its yaw once it is off", rotor.State.Angles[1], 90, 0.01)
	p.Place(500, 0, 32.125)
	s.Run(time.Second)
	Equal(t, "health after a second on the blade", p.Health, 70)
}
