//go:build cgo

package main

import (
	"strings"
	"testing"
)

func TestBareCommandIsAMatchAgainstBots(t *testing.T) {
	u := newUser(t)
	for extra, bots := range map[string]int{"": 3, " +bots 1": 1} {
		result := u.succeed(strings.Fields("--offscreen out.png +set vid_size 96x64" + extra + " +wait 25 +status")...)
		if !strings.Contains(result.stdout, "map: arena") || strings.Count(result.stdout, " bot\n") != bots || colorsIn(readPicture(t, u.path("out.png"))) < 100 {
			t.Errorf("want a picture, and %d bots in:\n%s", bots, result.stdout)
		}
	}
}

func TestGameCommandsWaitForThePlayerToArrive(t *testing.T) {
	result := newUser(t).succeed(strings.Fields("arena --offscreen out.png +set vid_size 32x32 +set bots 0 +say early")...)
	if !strings.Contains(result.stdout, ": early") {
		t.Errorf("+say was lost:\n%s", result.stdout)
	}
}

func TestAMatchOnABuiltInMapEndsAtTheQuickMatchsLimits(t *testing.T) {
	for _, c := range []struct{ line, config, want string }{
		{"", "", "20 0 10"},
		{"temple", "", "0 5 10"},
		{"reactor +set sv_gametype team", "", "50 0 10"},
		{"reactor +set sv_gametype ctf", "seta match_capturelimit 3; seta match_timelimit 0", "0 3 0"},
		{"reactor", "set capturelimit 8", "20 8 10"},
		{"reactor +fraglimit 0", "", "0 0 0"},
		{"reactor", "set fraglimit 100", "100 0 0"},
		{"reactor", "set timelimit 0", "0 0 0"},
		{"reactor +set deathmatch 0", "", "0 0 0"},
	} {
		u := newUser(t)
		u.write("baseq2/autoexec.cfg", []byte(c.config))
		u.write("show.cfg", []byte("echo limits $fraglimit $capturelimit $timelimit end; quit"))
		line := c.line + " --home . --offscreen out.png +set r_renderer software +set vid_size 32x32 +set bots 0 +wait 2 +exec show.cfg"
		if result := u.succeed(strings.Fields(line)...); !strings.Contains(result.stdout, "limits "+c.want+" end") {
			t.Errorf("%+v:\n%s%s", c, result.stdout, result.stderr)
		}
	}
}
