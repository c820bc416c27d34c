package monster_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

func TestAPatrolWaitsFiresAndTeleports(t *testing.T) {
	s := hall(t, `
		monster_infantry origin=0,0,24 target=a
		path_corner targetname=a target=b origin=200,100,8 wait=2 pathtarget=secret
		path_corner targetname=b target=jump origin=200,-200,8
		path_corner targetname=jump target=end origin=-800,0,8 spawnflags=1
		path_corner targetname=end origin=-800,300,8
		target_secret targetname=secret`)
	e := s.Find("monster_infantry")
	within(t, s, 10*time.Second, "it reached the first corner", func() bool { return s.Secrets.Done == 1 })
	s.Run(1900 * time.Millisecond)
	if !near(e, 200, 100, 40) || mind(e).Move != "stand" {
		t.Fatalf("it should wait, but plays %q at %v", mind(e).Move, e.State.Origin)
	}
	within(t, s, 12*time.Second, "it reached the second", func() bool { return near(e, 200, -200, 40) })
	within(t, s, time.Second, "it teleported", func() bool { return near(e, -800, 0, 10) })
	s.Run(15 * time.Second)
	if !near(e, -800, 300, 40) || mind(e).Move == "walk" {
		t.Errorf("it should have stopped, but plays %q at %v", mind(e).Move, e.State.Origin)
	}
}

func TestAMonsterRunsToItsCombatPointAndHoldsIt(t *testing.T) {
	for _, key := range []string{"target", "combattarget"} {
		s := hall(t, "monster_gunner origin=0,0,24 "+key+`=first
			point_combat targetname=first target=last origin=0,300,16
			point_combat targetname=last origin=200,300,16 spawnflags=1 pathtarget=secret
			target_secret targetname=secret`)
		e := s.Find("monster_gunner")
		s.Run(time.Second)
		if !near(e, 0, 0, 1) {
			t.Fatal("it set out with nobody about")
		}
		p := join(s, 600, 0)
		within(t, s, 8*time.Second, "it got there", func() bool { return s.Secrets.Done == 1 })
		if len(s.Muzzles) > 0 {
			t.Error("it stopped to shoot")
		}
		s.Run(15 * time.Second)
		if !near(e, 200, 300, 40) || p.Health == stamina {
			t.Errorf("it is at %v, and the player has %d health", e.State.Origin, p.Health)
		}
	}
}

func TestAWalkerClimbsStairsAndKeepsFromLedges(t *testing.T) {
	for _, tick := range []string{"10", "20", "40"} {
		s := New(t, Setup{Entities: "monster_berserk origin=0,0,24", Settings: "sv_tick " + tick, Brushes: Brushes(
			Box(100, -2048, 0, 400, 2048, 16), Box(140, -2048, 0, 400, 2048, 32), Box(180, -2048, 0, 400, 2048, 50),
			Box(600, -64, 0, 728, 64, 200))})
		p, e := join(s, 0, 0), s.Find("monster_berserk")
		p.Place(620, 0, 225)
		within(t, s, 5*time.Second, "it was at the edge", func() bool { return e.State.Origin[0] > 360 })
		for range 10 * time.Second / s.Tick {
			s.Step()
			if e.State.Origin[0] > 385 {
				t.Fatalf("at %s Hz it went over, to %v", tick, e.State.Origin)
			}
		}
	}
}

func TestEachKeepsToItsElement(t *testing.T) {
	pool := Filled(Box(200, -2048, 0, 2048, 2048, 120), world.Water)
	s := hall(t, "monster_berserk origin=0,0,24\nmonster_flyer origin=0,300,400", pool)
	join(s, 500, 0)
	walker, flyer := s.Find("monster_berserk"), s.Find("monster_flyer")
	for range 800 {
		s.Step()
		if walker.WaterLevel+flyer.WaterLevel > 0 {
			t.Fatalf("one went in: %v, %v", walker.State.Origin, flyer.State.Origin)
		}
	}
	if walker.State.Origin[0] < 100 || flyer.State.Origin[2] > 200 {
		t.Errorf("they should have come: %v, %v", walker.State.Origin, flyer.State.Origin)
	}
	s = hall(t, "monster_flipper origin=600,0,40 angle=180", pool)
	join(s, 0, 0)
	s.Run(20 * time.Second)
	if s.Find("monster_flipper").State.Origin[0] > 300 || s.Find("monster_flipper").WaterLevel == 0 {
		t.Errorf("the flipper is at %v", s.Find("monster_flipper").State.Origin)
	}
}

func TestTheWrongElementKills(t *testing.T) {
	for _, c := range []struct {
		class      string
		liquid     world.Contents
		safe, dead time.Duration
	}{
		{"monster_soldier", world.Water, 12 * time.Second, 19 * time.Second},
		{"monster_soldier", world.Slime, 0, 3 * time.Second},
		{"monster_infantry", world.Lava, 0, 1200 * time.Millisecond},
		{"monster_flipper", 0, 9 * time.Second, 17 * time.Second},
	} {
		var pool []servertest.Brush
		if c.liquid != 0 {
			pool = Brushes(Filled(Box(-500, -500, 0, 500, 500, 200), c.liquid))
		}
		s := hall(t, c.class+" origin=0,0,24", pool...)
		e := s.Find(c.class)
		s.Run(c.safe)
		if e.Health != e.MaxHealth {
			t.Errorf("%+v: it was hurt too soon", c)
		}
		s.Run(c.dead - c.safe)
		if e.Health > 0 {
			t.Errorf("%+v: it has %d health left", c, e.Health)
		}
	}
}

