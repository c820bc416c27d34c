package server_test

import (
	"errors"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

func TestKickAndBan(t *testing.T) {
	rig, _ := start(t)
	noisy, rude := rig.Join("Noisy", protocol.Classic), rig.Join("Rude", protocol.Wide)
	rig.Exec("kick noisy too loud; ban 1")
	rig.Run(time.Second)
	wantText(t, noisy.Printed.String(), "kicked: too loud")
	wantText(t, rude.Printed.String(), "banned")
	wantText(t, string(rig.Console.Config()), "ban 127.0.0.3/32")
	if !noisy.Dropped || !rude.Dropped || len(rig.Standings()) != 0 {
		t.Errorf("still on: %+v", rig.Standings())
	}
	rig.Exec("unban 127.0.0.3")
	back := rig.Dial(netip.MustParseAddrPort("127.0.0.3:5"), protocol.Wide, `\name\Sorry`)
	rig.Until("it is back", func() bool { return back.InLevel })
	rig.Join("\xff", protocol.Classic) // a name that prints as nothing
	for _, line := range []string{"kick", "kick nobody", "ban nonsense", "unban 10.0.0.1"} {
		if rig.Console.Execute(line) == nil {
			t.Errorf("%s gave no error", line)
		}
	}
}

func TestBrowsersSeeTheServer(t *testing.T) {
	rig, game := start(t)
	rig.Exec(`hostname "The Pit"; rcon_password secret; set password secret`)
	rig.Join("Ranger", protocol.Classic)
	game.Walkers[1].Frags = 7
	browser := newStranger(rig, rig.NewAddress())
	lines := strings.Split(browser.ask("status"), "\n")
	info := protocol.Userinfo(lines[1])
	if len(lines) != 4 || lines[2] != `7 0 "Ranger"` || info.Get("hostname") != "The Pit" || info.Get("mapname") != "one" ||
		info.Get("maxclients") != "16" || info.Get("needpass") != "1" || strings.Contains(lines[1], "secret") {
		t.Errorf("status is %q", lines)
	}
	wantText(t, browser.ask("info 34"), "The Pit      one  1/16")
	wantText(t, browser.ask("ping"), "ack")
}

func TestHeartbeatsNeedPublicAndAMaster(t *testing.T) {
	for setup, want := range map[string][]string{
		"public 1":                      nil,
		"setmaster 127.0.0.9":           nil,
		"setmaster 127.0.0.9; public 1": {"heartbeat", "heartbeat", "shutdown"},
	} {
		rig, _ := start(t)
		master := newStranger(rig, netip.MustParseAddrPort("127.0.0.9:27900"))
		rig.Exec(setup)
		rig.Run(6 * time.Minute)
		rig.Exec("killserver")
		rig.Run(time.Second)
		if !slices.EqualFunc(master.answers, want, strings.HasPrefix) {
			t.Errorf("after %q the master got %q", setup, master.answers)
		}
	}
}

func TestTheServerRecordsAMatch(t *testing.T) {
	game, home := new(servertest.Game), t.TempDir()
	rig := servertest.New(t, server.Config{Files: servertest.Hall().Files("one", "two"), Home: home}, game.NewGame)
	rig.Exec("deathmatch 1; map one")
	rig.Join("First", protocol.Wide)
	star := rig.Join("Star", protocol.Classic)
	rig.Exec("serverrecord final star")
	rig.Run(time.Second)
	game.Send(2, &protocol.CenterPrint{Text: "for the star"}, server.Reliable)
	game.Send(1, &protocol.CenterPrint{Text: "for another"}, server.Reliable)
	rig.Exec("gamemap two")
	waitForMap(rig, star, "two")
	rig.Exec("kick star")
	rig.Run(time.Second)
	rig.Exec("killserver")

	data, err := os.ReadFile(filepath.Join(home, "demos", "final.dm2"))
	if err != nil {
		t.Fatal(err)
	}
	reader := protocol.NewDemoReader(data)
	var story []string
	message, err := reader.Next()
	for ; err == nil; message, err = reader.Next() {
		switch m := message.(type) {
		case *protocol.Snapshot:
			level := reader.Gamestate()
			story = append(story, level.Config(protocol.ConfigMap)+" as "+string(rune('0'+level.ServerData.Player)))
		case *protocol.CenterPrint:
			story = append(story, m.Text)
		}
	}
	want := []string{"maps/one.bsp as 2", "for the star", "maps/two.bsp as 2", "maps/two.bsp as 1"}
	story = slices.Compact(story)
	if !errors.Is(err, io.EOF) || !slices.Equal(story, want) {
		t.Errorf("the demo shows %q, then %v", story, err)
	}
}

func TestOnlyGameDataIsServed(t *testing.T) {
	files, game := servertest.Hall().Files("one"), new(servertest.Game)
	files["server.cfg"], files["maps/one.cfg"] = files["maps/one.bsp"], files["maps/one.bsp"]
	rig := servertest.New(t, server.Config{Files: files}, game.NewGame)
	rig.Exec("deathmatch 1; map one")
	client := rig.Join("Ranger", protocol.Classic)
	var got []protocol.Download
	client.OnMessage = func(message protocol.Message) {
		if piece, ok := message.(*protocol.Download); ok {
			got = append(got, protocol.Download{Refused: piece.Refused, Data: slices.Clone(piece.Data)})
		}
	}
	for _, request := range []string{"server.cfg", "maps/one.cfg", "maps/../server.cfg", "maps/one.bsp -1", "maps/one.bsp 99999999", "maps/one.bsp 4"} {
		client.Do("download " + request)
	}
	rig.Run(time.Second)
	served := slices.IndexFunc(got, func(piece protocol.Download) bool { return !piece.Refused })
	if served != 5 || got[5].Data[0] != 38 {
		t.Errorf("of %d requests, number %d was the first to be served", len(got), served)
	}
}
