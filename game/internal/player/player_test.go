package player_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

const ms = time.Millisecond

var rates = []string{"sv_tick 10", "sv_tick 20", "sv_tick 40"}

const fourStarts = `
	info_player_deathmatch origin=0,0,24 angle=90
	info_player_deathmatch origin=300,0,24
	info_player_deathmatch origin=600,0,24
	info_player_deathmatch origin=1500,0,24
`

func match(t *testing.T, settings string) *Stage {
	return New(t, Setup{Entities: fourStarts, Settings: "deathmatch 1; cheats 1;" + settings})
}

func kill(s *Stage, victim, killer *Puppet, amount int) {
	damage.Deal(s.World, victim.Entity, damage.Blow{Amount: amount, Cause: damage.Railgun, Inflictor: killer.Entity})
}

func revive(s *Stage, p *Puppet) {
	s.Run(time.Second)
	p.Tap()
}

func TestFallingHurtsAlikeAtEveryTick(t *testing.T) {
	// Quake 2's damage is (v²/10,000 - 30)/2, for the speed at the frame before the landing.
	for height, want := range map[float32]int{150: 0, 300: 5, 500: 20, 900: 51} {
		for _, rate := range rates {
			s := New(t, Setup{Settings: rate})
			p := s.JoinAt(0, 0)
			p.Place(0, 0, 24+height)
			s.Run(2 * time.Second)
			Near(t, fmt.Sprint(height, " units at ", rate), 100-p.Health, want, 1)
		}
	}
	s := match(t, "dmflags 8")
	p := s.JoinAt(-500, 0)
	p.Place(-500, 0, 900)
	s.Run(2 * time.Second)
	Equal(t, "with no falling damage", p.Health, 100)
}

func pool(t *testing.T, liquid world.Contents, depth float32, settings string) (*Stage, *Puppet) {
	s := New(t, Setup{Brushes: Brushes(Filled(Box(-200, -200, 0, 200, 200, depth), liquid)), Settings: settings})
	return s, s.JoinAt(0, 0)
}

func TestDrowning(t *testing.T) {
	for _, rate := range rates {
		s, p := pool(t, world.Water, 200, rate)
		p.Do("give armor")
		Near(t, "a breath", s.Until("it chokes", func() bool { return p.Health < 100 }), 12*time.Second, entity.Frame)
		s.Run(6 * time.Second)
		Equal(t, "health", p.Health, 100-4-6-8-10-12-14-15)
		Equal(t, "the view", p.Sees().ViewFlags, sim.ViewUnderwater)
		p.Do("give rebreather")
		p.Do("use rebreather")
		s.Run(35 * time.Second)
		Equal(t, "health with a rebreather", p.Health, 31)
	}
}

func TestLavaAndSlime(t *testing.T) {
	for _, test := range []struct {
		liquid       world.Contents
		depth        float32
		bare, suited int // damage a second
	}{{world.Lava, 10, 30, 10}, {world.Lava, 200, 90, 30}, {world.Slime, 30, 20, 0}} {
		for _, rate := range rates {
			s, p := pool(t, test.liquid, test.depth, rate)
			s.Run(time.Second)
			Equal(t, "bare", 100-p.Health, test.bare)
			p.Do("give health")
			p.Do("give environment suit")
			p.Do("use environment suit")
			s.Run(time.Second)
			Equal(t, "suited", 100-p.Health, test.suited)
		}
	}
}

func TestTheEasySkillHalvesDamage(t *testing.T) {
	s := New(t, Setup{Settings: "skill 0"})
	p := s.JoinAt(0, 0)
	damage.Deal(s.World, p.Entity, damage.Blow{Amount: 21})
	damage.Deal(s.World, p.Entity, damage.Blow{Amount: 1})
	Equal(t, "health", p.Health, 89)
}

