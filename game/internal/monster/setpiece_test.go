package monster_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/monster"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

func TestAMedicRaisesTheStrongestCorpse(t *testing.T) {
	s := hall(t, `
		monster_medic origin=0,0,24
		monster_soldier origin=300,300,24
		monster_gunner origin=600,0,24 item=ammo_shells deathtarget=secret
		target_secret targetname=secret`)
	p, guard, gunner := join(s, -1800, 0), s.Find("monster_soldier"), s.Find("monster_gunner")
	hurt(s, guard, s.Terrain(), 30)
	hurt(s, gunner, s.Terrain(), 175)
	mind(s.Find("monster_medic")).Rallying = true // so that it does not begin before both lie still
	s.Run(6 * time.Second)
	mind(s.Find("monster_medic")).Rallying = false
	hurt(s, s.Find("monster_medic"), p.Entity, 1)
	within(t, s, 20*time.Second, "the cable was in", func() bool { return gunner.State.Render&sim.RenderShellRed != 0 })
	within(t, s, time.Second, "it rose", func() bool { return gunner.Health == 175 })
	if guard.Health > 0 || mind(gunner).Enemy != p.Handle() || gunner.Size()[2] != 56 || s.Shown(protocol.TempMedicCable) == 0 {
		t.Fatalf("it rose with enemy %v and size %v", mind(gunner).Enemy, gunner.Size())
	}
	within(t, s, 20*time.Second, "the guard rose", func() bool { return guard.Health == 30 })
	hurt(s, gunner, p.Entity, 175)
	if s.Count("ammo_shells") != 1 || s.Monsters != (entity.Tally{Done: 3, Total: 5}) || gunner.State.Render&sim.RenderShellRed != 0 {
		t.Errorf("after its second death there are %d shells and a tally of %v", s.Count("ammo_shells"), s.Monsters)
	}
}

func TestMakronLeapsFromJorgAndBothCount(t *testing.T) {
	s := hall(t, `
		monster_jorg origin=0,0,1 target=both
		trigger_counter targetname=both target=secret count=2
		target_secret targetname=secret`)
	p := join(s, 0, 900)
	hurt(s, s.Find("monster_jorg"), p.Entity, 3000)
	within(t, s, 7*time.Second, "he leapt", func() bool { return s.Count("monster_makron") == 1 })
	makron := s.Find("monster_makron")
	s.Run(time.Second)
	if makron.State.Origin[1] < 150 || !awake(makron) || s.Secrets.Done != 0 {
		t.Fatalf("he is at %v, awake: %v", makron.State.Origin, awake(makron))
	}
	hurt(s, makron, p.Entity, 3000)
	if s.Secrets.Done != 1 || s.Monsters != (entity.Tally{Done: 2, Total: 2}) || s.Count("makron_torso") != 1 {
		t.Errorf("%d secrets, tally %v", s.Secrets.Done, s.Monsters)
	}
}

func TestTheWaitingMakronTeleportsAway(t *testing.T) {
	s := hall(t, "monster_boss3_stand targetname=boss origin=0,0,1")
	s.Run(6500 * time.Millisecond)
	if s.Find("boss").State.Frame != 419 {
		t.Errorf("he shows frame %d", s.Find("boss").State.Frame)
	}
	s.Fire("boss")
	if s.Count("monster_boss3_stand") != 0 || s.Shown(protocol.TempBossTeleport) != 1 {
		t.Error("he is still there")
	}
}

func turret(t *testing.T, keys string) *Stage {
	return New(t, Setup{Settings: "skill 1", Entities: `
		turret_breach model=*1 targetname=gun target=muzzle team=turret origin=0,0,60 ` + keys + `
		turret_base model=*2 team=turret origin=0,0,0
		info_notnull targetname=muzzle origin=70,0,60
		turret_driver target=gun origin=-50,0,70`,
		Models: Brushes(Box(-20, -8, -8, 64, 8, 8), Box(-24, -24, 0, 24, 24, 40))})
}

