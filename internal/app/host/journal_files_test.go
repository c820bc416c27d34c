package host_test

import (
	"bytes"
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/test/servertest"
)

func newPlayerAt(home string, files fs.FS, sender event.Sender) *lan {
	c := console.New(nil)
	return &lan{Host: host.New(host.Config{Console: c, Files: files, Home: home, Game: game.New(c), Client: true, ClientSender: sender})}
}

func TestAJournalHoldsTheSaveThatItLoads(t *testing.T) {
	home := t.TempDir()
	earlier := newPlayerAt(home, builtin.FS(), nil)
	earlier.line("map arena; +forward")
	earlier.line("save mine")
	earlier.finish(t)

	var record bytes.Buffer
	l := newPlayerAt(home, builtin.FS(), nil)
	l.Record(&record, []string{"test"})
	l.line("load absent")
	l.line("load mine; +back")
	want := l.finish(t)
	if h, _, err := replay(t, record.Bytes(), builtin.FS(), true); err != nil || h.StateHash() != want {
		t.Errorf("%v: the state is %s, want %s", err, h.StateHash(), want)
	}
}

// downlink carries a server's packets to one client.
type downlink struct{ queue *event.Queue }

func (d *downlink) Send(_ netip.AddrPort, packet []byte) {
	d.queue.Push(event.Event{Kind: event.ClientPacket, Address: servertest.Address, Data: packet})
}

func TestARunThatDownloadsItsMapReplays(t *testing.T) {
	arena, err := fs.ReadFile(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	toClient, home := new(downlink), t.TempDir()
	served := fstest.MapFS{"maps/far.bsp": {Data: arena}}
	remote := &lan{Host: newEngine(t, served, false, toClient, t.TempDir())}
	remote.line("deathmatch 1; map far")
	files, err := asset.Open(asset.SearchPath{Dirs: []string{home}, Fallback: builtin.FS()})
	if err != nil {
		t.Fatal(err)
	}

	var record bytes.Buffer
	l := newPlayerAt(home, files, uplink{remote.Queue(), netip.AddrPortFrom(servertest.Address.Addr(), 1)})
	toClient.queue = l.Queue()
	l.Record(&record, []string{"test"})
	l.line("set rate 250000; connect " + servertest.Address.String())
	for played := 0; played < 100 && l.Now() < time.Minute; {
		remote.run(time.Millisecond)
		l.run(time.Millisecond)
		if l.Client.Status().View.FOV > 0 {
			played++
			l.Handle(event.Event{Kind: event.Line, Text: "+forward; +left"})
		}
	}
	want := l.Client.Status()
	if _, err := os.Stat(filepath.Join(home, "maps", "far.bsp")); err != nil || want.View.FOV == 0 || l.Close() != nil {
		t.Fatalf("the run itself: %v, %+v", err, want)
	}
	if h, _, err := replay(t, record.Bytes(), files, true); err != nil || h.Client.Status().Origin != want.Origin {
		t.Errorf("%v: the player is at %v, want %v", err, h.Client.Status().Origin, want.Origin)
	}
}