func TestAWoundTintsAndJarsTheViewThenFades(t *testing.T) {
	for _, rate := range rates {
		s := New(t, Setup{Settings: rate})
		p := s.JoinAt(0, 0)
		s.Run(time.Second)
		damage.Deal(s.World, p.Entity, damage.Blow{Amount: 30, Knockback: 20, Traits: damage.NoShove, Point: mgl32.Vec3{50, 0, 24.125}})
		s.Step()
		Equal(t, "the tint", p.Sees().Tint, mgl32.Vec4{1, 0, 0, 0.3})
		Near(t, "the jar", p.Sees().KickAngles[0], -0.3*20*100/70, 0.01)
		Equal(t, "the flash", p.Sees().Stats[protocol.StatFlashes], protocol.FlashHealth)
		Equal(t, "the cry", s.Heard("*pain75_1.wav") || s.Heard("*pain75_2.wav"), true)
		Near(t, "the fade", s.Until("it is over", func() bool { return p.Sees().Tint[3] < 0.001 }), 500*ms, 0)
		Equal(t, "the jar by then", p.Sees().KickAngles, mgl32.Vec3{})
	}
}

func TestRunningBobsStepsAndAnimatesAlikeAtEveryTick(t *testing.T) {
	for _, rate := range rates {
		s := New(t, Setup{Settings: rate})
		s.HasClients = true
		client := s.Rig.Join("Runner", protocol.Wide)
		client.Command.Forward = 400
		s.Run(time.Second)
		steps, highest, frames := 0, float32(0), map[uint16]bool{}
		client.OnMessage = func(message protocol.Message) {
			if snapshot, ok := message.(*protocol.Snapshot); ok {
				if snapshot.Entities[0].Event == sim.EventFootstep {
					steps++
				}
				highest, frames[snapshot.Entities[0].Frame] = max(highest, snapshot.PlayerState.ViewOffset[2]), true
			}
		}
		s.Run(4 * time.Second)
		Equal(t, "footsteps", steps, 10)
		Near(t, "the top of the bob", highest, 23.5, 0.25)
		Equal(t, "the run's frames", fmt.Sprint(frames), "map[40:true 41:true 42:true 43:true 44:true 45:true]")
	}
}

func TestEachSwayOfTheViewCanBeTurnedOff(t *testing.T) {
	const still = "run_pitch 0; run_roll 0; bob_pitch 0; bob_roll 0; bob_up 0; "
	for left, want := range map[string][3]bool{
		"": {}, "run_pitch 0.002": {0: true}, "bob_pitch 0.002": {0: true}, "run_roll 0.005": {1: true}, "bob_roll 0.002": {1: true}, "bob_up 0.005": {2: true},
	} {
		s := New(t, Setup{Settings: still + left})
		s.HasClients = true
		client := s.Rig.Join("Runner", protocol.Wide)
		s.Run(2 * time.Second)
		client.Command.Forward, client.Command.Side = 400, 200
		var moved [3]bool
		for range 10 {
			s.Run(100 * time.Millisecond)
			view := &client.Snapshot.PlayerState
			moved = [...]bool{moved[0] || view.KickAngles[0] != 0, moved[1] || view.KickAngles[2] != 0, moved[2] || view.ViewOffset[2] != 22}
		}
		Equal(t, "pitch, roll and height with "+left, moved, want)
	}
}

func TestJumpingCrouchingAndWavingHaveTheirFrames(t *testing.T) {
	s := New(t, Setup{Settings: "sv_tick 10"})
	p := s.JoinAt(0, 0)
	frames := func(count int) (list []uint16) {
		for range count {
			s.Step()
			list = append(list, p.State.Frame)
		}
		return list
	}
	s.Run(time.Second)
	p.Command.Up = 200
	Equal(t, "a jump", fmt.Sprint(frames(12)), "[66 67 67 67 67 67 68 69 70 71 0 1]")
	Equal(t, "its sound", s.Heard("*jump1.wav"), true)
	p.Do("wave 1")
	Equal(t, "a salute", fmt.Sprint(frames(3)), "[84 85 86]")
	p.Command.Up = -200
	Equal(t, "a crouch", fmt.Sprint(frames(3)), "[135 136 137]")
}

