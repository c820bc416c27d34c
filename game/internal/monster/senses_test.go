package monster_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/monster"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/world"
)

var screen = Box(100, -300, 0, 116, 300, 400)

func TestWhatAMonsterSees(t *testing.T) {
	for name, c := range map[string]struct {
		x      float32
		walls  []servertest.Brush
		change func(*Puppet)
		sees   bool
	}{
		"in front":         {x: 990, sees: true},
		"too far":          {x: 1010},
		"behind":           {x: -90},
		"at its shoulder":  {x: -70, sees: true},
		"behind a wall":    {x: 300, walls: Brushes(screen)},
		"behind a window":  {x: 300, walls: Brushes(Filled(screen, world.Window)), sees: true},
		"in the dark":      {x: 300, change: func(p *Puppet) { p.Command.LightLevel = 5 }},
		"with notarget on": {x: 300, change: func(p *Puppet) { p.Do("notarget") }},
	} {
		s := hall(t, "monster_berserk origin=0,0,24", c.walls...)
		if p := join(s, c.x, 0); c.change != nil {
			c.change(p)
		}
		s.Run(time.Second)
		if awake(s.Find("monster_berserk")) != c.sees || s.Heard("berserk/sight.wav") != c.sees {
			t.Errorf("%s: seeing should be %v; it played %q", name, c.sees, s.Sounds)
		}
	}
}

func TestAFidgetNeverCostsAMonsterItsChase(t *testing.T) {
	s := New(t, Setup{Entities: "monster_berserk origin=0,0,24", Settings: "sv_tick 10"})
	p, e := join(s, 600, 0), s.Find("monster_berserk")
	for range 100 {
		*mind(e) = monster.Monster{Species: e.Class, Animation: monster.Animation{Move: "stand"}}
		e.State.Frame = 4 // the next is the one that may start a fidget
		s.Step()
		if mind(e).Enemy == p.Handle() && mind(e).Move != "run" {
			t.Fatalf("it has seen the player, and plays %q", mind(e).Move)
		}
	}
	if !awake(e) {
		t.Error("it saw nobody")
	}
}

func TestAShotDrawsAllButThoseInAmbush(t *testing.T) {
	s := hall(t, `
		monster_berserk targetname=curious origin=0,0,24 angle=180
		monster_berserk targetname=hidden origin=0,-150,24 angle=180 spawnflags=1
		monster_berserk targetname=distant origin=-900,0,24 angle=180`, screen)
	p := join(s, 400, 0)
	p.Arm(item.Machinegun)
	p.Tap()
	s.Run(300 * time.Millisecond)
	curious := s.Find("curious")
	if !mind(curious).Heard || s.Heard("berserk/sight.wav") || awake(s.Find("hidden")) || awake(s.Find("distant")) {
		t.Fatalf("heard by the curious %v, the hidden %v, the distant %v", awake(curious), awake(s.Find("hidden")), awake(s.Find("distant")))
	}
}

func TestAMonsterLooksIntoANoiseAndLosesInterest(t *testing.T) {
	s := hall(t, "monster_berserk origin=0,0,24")
	p, e := join(s, -1900, 0), s.Find("monster_berserk")
	s.Run(time.Second)
	s.MakeImpact(p.Entity, mgl32.Vec3{300, 200, 24})
	within(t, s, 5*time.Second, "it got there", func() bool { return near(e, 300, 200, 70) })
	within(t, s, 6*time.Second, "it gave up", func() bool { return !awake(e) })
}

func TestAMonsterWakesThoseWhoSeeIt(t *testing.T) {
	s := hall(t, `
		monster_gunner targetname=lookout origin=0,0,24
		monster_gunner targetname=comrade origin=-200,0,24 angle=180
		monster_gunner targetname=hidden origin=-200,100,24 angle=180 spawnflags=1`)
	p := join(s, 600, 0)
	s.Run(500 * time.Millisecond)
	if mind(s.Find("comrade")).Enemy != p.Handle() || awake(s.Find("hidden")) {
		t.Errorf("the comrade is awake: %v; the one in ambush: %v", awake(s.Find("comrade")), awake(s.Find("hidden")))
	}
}

func TestAMonsterFollowsTheTrailRoundTwoCorners(t *testing.T) {
	for seed := range uint64(6) {
		// The player ends up just behind the wall, where heading straight for it leads nowhere.
		s := New(t, Setup{Entities: "monster_berserk origin=0,0,24", Seed: seed, Brushes: Brushes(
			Box(-2048, 100, 0, 900, 132, 1024), Box(-300, -2048, 0, -268, 100, 1024))})
		p, e := join(s, 700, 0), s.Find("monster_berserk")
		s.Run(300 * time.Millisecond)
		s.After(e, time.Hour) // a head start, so that it has only the trail to go by
		p.Command.Forward = 400
		for _, leg := range []mgl32.Vec3{{1000, 0, 46}, {1000, 260, 46}, {-200, 260, 46}} {
			within(t, s, 6*time.Second, "the player ran", func() bool {
				p.LookAt(leg)
				return near(p.Entity, leg[0], leg[1], 20)
			})
		}
		p.Command.Forward = 0
		s.After(e, entity.Frame)
		within(t, s, 20*time.Second, "it caught up", func() bool { return gap(e, p.Entity) < 100 })
	}
}

func TestSurpriseDoublesTheFirstHit(t *testing.T) {
	s := hall(t, "monster_gunner origin=0,0,24")
	p, e := join(s, -500, 0), s.Find("monster_gunner")
	for _, want := range []int{155, 145} {
		damage.Deal(s.World, e, damage.Blow{Amount: 10, Inflictor: p.Entity})
		if e.Health != want {
			t.Errorf("health is %d, not %d", e.Health, want)
		}
	}
}

func TestInCoopAMonsterTurnsToTheNextPlayer(t *testing.T) {
	s := New(t, Setup{Entities: "monster_berserk origin=0,0,24", Settings: "coop 1"})
	first, second, e := join(s, 300, 0), join(s, -900, 0), s.Find("monster_berserk")
	s.Run(500 * time.Millisecond)
	hurt(s, e, second.Entity, 1)
	if mind(e).Enemy != first.Handle() {
		t.Fatal("it left an enemy that it could see")
	}
	hurt(s, first.Entity, e, stamina)
	within(t, s, 3*time.Second, "it turned", func() bool { return mind(e).Enemy == second.Handle() })
}

func TestMonstersOnPatrolCallOut(t *testing.T) {
	for class, sound := range map[string]string{
		"monster_infantry": "infantry/infsrch1.wav", "monster_parasite": "parasite/parsrch1.wav", "monster_chick": "chick/chksrch1.wav",
	} {
		s := hall(t, class+` origin=0,0,24 target=a
			path_corner targetname=a target=b origin=500,0,24
			path_corner targetname=b target=a origin=-500,0,24`)
		within(t, s, 16*time.Second, sound, func() bool { return s.Heard(sound) })
	}
}