func TestATurretTracksFiresAndStopsWithItsDriver(t *testing.T) {
	s := turret(t, "")
	p, gun, driver := join(s, 400, 400), s.Find("gun"), s.Find("turret_driver")
	took := s.Until("it fired", func() bool { return s.Count("rocket") > 0 })
	if took < 2*time.Second || took > 2500*time.Millisecond {
		t.Errorf("it fired after %v", took)
	}
	if yaw := gun.State.Angles[1]; mgl32.Abs(yaw-45) > 1 || s.Find("turret_base").State.Angles[1] != yaw || !near(driver, -35.4, -35.4, 1) {
		t.Errorf("the gun is at %v, its base at %v and the driver at %v", yaw, s.Find("turret_base").State.Angles, driver.State.Origin)
	}
	s.Run(time.Second)
	if stamina-p.Health < 100 || stamina-p.Health > 149 {
		t.Errorf("it did %d damage", stamina-p.Health)
	}
	hurt(s, driver, p.Entity, 100)
	p.Health = stamina
	s.Run(10 * time.Second)
	if p.Health != stamina || s.Count("gib") == 0 || s.Monsters.Done != 1 || mgl32.Abs(gun.State.Angles[0]) > 0.01 {
		t.Errorf("without a driver it did %d damage, at pitch %v", stamina-p.Health, gun.State.Angles[0])
	}
}

func TestATurretKeepsToItsArcAndCrushes(t *testing.T) {
	s := turret(t, "minyaw=340 maxyaw=20")
	join(s, 400, 400)
	s.Run(3 * time.Second)
	if mgl32.Abs(s.Find("gun").State.Angles[1]-20) > 0.01 {
		t.Errorf("it turned to %v", s.Find("gun").State.Angles)
	}
	s = New(t, Setup{Entities: `
		turret_breach model=*1 targetname=gun target=muzzle origin=0,0,30 minyaw=90 maxyaw=100 dmg=7
		info_notnull targetname=muzzle origin=130,0,30`,
		Brushes: Brushes(Box(140, 0, 0, 200, 300, 100), Box(0, 57, 0, 200, 300, 18), Box(0, 57, 45, 200, 300, 100)),
		Models:  Brushes(Box(0, -8, -8, 120, 8, 8))})
	p := join(s, 90, 40)
	s.Run(2 * time.Second)
	if p.Health == stamina || (stamina-p.Health)%7 != 0 {
		t.Errorf("it did %d damage", stamina-p.Health)
	}
}

func TestATurretsBaseCrushesToo(t *testing.T) {
	s := New(t, Setup{Entities: `
		turret_base model=*1 team=turret origin=0,0,30
		turret_breach model=*2 team=turret target=muzzle origin=0,0,200 minyaw=90 maxyaw=100 dmg=7
		info_notnull targetname=muzzle origin=30,0,200`,
		Brushes: Brushes(Box(0, 57, 0, 200, 300, 18)),
		Models:  Brushes(Box(0, -8, -8, 120, 8, 8), Box(0, -8, -8, 20, 8, 8))})
	p := join(s, 90, 40)
	s.Run(2 * time.Second)
	if p.Health == stamina || (stamina-p.Health)%7 != 0 {
		t.Errorf("it did %d damage", stamina-p.Health)
	}
}

func TestPrisonersSufferInTheirOwnWays(t *testing.T) {
	for flags, frames := range map[int][2]uint16{8: {252, 281}, 4 + 16: {99, 159}, 32: {59, 93}} {
		s := hall(t, fmt.Sprint("misc_insane origin=0,0,100 spawnflags=", flags))
		p, e := join(s, 100, 0), s.Find("misc_insane")
		for range 200 {
			s.Run(entity.Frame)
			if e.State.Frame < frames[0] || e.State.Frame > frames[1] {
				t.Fatalf("with flags %d he shows frame %d", flags, e.State.Frame)
			}
		}
		hurt(s, e, p.Entity, 60)
		if awake(e) || !s.Heard("player/male/pain50_1.wav") && !s.Heard("player/male/pain50_2.wav") {
			t.Errorf("with flags %d he is angry, or silent: %q", flags, s.Sounds)
		}
		hurt(s, e, p.Entity, 40)
		s.Run(3 * time.Second)
		if mind(e).Life != monster.Corpse || s.Monsters != (entity.Tally{}) || (e.State.Origin[2] == 100) != (flags == 8) {
			t.Errorf("with flags %d he ends at %v, and the tally is %v", flags, e.State.Origin, s.Monsters)
		}
	}
	s := hall(t, "misc_insane origin=0,0,24 target=a spawnflags=4\npath_corner targetname=a origin=0,200,8")
	e := s.Find("misc_insane")
	within(t, s, 15*time.Second, "he crawled there", func() bool { return near(e, 0, 200, 30) && mind(e).Move == "crawl" })
}

