package prop_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world"
)

const ms = time.Millisecond

var block = Brushes(Box(100, -64, 0, 164, 64, 128))

func blocked(s *Stage) bool {
	return s.Ray(mgl32.Vec3{50, 0, 10}, mgl32.Vec3{300, 0, 10}, world.BlocksShot, nil).Fraction < 1
}

func TestWallsComeAndGo(t *testing.T) {
	for flags, want := range map[string][3]bool{"0": {true, true, true}, "1": {false, true, true}, "3": {false, true, false}, "7": {true, false, true}} {
		s := New(t, Setup{Entities: "func_wall model=*1 targetname=w spawnflags=" + flags, Models: block})
		for _, there := range want {
			Equal(t, "flags "+flags, [2]bool{blocked(s), !s.Find("w").Hidden}, [2]bool{there, there})
			s.Fire("w")
		}
	}
}

func TestAWallAndAKillboxKillWhatIsInThem(t *testing.T) {
	for _, class := range []string{"func_wall spawnflags=1", "func_killbox"} {
		s := New(t, Setup{Entities: class + " model=*1 targetname=k", Models: block, Settings: "coop 1"})
		inside, beside := s.JoinAt(130, 0), s.JoinAt(70, 0)
		s.Run(time.Second)
		s.Fire("k")
		Equal(t, class, [2]bool{inside.Is(entity.Dead), beside.Is(entity.Dead)}, [2]bool{true, false})
	}
}

func TestAConveyorCarries(t *testing.T) {
	s := New(t, Setup{Entities: "func_conveyor model=*1 spawnflags=1", Models: Brushes(Filled(Box(-64, -64, 0, 512, 64, 8), world.Solid|world.CurrentEast))})
	p := s.JoinAt(0, 0)
	p.Place(0, 0, 32.125)
	s.Run(2 * time.Second)
	Near(t, "the distance", p.State.Origin[0], 190, 15)
}

func TestAnObjectFallsAndCrushes(t *testing.T) {
	s := New(t, Setup{Entities: "func_object model=*1 origin=0,0,300 targetname=o spawnflags=1 dmg=60", Models: block})
	p, object := s.JoinAt(130, 0), s.Find("o")
	s.Run(time.Second)
	Equal(t, "it waits", object.Hidden && object.State.Origin[2] == 300, true)
	s.Fire("o")
	s.Until("it hits", func() bool { return p.Health < 100 })
	Equal(t, "health", p.Health, 40)
	s.Run(2 * time.Second)
	Equal(t, "the player is crushed", p.Is(entity.Dead), true)
	Near(t, "it lies on the floor", object.State.Origin[2], 0, 0.1)
}

func TestAnExplosiveBreaksWhenShotOrUsed(t *testing.T) {
	s := New(t, Setup{Entities: "func_explosive model=*1 health=30 mass=250 dmg=100 target=s \n target_secret targetname=s", Models: block})
	p, wall := s.JoinAt(32, 0), s.Find("func_explosive")
	damage.Deal(s.World, wall, damage.Blow{Amount: 29})
	Equal(t, "it stands", blocked(s), true)
	damage.Deal(s.World, wall, damage.Blow{Amount: 1})
	Equal(t, "it is gone", !blocked(s) && s.Shown(protocol.TempExplosion1) == 1 && s.Secrets.Done == 1, true)
	Equal(t, "chunks", s.Count("debris"), 2+10)
	Equal(t, "health", p.Health, 54)
	s.Run(10 * time.Second)
	Equal(t, "chunks later", s.Count("debris"), 0)

	s = New(t, Setup{Entities: "func_explosive model=*1 targetname=x", Models: block})
	damage.Deal(s.World, s.Find("x"), damage.Blow{Amount: 1000})
	Equal(t, "a named one, shot", blocked(s), true)
	s.Fire("x")
	Equal(t, "a named one, used", blocked(s) || s.Shown(protocol.TempExplosion1) > 0, false)
}

func TestBarrelsArePushedAndSetEachOtherOff(t *testing.T) {
	s := New(t, Setup{Entities: "misc_explobox origin=100,0,30 targetname=first \n misc_explobox origin=100,150,0"})
	p, barrel := s.JoinAt(50, 0), s.Find("first")
	p.Command.Forward = 300
	s.Run(time.Second)
	Equal(t, "pushed along the floor", barrel.State.Origin[0] > 115 && barrel.State.Origin[2] < 0.1, true)
	p.Command.Forward = 0
	p.Place(-500, 0, 24.125)
	damage.Deal(s.World, barrel, damage.Blow{Amount: 10})
	Equal(t, "both", s.Until("they are gone", func() bool { return s.Count("misc_explobox") == 0 }), 400*ms)
	Equal(t, "explosions", s.Shown(protocol.TempExplosion2)+s.Shown(protocol.TempExplosion1), 2)
	Equal(t, "chunks", s.Count("debris"), 28)
}