func TestMotionIsSmoothAndAsFastAtEveryTickRate(t *testing.T) {
	// A berserk's run covers 115 units in six frames, the longest step being 25.
	const cycle, longest, period = 115, 25, 600 * time.Millisecond
	for _, hertz := range []int{10, 20, 40} {
		s := New(t, Setup{Entities: "monster_berserk origin=0,0,24", Settings: fmt.Sprint("sv_tick ", hertz)})
		join(s, 990, 0)
		e := s.Find("monster_berserk")
		s.Run(time.Second)
		var covered float32
		frames := 0
		for range 5 * period / s.Tick {
			at, frame := e.State.Origin, e.State.Frame
			s.Step()
			step := exact.Distance(at, e.State.Origin)
			if step == 0 || step > longest*10/float32(hertz)+0.01 {
				t.Fatalf("at %d Hz a tick took it %v units", hertz, step)
			}
			covered += step
			if frame != e.State.Frame {
				frames++
			}
		}
		if mgl32.Abs(covered-5*cycle) > 0.1 || frames != 30 {
			t.Errorf("at %d Hz it ran %v units in %d frames", hertz, covered, frames)
		}
	}
}

func TestAMonsterOpensADoorAndTakesAJump(t *testing.T) {
	s := New(t, Setup{
		Entities: `
			monster_berserk origin=0,0,124 targetname=runner
			func_door model=*1 angle=-1
			trigger_monsterjump model=*2 angle=360`,
		Brushes: Brushes(Box(-100, -2048, 0, 400, 2048, 100)),
		Models:  Brushes(Box(200, -2048, 100, 216, 2048, 260), Box(370, -2048, 100, 400, 2048, 200)),
	})
	p, e := join(s, 900, 0), s.Find("runner")
	s.Run(time.Second)
	s.Fire("runner")
	within(t, s, 20*time.Second, "it got there", func() bool { return gap(e, p.Entity) < 80 })
}

func TestASpawnedMonsterCanWalk(t *testing.T) {
	s := hall(t, "target_spawner targetname=nest target=monster_berserk origin=0,0,24")
	p := join(s, 400, 0)
	s.Run(2 * time.Second)
	s.Fire("nest")
	within(t, s, 5*time.Second, "it came", func() bool { return gap(s.Find("monster_berserk"), p.Entity) < 80 })
}

func TestAMonsterRidesALift(t *testing.T) {
	s := New(t, Setup{
		Entities: "monster_berserk origin=-200,0,50\nfunc_door model=*1 targetname=lift angle=-1 lip=-200 wait=-1 speed=70",
		Models:   Brushes(Box(-300, -300, 0, 300, 300, 16)),
	})
	p, e := join(s, 0, 0), s.Find("monster_berserk")
	p.Place(200, 0, 41)
	p.Set(entity.NoKnockback, true)
	s.Fire("lift")
	within(t, s, 3*time.Second, "it crossed the rising lift", func() bool { return e.State.Origin[0] > 100 })
	s.Run(3 * time.Second)
	if e.State.Origin[2] < 250 || e.Health != e.MaxHealth {
		t.Errorf("it is at %v with %d health", e.State.Origin, e.Health)
	}
}

func TestACrowdNeverOverlaps(t *testing.T) {
	for seed := range uint64(3) {
		s, _ := melee(t, seed, "")
		for range 100 {
			s.Run(3 * s.Tick)
			for _, e := range living(s) {
				if hit := s.Sweep(e, e.State.Origin, e.State.Origin); hit.StartSolid && hit.Entity.Is(entity.Creature) {
					t.Fatalf("seed %d: %s at %v is inside %s at %v", seed, e.Class, e.State.Origin, hit.Entity.Class, hit.Entity.State.Origin)
				}
			}
		}
	}
}

func TestAMonsterThatAppearsWalksItsPath(t *testing.T) {
	for _, monster := range []string{"soldier spawnflags=2", "tank spawnflags=3", "flyer spawnflags=2"} {
		s := hall(t, "monster_"+monster+` targetname=m target=a origin=0,0,25 angle=180
			trigger_always target=m delay=1
			path_corner targetname=a target=b origin=150,0,25
			path_corner targetname=b origin=150,200,25`)
		e := s.Find("m")
		s.Run(time.Second)
		Equal(t, monster+" has waited", near(e, 0, 0, 1), true)
		within(t, s, 20*time.Second, monster+" reached the end", func() bool { return near(e, 150, 200, 60) })
	}
}

func TestAMonsterThatDucksThenRunsToItsCombatPoint(t *testing.T) {
	s := hall(t, "monster_brain origin=0,0,24 combattarget=post \n point_combat targetname=post origin=-300,0,24 spawnflags=1")
	p, e := join(s, 1500, 0), s.Find("monster_brain")
	for !awake(e) {
		mind(e).Dodge(s.World, e, p.Entity, time.Second)
	}
	within(t, s, 20*time.Second, "it held the point", func() bool { return mind(e).Holding })
}
