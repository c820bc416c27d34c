package monster_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

func TestWhoFightsWhom(t *testing.T) {
	for _, c := range []struct {
		victim, attacker string
		quarrel          bool
	}{
		{"monster_infantry", "monster_gunner", true},
		{"monster_soldier", "monster_soldier_ss", true},
		{"monster_infantry", "monster_tank_commander", true},
		{"monster_infantry", "monster_infantry", false},
		{"monster_infantry", "monster_tank", false},
		{"monster_infantry", "monster_flyer", false},
	} {
		s := hall(t, c.victim+" targetname=victim origin=0,0,24\n"+c.attacker+" targetname=attacker origin=300,0,40")
		p, victim, attacker := join(s, -1800, 0), s.Find("victim"), s.Find("attacker")
		s.Fire("attacker")
		want := p.Handle()
		if c.quarrel {
			want = attacker.Handle()
		}
		hurt(s, victim, attacker, 1)
		if mind(victim).Enemy != want {
			t.Errorf("%+v: its enemy is %v", c, mind(victim).Enemy)
		}
	}
}

func TestTheWinnerOfAQuarrelComesBackForThePlayer(t *testing.T) {
	s := hall(t, "monster_berserk targetname=both origin=0,0,24\nmonster_soldier targetname=both origin=200,0,24")
	p, berserk := join(s, -1800, 0), s.Find("monster_berserk")
	s.Fire("both")
	hurt(s, berserk, s.Find("monster_soldier"), 1)
	within(t, s, 30*time.Second, "the guard died", func() bool { return s.Monsters.Done == 1 })
	within(t, s, 3*time.Second, "it remembered", func() bool { return mind(berserk).Enemy == p.Handle() })
}

func TestMonstersDuckUnderBolts(t *testing.T) {
	for _, class := range []string{"monster_soldier", "monster_infantry", "monster_gunner", "monster_chick", "monster_medic", "monster_brain"} {
		s := hall(t, class+" origin=0,0,24")
		p, e := join(s, 900, 0), s.Find(class)
		height := e.Size()[2]
		e.Set(entity.God, true)
		p.Command.Buttons = sim.ButtonAttack
		within(t, s, 30*time.Second, class+" ducked", func() bool {
			p.LookAt(e.Center())
			return e.Size()[2] == height-32
		})
		p.Command.Buttons = 0
		within(t, s, 3*time.Second, class+" stood up", func() bool { return e.Size()[2] == height })
	}
}

func TestSkillSetsHowSoonTheyFire(t *testing.T) {
	var waits [4]time.Duration
	for skill := range waits {
		s := New(t, Setup{Entities: "monster_gladiator origin=0,0,24", Settings: fmt.Sprint("sv_tick 10; skill ", skill)})
		e := s.Find("monster_gladiator")
		provoke(s, e)
		for range 3000 {
			e.State.Origin[0], e.State.Origin[1], mind(e).AttackAt = 0, 0, 0
			s.Link(e)
			s.Step()
			if mind(e).Move == "run" {
				waits[skill] += s.Tick
			}
		}
		waits[skill] /= time.Duration(len(s.Muzzles))
	}
	// The chance on each frame is 5, 10, 20 and 20 in a hundred, and turning to fire takes one more.
	for skill, want := range [...]time.Duration{2100, 1100, 600, 600} {
		want *= time.Millisecond
		if (waits[skill] - want).Abs() > want/4 {
			t.Errorf("at skill %d it waits %v, not about %v", skill, waits[skill], want)
		}
	}
}

func TestNobodyFlinchesTwiceRunningOrInNightmare(t *testing.T) {
	s := hall(t, "monster_gunner origin=0,0,24")
	e := s.Find("monster_gunner")
	for _, c := range []struct {
		after  time.Duration
		amount int
		move   string
	}{{0, 10, "wince"}, {2 * time.Second, 30, "stand"}, {time.Second, 25, "stagger"}, {3 * time.Second, 26, "stumble"}} {
		s.Run(c.after)
		hurt(s, e, s.Terrain(), c.amount)
		if string(mind(e).Move) != c.move {
			t.Errorf("%+v: it plays %q", c, mind(e).Move)
		}
	}
	s = New(t, Setup{Entities: "monster_gunner origin=0,0,24", Settings: "skill 3"})
	e = s.Find("monster_gunner")
	hurt(s, e, s.Terrain(), 30)
	if mind(e).Move != "stand" {
		t.Errorf("in nightmare it plays %q", mind(e).Move)
	}
}