func TestAnActorFollowsHisScript(t *testing.T) {
	s := hall(t, `
		misc_actor targetname=actor target=speak origin=0,0,24 health=500
		target_actor targetname=speak target=jump origin=150,0,8 message=Follow,me pathtarget=secret
		target_actor targetname=jump target=fight origin=300,0,8 spawnflags=1 angle=360
		target_actor targetname=fight target=leave origin=600,0,8 spawnflags=4 pathtarget=victim
		target_actor targetname=leave origin=600,-400,8
		target_secret targetname=secret
		monster_soldier_light targetname=victim origin=900,0,24`)
	join(s, -1800, 0)
	e := s.Find("actor")
	s.Run(time.Second)
	if !near(e, 0, 0, 1) || e.Health != 500 {
		t.Fatalf("before his cue he is at %v with %d health", e.State.Origin, e.Health)
	}
	s.Fire("actor")
	within(t, s, 6*time.Second, "he spoke", func() bool { return s.Told(": Follow me") && s.Secrets.Done == 1 })
	within(t, s, 6*time.Second, "he jumped", func() bool { return e.State.Origin[2] > 35 })
	within(t, s, 40*time.Second, "he won", func() bool { return s.Monsters.Done == 1 })
	within(t, s, 30*time.Second, "he left", func() bool { return near(e, 600, -400, 40) && mind(e).Move == "stand" })
}

func TestAnActorScoldsAPlayerButNeverShootsBack(t *testing.T) {
	s := hall(t, "misc_actor targetname=actor target=mark origin=0,0,24\ntarget_actor targetname=mark origin=150,0,8")
	p, e := join(s, 0, 300), s.Find("actor")
	for range 15 {
		hurt(s, e, p.Entity, 1)
		s.Run(3 * time.Second)
	}
	if !s.Told("!\n") || len(s.Muzzles) > 0 || mind(e).Move != "stand" {
		t.Errorf("he said %v, fired %d times and plays %q", s.Said, len(s.Muzzles), mind(e).Move)
	}
}

func TestTheFlyersOfJail5AreMended(t *testing.T) {
	jail := Setup{Entities: "monster_flyer origin=0,0,-104 target=trap spawnflags=2"}
	s := New(t, Setup{Files: Maps(map[string]Setup{"jail5": jail}), Map: "jail5"})
	s.Fire("trap")
	s.Run(time.Second)
	if s.Find("monster_flyer").Hidden {
		t.Error("it did not appear")
	}
}

func TestMakronLeapsOnceAndAtJorgsKiller(t *testing.T) {
	s := New(t, Setup{Entities: "monster_jorg origin=0,0,1", Settings: "coop 1"})
	join(s, 0, -1500)
	killer := join(s, 0, 1500)
	hurt(s, s.Find("monster_jorg"), killer.Entity, 3000)
	s.Until("he leapt", func() bool { return s.Count("monster_makron") == 1 })
	makron := s.Find("monster_makron")
	Equal(t, "his move", mind(makron).Move, "unfold")
	s.Run(time.Second)
	Equal(t, "he is after the killer", mind(makron).Enemy == killer.Handle() && makron.State.Origin[1] > 150, true)

	s = hall(t, "monster_makron origin=0,0,1")
	join(s, 500, 0)
	makron = s.Find("monster_makron")
	s.Until("he woke", func() bool { return awake(makron) })
	Equal(t, "the move of one on foot", mind(makron).Move, "run")
}

// A skin belongs to an entity's first model.
func TestJorgIsBloodiedAndNotHisRider(t *testing.T) {
	s := hall(t, "monster_jorg origin=0,0,1")
	e := s.Find("monster_jorg")
	hurt(s, e, s.Terrain(), 2000)
	Equal(t, "the skin", e.State.Skin, 1)
	Equal(t, "its model", s.ModelOf(e), "models/monsters/boss3/jorg/tris.md2")
}

func TestAPrisonersMoansDoNotCutHisCryShort(t *testing.T) {
	s := New(t, Setup{Entities: "misc_insane origin=0,0,100 spawnflags=8", Settings: "skill 1"})
	s.Run(time.Second)
	s.Sounds = nil
	hurt(s, s.Find("misc_insane"), s.Terrain(), 1)
	s.Run(time.Second)
	Equal(t, "sounds", len(s.Sounds), 1)
}
