package server_test

import (
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

func waitForMap(rig *servertest.Rig, client *servertest.Client, name string) {
	rig.Until("the client is in "+name, func() bool {
		return client.InLevel && client.Gamestate().Config(protocol.ConfigMap) == "maps/"+name+".bsp"
	})
}

func TestClientsAndBotsFollowALevelChange(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version protocol.Version) {
		rig, game := start(t)
		client := rig.Join("Ranger", version)
		game.AddBot("Bot")
		game.Calls = nil
		game.ChangeLevel("*two$gate")
		waitForMap(rig, client, "two")
		wantCalls(t, game, "start two", "begin 1")
		if start := game.Level; start.SpawnPoint != "gate" || !start.NewUnit || len(rig.Standings()) != 2 {
			t.Errorf("started %+v with %+v", start, rig.Standings())
		}
		rig.Exec("gamemap one")
		waitForMap(rig, client, "one")
		if game.Level.NewUnit {
			t.Error("a plain gamemap began a unit")
		}
	})
}

func TestALevelChangeOvertakesALoadingClient(t *testing.T) {
	for delay := time.Duration(0); delay < 700*time.Millisecond; delay += 35 * time.Millisecond {
		rig, _ := start(t)
		rig.Network.Lag = 50 * time.Millisecond
		client := rig.Dial(rig.NewAddress(), protocol.Classic, `\name\Ranger`)
		rig.Run(delay)
		rig.Exec("gamemap two")
		waitForMap(rig, client, "two")
	}
}

func TestANewGameStartsPlayersAfresh(t *testing.T) {
	rig, game := start(t)
	first, second := rig.Join("First", protocol.Wide), rig.Join("Second", protocol.Wide)
	game.Calls = nil
	rig.Exec("deathmatch 0; map two")
	waitForMap(rig, first, "two")
	wantCalls(t, game, "disconnect 1", "disconnect 2", "start two", "connect 1 First", "begin 1")
	if game.Level.Mode != server.Single || !second.Dropped {
		t.Errorf("mode %d, and the second player was dropped: %v", game.Level.Mode, second.Dropped)
	}
}

func TestInterludesLeadToTheNextLevel(t *testing.T) {
	game := new(servertest.Game)
	rig := servertest.New(t, server.Config{Files: servertest.Hall().Files("one")}, game.NewGame)
	rig.Exec("map *intro.cin+logo.pcx+one$gate")
	client := rig.Dial(rig.NewAddress(), protocol.Classic, `\name\Ranger`)
	watch := func(title, serial string) {
		t.Helper()
		rig.Until(title+" shows", func() bool { return client.Gamestate().ServerData.Title == title })
		if client.Entity() != sim.World {
			t.Errorf("during %s the client is entity %d", title, client.Entity())
		}
		client.Do("nextserver 99")
		client.Do("nextserver " + serial)
	}
	watch("intro.cin", "1")
	watch("logo.pcx", "2")
	waitForMap(rig, client, "one")
	wantCalls(t, game, "start one", "connect 1 Ranger", "begin 1")
	if !game.Level.NewUnit || game.Level.SpawnPoint != "gate" {
		t.Errorf("started %+v", game.Level)
	}
	game.ChangeLevel("victory.pcx")
	watch("victory.pcx", "4")
	rig.Until("the game has ended", func() bool { return !rig.Running() && client.Dropped })
}

func TestAMissingMapLeavesTheGameRunning(t *testing.T) {
	rig, game := start(t)
	client := rig.Join("Ranger", protocol.Wide)
	for _, line := range []string{"map absent", "gamemap ../one", "sv_tick 33; map two"} {
		if err := rig.Console.Execute(line); err == nil {
			t.Errorf("%s gave no error", line)
		}
	}
	game.Calls = nil
	game.ChangeLevel("absent")
	rig.Run(time.Second)
	waitForMap(rig, client, "one")
	wantCalls(t, game, "start one", "begin 1")
	wantText(t, rig.Output.String(), "maps/absent.bsp")
}

func TestOnlyALoneLocalPlayerCanPause(t *testing.T) {
	rig, _ := start(t)
	rig.Exec("paused 1")
	rig.Run(time.Second)
	if rig.Ticks() != 0 {
		t.Errorf("%d ticks ran while paused", rig.Ticks())
	}
	rig.Join("Guest", protocol.Wide) // which needs ticks
}