func TestAFragIsScoredAndTheVictimComesBack(t *testing.T) {
	s := match(t, "")
	killer, victim := s.JoinAt(-500, 0), s.JoinAt(-500, 200)
	victim.Arm(item.Railgun)
	kill(s, victim, killer, 120)
	s.Step()
	Equal(t, "the obituary", s.Told("B was run through by A's slug."), true)
	Equal(t, "frags", [2]int16{killer.Sees().Stats[protocol.StatFrags], victim.Sees().Stats[protocol.StatFrags]}, [2]int16{1, 0})
	Equal(t, "the dead look at their killer", victim.Sees().ViewAngles, mgl32.Vec3{-15, 270, 40})
	Equal(t, "the scoreboard marks the killer", s.Told("picn tag2 client 0 32 0 1 "), true)
	Equal(t, "the gun is dropped", s.Count("weapon_railgun"), 1)
	victim.Tap()
	Equal(t, "it is too soon", victim.Is(entity.Dead), true)
	revive(s, victim)
	Equal(t, "a new life", victim.Health == 100 && victim.Has(item.Railgun) == 0 && victim.State.Origin[1] == 0, true)
	corpse := s.Find("corpse")
	damage.Deal(s.World, corpse, damage.Blow{Amount: 41})
	Equal(t, "gibs of the corpse", s.Count("gib"), 4)
}

func TestGibsAndTheEightNewestCorpses(t *testing.T) {
	s := match(t, "dmflags 1024; sv_tick 10")
	killer, victim := s.JoinAt(-500, 0), s.Join("B")
	kill(s, victim, killer, 141)
	s.Step()
	Equal(t, "gibbed", s.Count("gib") == 4 && victim.Sees().Motion.Type == sim.MoveGib && s.Heard("misc/udeath.wav"), true)
	for range 11 {
		s.Until("the respawn is forced", func() bool { return !victim.Is(entity.Dead) })
		kill(s, victim, killer, 100)
	}
	Equal(t, "corpses", s.Count("corpse"), 8)
}

func TestSuicidesAndTeamKillsCostAFrag(t *testing.T) {
	s := match(t, "dmflags 64")
	a, b, c := s.JoinAt(-500, 0), s.JoinAt(-500, 200), s.JoinAt(-500, 400)
	c.SetInfo("skin", "male/viper")
	s.Run(5 * time.Second)
	kill(s, b, a, 100)
	c.Do("kill")
	s.Step()
	Equal(t, "standings", fmt.Sprint(s.Game.Player(1).Frags, s.Game.Player(2).Frags, s.Game.Player(3).Frags, s.Game.Player(3).Suicides), "-1 0 -1 1")
	revive(s, b)
	s.Rig.Exec("dmflags 320")
	s.Step()
	kill(s, b, a, 100)
	Equal(t, "with no friendly fire", b.Health, 100)

	s.Said = nil
	a.Do("say_team go left")
	Equal(t, "team chat", fmt.Sprint(s.Said), "[{1 (A): go left\n} {2 (A): go left\n}]")
}

func TestARunningQuadIsDropped(t *testing.T) {
	s := match(t, "dmflags 16400")
	killer, victim := s.JoinAt(-500, 0), s.JoinAt(-500, 200)
	victim.Do("give quad damage")
	s.Run(10 * time.Second)
	kill(s, victim, killer, 100)
	s.Run(2 * time.Second)
	at := s.Find("item_quad").State.Origin
	killer.Place(at[0], at[1], 24.125)
	s.Step()
	Equal(t, "what is left of it", killer.Sees().Stats[protocol.StatTimer], 17)
}

