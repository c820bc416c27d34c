package game_test

import (
	"testing"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

func TestEachPlayerMovesByItsOwnProtocolsTweaks(t *testing.T) {
	level := servertest.Hall()
	level.Entities = `{ "classname" "worldspawn" } { "classname" "info_player_deathmatch" "origin" "-2000 0 100" }`
	rig := servertest.New(t, server.Config{Files: level.Files("hall")}, func(c *console.Console) server.Game { return game.New(c) })
	rig.Exec("deathmatch 1; map hall")
	flown := func(version protocol.Version) float32 {
		client := rig.Dial(rig.NewAddress(), version, `\name\a\spectator\1`)
		rig.Run(3 * time.Second)
		from := client.Snapshot.PlayerState.Motion.Position()
		client.Command.Forward = 400
		rig.Run(2 * time.Second)
		return client.Snapshot.PlayerState.Motion.Position().Sub(from).Len()
	}
	if fast, plain := flown(36), flown(protocol.Classic); plain < 500 || fast < 1.9*plain {
		t.Errorf("a spectator flies %v units in protocol 34, and %v in 36", plain, fast)
	}
}
