package link_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/client/internal/link"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

// stuff sends commands, and returns what the game hears in the next second.
func (p *player) stuff(texts ...string) []string {
	p.game.Calls = nil
	for _, text := range texts {
		p.game.Send(1, &protocol.StuffText{Text: text}, server.Reliable)
	}
	p.rig.Run(time.Second)
	p.console.Run()
	return p.game.Calls
}

func TestAServerCannotRunCommands(t *testing.T) {
	p := joined(t, `password hunter2; rcon_password hunter2; alias mine wipe`)
	p.console.Command("wipe", "", func([]string) error { return errors.New("it ran") })
	settings := string(p.console.Config())
	heard := p.stuff("wipe; alias x wipe;x", "spectator $password", "spectator 1;wipe", "cmd tell $password $name $version",
		`cmd say "a;wipe"`, "rcon quit", "+attack", "seta allow_download 0", "mine $rcon_password", "exec autoexec.cfg")
	want := []string{"userinfo 1 Ranger", "command 1 tell|Ranger|q2vk|1.2", "command 1 say|a;wipe", "command 1 mine"}
	if !slices.Equal(heard, want) || strings.Contains(p.output.String(), "it ran") || p.console.Lookup("spectator").String() != "1" {
		t.Errorf("the server heard %q, and the console shows %q", heard, p.output.String())
	}
	if string(p.console.Config()) != settings {
		t.Errorf("the settings are now %s", p.console.Config())
	}
}

func TestAServersNameForThePlayerEndsWithTheVisit(t *testing.T) {
	p := joined(t, "")
	if heard := p.stuff("set name Forced"); !slices.Equal(heard, []string{"userinfo 1 Forced"}) || p.console.Lookup("name").String() != "Ranger" {
		t.Errorf("the server heard %q", heard)
	}
	p.join()
	if standings := p.rig.Standings(); len(standings) != 1 || standings[0].Name != "Ranger" {
		t.Errorf("the server has %+v", standings)
	}
}

func TestAServersRecordingsStayAmongTheDemos(t *testing.T) {
	p := joined(t, "")
	p.stuff("record ../../autoexec.cfg; stop", "record -z con; stop", `record "a b"`, "stop")
	p.exec("record mine")
	p.stuff("stop")
	p.exec("stop")
	for range 10 {
		p.stuff(strings.Repeat("record flood; stop;", 10))
	}
	var names []string
	_ = fs.WalkDir(os.DirFS(filepath.Dir(p.home)), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			names = append(names, strings.TrimPrefix(name, "baseq2/demos/"))
		}
		return nil
	})
	others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.HasPrefix(name, "flood") })
	if !slices.Equal(others, []string{"______autoexec_cfg.dm2", "a_b.dm2", "match.dm2", "mine.dm2"}) || len(names) != 65 {
		t.Errorf("the home holds %q", names)
	}
}

func TestAReconnectionKeepsTheSandbox(t *testing.T) {
	p := joined(t, "")
	p.stuff("set token 77; connect " + servertest.Address.String())
	p.rig.Until("the link is active", func() bool { return p.State() == link.Active })
	if heard := p.stuff("cmd token $token"); p.loads != 2 || !slices.Equal(heard, []string{"command 1 token|77"}) {
		t.Errorf("after %d loads the server heard %q", p.loads, heard)
	}
	for p.dropped == "" && p.loads < 20 {
		p.stuff("reconnect")
		p.rig.Until("the link is active or dropped", func() bool { return p.State() == link.Active || p.dropped != "" })
	}
	p.wantDropped("keeps telling")
}

func TestARedirectElsewhereIsLeftToThePlayer(t *testing.T) {
	p := joined(t, "")
	p.stuff(`connect "x;quit"`)
	p.game.Send(1, &protocol.Print{Level: protocol.PrintHigh, Text: "Full.\n"}, server.Reliable)
	p.stuff("connect 127.0.0.9:27911")
	p.wantDropped("Full. -> 127.0.0.9:27911")
	if p.Server() != servertest.Address {
		t.Errorf("the link has gone to %v", p.Server())
	}
}