func TestDeathmatchStartsAvoidOtherPlayers(t *testing.T) {
	for flags, want := range map[string]string{"0": "map[600:true 1500:true]", "512": "map[1500:true]"} {
		s := match(t, "dmflags "+flags)
		s.JoinAt(-100, 0)
		used := map[float32]bool{}
		for range 20 {
			p := s.Join("B")
			used[p.State.Origin[0]] = true
			p.Leave()
		}
		Equal(t, "starts with dmflags "+flags, fmt.Sprint(used), want)
	}
	s := New(t, Setup{Entities: "info_player_deathmatch origin=0,0,24 angle=90", Settings: "deathmatch 1"})
	first, second := s.Join("A"), s.Join("B")
	Equal(t, "with one start, a telefrag", first.Is(entity.Dead) && s.Told("A was standing where B appeared"), true)
	Equal(t, "the start's angle and pad", second.Sees().ViewAngles[1] == 90 && s.ModelOf(s.Find("info_player_deathmatch")) != "", true)
}

func TestCoopPlayersNeverStartInEachOther(t *testing.T) {
	s := New(t, Setup{Entities: "info_player_start origin=0,0,24 \n info_player_coop origin=900,0,24 \n info_player_coop targetname=far origin=-900,0,24", Settings: "coop 1"})
	players := []*Puppet{s.Join("A"), s.Join("B"), s.Join("C"), s.Join("D")}
	Equal(t, "the first two", [2]float32{players[0].State.Origin[0], players[1].State.Origin[0]}, [2]float32{0, 900})
	for _, p := range players {
		Equal(t, "alive and free", p.Health == 100 && !s.Sweep(p.Entity, p.State.Origin, p.State.Origin).StartSolid, true)
	}
}

func TestASpectatorFliesFollowsAndJoins(t *testing.T) {
	s := match(t, "maxspectators 1; spectator_password peek")
	a, b := s.JoinAt(-500, 0), s.JoinAt(-500, 500)
	_, err := s.Connect(`\name\Spy\spectator\1`)
	Equal(t, "without the password", err != nil, true)
	watcher, _ := s.Connect(`\name\Fan\spectator\peek`)
	_, err = s.Connect(`\name\Late\spectator\peek`)
	Equal(t, "one too many", err != nil && strings.Contains(err.Error(), "no room"), true)
	s.Step()
	Equal(t, "unseen", watcher.Hidden && watcher.Sees().Motion.Type == sim.MoveSpectator && watcher.Sees().GunModel == 0, true)

	a.Health = 77
	watcher.Tap()
	Equal(t, "behind A", watcher.Sees().Motion.Position(), mgl32.Vec3{-530, 0, 46.125})
	Equal(t, "with A's status", watcher.Sees().Stats[protocol.StatHealth] == 77 && watcher.Sees().Motion.Flags&sim.NoPrediction != 0, true)
	watcher.Do("invnext")
	s.Step()
	Equal(t, "then B's", s.Config(protocol.ConfigIndex(watcher.Sees().Stats[protocol.StatChase])), `B\male/grunt`)
	b.Leave()
	s.Step()
	Equal(t, "and A's when B leaves", watcher.Sees().Stats[protocol.StatHealth], 77)

	watcher.SetInfo("spectator", "0")
	s.Until("it plays", func() bool { return !watcher.Hidden })
	Equal(t, "announced", s.Told("Fan is now playing") && watcher.Sees().Motion.Type == sim.MoveNormal, true)
}

func TestAPasswordKeepsPlayersOut(t *testing.T) {
	s := match(t, "password sesame")
	_, wrong := s.Connect(`\name\A\password\guess`)
	_, right := s.Connect(`\name\A\password\sesame`)
	Equal(t, "who is refused", [2]bool{wrong != nil, right != nil}, [2]bool{true, false})
}

func TestAnUnknownCommandIsNotChat(t *testing.T) {
	s := match(t, "")
	p := s.Join("A")
	s.Join("B")
	s.Said = nil
	p.Do("dec volume")
	Equal(t, "what is said", fmt.Sprint(s.Said), "[{1 Unknown command \"dec\". To talk, use say.\n}]")
}

