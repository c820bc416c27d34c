package game_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/protocol/savefile"
	"github.com/q2vk/q2vk/sim"
)

// unit is two levels that lead to each other, and a third in the next unit.
func unit(t *testing.T, settings, home string) *Stage {
	return New(t, Setup{Map: "one", Settings: settings, Home: home, Files: Maps(map[string]Setup{
		"one": {Models: Brushes(Box(500, 0, 0, 516, 64, 128)), Entities: `
			info_player_start origin=0,0,24
			info_player_start targetname=back origin=0,700,24 angle=270
			info_player_intermission origin=100,200,300 angles=20,45,0
			weapon_shotgun origin=100,0,16
			key_red_key origin=200,0,16
			func_door model=*1 angle=-1 targetname=gate wait=-1
			target_crosslevel_target target=gate spawnflags=5
			target_help targetname=help message=Find,the,switch
			target_changelevel targetname=on map=two$Front
			target_changelevel targetname=out map=*three`},
		"two": {Entities: `
			info_player_start origin=0,0,24
			info_player_start targetname=front origin=-600,0,24
			target_crosslevel_trigger targetname=first spawnflags=1
			target_crosslevel_trigger targetname=third spawnflags=4
			target_changelevel targetname=on map=one$back`},
		"three": {Entities: "target_changelevel targetname=on map=one"},
	})})
}

func travel(s *Stage, exit, to string) {
	s.Fire(exit)
	s.Until("the level is "+to, func() bool { return s.Map.Name == to })
}

func visit(s *Stage, p *Puppet, x float32) {
	p.Place(x, 0, 24.125)
	s.Step()
}

func TestLevelsOfAUnitAreFoundAsTheyWereLeft(t *testing.T) {
	s := unit(t, "skill 2", "")
	p := s.Join("Ranger")
	visit(s, p, 100)
	p.Health = 61
	s.Fire("help")
	s.Run(3 * time.Second)
	s.Rig.Exec("skill 0")
	travel(s, "on", "two")
	Equal(t, "the named start", p.State.Origin[0], -600)
	Equal(t, "what is carried", fmt.Sprint(p.Health, p.Has(item.Shells), p.Player.Gear.Held), "61 10 Shotgun")
	Equal(t, "the objective and the skill", s.Unit.Help[1] == "Find the switch" && s.Skill == entity.Hard, true)

	s.Fire("first")
	travel(s, "on", "one")
	s.Run(5 * time.Second)
	Equal(t, "the way back", p.State.Origin[1] == 700 && p.Sees().ViewAngles[1] == -90, true)
	Equal(t, "the shotgun is still gone", s.Count("weapon_shotgun"), 0)
	Equal(t, "the gate, with one of its two triggers", s.Find("gate").State.Origin[2], 0)

	travel(s, "on", "two")
	Equal(t, "triggers left", s.Count("target_crosslevel_trigger"), 1)
	s.Fire("third")
	s.Rig.Exec("save; map three; load")
	p = s.Join("Ranger")
	travel(s, "on", "one")
	s.Run(5 * time.Second)
	Equal(t, "the gate with both, after a load", s.Find("gate").State.Origin[2], 122)
	Equal(t, "the shotgun after a load", [2]int{s.Count("weapon_shotgun"), p.Has(item.Shotgun)}, [2]int{0, 1})
}

func TestANewUnitFollowsAnIntermissionAndForgetsTheOld(t *testing.T) {
	s := unit(t, "", "")
	p := s.Join("Ranger")
	visit(s, p, 100)
	s.Unit.Triggers = 5
	s.Fire("out")
	p.Command.Buttons = sim.ButtonAny
	s.Step()
	Equal(t, "the view", [2]mgl32.Vec3{p.Sees().Motion.Position(), p.Sees().ViewAngles}, [2]mgl32.Vec3{{100, 200, 300}, {20, 45, 0}})
	Near(t, "the intermission", s.Until("it is over", func() bool { return s.Map.Name == "three" }), 5*time.Second, entity.Frame)
	Equal(t, "what goes on", [2]int{p.Has(item.Shotgun), int(s.Unit.Triggers)}, [2]int{1, 0})
	travel(s, "on", "one")
	Equal(t, "shotguns", s.Count("weapon_shotgun"), 1)

	s.Fire("help")
	s.Rig.Exec("map two")
	Equal(t, "a new game", s.Join("Ranger").Has(item.Shotgun) == 0 && s.Unit == entity.Unit{}, true)
}

func TestEachLevelIsAutosavedAndANewGameKeepsTheOldAutosave(t *testing.T) {
	home := t.TempDir()
	slots := func() (list map[string]string) {
		list = map[string]string{}
		for _, slot := range savefile.List(home) {
			list[slot.Name] = slot.Map
		}
		return list
	}
	s := unit(t, "", home)
	Equal(t, "at the start", fmt.Sprint(slots()), "map[autosave:one]")
	visit(s, s.Join("Ranger"), 100)
	travel(s, "on", "two")
	s.Rig.Exec("map three; map one")
	Equal(t, "after two new games", fmt.Sprint(slots()), "map[autosave:one autosave-old:two]")
	s.Rig.Exec("load Autosave-Old")
	p := s.Join("Ranger")
	Equal(t, "the old game", p.State.Origin[0] == -600 && p.Has(item.Shotgun) == 1, true)
}

func TestCoopSurvivesASaveARestartAndADeath(t *testing.T) {
	home := t.TempDir()
	s := unit(t, "coop 1", home)
	ann, bob := s.Join("Ann"), s.Join("Bob")
	visit(s, ann, 100)
	travel(s, "on", "two")
	travel(s, "on", "one")
	visit(s, bob, 200)
	bob.Health = 40
	s.Rig.Exec("save together")

	s = unit(t, "", home)
	s.HasClients = true
	s.Rig.Exec("load together")
	saved := s.Now
	s.Run(time.Second)
	Equal(t, "the level waits for its players", s.Now, saved)
	// They come back in the other order, one with an old client.
	clients := map[string]*servertest.Client{"Bob": s.Rig.Join("Bob", protocol.Classic), "Ann": s.Rig.Join("Ann", protocol.Wide)}
	describe := func(name string) string {
		e := s.At(clients[name].Entity())
		gear := player.Of(e).Gear
		return fmt.Sprint(e.Health, gear.Counts[item.Shotgun], gear.Counts[item.RedKey])
	}
	s.Run(entity.Frame)
	Equal(t, "health, shotguns and keys", describe("Ann")+" and "+describe("Bob"), "100 1 0 and 40 0 1")
	Equal(t, "what the old client sees", clients["Bob"].Snapshot.PlayerState.Stats[protocol.StatHealth], 40)

	for _, client := range clients {
		damage.Deal(s.World, s.At(client.Entity()), damage.Blow{Amount: 110})
	}
	s.Run(1200 * time.Millisecond)
	for _, client := range clients {
		client.Command.Buttons = sim.ButtonAny
	}
	s.Run(entity.Frame)
	Equal(t, "after dying: what they came with, and keys", describe("Ann")+" and "+describe("Bob"), "100 1 0 and 100 0 1")
	s.Fire("out")
	s.Until("they are in the next unit", func() bool { return s.Map.Name == "three" && s.At(1).Linked && s.At(2).Linked })
	Equal(t, "keys stay in their unit", describe("Bob"), "100 0 0")
}
