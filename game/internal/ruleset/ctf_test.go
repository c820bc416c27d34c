package ruleset_test

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// The numbers in these tests are those of id's CTF 1.52.

// capture has a red player fetch the blue flag.
func capture(s *Stage, p *Puppet) {
	visit(s, p, 1500, 0)
	visit(s, p, -1500, 0)
}

// Other engines' clients download files only as they join.
func TestTheArtOfCTFIsNamedBeforeAnybodyJoins(t *testing.T) {
	s := newField(t, "")
	images, sounds := len(s.Announced.Images), len(s.Announced.Sounds)
	a, thief := enlist(s, "red", -1500, 0), enlist(s, "blue", 500, 0)
	capture(s, a)
	visit(s, thief, -1500, 0)
	visit(s, thief, -500, 0)
	thief.Player.Gear.Counts[item.DisruptorShield] = 1
	strike(s, a, thief, 1000)
	s.Step()
	Equal(t, "the shield is heard", s.Heard("ctf/tech1.wav"), true)
	var late string
	for _, image := range s.Announced.Images[images:] {
		late += " " + image.Name
	}
	for _, sound := range s.Announced.Sounds[sounds:] {
		late += " " + sound.Name
	}
	Equal(t, "any of CTF's among"+late, strings.Contains(late, "ctf"), false)
}

func TestALostFlagGoesHome(t *testing.T) {
	for name, lose := range map[string]func(*Stage, *Puppet){
		"death":      func(s *Stage, p *Puppet) { strike(s, p, p, 100) },
		"leaving":    func(_ *Stage, p *Puppet) { p.Leave() },
		"watching":   func(_ *Stage, p *Puppet) { p.Do("observer") },
		"a new team": func(_ *Stage, p *Puppet) { p.Do("team blue") },
	} {
		s := newField(t, "sv_tick 10")
		p := enlist(s, "red", 1500, 0)
		s.Step()
		visit(s, p, 500, 0)
		lose(s, p)
		Near(t, name, s.Until("it is home", func() bool { return shownFlag(s) == teams.Home }), 30*time.Second, entity.Frame)
	}
	s := newField(t, "")
	s.Remove(s.Find("item_flag_team2")) // as a mover does to what blocks it
	s.Run(time.Second)
	Equal(t, "a crushed flag is back", s.Count("item_flag_team2"), 1)
}

func shownFlag(s *Stage) teams.FlagState {
	state, _ := ruleset.State(s.World)
	return state.Sides[teams.Blue].Flag
}

func TestTeammatesLoseArmorButNoHealth(t *testing.T) {
	for dmflags, armor := range map[string]int{"524288": 40, "786432": 100} {
		s := newField(t, "dmflags "+dmflags)
		a, b := enlist(s, "red", -500, 0), enlist(s, "red", -400, 0)
		b.Player.Gear.Counts[item.CombatArmor] = 100
		strike(s, a, b, 99)
		attack.BFG{Damage: 200, Speed: 1}.Fire(s.World, attack.Muzzle{Shooter: a.Entity, Origin: mgl32.Vec3{-450, 50, 40}, Direction: mgl32.Vec3{0, 1, 0}})
		s.Run(time.Second)
		Equal(t, "health and armour", [2]int{b.Health, b.Has(item.CombatArmor)}, [2]int{100, armor})
		a.Place(-400, 0, 24.125)
		damage.MakeRoom(s.World, a.Entity)
		Equal(t, "a telefrag kills, for nothing", b.Health <= 0 && score(a) == 0, true)
	}
}

func TestItemsThatDifferFromDeathmatch(t *testing.T) {
	s := newField(t, "")
	a, b := enlist(s, "red", -500, 0), enlist(s, "blue", -400, 0)
	gear := &a.Player.Gear
	gear.Counts[item.PowerShield], gear.Counts[item.Cells], gear.Shielded = 1, 100, true
	strike(s, b, a, 30)
	Equal(t, "a shield's cells, and health", [2]int{a.Has(item.Cells), a.Health}, [2]int{80, 90})
	mega := item.Offer{Item: item.MegaHealth}
	Equal(t, "mega health", [3]bool{mega.Give(s.World, a.Entity), mega.Give(s.World, a.Entity), mega.Give(s.World, a.Entity)}, [3]bool{true, true, false})
	Equal(t, "health", a.Health, 250)
	gear.Quad, b.Player.Gear.Invulnerable = time.Minute, time.Minute
	s.Step()
	Equal(t, "shells", [2]sim.Effects{a.State.Effects &^ sim.EffectColorShell, b.State.Effects}, [2]sim.Effects{sim.EffectInvulnerable, sim.EffectQuad})
}