func TestChatStaysOneLineAndFloodsAreMuted(t *testing.T) {
	s := match(t, "")
	p := s.Join("A")
	s.Said = nil
	s.Game.Command(p.ID(), []string{"say", "hi\nB: I cheat %s"})
	p.Do("say good game")
	Equal(t, "chat", s.Said[0].Text+s.Said[1].Text, "A: hi B: I cheat %s\nA: good game\n")
	for _, word := range []string{"three", "four", "five"} {
		p.Do("say " + word)
	}
	Equal(t, "the flood", s.Told("four") && !s.Told("five") && s.Told("Wait 10 seconds"), true)
	s.Run(10 * time.Second)
	p.Do("say six")
	Equal(t, "afterwards", s.Told("six"), true)
}

func TestCheats(t *testing.T) {
	s := New(t, Setup{Brushes: Brushes(Box(100, -500, 0, 120, 500, 500))})
	p := s.JoinAt(0, 0)
	for _, line := range []string{"god", "notarget", "noclip", "give all"} {
		p.Do(line)
	}
	p.Command.Forward = 400
	s.Run(time.Second)
	damage.Deal(s.World, p.Entity, damage.Blow{Amount: 500})
	Equal(t, "in single play", p.State.Origin[0] > 150 && p.Health == 100 && p.Is(entity.NoTarget) && p.Has(item.BFG)+p.Has(item.RedKey) == 2, true)

	s = New(t, Setup{Settings: "deathmatch 1"})
	p = s.Join("A")
	p.Do("god")
	p.Do("give all")
	Equal(t, "in a match", !p.Is(entity.God) && p.Has(item.BFG) == 0 && s.Told("Cheats are off"), true)
}

func TestWeaponsAndItemsAreCycled(t *testing.T) {
	s := New(t, Setup{})
	p := s.JoinAt(0, 0)
	for _, line := range []string{"give shotgun", "give railgun", "give bfg10k", "give cells 49", "give silencer"} {
		p.Do(line)
	}
	p.Arm(item.Shotgun)
	for _, step := range []struct {
		command string
		want    item.ID
	}{{"weapnext", item.Railgun}, {"weapnext", item.Blaster}, {"weapprev", item.Railgun}, {"weaplast", item.Blaster},
		{"cycleweap weapon_bfg weapon_shotgun weapon_railgun", item.Shotgun}, {"cycleweap weapon_bfg weapon_shotgun weapon_railgun", item.Railgun},
		{"prefweap weapon_bfg weapon_railgun weapon_shotgun", item.Railgun}, {"prefweap weapon_chaingun weapon_blaster", item.Blaster}} {
		p.Do(step.command)
		s.Run(2 * time.Second)
		Equal(t, step.command, p.Player.Gear.Held, step.want)
	}
	p.Do("invnext")
	Equal(t, "the selection", p.Player.Gear.Selected, item.Blaster)
	p.Do("invnextp")
	p.Do("invuse")
	Equal(t, "silenced shots", p.Player.Gear.SilencedShots, 30)
}

func TestTheTrailTurnsCorners(t *testing.T) {
	s := New(t, Setup{Entities: "info_player_start origin=0,400,24", Brushes: Brushes(Box(50, 50, 0, 1000, 1000, 500))})
	p := s.JoinAt(0, 400)
	p.Command.Forward, p.Command.LightLevel = 400, 42
	p.Look(0, 270)
	s.Until("it is at the corner", func() bool { return p.State.Origin[1] < 20 })
	p.Look(0, 0)
	s.Run(2 * time.Second)
	Near(t, "the last footprint, from the corner", s.Clues.Trail[7].Origin.Sub(mgl32.Vec3{50, 0, 24}).Len(), 0, 50)
	Equal(t, "the light", p.Behaviour.(entity.Lit).LightLevel(), 42)
}

func TestAGodIsQuietInLava(t *testing.T) {
	s := New(t, Setup{Brushes: Brushes(Filled(Box(-200, -200, 0, 200, 200, 30), world.Lava))})
	s.JoinAt(0, 0).Set(entity.God, true)
	s.Run(2 * time.Second)
	Equal(t, "the splash", s.Heard("player/lava_in.wav"), true)
	Equal(t, "a scream", s.Heard("player/burn1.wav") || s.Heard("player/burn2.wav"), false)
}
