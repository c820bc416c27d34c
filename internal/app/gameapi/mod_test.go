package gameapi_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/test/modtest"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// hall has two starts that face each other, and three coins ahead of the first.
var hall = func() servertest.Map {
	m := servertest.Hall()
	m.Entities = `{ "classname" "worldspawn" }
		{ "classname" "info_player_start" "origin" "0 0 24" }
		{ "classname" "info_player_deathmatch" "origin" "1500 0 24" "angle" "180" }
		{ "classname" "item_quad" "origin" "200 0 24" }
		{ "classname" "item_quad" "origin" "400 0 24" }
		{ "classname" "item_quad" "origin" "600 0 24" }`
	return m
}().Files("one", "two")

func bothWays(t *testing.T, source modtest.Source, test func(*testing.T, *modtest.Rig)) {
	for _, kind := range modtest.Kinds {
		t.Run(string(kind), func(t *testing.T) { test(t, modtest.Install(t, source, kind, hall)) })
	}
}

func coinsOf(c *servertest.Client) int16 { return c.Snapshot.PlayerState.Stats[protocol.StatFrags] }

func collect(r *modtest.Rig, c *servertest.Client, coins int16) {
	c.Command.Forward = 400
	r.Until(fmt.Sprint(coins, " coins are collected"), func() bool { return coinsOf(c) == coins })
	c.Command.Forward = 0
	r.Run(time.Second)
}

func wantText(t *testing.T, text fmt.Stringer, want string) {
	t.Helper()
	if !strings.Contains(text.String(), want) {
		t.Errorf("want %q in:\n%s", want, text)
	}
}

func TestAMatchIsPlayedToItsEnd(t *testing.T) {
	bothWays(t, modtest.Coins, func(t *testing.T, r *modtest.Rig) {
		r.Exec("deathmatch 1; set coins_nextmap two; map one")
		ann, bob := r.Join("Ann", protocol.Wide), r.Join("Bob", protocol.Classic)
		var rails, layouts int
		ann.OnMessage = func(message protocol.Message) {
			if m, ok := message.(*protocol.TempEntity); ok && m.Kind == protocol.TempRailTrail && m.Origin[0] == 1500 {
				rails++
			} else if m, ok := message.(*protocol.Layout); ok && strings.Contains(m.Text, "Bob") {
				layouts++
			}
		}
		collect(r, ann, 2)
		if seen := bob.Snapshot.Entity(ann.Entity()); seen == nil || seen.Origin[0] < 370 || seen.Solid == 0 || len(bob.Snapshot.Entities) != 3 {
			t.Errorf("Bob should see both players and one coin, and sees %+v", bob.Snapshot.Entities)
		}

		bob.Command.Buttons = sim.ButtonAttack
		ann.Do("score")
		ann.Do(`say "well shot"`)
		r.Run(time.Second)
		bob.Command.Buttons = 0
		if coinsOf(ann) != 1 || rails != 1 || layouts != 1 {
			t.Errorf("Ann has %d coins, and has seen %d rails and %d layouts", coinsOf(ann), rails, layouts)
		}
		wantText(t, &ann.Printed, "Bob has cost you a coin.")
		wantText(t, &bob.Printed, "Ann: well shot")

		r.Exec("sv coins; coins_goal 2")
		wantText(t, &r.Output, "1 coins are left on one.")
		collect(r, ann, 2)
		wantText(t, &bob.Printed, "Ann wins.")
		r.Until("both are in the next level", func() bool {
			return bob.Gamestate().Config(protocol.ConfigMap) == "maps/two.bsp" && bob.InLevel && ann.InLevel && coinsOf(ann) == 0
		})
	})
}

