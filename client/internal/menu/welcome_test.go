package menu_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/q2vk/q2vk/client/internal/menu"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

func TestTheWelcomeWaitsForAMatchAndCountsDown(t *testing.T) {
	u := newUser(t, nil)
	u.run("fraglimit 20; timelimit 10; showwelcome")
	u.wait(time.Second)
	if u.IsOpen() {
		t.Fatal("it opened before the match")
	}
	u.situation = menu.Match
	u.wait(10 * time.Second)
	if title, cut := u.Visible().Title, u.Overflows(); title != "Welcome" || cut != nil {
		t.Fatalf("the page is %q, and cuts short %q", title, cut)
	}
	u.tap(event.KeyEnter)
	u.wait(2 * time.Second)
	counting := u.IsOpen()
	u.wait(2 * time.Second)
	if !counting || u.IsOpen() {
		t.Errorf("open after two seconds: %v; after four: %v", counting, u.IsOpen())
	}
}

func TestSlidersTakeTypedNumbers(t *testing.T) {
	u := newUser(t, nil)
	u.run("menu_sound")
	for _, c := range [][2]string{{"37", "0.37"}, {"1-", "0.37"}, {"900", "1"}, {"-5", "0"}, {"12,5%", "0.125"}} {
		u.write(c[0])
		u.tap(event.KeyEnter)
		if got := u.Console.Lookup("s_volume").String(); got != c[1] {
			t.Errorf("typing %s gave %s, and not %s", c[0], got, c[1])
		}
	}
}

func TestFindingQuake2sFolder(t *testing.T) {
	u, home := newUser(t, nil), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	game := filepath.Join(home, "Games", "Quake; II")
	if err := os.MkdirAll(game, 0o755); err != nil {
		t.Fatal(err)
	}
	var chosen []string
	u.Console.Command("choose_basedir", "", func(args []string) error {
		chosen = args
		return nil
	})
	u.Open()
	u.pick("Find Quake 2", "Games", "Up", "Games", "Quake; II", "Use this folder")
	if !slices.Equal(chosen, []string{game}) {
		t.Errorf("it chose %q", chosen)
	}
}

func TestTheChoiceOfATeamEndsWithItsGame(t *testing.T) {
	u := newUser(t, nil)
	u.situation, u.lineup.Rules, u.offered = menu.Visiting, teams.CTF, true
	u.wait(time.Second)
	if title := u.Visible().Title; title != "Choose a team" {
		t.Fatalf("the page is %q", title)
	}
	u.situation, u.lineup, u.offered = menu.Idle, teams.Lineup{}, false
	u.wait(time.Second)
	if u.IsOpen() {
		t.Errorf("%q is open with no server to answer it", u.Visible().Title)
	}
}