func TestABombFallsAtItsVipersSpeed(t *testing.T) {
	s := New(t, Setup{Entities: `
		misc_viper targetname=v target=a
		path_corner targetname=a target=b origin=0,0,500
		path_corner targetname=b origin=2000,0,500
		misc_viper_bomb targetname=bomb origin=0,0,448 dmg=100 target=s
		target_secret targetname=s`})
	p := s.JoinAt(300, 100)
	s.Fire("v")
	s.Fire("bomb")
	s.Until("it bursts", func() bool { return s.Shown(protocol.TempExplosion2) == 1 })
	Near(t, "how far it flew", s.Effects[len(s.Effects)-1].Origin[0], 300, 1)
	Equal(t, "health", p.Health, 52)
	Equal(t, "its target", s.Secrets.Done, 1)
}

func TestSceneryHasItsModelFramesAndShape(t *testing.T) {
	for class, want := range map[string]struct {
		model       string
		first, last uint16
		solid       bool
	}{
		"light_mine1":         {"objects/minelite/light1", 0, 0, false},
		"light_mine2":         {"objects/minelite/light2", 0, 0, false},
		"misc_banner":         {"objects/banner", 0, 15, false},
		"misc_bigviper":       {"ships/bigviper", 0, 0, true},
		"misc_blackhole":      {"objects/black", 0, 18, false},
		"misc_eastertank":     {"monsters/tank", 254, 292, true},
		"misc_easterchick":    {"monsters/bitch", 208, 246, true},
		"misc_easterchick2":   {"monsters/bitch", 248, 286, true},
		"misc_satellite_dish": {"objects/satellite", 0, 0, true},
		"viewthing":           {"objects/banner", 0, 6, true},
	} {
		s := New(t, Setup{Entities: class + " origin=240,0,0"})
		e := s.Find(class)
		first, last, changes := e.State.Frame, e.State.Frame, 0
		for range 160 {
			before := e.State.Frame
			s.Step()
			if e.State.Frame != before {
				first, last, changes = min(first, e.State.Frame), max(last, e.State.Frame), changes+1
			}
		}
		Equal(t, class+"'s model", s.ModelOf(e), "models/"+want.model+"/tris.md2")
		Equal(t, class+"'s frames", [2]uint16{first, last}, [2]uint16{want.first, want.last})
		Equal(t, class+" plays ten frames a second", changes == 40, want.last > 0)
		Equal(t, class+" is solid", blocked(s), want.solid)
	}
}

func TestSceneryThatCanBeUsed(t *testing.T) {
	s := New(t, Setup{Entities: "misc_satellite_dish targetname=x \n misc_blackhole targetname=x \n monster_commander_body targetname=x origin=500,0,30"})
	body := s.Find("monster_commander_body")
	s.Fire("x")
	s.Run(5 * time.Second)
	Equal(t, "black holes", s.Count("misc_blackhole"), 0)
	Equal(t, "the dish", s.Find("misc_satellite_dish").State.Frame, 38)
	damage.Deal(s.World, body, damage.Blow{Amount: 1000})
	Equal(t, "the commander", body.Present() && body.State.Frame == 24 && body.OnGround() && s.Heard("tank/thud.wav"), true)
}

func TestADeadSoldierLiesInItsPoseUntilItIsGibbed(t *testing.T) {
	s := New(t, Setup{Entities: "misc_deadsoldier origin=100,0,0 spawnflags=16"})
	p, soldier := s.JoinAt(0, 0), s.Find("misc_deadsoldier")
	p.Command.Forward = 300
	s.Run(time.Second)
	Equal(t, "walked over", p.State.Origin[0] > 200 && blocked(s) && soldier.State.Frame == 4, true)
	damage.Deal(s.World, soldier, damage.Blow{Amount: 79})
	Equal(t, "gibs", s.Count("gib"), 0)
	damage.Deal(s.World, soldier, damage.Blow{Amount: 1})
	Equal(t, "gibbed", s.Count("gib") == 4 && s.ModelOf(soldier) == damage.HeadModel, true)
}

func TestLooseGibsFallAndGo(t *testing.T) {
	for _, part := range []string{"arm", "leg", "head"} {
		s := New(t, Setup{Entities: "misc_gib_" + part + " origin=0,0,100"})
		gib := s.Find("misc_gib_" + part)
		s.Run(time.Second)
		Equal(t, part, gib.OnGround() && s.ModelOf(gib) == "models/objects/gibs/"+part+"/tris.md2", true)
		Equal(t, "its life", s.Until("it goes", func() bool { return !gib.Present() }), 29*time.Second)
	}
}

func TestOnlyInfoNotnullIsKeptAsAMark(t *testing.T) {
	s := New(t, Setup{Entities: "info_null targetname=m \n func_group targetname=m \n info_notnull targetname=m origin=1,2,3"})
	Equal(t, "the mark", s.Pick("m").State.Origin, mgl32.Vec3{1, 2, 3})
	Equal(t, "others", s.Count("info_null")+s.Count("func_group")+len(s.Warnings), 0)
}
