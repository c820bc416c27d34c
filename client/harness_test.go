package client_test

import (
	"io/fs"
	"net/netip"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/server"
)

// builtIn is shared, so that each of its files is made only once.
var builtIn = sync.OnceValue(builtin.FS)

// testClient is a client with a console, a clock and someone at the keys.
type testClient struct {
	*client.Client
	t        testing.TB
	console  *console.Console
	printed  strings.Builder
	warnings []string
	sender   event.Sender
	now      time.Duration
}

func newTestClient(t testing.TB, files fs.FS) *testClient {
	s := &testClient{t: t}
	s.console = console.New(&s.printed)
	s.Client = client.New(client.Config{
		Console: s.console, Files: files, Sender: s,
		Warn: func(message string) { s.warnings = append(s.warnings, message) },
	})
	return s
}

func (s *testClient) Send(to netip.AddrPort, packet []byte) {
	if s.sender != nil {
		s.sender.Send(to, packet)
	}
}

// dataFiles is a folder of the outside test data over the built-in files.
func dataFiles(t testing.TB, folders ...string) fs.FS {
	search := asset.SearchPath{Fallback: builtIn()}
	for _, folder := range folders {
		search.Dirs = append(search.Dirs, filepath.Join(testenv.Data(t, folder), "baseq2"))
	}
	files, err := asset.Open(search)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func (s *testClient) exec(lines string) {
	s.t.Helper()
	if err := s.console.Execute(lines); err != nil {
		s.t.Fatal(err)
	}
}

func (s *testClient) handle(e event.Event) {
	if e.Kind == event.Clock {
		s.now = e.Time
		s.console.Run()
	}
	s.Handle(e)
}

func (s *testClient) frame(length time.Duration) {
	s.handle(event.Event{Kind: event.Clock, Time: s.now + length})
}

func (s *testClient) key(key event.Key, down bool) {
	s.handle(event.Event{Kind: event.Button, Key: key, Down: down, Time: s.now})
}

func (s *testClient) tap(keys ...event.Key) {
	for _, key := range keys {
		s.key(key, true)
		if key >= ' ' && key <= '~' {
			s.handle(event.Event{Kind: event.Char, Rune: rune(key), Time: s.now})
		}
		s.key(key, false)
	}
}

func (s *testClient) write(text string) {
	for _, r := range text {
		s.tap(event.Key(r))
	}
}

// testGame is a test client on a server whose game only lets players walk.
type testGame struct {
	*testClient
	rig  *servertest.Rig
	game *servertest.Game
	// eachFrame, if set, runs after each of the client's Clock events.
	eachFrame func()
}

// newTestGame starts the map "test" after running a server's settings.
func newTestGame(t testing.TB, level servertest.Map, game *servertest.Game, settings string, more ...fs.FS) *testGame {
	files := asset.Stack(append(more, level.Files("test", "other"), builtIn())...)
	tb := &testGame{testClient: newTestClient(t, files), game: game}
	tb.rig = servertest.New(t, server.Config{Files: files}, game.NewGame)
	tb.rig.Exec("deathmatch 1; " + settings + "; map test")
	tb.sender = tb.rig.Attach(tb.rig.NewAddress(), func(e event.Event) {
		tb.handle(e)
		if e.Kind == event.Clock && tb.eachFrame != nil {
			tb.eachFrame()
		}
	})
	return tb
}

func (tb *testGame) join() *testGame {
	tb.exec("connect " + servertest.Address.String())
	tb.rig.Until("playing", func() bool { return tb.Status().State == client.Playing })
	tb.rig.Run(2 * time.Second)
	return tb
}
