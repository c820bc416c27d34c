package physics_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/physics"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
)

var rates = []string{"sv_tick 10", "sv_tick 20", "sv_tick 40"}

func body(s *Stage, movement entity.Movement, origin, velocity mgl32.Vec3) *entity.Entity {
	e := s.Create("body")
	e.Movement, e.State.Origin, e.Velocity, e.Health = movement, origin, velocity, 1
	e.Box = entity.Column(16, -24, 32)
	s.Show(e, server.ShapeBox)
	return e
}

func TestABodyComesToRestInTheSamePlaceAtEveryTick(t *testing.T) {
	var stages []*Stage
	for _, rate := range rates {
		stages = append(stages, New(t, Setup{Settings: rate}))
	}
	rapid.Check(t, func(t *rapid.T) {
		movement := rapid.SampledFrom([]entity.Movement{entity.Toss, entity.Bounce, entity.Stepper}).Draw(t, "movement")
		velocity := mgl32.Vec3{float32(rapid.IntRange(100, 500).Draw(t, "forward")), 0, float32(rapid.IntRange(110, 500).Draw(t, "up")) + 0.3}
		var first float32
		for i, s := range stages {
			e := body(s, movement, mgl32.Vec3{0, 0, 100}, velocity)
			s.Until("it rests", func() bool { return e.OnGround() && e.Velocity == mgl32.Vec3{} })
			if first == 0 {
				first = e.State.Origin[0]
			}
			if got := e.State.Origin[0]; mgl32.Abs(got-first) > first*0.02 || got < 50 {
				t.Fatalf("it went %v at %s, and %v at 10 Hz", got, rates[i], first)
			}
			s.Remove(e)
		}
	})
}

func TestAnArcIsQuake2s(t *testing.T) {
	s := New(t, Setup{})
	e := body(s, entity.Toss, mgl32.Vec3{0, 0, 100}, mgl32.Vec3{100, 0, 300})
	for _, height := range []float32{122, 136, 142, 140, 130} { // by 80 less each frame, from 220
		s.Run(entity.Frame)
		Near(t, "its height", e.State.Origin[2], height, 0.001)
	}
}

func TestAShoveSlidesAsFarAtEveryTick(t *testing.T) {
	for _, rate := range rates {
		s := New(t, Setup{Settings: rate})
		e := body(s, entity.Stepper, mgl32.Vec3{0, 0, 24.125}, mgl32.Vec3{500, 0, 0})
		s.Run(time.Second)
		Near(t, rate, e.State.Origin[0], 20+8+2, 0.01)
	}
}

func TestNoclipDriftsThroughWalls(t *testing.T) {
	s := New(t, Setup{})
	e := body(s, entity.Noclip, mgl32.Vec3{0, 0, 100}, mgl32.Vec3{0, 0, -400})
	s.Run(time.Second)
	Equal(t, "its place", e.State.Origin, mgl32.Vec3{0, 0, -300})
}

func TestWalkersClimbStairsAndKeepFromLedgesAndWater(t *testing.T) {
	s := New(t, Setup{Brushes: Brushes(
		Box(100, -200, 0, 400, 200, 16), Box(150, -200, 0, 400, 200, 32), Box(200, -200, 0, 400, 200, 48),
		Box(-300, -200, 0, -100, 200, 20), Filled(Box(-200, 100, 0, 90, 400, 30), world.Water))})
	for yaw, want := range map[float32]mgl32.Vec3{0: {380, 0, 72}, 180: {-80, 0, 24}, 90: {0, 90, 24}} {
		e := body(s, entity.Stepper, mgl32.Vec3{0, 0, 100}, mgl32.Vec3{})
		physics.DropToFloor(s.World, e)
		for range 100 {
			physics.Walk(s.World, e, yaw, 10)
		}
		Near(t, fmt.Sprint("at yaw ", yaw, ", how far ", e.State.Origin, " is from ", want), e.State.Origin.Sub(want).Len(), 0, 10.1)
		s.Remove(e)
	}
}

func TestFlyersStayOutOfWaterAndSwimmersInIt(t *testing.T) {
	s := New(t, Setup{Brushes: Brushes(Filled(Box(100, -200, 0, 400, 200, 300), world.Water))})
	flyer, swimmer := body(s, entity.Stepper, mgl32.Vec3{0, 0, 100}, mgl32.Vec3{}), body(s, entity.Stepper, mgl32.Vec3{200, 100, 100}, mgl32.Vec3{})
	flyer.Flags, swimmer.Flags = entity.Flies, entity.Swims
	for range 100 {
		physics.FindWater(s.World, swimmer)
		physics.Step(s.World, flyer, mgl32.Vec3{7, 0, 0})
		physics.Step(s.World, swimmer, mgl32.Vec3{0, 0, 7})
		s.Step()
	}
	Equal(t, "the flyer", flyer.State.Origin, mgl32.Vec3{98, 0, 100})
	Near(t, "the swimmer's feet", swimmer.State.Origin[2]-24, 295, 5)
}