func TestTheGrapplePullsAndHolds(t *testing.T) {
	s := newField(t, "")
	p := enlist(s, "red", -500, 0)
	p.Arm(item.Grapple)
	cable := &p.Player.Hand.Cable
	p.Look(-80, 0)
	p.Command.Buttons = sim.ButtonAttack
	Near(t, "the hook's flight", s.Until("it holds", func() bool { return cable.Holding }), 1500*time.Millisecond, entity.Frame)
	s.Step()
	Near(t, "the pull", p.Velocity.Add(mgl32.Vec3{0, 0, 80}).Len(), 650, 1)
	s.Until("it hangs", func() bool { return cable.Hanging })
	p.Do("use blaster")
	s.Run(2 * time.Second)
	Equal(t, "hanging with the blaster", p.Player.Gear.Held == item.Blaster && p.State.Origin[2] > 950, true)
	Equal(t, "unpredicted, on a cable", p.Sees().Motion.Flags&sim.NoPrediction != 0 && s.Shown(protocol.TempGrappleCable) > 0, true)
	p.Command.Buttons = 0
	p.Arm(item.Grapple)
	Equal(t, "let go", s.Count("hook") == 0 && p.Sees().Motion.Flags&sim.NoPrediction == 0, true)
}

func TestTheGrappleHurtsAndSparesAFall(t *testing.T) {
	s := newField(t, "")
	p, enemy := enlist(s, "red", -500, 0), enlist(s, "blue", -300, 0)
	p.Arm(item.Grapple)
	p.Look(0, 0)
	p.Command.Buttons = sim.ButtonAttack
	s.Run(time.Second)
	Equal(t, "one hit", enemy.Health == 90 && s.Count("hook") == 0, true)
	p.Command.Buttons = 0
	s.Run(time.Second)
	p.Place(-500, 0, 990)
	p.Look(89, 0)
	p.Command.Buttons = sim.ButtonAttack
	s.Run(500 * time.Millisecond)
	p.Place(-500, 0, 1000)
	s.Until("it holds", func() bool { p.Velocity = mgl32.Vec3{}; return p.Player.Hand.Cable.Holding })
	s.Until("it lands", p.OnGround)
	Equal(t, "health after being pulled into the floor", p.Health, 100)
}

func TestAMapWithoutFlagsGetsThemFarApart(t *testing.T) {
	s := New(t, Setup{
		Settings: "deathmatch 1; sv_gametype ctf", Brushes: Brushes(Box(-2048, 128, 0, 2048, 2048, 1024), Box(-2048, -2048, 0, 2048, -128, 1024)),
		Entities: "info_player_deathmatch origin=-900,0,24\ninfo_player_deathmatch origin=900,0,24\nitem_flag_team1 origin=0,0,24",
	})
	red, blue := s.Find("item_flag_team1").State.Origin, s.Find("item_flag_team2").State.Origin
	Near(t, "apart", red.Sub(blue).Len(), 3900, 200)
	Near(t, "fair", red[0]+blue[0], 0, 100)
	p := s.Join("A")
	p.Do("team blue")
	Equal(t, "the first start is on its own side", p.State.Origin[0]*blue[0] > 0, true)
}

func TestThePortalAndBannersOfCTFMaps(t *testing.T) {
	s := New(t, Setup{Settings: "deathmatch 1", Models: Brushes(Box(0, -32, 0, 32, 32, 64)), Entities: `
		trigger_teleport model=*1 target=out
		info_teleport_destination targetname=out origin=500,0,100 angle=90
		misc_ctf_banner origin=0,500,0 spawnflags=1
		misc_ctf_small_banner origin=0,600,0`})
	p := s.JoinAt(-200, 0)
	s.Touch(s.Find("trigger_teleport"), entity.Contact{Other: p.Entity})
	Equal(t, "arrival", p.State.Origin, mgl32.Vec3{500, 0, 116})
	Near(t, "speed", p.Velocity[1], 200, 0.1)
	Equal(t, "the blue banner", s.Find("misc_ctf_banner").State.Skin, 1)
	Equal(t, "the small banner", s.ModelOf(s.Find("misc_ctf_small_banner")), "models/ctf/banner/small.md2")
}

