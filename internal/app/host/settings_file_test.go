package host

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/folders"
)

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestTwoPlayersKeepEachOthersChangesAndTheComments(t *testing.T) {
	layout := newHome(t, map[string]string{"history.txt": "old\n", "q2vk.cfg": "// mine\nfov 100 // wide\nset hand 1; alias gone x"})
	first, second := arrive(t, layout), arrive(t, layout)
	first.Console.Submit("fov 110; unalias gone; unbind w")
	second.Console.Submit("bind / wave; sensitivity 7")
	for _, v := range []*profileRun{first, second} {
		v.Step(frame)
		_ = v.profile.Close()
	}
	want := "// mine\nset fov \"110\" // wide\nset hand 1; \nunbind w\nbind / \"wave\"\nset sensitivity \"7\"\n"
	if got := readFile(t, layout.Home.ConfigFile()); got != want {
		t.Errorf("the config holds:\n%s", got)
	}
	if history := arrive(t, layout).Console.History(); len(history) != 3 {
		t.Errorf("the history is %q", history)
	}
}

func TestWhateverIsChangedComesBack(t *testing.T) {
	commands := []string{"unbindall", "binddefaults", "unbind w", "bind w a", `bind SEMICOLON "a; b // c"`, `bind "#" "/* x"`, `bind / "#"`,
		`bind \ x`, "bind BTN_SOUTH x", "fov 100", "reset fov", `name "é # x"`, "seta mine 1", `alias +a "b;c"`, "alias fov x", "unalias +a"}
	rapid.Check(t, func(r *rapid.T) {
		layout := newHome(t, nil)
		v := arrive(t, layout)
		for _, command := range rapid.SliceOfN(rapid.SampledFrom(commands), 0, 6).Draw(r, "commands") {
			_ = v.Console.Execute(command) // there may be no alias to remove
			v.profile.SaveChanges()
		}
		if next := arrive(t, layout); next.warnings != nil || string(next.Console.Config()) != string(v.Console.Config()) {
			r.Fatalf("%q after loading:\n%s", next.warnings, readFile(t, layout.Home.ConfigFile()))
		}
	})
}

func TestWhatIsDeletedFromAutoexecIsGone(t *testing.T) {
	layout := newHome(t, map[string]string{
		"q2vk.cfg":     "alias copied \"say hi\"\nalias own \"wave\"\nset fov \"100\"\n",
		"autoexec.cfg": "alias zoom x; bind w zoom; fov 120; set custom 1; alias copied say hi",
	})
	v := arrive(t, layout)
	execute(t, v.Host, "sensitivity 7")
	_ = v.profile.Close()
	if err := os.Remove(filepath.Join(layout.Home.Config, "autoexec.cfg")); err != nil {
		t.Fatal(err)
	}
	v = arrive(t, layout)
	v.expect(t, "bind w +forward", "set fov 100", "set sensitivity 7", "alias own wave")
	if config := string(v.Console.Config()); slices.ContainsFunc([]string{"zoom", "custom", "copied"}, func(word string) bool { return strings.Contains(config, word) }) {
		t.Errorf("the settings are:\n%s", config)
	}
}

func TestTwoServersKeepEachOthersBansAndTheComments(t *testing.T) {
	home := newHome(t, map[string]string{"bans.cfg": "# cheats\nban 192.0.2.1 // aimbot\nban 2001:db8::1\nbam typo\n"}).Home
	start := func(home folders.Home) *Host {
		c := console.New(nil)
		h := New(Config{Console: c, Files: builtin.FS(), Game: game.New(c)})
		h.KeepBans(home, func(string) {})
		return h
	}
	first, second := start(home), start(home)
	execute(t, first, "ban 192.0.2.2; unban 2001:db8::/64")
	execute(t, second, "ban 192.0.2.3")
	_, _ = first.Close(), second.Close()
	if got := readFile(t, home.Config, "bans.cfg"); got != "# cheats\nban 192.0.2.1 // aimbot\nbam typo\nban 192.0.2.2/32\nban 192.0.2.3/32\n" {
		t.Errorf("the file holds:\n%s", got)
	}
}
