package host_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

// The server tries every command and variable that the player's console has.
func TestAHostileServerReachesNoSecretSettingOrFile(t *testing.T) {
	files := levelFiles(0, 0)
	v := newVisit(t, files, "sv_http 1")
	c := v.player.Console
	if err := c.Execute(`password hunter2; rcon_password hunter2; set mine hunter2; bind x "+attack"; alias wipe unbindall`); err != nil {
		t.Fatal(err)
	}
	v.connect()
	v.arrive()
	settings := string(c.Config())

	texts := []string{"wipe", `alias a "a;wait;a"; a`, `set p $password; cmd leak $p $mine`}
	for _, command := range c.Commands() {
		if !slices.Contains([]string{"connect", "reconnect", "disconnect", "record"}, command.Name()) {
			texts = append(texts, command.Name()+" x ../../evil.cfg")
		}
	}
	for _, variable := range c.Vars() {
		texts = append(texts, strings.ReplaceAll("cmd leak $NAME; seta NAME 7; NAME 9", "NAME", variable.Name()))
	}
	for batch := range slices.Chunk(texts, 8) {
		answered := len(v.game.Calls)
		v.game.Send(1, &protocol.StuffText{Text: strings.Join(batch, "\n") + "\nwait 30; cmd done\n"}, server.Reliable)
		for range 8 { // so that neither end's limit on the rate of commands is met
			v.server.Step(protocol.ClassicTick)
			v.player.Step(protocol.ClassicTick)
		}
		v.until(func() bool { return slices.Contains(v.game.Calls[answered:], "command 1 done") })
	}

	heard := strings.Join(v.game.Calls, "\n")
	if strings.Contains(heard, "hunter2") || !strings.Contains(heard, "leak|male/grunt") {
		t.Errorf("the server heard:\n%s", heard)
	}
	if string(c.Config()) != settings || v.player.Quitting() || v.player.Client.Status().State != client.Playing {
		t.Errorf("the client is %+v, with the settings\n%s", v.player.Client.Status(), c.Config())
	}
	v.wantHome("baseq2", files)
}