// chase keeps a player on an item, and returns how long it takes to get it.
func chase(s *Stage, p *Puppet, id item.ID) time.Duration {
	return s.Until("it has the "+id.String(), func() bool {
		for e := range s.OfClass(id.Item().Class) {
			p.Place(e.State.Origin[0], e.State.Origin[1], e.State.Origin[2]+10)
		}
		return p.Has(id) > 0
	})
}

func TestADroppedFlagWavesAndCanBeTakenAgain(t *testing.T) {
	s := newField(t, "")
	a, mate := enlist(s, "red", 1500, 0), enlist(s, "red", -500, 0)
	s.Step()
	visit(s, a, 500, 0)
	a.Do("drop flag")
	Equal(t, "a flag is kept", a.Has(item.BlueFlag) == 1 && s.Told("You cannot drop a flag."), true)
	a.Do("observer")
	s.Run(time.Second)
	frame := s.Find("item_flag_team2").State.Frame
	s.Run(entity.Frame)
	Equal(t, "the next frame", s.Find("item_flag_team2").State.Frame, frame+1)
	Equal(t, "its icon", mate.Sees().Stats[19], int16(s.Image("i_ctf2d")))
	Equal(t, "a teammate takes it at once", chase(s, mate, item.BlueFlag), s.Tick)
	mate.Do("observer")
	mate.Do("team red")
	Near(t, "the one who lost it waits", chase(s, mate, item.BlueFlag), 2*time.Second, entity.Frame)
}

func TestACarrierReturnsItsOwnFlagAndDoesNotCaptureAtIt(t *testing.T) {
	s := newField(t, "")
	a, thief := enlist(s, "red", 1500, 0), enlist(s, "blue", -1500, 0)
	s.Step()
	visit(s, thief, -500, 0)
	thief.Leave()
	flag := s.Find("item_flag_team1").State.Origin
	visit(s, a, flag[0], flag[1])
	Equal(t, "state", shown(t, s).Sides, [2]teams.Side{{Flag: teams.Home}, {Flag: teams.Taken, Carrier: 1}})
}

func TestClientsAreToldWhereTheBasesAre(t *testing.T) {
	s := newField(t, "")
	Equal(t, "string 506", s.Config(protocol.GeneralConfig(506)), "-1500 0 15 1500 0 15")
	bases, ok := teams.ParseBases(s.Config(teams.BasesConfig))
	Equal(t, "parsed", ok && bases == teams.Bases{{-1500, 0, 15}, {1500, 0, 15}}, true)
}

// hang has a player hook the ceiling.
func hang(s *Stage, p *Puppet) {
	p.Arm(item.Grapple)
	p.Look(-89, 0)
	p.Command.Buttons = sim.ButtonAttack
	s.Until("it holds", func() bool { return p.Player.Hand.Cable.Holding })
}

func TestNoHookOutlastsItsOwnersPlay(t *testing.T) {
	for name, end := range map[string]func(*Stage, *Puppet){
		"death":           func(s *Stage, p *Puppet) { strike(s, p, p, 100) },
		"leaving":         func(_ *Stage, p *Puppet) { p.Leave() },
		"watching":        func(_ *Stage, p *Puppet) { p.Do("observer") },
		"a new team":      func(_ *Stage, p *Puppet) { p.Do("team blue") },
		"the level's end": func(s *Stage, _ *Puppet) { s.Rig.Exec("timelimit 0.01") },
	} {
		s := newField(t, "")
		p := enlist(s, "red", -500, 0)
		hang(s, p)
		end(s, p)
		s.Run(entity.Frame)
		Equal(t, "hooks after "+name, s.Count("hook"), 0)
	}
}

func TestACarrierLeavesTheIntermissionWithoutDroppingItsFlag(t *testing.T) {
	s := newField(t, "timelimit 0.01")
	p := enlist(s, "red", 1500, 0)
	s.Until("the end", func() bool { return s.Exit.Intermission })
	Equal(t, "carried", p.Has(item.BlueFlag), 1)
	p.Leave()
	Equal(t, "flags in front of the camera", s.Count("item_flag_team2"), 0)
}

func TestAFlagDoesNotPassToTheNextLevel(t *testing.T) {
	s := newField(t, "")
	p := enlist(s, "red", 1500, 0)
	s.Step()
	p.Player.Gear.Counts[item.AutoDoc] = 1
	s.Rig.Exec("gamemap test")
	Equal(t, "state", shown(t, s).Sides, [2]teams.Side{{Flag: teams.Home}, {Flag: teams.Home}})
	Equal(t, "flags and techs", p.Has(item.BlueFlag)+p.Has(item.AutoDoc), 0)
}
