package menu_test

import (
	"image"
	"io/fs"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/input"
	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/client/internal/menu"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/engine/match"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

// The menus must offer whatever a renderer registers.
func init() { renderpath.Register(renderpath.Path{Name: "novel"}) }

var builtIn = sync.OnceValue(builtin.FS)

// user has a menu on the whole engine's variables. The commands that start things are
// only noted, and packets go nowhere.
type user struct {
	*menu.Menu
	t         *testing.T
	situation menu.Situation
	lineup    teams.Lineup
	offered   bool
	calls     [][]string
	sent      []netip.AddrPort
	now       time.Duration
}

const searchAddress = "127.0.0.1:27910"

func newUser(t *testing.T, more fstest.MapFS) *user {
	files := fs.FS(asset.Stack(more, builtIn()))
	u, c := &user{t: t}, console.New(nil)
	host.New(host.Config{Console: c, Files: files, Game: game.New(c), Client: true})
	c.Var("game", "", 0, "")
	for _, name := range strings.Fields("map explore demomap connect disconnect load save benchmark quit cmd") {
		c.Command(name, "", func(args []string) error {
			u.calls = append(u.calls, append([]string{name}, args...))
			return nil
		})
	}
	store := media.New(files, media.Options{}, func(message string) { t.Error(message) })
	u.Menu = menu.New(menu.Config{
		Console: c, Bindings: input.NewBindings(c), Files: files, Home: t.TempDir(), Sender: u,
		Mods:        func() []string { return []string{"baseq2", "odd; quit"} },
		Recall:      func(list func() []string) []string { return list() },
		Situation:   func() menu.Situation { return u.situation },
		Store:       func() *media.Store { return store },
		StartMatch:  func(o match.Options) error { return o.Start(c) },
		Lineup:      func() (teams.Lineup, bool) { return u.lineup, u.lineup.Rules != "" },
		TeamOffered: func() bool { return u.offered },
		Play:        func(string) {}, Opening: func() {},
	})
	u.run(`cl_masters ""; net_lanaddress ` + searchAddress)
	return u
}

func (u *user) Send(to netip.AddrPort, _ []byte) { u.sent = append(u.sent, to) }

func (u *user) run(lines string) {
	u.t.Helper()
	if err := u.Console.Execute(lines); err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) wait(d time.Duration) {
	const frame = 10 * time.Millisecond
	for range d / frame {
		u.now += frame
		u.Advance(frame)
	}
}

func (u *user) key(key event.Key, down bool) {
	u.Handle(event.Event{Kind: event.Button, Key: key, Down: down})
}

func (u *user) tap(keys ...event.Key) {
	for _, key := range keys {
		u.key(key, true)
		if key >= ' ' && key <= '~' {
			u.Handle(event.Event{Kind: event.Char, Rune: rune(key)})
		}
		u.key(key, false)
	}
}

func (u *user) write(text string) {
	for _, letter := range text {
		u.Handle(event.Event{Kind: event.Char, Rune: letter})
	}
}

// on moves the focus down to an item, and taps keys there.
func (u *user) on(label string, keys ...event.Key) {
	u.t.Helper()
	for tries := len(u.Visible().Rows); u.Visible().Focus != label; tries-- {
		if tries == 0 {
			u.t.Fatalf("page %q has no item %q, but %q", u.Visible().Title, label, u.labels())
		}
		u.tap(event.KeyDown)
	}
	u.tap(keys...)
}

// pick presses items in turn.
func (u *user) pick(labels ...string) {
	u.t.Helper()
	for _, label := range labels {
		u.on(label, event.KeyEnter)
	}
}

func (u *user) labels() (labels []string) {
	for _, row := range u.Visible().Rows {
		labels = append(labels, row.Label)
	}
	return labels
}

func (u *user) control(label string) image.Rectangle {
	return u.Visible().Rows[slices.Index(u.labels(), label)].Control
}

func (u *user) point(x, y int) {
	u.Handle(event.Event{Kind: event.Pointer, X: float32(x), Y: float32(y)})
}

// expect checks variables, given as name=value.
func (u *user) expect(settings string) {
	u.t.Helper()
	for setting := range strings.FieldsSeq(settings) {
		name, want, _ := strings.Cut(setting, "=")
		if got := u.Console.Lookup(name).Pending(); got != want {
			u.t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

// expectCall checks that exactly one command has been called since the last check.
func (u *user) expectCall(words ...string) {
	u.t.Helper()
	if len(u.calls) != 1 || !slices.Equal(u.calls[0], words) {
		u.t.Errorf("the menu called %q, want only %q", u.calls, words)
	}
	u.calls = nil
}

// pages lists the commands that open one.
func (u *user) pages() (names []string) {
	for _, command := range u.Console.Commands() {
		if strings.HasPrefix(command.Name(), "menu_") && command.Name() != "menu_team" { // which needs a game
			names = append(names, command.Name())
		}
	}
	return names
}

func emptyFiles(names ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = new(fstest.MapFile)
	}
	return files
}
