package menu_test

import (
	"slices"
	"testing"
	"time"

	"github.com/q2vk/q2vk/client/internal/menu"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

func TestEachModeHasItsOwnMapAndLimit(t *testing.T) {
	u := newUser(t, nil)
	for _, step := range []struct{ level, settings string }{
		{"arena", "sv_gametype=team bots=5 fraglimit=50 capturelimit=0"},
		{"temple", "sv_gametype=ctf bots=7 fraglimit=0 capturelimit=5"},
		{"arena", "sv_gametype=deathmatch bots=3 fraglimit=20 capturelimit=0"},
	} {
		u.run("menu_quickmatch")
		u.pick("Mode")
		cut := u.Overflows()
		u.pick("Rules…")
		if cut = append(cut, u.Overflows()...); cut != nil {
			t.Errorf("it cuts short %q", cut)
		}
		u.tap(event.KeyEscape)
		u.pick("Start the match")
		u.expectCall("map", step.level)
		u.expect("deathmatch=1 " + step.settings)
	}

	u.run("match_ctf_map gone; menu_startserver")
	u.pick("Mode", "Mode", "Capture limit", "3", "Start hosting")
	u.expectCall("map", "temple")
	u.expect("sv_gametype=ctf listen=1 coop=0 bots=0 capturelimit=3 fraglimit=0")
}

func TestAMapFromTheListIsPlayedInItsMode(t *testing.T) {
	u := newUser(t, emptyFiles("maps/q2ctf1.bsp"))
	for level, gametype := range map[string]string{"q2ctf1": "ctf", "temple": "ctf", "reactor": "deathmatch"} {
		u.run("menu_maps")
		u.pick("Start as", level)
		u.expectCall("map", level)
		u.expect("sv_gametype=" + gametype)
	}
}

func TestChoosingATeam(t *testing.T) {
	u := newUser(t, nil)
	u.situation, u.offered = menu.Match, true
	u.lineup = teams.Lineup{State: teams.State{Rules: teams.CTF}, Names: [2][]string{{"a", "b"}, {"c"}}}
	u.wait(time.Second)
	if seen := u.Visible(); seen.Focus != "Join blue" || u.Overflows() != nil {
		t.Fatalf("it shows %+v, and cuts short %q", seen, u.Overflows())
	}
	u.tap(event.KeyEscape)
	u.expectCall("cmd", "observer", "free")
	u.wait(time.Second)
	if u.IsOpen() {
		t.Fatal("it asks again before the server has answered")
	}

	u.offered, u.lineup.Playing, u.lineup.Own = false, true, teams.Blue
	u.Open()
	u.pick("Team", "Join blue", "Join red")
	u.expectCall("cmd", "team", "red")

	u.lineup = teams.Lineup{}
	u.Open()
	if slices.Contains(u.labels(), "Team") || u.Console.Call("menu_team") == nil {
		t.Error("a game with no teams offers them")
	}
}