func TestADeathDropsItsItemAndFiresItsTarget(t *testing.T) {
	for _, key := range []string{"target", "deathtarget"} {
		s := hall(t, "monster_soldier origin=0,0,24 item=ammo_shells "+key+"=secret\ntarget_secret targetname=secret")
		p, e := join(s, -500, 0), s.Find("monster_soldier")
		hurt(s, e, p.Entity, 30)
		hurt(s, e, p.Entity, 100)
		if s.Count("ammo_shells") != 1 || s.Secrets.Done != 1 {
			t.Errorf("with %s: %d shells, %d secrets", key, s.Count("ammo_shells"), s.Secrets.Done)
		}
	}
}

func TestATriggeredMonsterAppearsOnTopOfWhatIsThere(t *testing.T) {
	s := hall(t, `
		monster_soldier origin=0,0,24
		monster_gunner targetname=trap origin=0,0,24 spawnflags=2
		monster_berserk targetname=trap origin=0,900,200 spawnflags=3`)
	p, gunner, berserk := join(s, -1500, 0), s.Find("monster_gunner"), s.Find("monster_berserk")
	s.Run(time.Second)
	if !gunner.Hidden || gunner.Shape != server.ShapeNone || s.Monsters != (entity.Tally{Total: 3}) {
		t.Fatalf("before the trigger: hidden %v, tally %v", gunner.Hidden, s.Monsters)
	}
	s.Fire("trap")
	s.Run(time.Second)
	if gunner.Hidden || mind(gunner).Enemy != p.Handle() || s.Monsters.Done != 1 {
		t.Errorf("after it: hidden %v, enemy %v, tally %v", gunner.Hidden, mind(gunner).Enemy, s.Monsters)
	}
	if awake(berserk) || !berserk.OnGround() {
		t.Errorf("the one in ambush is awake %v at %v", awake(berserk), berserk.State.Origin)
	}
}

func TestATankGloatsOverAPlayerAndIsDone(t *testing.T) {
	s := hall(t, "monster_tank origin=0,0,24")
	p, e := join(s, 200, 0), s.Find("monster_tank")
	s.Run(500 * time.Millisecond)
	hurt(s, p.Entity, e, stamina+1)
	within(t, s, 20*time.Second, "it struck", func() bool { return s.Heard("tank/tnkatck5.wav") })
	within(t, s, 2*time.Second, "it stood", func() bool { return !awake(e) && mind(e).Move == "stand" })
}

func TestABrainsScreenCoversItsFront(t *testing.T) {
	s := hall(t, "monster_brain origin=0,0,24")
	e := s.Find("monster_brain")
	for _, c := range []struct {
		x    float32
		lost int
	}{{16, 20}, {-16, 30}} {
		before := e.Health
		damage.Deal(s.World, e, damage.Blow{Amount: 30, Point: mgl32.Vec3{c.x, 0, 24}})
		if before-e.Health != c.lost {
			t.Errorf("hit at x=%v it lost %d", c.x, before-e.Health)
		}
	}
	within(t, s, 200*time.Millisecond, "it glowed", func() bool { return e.State.Effects&sim.EffectPowerScreen != 0 })
}

func TestFliesComeToSomeCorpsesAndLeave(t *testing.T) {
	var entities string
	for i := range 10 {
		entities += fmt.Sprintf("monster_infantry origin=0,%d,24\n", 100*i)
	}
	s := hall(t, entities)
	corpses := living(s)
	for _, e := range corpses {
		hurt(s, e, s.Terrain(), 100)
		e.Set(entity.God, true) // from the others' last rounds
	}
	buzzing := func() int {
		return len(slices.DeleteFunc(slices.Clone(corpses), func(e *entity.Entity) bool { return e.State.Effects&sim.EffectFlies == 0 }))
	}
	s.Run(18 * time.Second)
	if buzzing() == 0 || buzzing() == len(corpses) {
		t.Errorf("%d have flies", buzzing())
	}
	s.Run(time.Minute)
	if buzzing() != 0 {
		t.Errorf("%d still have flies", buzzing())
	}
}