func TestTheModDecidesWhoJoinsAndByWhatName(t *testing.T) {
	bothWays(t, modtest.Faulty, func(t *testing.T, r *modtest.Rig) {
		r.Exec("deathmatch 1; password sesame; map one")
		stranger := r.Dial(r.NewAddress(), protocol.Classic, `\name\Eve`)
		address := r.NewAddress()
		friend := r.Dial(address, protocol.Classic, `\name\Old\password\sesame`)
		r.Until("both have an answer", func() bool { return stranger.Dropped && friend.InLevel })
		wantText(t, &stranger.Printed, "Wrong password.")
		wantText(t, &r.Output, `the settings end in [\ip\`+address.String()+"]")
		if standings := r.Standings(); len(standings) != 1 || standings[0].Name != "New" {
			t.Errorf("the players are %+v", standings)
		}
		r.Exec("sv kick")
		r.Until("the mod has dropped its player", func() bool { return friend.Dropped && len(r.Standings()) == 0 })
	})
}

func TestTheTickIsTenASecondUnlessTheModAgreesToMore(t *testing.T) {
	bothWays(t, modtest.Faulty, func(t *testing.T, r *modtest.Rig) {
		for _, c := range []struct {
			settings string
			want     int64
		}{{"sv_tick 40", 40}, {"sv_fps 30", 20}, {"set classic 1", 10}} {
			r.Exec(c.settings + "; map one")
			before := r.Ticks()
			r.Run(time.Second)
			if got := r.Ticks() - before; got != c.want {
				t.Errorf("%s: %d ticks in a second", c.settings, got)
			}
		}
	})
}

func TestAModThatInsistsOnDeathmatchGetsItsSlots(t *testing.T) {
	bothWays(t, modtest.Faulty, func(t *testing.T, r *modtest.Rig) {
		r.Exec("set insist 1; maxclients 3; map one; sv get maxclients")
		r.Join("Ann", protocol.Wide)
		r.Join("Bob", protocol.Wide)
		wantText(t, &r.Output, "maxclients is [3]")
	})
}

func TestVariablesWorkBeforeInit(t *testing.T) {
	bothWays(t, modtest.Faulty, func(t *testing.T, r *modtest.Rig) {
		r.Exec("set early 1; deathmatch 1; map one; sv get maxclients")
		wantText(t, &r.Output, "game is [mod]")
		wantText(t, &r.Output, "maxclients is [3]")
	})
}

func TestLatchedVariablesWaitForANewGame(t *testing.T) {
	bothWays(t, modtest.Faulty, func(t *testing.T, r *modtest.Rig) {
		r.Exec("skill 0; map one; sv get skill; skill 3; gamemap two")
		r.Output.Reset()
		r.Exec("sv get skill; map one; sv get skill")
		wantText(t, &r.Output, "skill is [0]")
		wantText(t, &r.Output, "skill is [3]")
	})
}

func TestSavesAndVisitedLevelsAreKept(t *testing.T) {
	bothWays(t, modtest.Coins, func(t *testing.T, r *modtest.Rig) {
		r.Exec("map one")
		ann := r.Join("Ann", protocol.Wide)
		collect(r, ann, 1)
		place := ann.Snapshot.PlayerState.Motion.Origin
		r.Exec("save here")
		collect(r, ann, 3)

		travel := func(command string) {
			serial := ann.Gamestate().ServerData.Serial
			r.Exec(command)
			r.Until("Ann has arrived", func() bool { return ann.Gamestate().ServerData.Serial != serial && ann.InLevel })
		}
		travel("gamemap two")
		travel("gamemap one")
		if coinsOf(ann) != 3 {
			t.Errorf("the level has forgotten that Ann had 3 coins there: she has %d", coinsOf(ann))
		}
		travel("load autosave")
		if coinsOf(ann) != 3 {
			t.Errorf("the autosave has %d coins", coinsOf(ann))
		}
		travel("load here")
		if got := ann.Snapshot.PlayerState.Motion.Origin; coinsOf(ann) != 1 || got != place || len(ann.Snapshot.Entities) != 3 {
			t.Errorf("Ann is at %v, not %v, with %d coins, and sees %d entities", got, place, coinsOf(ann), len(ann.Snapshot.Entities))
		}

		builtIn := servertest.New(t, server.Config{Files: hall, Home: r.Layout.WriteDir()}, func(c *console.Console) server.Game { return game.New(c) })
		if err := builtIn.Console.Call("load", "here"); err == nil || !strings.Contains(err.Error(), "saved by "+r.Mod.Kind()+" game code") {
			t.Errorf("the built-in rules load a mod's save: %v", err)
		}
	})
}

func TestAMessageThatClientsCannotReadIsDropped(t *testing.T) {
	bothWays(t, modtest.Faulty, func(t *testing.T, r *modtest.Rig) {
		r.Exec("map one")
		r.Join("Ann", protocol.Classic) // who fails the test on a bad packet
		r.Exec("sv garbage; sv garbage")
		r.Run(time.Second)
		if warnings := strings.Count(r.Output.String(), "wrote a message that is not sent"); warnings != 1 || !r.Running() {
			t.Errorf("%d warnings in:\n%s", warnings, &r.Output)
		}
	})
}

func TestBotsAreRefusedInWords(t *testing.T) {
	r := modtest.Install(t, modtest.Coins, gamecode.Wasm, hall)
	if err := r.Console.Execute("deathmatch 1; bots 2; map one"); err == nil || !strings.Contains(err.Error(), "bots play only by its built-in rules") {
		t.Errorf("got %v", err)
	}
	r.Exec("bots 0; map one; bots 1")
	wantText(t, &r.Output, "bots play only by its built-in rules")
}

func TestBothBuildsPlayTheSameMatch(t *testing.T) {
	var matches [][]sim.EntityState
	bothWays(t, modtest.Coins, func(_ *testing.T, r *modtest.Rig) {
		r.Exec("deathmatch 1; map one")
		ann := r.Join("Ann", protocol.Wide)
		ann.Command = sim.Command{Forward: 400, Side: 90, Up: 200}
		r.Run(3 * time.Second)
		matches = append(matches, ann.Snapshot.Entities)
	})
	if len(matches) == 2 && !slices.Equal(matches[0], matches[1]) {
		t.Errorf("native:\n%+v\nWebAssembly:\n%+v", matches[0], matches[1])
	}
}
