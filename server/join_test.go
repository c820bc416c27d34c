package server_test

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

var versions = []protocol.Version{protocol.Classic, protocol.Wide}

func forEachVersion(t *testing.T, test func(*testing.T, protocol.Version)) {
	for _, version := range versions {
		t.Run(fmt.Sprint("protocol ", version), func(t *testing.T) { test(t, version) })
	}
}

// startOn runs a deathmatch on a map, which is called both "one" and "two".
func startOn(t testing.TB, level servertest.Map) (*servertest.Rig, *servertest.Game) {
	game := new(servertest.Game)
	rig := servertest.New(t, server.Config{Files: level.Files("one", "two"), Home: t.TempDir()}, game.NewGame)
	rig.Exec("deathmatch 1; map one")
	return rig, game
}

func start(t testing.TB) (*servertest.Rig, *servertest.Game) { return startOn(t, servertest.Hall()) }

func wantCalls(t *testing.T, game *servertest.Game, want ...string) {
	t.Helper()
	if !slices.Equal(game.Calls, want) {
		t.Errorf("the game was told %q, want %q", game.Calls, want)
	}
	game.Calls = nil
}

func wantText(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q is not in %q", want, text)
	}
}

func TestAClientJoinsWalksAndLeaves(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version protocol.Version) {
		rig, game := start(t)
		client := rig.Join("Ranger", version)
		client.Command.Forward = 400
		rig.Run(2 * time.Second)
		client.Command.Forward = 0
		rig.Run(2 * time.Second)
		if got, want := client.Snapshot.PlayerState.Motion, game.Walkers[1].State.Motion; got != want || got.Position().X() < 550 {
			t.Errorf("the client is at %+v and the server has it at %+v, after two seconds at 300 units each", got, want)
		}
		client.SetUserinfo("name", "Major")
		client.Do(`say "a; b" $c`)
		client.Do("disconnect")
		rig.Run(time.Second)
		wantCalls(t, game, "start one", "connect 1 Ranger", "begin 1", "userinfo 1 Major", "command 1 say|a; b|$c", "disconnect 1")
	})
}

func TestALargeGamestateArrivesWhole(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version protocol.Version) {
		rig, game := start(t)
		for i := range 1000 {
			game.Model(fmt.Sprintf("models/a/rather/long/name/%d.md2", i))
		}
		level := rig.Join("Ranger", version).Gamestate()
		for i := range 1000 {
			name := fmt.Sprintf("models/a/rather/long/name/%d.md2", i)
			index := game.Model(name)
			if version == protocol.Classic && index > 255 {
				name = ""
			}
			if got := level.Config(protocol.ModelConfig(index)); got != name || index == 255 {
				t.Fatalf("model %d is %q, want %q", index, got, name)
			}
		}
	})
}

func TestRefusalsGiveTheirReason(t *testing.T) {
	for _, test := range []struct {
		setup    string
		version  protocol.Version
		userinfo protocol.Userinfo
		want     string
	}{
		{"", 33, `\name\a`, "protocols 34, 35 and 36"},
		{"", protocol.Classic, `\name\Intruder`, "no intruders"},
		{"", protocol.Classic, `\name\a;quit`, "semicolon"},
		{"maxclients 1; map one", protocol.Wide, `\name\a`, "full"},
		{"ban 192.0.2.0/24", protocol.Wide, `\name\a`, "banned"},
		{"sv_iplimit 1", protocol.Wide, `\name\a`, "Too many"},
	} {
		rig, _ := start(t)
		rig.Exec(test.setup)
		rig.Dial(netip.MustParseAddrPort("192.0.2.7:1"), protocol.Wide, `\name\first`)
		rig.Run(time.Second)
		client := rig.Dial(netip.MustParseAddrPort("192.0.2.7:2"), test.version, test.userinfo)
		rig.Until("it is refused", func() bool { return client.Dropped })
		wantText(t, client.Printed.String(), test.want)
	}
}

func TestASilentClientTimesOut(t *testing.T) {
	rig, _ := start(t)
	rig.Exec("sv_timeout 5")
	client := rig.Join("Ranger", protocol.Classic)
	client.Silent = true
	rig.Run(4900 * time.Millisecond)
	if client.Dropped {
		t.Error("dropped early")
	}
	rig.Run(200 * time.Millisecond)
	wantText(t, client.Printed.String(), "Timed out")
}

func TestPingIsTheRoundTrip(t *testing.T) {
	rig, game := start(t)
	rig.Network.Lag = 50 * time.Millisecond
	rig.Join("Ranger", protocol.Wide)
	rig.Run(3 * time.Second)
	if ping := game.Walkers[1].Ping; ping < 100*time.Millisecond || ping > 100*time.Millisecond+servertest.CommandTime {
		t.Errorf("ping %v over a round trip of 100 ms", ping)
	}
}