func TestFaultyMonstersAreWarnedOf(t *testing.T) {
	s := New(t, Setup{Models: Brushes(Box(500, 0, 0, 600, 20, 20)), Entities: `
		monster_soldier origin=0,0,24 item=weapon_banana
		monster_gunner origin=0,100,24 target=nowhere combattarget=neither
		monster_tank origin=0,300,24 targetname=self deathtarget=self killtarget=self
		misc_actor origin=0,-100,24
		turret_driver origin=0,-200,24
		turret_breach model=*1`})
	p := join(s, 300, 0)
	s.Run(3 * time.Second)
	hurt(s, s.Find("monster_tank"), p.Entity, 2000)
	s.Run(time.Second)
	for _, words := range [][]string{
		{"monster_soldier", "weapon_banana"}, {"monster_gunner", "nowhere"}, {"monster_gunner", "neither"},
		{"misc_actor", "targetname"}, {"turret_driver", "turret_breach"}, {"turret_breach", "muzzle"},
	} {
		if !s.Warned(words...) {
			t.Errorf("no warning has %q: %q", words, s.Warnings)
		}
	}
}

func TestThereAreNoMonstersInADeathmatch(t *testing.T) {
	s := New(t, Setup{Entities: "monster_tank origin=0,0,24\nmisc_insane origin=200,0,24", Settings: "deathmatch 1"})
	if len(living(s)) != 0 || s.Monsters.Total != 0 {
		t.Errorf("there are %d", len(living(s)))
	}
}

func TestAGladiatorAtItsPostFiresAtWhatItCannotReach(t *testing.T) {
	s := hall(t, "monster_gladiator origin=0,0,24")
	p := join(s, 100, 0)
	mind(s.Find("monster_gladiator")).Holding = true
	within(t, s, 10*time.Second, "it fired", func() bool { return p.Health < stamina })
}

func TestAFloatersShockMissesWhoeverHasLeft(t *testing.T) {
	s := hall(t, "monster_floater origin=0,0,40")
	p, e := join(s, 60, 0), s.Find("monster_floater")
	s.Until("it wound up", func() bool { return mind(e).Move == "zap" })
	p.Place(600, 0, 24.125)
	p.Health = stamina
	s.Until("it was done", func() bool { return mind(e).Move != "zap" })
	Equal(t, "health", p.Health, stamina)
}

func TestAMonsterShootsBackAtAParasite(t *testing.T) {
	s := hall(t, "monster_gunner origin=0,0,24 \n monster_parasite origin=400,0,24")
	gunner, parasite := s.Find("monster_gunner"), s.Find("monster_parasite")
	mind(gunner).Holding, mind(parasite).Holding = true, true
	hurt(s, gunner, parasite, 1)
	within(t, s, 15*time.Second, "the parasite was hit", func() bool { return parasite.Health < parasite.MaxHealth })
}

func TestMonstersLeaveAnIntermissionInPeace(t *testing.T) {
	s := hall(t, `
		monster_berserk origin=0,0,24
		info_player_start origin=-1900,-1900,24
		info_player_intermission origin=200,0,60
		target_changelevel targetname=exit map=*test`)
	join(s, 900, 0)
	e := s.Find("monster_berserk")
	s.Until("it woke", func() bool { return awake(e) })
	s.Fire("exit")
	s.Run(3 * time.Second)
	Equal(t, "the intermission goes on", s.Exit.Intermission, true)
	Equal(t, "it is after the camera", awake(e), false)
}

func TestAMonsterThatNothingCanBringInIsWarnedOf(t *testing.T) {
	s := hall(t, "monster_gunner origin=0,0,24 spawnflags=2")
	Equal(t, "warned", s.Warned("monster_gunner", "no targetname"), true)
}
