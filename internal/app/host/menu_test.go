package host

import (
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/journal"
)

// tapKeys taps keys by name, a frame apart. A word in quotes is typed.
func tapKeys(h *Host, names string) {
	for name := range strings.FieldsSeq(strings.NewReplacer("↑", " uparrow ", "↓", " downarrow ").Replace(names)) {
		if text, typed := strings.CutPrefix(name, `"`); typed {
			for _, letter := range strings.TrimSuffix(text, `"`) {
				h.Queue().Push(event.Event{Kind: event.Char, Rune: letter})
			}
		} else {
			key, _ := event.ParseKey(name)
			press(h, key, true)
			press(h, key, false)
		}
		h.Step(frame)
	}
}

func ticksInASecond(h *Host) int64 {
	before := h.Server.Ticks()
	pass(h, time.Second)
	return h.Server.Ticks() - before
}

func TestMenuPausesAMatchUnlessOthersCanJoin(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "deathmatch 1; map arena")
	tapKeys(h, "escape")
	if ticks := ticksInASecond(h); ticks != 0 || !h.Client.Status().Still || h.Client.WantsMouse() {
		t.Errorf("under the menu %d ticks ran, and the client is %+v", ticks, h.Client.Status())
	}
	tapKeys(h, "enter")
	if ticks := ticksInASecond(h); ticks < 39 || !h.Client.WantsMouse() {
		t.Errorf("after Resume %d ticks ran", ticks)
	}
	execute(t, h, "listen 1") // which opens no port in this host
	tapKeys(h, "escape")
	if ticks := ticksInASecond(h); ticks < 39 || h.Client.WantsMouse() {
		t.Errorf("under the menu of a hosted game %d ticks ran", ticks)
	}
}

func TestSaveAndLoadThroughTheMenu(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "map arena")
	walk := func() {
		press(h, 's', true)
		pass(h, 200*time.Millisecond)
		press(h, 's', false)
		pass(h, time.Second)
	}
	walk()
	saved := h.Client.Status().Origin
	tapKeys(h, "escape ↓↓↓↓ enter enter")
	walk()
	if h.Client.Status().Origin == saved {
		t.Fatal("the player cannot walk after saving")
	}
	tapKeys(h, `escape ↓↓↓ enter "s" enter`)
	if ticks := ticksInASecond(h); ticks < 30 || h.Client.Status().Origin != saved {
		t.Errorf("after loading %d ticks ran, at %v and not %v", ticks, h.Client.Status().Origin, saved)
	}
}

func TestJournalReplaysTheMenusWithoutThePassword(t *testing.T) {
	engine := func(files fs.FS) *Host {
		c := console.New(nil)
		return New(Config{Console: c, Files: files, Game: game.New(c), Client: true, Home: t.TempDir()})
	}
	// The replay lacks a map, which moves the rows of a list.
	h := engine(asset.Stack(fstest.MapFS{"maps/aa.bsp": {}}, builtin.FS()))
	var recorded bytes.Buffer
	h.Record(&recorded, nil)
	h.Step(frame)
	tapKeys(h, `↓↓ enter ↓↓ enter end ↑ "swordfish" enter escape escape ↓↓ enter enter ↓↓ enter`)
	pass(h, time.Second)
	if status := h.Client.Status(); status.State != client.Playing || h.Console.Lookup("password").String() != "swordfish" {
		t.Fatalf("the menus led to %+v", status)
	}
	if err := h.Close(); err != nil {
		t.Fatal(err)
	}

	reader, err := journal.NewReader(&recorded)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = reader.Next() // the header
	again := engine(builtin.FS())
	if _, err := again.Replay(t.Context(), reader); err != nil {
		t.Fatal(err)
	}
	if token := again.Console.Lookup("password").String(); again.Client.Status().State != client.Playing || len(token) != 9 || token == "swordfish" {
		t.Errorf("the replay ends as %v, with the password %q", again.Client.Status().State, token)
	}
}

func TestSearchFindsAndJoinsAServerOnLoopback(t *testing.T) {
	networked := func(config Config) (*Host, *Network) {
		config.Files = builtin.FS()
		network := NewNetwork(&config, func(message string) { t.Error(message) })
		t.Cleanup(func() { _ = network.Close() })
		return New(config), network
	}
	c := console.New(nil)
	server, network := networked(Config{Console: c, Game: game.New(c)})
	execute(t, server, "listen 1; ip 127.0.0.1; port 0; deathmatch 1; map arena")
	address, err := network.Follow()
	if err != nil {
		t.Fatal(err)
	}
	player, _ := networked(Config{Console: console.New(nil), Client: true})
	execute(t, player, "net_lanaddress "+address.String())
	for deadline := time.Now().Add(30 * time.Second); player.Client.Status().State != client.Playing; time.Sleep(2 * time.Millisecond) {
		if player.Client.Status().State == client.Idle && len(player.Console.Lookup("join_address").String()) == 0 {
			if player.Client.Status().Still { // no search is under way
				execute(t, player, "menu_servers lan")
			}
			tapKeys(player, "enter") // which joins, once the server is listed
		}
		server.Step(50 * time.Millisecond)
		player.Step(50 * time.Millisecond)
		if time.Now().After(deadline) {
			t.Fatalf("the player is %+v", player.Client.Status())
		}
	}
	if joined := player.Console.Lookup("join_address").String(); joined != address.String() {
		t.Errorf("joined %s, not %s", joined, address)
	}
}