func TestWhatLiesOnAWallFallsWhenItGoes(t *testing.T) {
	s := New(t, Setup{Entities: "func_wall model=*1 targetname=w spawnflags=7", Models: Brushes(Box(-200, -200, 100, 200, 200, 116))})
	bodies := []*entity.Entity{body(s, entity.Toss, mgl32.Vec3{0, 0, 160}, mgl32.Vec3{}), body(s, entity.Stepper, mgl32.Vec3{100, 0, 160}, mgl32.Vec3{})}
	for _, height := range []float32{140, 24} {
		s.Run(time.Second)
		for _, e := range bodies {
			Near(t, "its height", e.State.Origin[2], height, 0.3)
		}
		s.Fire("w")
	}
}

func TestOnlyCrossingTheSurfaceSplashes(t *testing.T) {
	pool := Brushes(Filled(Box(-200, -200, 0, 200, 200, 100), world.Water))
	for height, splashes := range map[int]bool{50: false, 400: true} {
		s := New(t, Setup{Entities: fmt.Sprint("ammo_grenades origin=0,0,", height), Brushes: pool})
		s.Run(2 * time.Second)
		Equal(t, fmt.Sprint("a splash from ", height), s.Heard("misc/h2ohit1.wav"), splashes)
	}
}

func TestGibsRideAMoverAndNeverHoldItUp(t *testing.T) {
	s := New(t, Setup{
		Entities: `func_door model=*1 targetname=belt angle=0 wait=-1
			func_door model=*2 targetname=press angle=-2 lip=-74 wait=-1
			misc_gib_arm targetname=arm origin=0,0,40
			misc_gib_leg origin=0,600,40`,
		Models: Brushes(Box(-400, -400, 0, 400, 400, 8), Box(-50, 550, 100, 50, 650, 124)),
	})
	s.Run(time.Second)
	damage.Gib{Model: damage.MeatModel}.Throw(s.World, s.Find("arm"), 1)
	s.Run(time.Second)
	gib := s.Find("gib")
	from := gib.State.Origin[0]
	s.Fire("belt")
	s.Fire("press")
	s.Run(2100 * time.Millisecond)
	Near(t, "the arm's ride", s.Find("arm").State.Origin[0], 200, 5)
	Near(t, "the gib's ride", gib.State.Origin[0]-from, 200, 5)
	Equal(t, "the press", s.Find("press").State.Origin[2], -100)
	Equal(t, "explosions", len(s.Effects), 0)
}

func TestOnlyATeeteringWalkerLeavesAPillar(t *testing.T) {
	s := New(t, Setup{Brushes: Brushes(Box(-4, -4, 0, 4, 4, 100))})
	e := body(s, entity.Stepper, mgl32.Vec3{0, 0, 150}, mgl32.Vec3{})
	physics.DropToFloor(s.World, e)
	Equal(t, "footing", physics.HasFooting(s.World, e), false)
	Equal(t, "a steady step", physics.Walk(s.World, e, 0, 15), false)
	e.Set(entity.Teetering, true)
	for _, grounded := range []bool{true, false} {
		Equal(t, "a teetering step", physics.Walk(s.World, e, 0, 15), true)
		Equal(t, "ground", e.OnGround(), grounded)
	}
	Equal(t, "a step in the air", physics.Walk(s.World, e, 0, 15), false)
	s.Run(time.Second)
	Equal(t, "a step on the floor", physics.Walk(s.World, e, 0, 15), true)
	Equal(t, "teetering", e.Is(entity.Teetering), false)
}

func TestABodyInsideAWallLosesItsVelocity(t *testing.T) {
	s := New(t, Setup{Brushes: Brushes(Box(-200, -200, 0, 200, 200, 400))})
	e := body(s, entity.Stepper, mgl32.Vec3{0, 0, 200}, mgl32.Vec3{100, 0, 0})
	s.Step()
	Equal(t, "its place", e.State.Origin, mgl32.Vec3{0, 0, 200})
	Equal(t, "its velocity", e.Velocity, mgl32.Vec3{})
}
