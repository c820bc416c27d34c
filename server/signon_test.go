package server_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

// Yamagi and Q2PRO ignore a recall while a download is open, and leave if their map is refused.
func TestOtherEnginesFollowAChangeOfMapInMidDownload(t *testing.T) {
	const name, pieces = "maps/long.bsp", 8
	for _, change := range []string{"gamemap two", "map two", "gamemap one; gamemap two"} {
		for changeAt := range pieces + 1 {
			files, game := servertest.Hall().Files("one", "two"), new(servertest.Game)
			files[name] = &fstest.MapFile{Data: bytes.Repeat([]byte("x"), pieces*1280)}
			rig := servertest.New(t, server.Config{Files: files}, game.NewGame)
			rig.Exec("deathmatch 1; map one")
			rig.Network.Lag = 20 * time.Millisecond
			client := rig.Dial(rig.NewAddress(), protocol.Classic, `\name\Ranger`)
			got, held := -1, ""
			client.Ignores = func(command string) bool {
				if got < 0 && strings.HasPrefix(command, "precache") {
					got, held = 0, strings.Replace(command, "precache", "begin", 1)
					client.Do("download " + name)
				}
				return held != ""
			}
			client.OnMessage = func(message protocol.Message) {
				switch piece, ok := message.(*protocol.Download); {
				case !ok:
				case piece.Refused:
					t.Fatalf("%s at piece %d: the map is refused", change, changeAt)
				case piece.Percent < 100:
					got++
					client.Do("nextdl")
				default:
					client.Do(held)
					got, held = pieces, ""
				}
			}
			rig.Until("the download has got there", func() bool { return got >= changeAt })
			rig.Exec(change)
			rig.Until("the client is in the new level", func() bool {
				return client.InLevel && client.Gamestate().Config(protocol.ConfigMap) == "maps/two.bsp"
			})
		}
	}
}

func TestADownloadInPlayEndsBeforeTheRecall(t *testing.T) {
	files, game := servertest.Hall().Files("one", "two"), new(servertest.Game)
	files["sound/long.wav"] = &fstest.MapFile{Data: make([]byte, 9000)}
	rig := servertest.New(t, server.Config{Files: files}, game.NewGame)
	rig.Exec("deathmatch 1; map one")
	client, open := rig.Join("Ranger", protocol.Classic), false
	client.Ignores = func(string) bool { return open }
	client.OnMessage = func(message protocol.Message) {
		if piece, ok := message.(*protocol.Download); ok {
			open = !piece.Refused
		}
	}
	client.Do("download sound/long.wav")
	rig.Until("the download is open", func() bool { return open })
	rig.Exec("gamemap two")
	rig.Until("the client has the new level", func() bool { return client.Gamestate().Config(protocol.ConfigMap) == "maps/two.bsp" })
}
