package server_test

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

func TestOtherServersRestrictionsAreObeyed(t *testing.T) {
	for _, test := range []struct {
		config, password string
		admitted         bool
	}{
		{"set sv_password key", "", false}, {"set sv_password key", `x\spectator\1`, false}, {"set sv_password key", "key", true},
		{"set sv_locked 1", "", false},
		{"set sv_reserved_slots 15", "", true}, {"set sv_reserved_slots 16", "", false},
		{"set sv_reserved_slots 16; set sv_reserved_password key", "key", true}, {"set sv_reserved_slots 16; set sv_password key", "key", true},
		{"sv addip 127.0.9", "", false}, {"sv addip 127.0.0.0", "", false}, {"sv addip 127.0.8", "", true},
		{"sv addip 127.0.9; sv removeip 127.0.9", "", true},
		{"set filterban 0", "", false}, {"set filterban 0; sv addip 127.0.9.1", "", true},
		{"addban 127.0.9.0/24 go away", "", false}, {"addblackhole 127.0.9.1", "", false}, {"addhole 127.0.9.1 SILENT", "", false},
		{"addban 127.0.9.1; delban 127.0.9.1", "", true},
	} {
		rig := servertest.New(t, server.Config{Files: servertest.Hall().Files("one")}, new(servertest.Game).NewGame)
		if err := rig.Console.Execute(test.config + "; deathmatch 1; map one"); err != nil {
			t.Error(err)
		}
		client := rig.Dial(netip.MustParseAddrPort("127.0.9.1:5"), protocol.Classic, protocol.Userinfo(`\name\Guest\password\`+test.password))
		rig.Run(2 * time.Second)
		if client.InLevel != test.admitted {
			t.Errorf("%+v: admitted is %v", test, client.InLevel)
		}
	}
}

func TestAChosenAddressLimitCountsLoopback(t *testing.T) {
	rig, _ := start(t)
	rig.Exec("set sv_iplimit 1")
	rig.Dial(netip.MustParseAddrPort("127.0.9.1:5"), protocol.Classic, `\name\First`)
	rig.Run(time.Second)
	rig.Dial(netip.MustParseAddrPort("127.0.9.1:6"), protocol.Classic, `\name\Second`)
	rig.Run(time.Second)
	if len(rig.Standings()) != 1 {
		t.Errorf("on the server: %+v", rig.Standings())
	}
}

func TestBrowsersSeeOnlyWhatIsAllowed(t *testing.T) {
	for config, wantLines := range map[string]int{"": 3, "set sv_status_show 1": 2, "set sv_hideplayers 1": 2, "set sv_status_show 0": 0, "set sv_hidestatus 1": 0} {
		rig, _ := start(t)
		rig.Join("Ranger", protocol.Classic)
		rig.Exec("set sv_password key;" + config)
		status := newStranger(rig, rig.NewAddress()).ask("status")
		if strings.Count(status, "\n") != wantLines || wantLines > 0 && !strings.Contains(status, `\needpass\1`) {
			t.Errorf("after %q the status is %q", config, status)
		}
	}
}

func TestDownloadsAreRefusedByKindAndSize(t *testing.T) {
	for name, config := range map[string]string{
		"maps/a.bsp": "allow_download_maps 0", "MAPS/b.bsp": "allow_download_maps 0", "sprites/a.sp2": "allow_download_models 0",
		"sound/a.wav": "allow_download_sounds 0", "players/a/b.pcx": "allow_download_players 0", "pics/a.pcx": "allow_download_pics 0",
		"env/a.tga": "allow_download_textures 0", "maps/c.bsp": "sv_max_download_size 100",
	} {
		files := servertest.Hall().Files("one")
		files[name] = files["maps/one.bsp"]
		rig := servertest.New(t, server.Config{Files: files}, new(servertest.Game).NewGame)
		rig.Exec("deathmatch 1; map one; set " + config)
		client, refused := rig.Join("Ranger", protocol.Classic), false
		client.OnMessage = func(message protocol.Message) {
			if piece, ok := message.(*protocol.Download); ok {
				refused = piece.Refused
			}
		}
		client.Do("download " + name)
		rig.Run(time.Second)
		if !refused {
			t.Errorf("%s is served in spite of %s", name, config)
		}
	}
}

func TestNamesInAnyAlphabetAreShownAndFound(t *testing.T) {
	for name, shown := range map[string]string{"Jürgen": "Jürgen", "Иван": "Иван", "Александра": "Алексан ", "\xd2\xe5\xe4": "Red"} {
		rig, _ := start(t)
		client := rig.Join(name, protocol.Classic)
		rig.Exec("status")
		wantText(t, rig.Output.String(), shown)
		if err := rig.Console.Call("kick", strings.ToUpper(protocol.PlainText(name))); err != nil {
			t.Error(err)
		}
		if err := rig.Console.Execute("status"); err != nil || len(rig.Standings()) != 0 {
			t.Errorf("%s is still on, as entity %d: %v", name, client.Entity(), err)
		}
	}
}

func TestAMapMayHaveATargetsSignsInItsName(t *testing.T) {
	rig := servertest.New(t, server.Config{Files: servertest.Hall().Files("a", "a+b", "a$b")}, new(servertest.Game).NewGame)
	for target, want := range map[string]string{"a+b": "a+b", "*maps/a$b.bsp": "a$b", "a$c": "a"} {
		if err := rig.Console.Call("gamemap", target); err != nil || rig.Console.Lookup("mapname").String() != want {
			t.Errorf("%s led to %v, %v", target, rig.Console.Lookup("mapname"), err)
		}
	}
}
