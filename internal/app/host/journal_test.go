package host_test

import (
	"bytes"
	"errors"
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/journal"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// lan joins a host's server to scripted guests, without sockets.
type lan struct {
	*host.Host
	guests map[netip.AddrPort]*servertest.Client
	order  []*servertest.Client
}

func newEngine(t *testing.T, files fs.FS, withPlayer bool, sender event.Sender, configDir string) *host.Host {
	c := console.New(nil)
	h := host.New(host.Config{Console: c, Files: files, Home: t.TempDir(), Game: game.New(c), Client: withPlayer, ServerSender: sender})
	h.AllowExec(folders.HomeIn(configDir))
	return h
}

func newLAN(t *testing.T, withPlayer bool, record *bytes.Buffer, configDir string) *lan {
	l := &lan{guests: map[netip.AddrPort]*servertest.Client{}}
	l.Host = newEngine(t, builtin.FS(), withPlayer, l, configDir)
	l.Record(record, []string{"test"})
	l.Handle(event.Event{Kind: event.Seed, Seed: 7})
	return l
}

func (l *lan) Send(to netip.AddrPort, packet []byte) {
	if guest := l.guests[to]; guest != nil {
		guest.Handle(event.Event{Kind: event.ClientPacket, Data: packet})
	}
}

type uplink struct {
	queue *event.Queue
	from  netip.AddrPort
}

func (u uplink) Send(_ netip.AddrPort, packet []byte) {
	u.queue.Push(event.Event{Kind: event.ServerPacket, Address: u.from, Data: packet})
}

func (l *lan) invite(version protocol.Version, userinfo protocol.Userinfo) *servertest.Client {
	address := netip.AddrPortFrom(servertest.Address.Addr(), uint16(1+len(l.order)))
	guest := servertest.NewClient(uplink{l.Queue(), address}, servertest.Address, version, address.Port(), userinfo)
	l.guests[address], l.order = guest, append(l.order, guest)
	return guest
}

func (l *lan) run(duration time.Duration) {
	for end := l.Now() + duration; l.Now() < end; {
		for _, guest := range l.order {
			guest.Handle(event.Event{Kind: event.Clock, Time: l.Now()})
		}
		l.Step(23 * time.Millisecond)
	}
}

func (l *lan) line(text string) {
	l.Handle(event.Event{Kind: event.Line, Text: text})
	l.run(time.Second)
}

func (l *lan) press(key event.Key) {
	l.Handle(event.Event{Kind: event.Button, Key: key, Down: true})
	if key >= ' ' && key <= '~' {
		l.Handle(event.Event{Kind: event.Char, Rune: rune(key)})
	}
	l.Handle(event.Event{Kind: event.Button, Key: key})
}

func (l *lan) finish(t *testing.T) (stateHash string) {
	stateHash = l.StateHash()
	if err := l.Close(); err != nil || stateHash == "" {
		t.Fatalf("the state is %q, and closing gave %v", stateHash, err)
	}
	return stateHash
}

func replay(t *testing.T, record []byte, files fs.FS, withPlayer bool) (*host.Host, host.Replayed, error) {
	reader, err := journal.NewReader(bytes.NewReader(record))
	if err == nil {
		_, err = reader.Next()
	}
	if err != nil {
		t.Fatal(err)
	}
	h := newEngine(t, files, withPlayer, nil, t.TempDir())
	done, err := h.Replay(t.Context(), reader)
	return h, done, err
}

func TestNetworkPlayWithBotsReplaysToTheSameHash(t *testing.T) {
	var record bytes.Buffer
	l := newLAN(t, true, &record, t.TempDir())
	guests := []*servertest.Client{l.invite(protocol.Classic, `\name\Old`), l.invite(protocol.Wide, `\name\New`)}
	l.line("deathmatch 1; set bots 2; net_lag 60; net_jitter 20; net_loss 5; map arena; +forward; +attack")
	for second := range 30 {
		for i, guest := range guests {
			guest.Command = sim.Command{Forward: 400, Angles: [3]int16{0, int16(second * 9000 * (i + 1))}, Buttons: sim.Buttons(second % 2)}
		}
		l.Handle(event.Event{Kind: event.MouseMotion, X: 700})
		l.Client.Scene() // drawing must not change play
		l.run(time.Second)
		if second == 15 {
			l.line("gamemap arena")
		}
	}
	if !guests[0].InLevel || !guests[1].InLevel {
		t.Fatal("the guests are not playing")
	}
	want := l.finish(t)
	if h, done, err := replay(t, record.Bytes(), builtin.FS(), true); err != nil || done.CutShort || h.StateHash() != want {
		t.Errorf("%+v, %v: the state is %s, want %s", done, err, h.StateHash(), want)
	}
}

func TestReplayNamesTheFirstEventThatDiffers(t *testing.T) {
	var record bytes.Buffer
	l := newLAN(t, false, &record, t.TempDir())
	l.invite(protocol.Wide, `\name\Guest`)
	l.line("deathmatch 1; map arena")
	l.line("sv_gravity 700")
	l.finish(t)

	altered := bytes.Replace(record.Bytes(), []byte("sv_gravity 700"), []byte("sv_gravity 100"), 1)
	h, _, err := replay(t, altered, builtin.FS(), false)
	if err == nil || !strings.Contains(err.Error(), "differs after event") || h.Now() < time.Second || h.Now() > 1100*time.Millisecond {
		t.Errorf("at %v: %v", h.Now(), err)
	}
	for size := record.Len() - 200; size < record.Len(); size += 37 {
		if _, done, err := replay(t, record.Bytes()[:size], builtin.FS(), false); err != nil || !done.CutShort {
			t.Errorf("cut at %d of %d: %+v, %v", size, record.Len(), done, err)
		}
	}
}

func TestReplayNamesALevelThatStartsDifferentlyBeforeAnyTick(t *testing.T) {
	var record bytes.Buffer
	l := newLAN(t, false, &record, t.TempDir())
	if err := errors.Join(l.ExecuteFile("server.cfg", []byte("deathmatch 1; maxclients 5")), l.Call("map", "arena")); err != nil {
		t.Fatal(err)
	}
	l.finish(t)
	altered := bytes.Replace(record.Bytes(), []byte("maxclients 5"), []byte("maxclients 6"), 1)
	if _, _, err := replay(t, altered, builtin.FS(), false); err == nil || !strings.Contains(err.Error(), `the command or file "map"`) {
		t.Errorf("the error is %v", err)
	}
}

func TestAJournalHoldsNoPasswordAndStillReplays(t *testing.T) {
	var record bytes.Buffer
	configDir := t.TempDir()
	utf16 := strings.Join(strings.Split("set spectator_password \"qqwide qq\"\n", ""), "\x00") + "\x00"
	if err := os.WriteFile(filepath.Join(configDir, "secret.cfg"), []byte(utf16), 0o600); err != nil {
		t.Fatal(err)
	}
	l := newLAN(t, true, &record, configDir)
	err := errors.Join(l.Call("set", "rcon_password", "qqflag"), l.ExecuteFile("autoexec.cfg", []byte(`bind p "password qqbind; echo hi"`)))
	if err != nil {
		t.Fatal(err)
	}
	l.line("exec secret; deathmatch 1; password qqline; map arena")
	for _, key := range "`password qqtyped" {
		l.press(event.Key(key))
	}
	l.Handle(event.Event{Kind: event.Paste, Text: "qqpasted"})
	l.press(event.KeyEnter)
	l.run(time.Second)
	friend, stranger := l.invite(protocol.Classic, `\name\Friend\password\qqtypedqqpasted`), l.invite(protocol.Classic, `\name\Stranger\password\qqwrong`)
	watcher := l.invite(protocol.Wide, `\name\Watcher\spectator\qqwide qq`)
	l.run(3 * time.Second)
	uplink{l.Queue(), servertest.Address}.Send(servertest.Address, protocol.OutOfBand("rcon qqflag sv_gravity 300; set password qqrcon"))
	l.run(time.Second)
	if !friend.InLevel || !watcher.InLevel || !stranger.Dropped || l.Console.Lookup("password").String() != "qqrcon" {
		t.Fatalf("in the run itself, the passwords did not work: %v %v %v", friend.InLevel, watcher.InLevel, stranger.Dropped)
	}
	want := l.finish(t)

	reader, _ := journal.NewReader(bytes.NewReader(record.Bytes()))
	for entry, err := reader.Next(); err == nil; entry, err = reader.Next() {
		text := strings.ReplaceAll(strings.Join(entry.Fields, " ")+entry.Event.Text+string(entry.Event.Data), "\x00", "")
		if entry.Kind != journal.Check && strings.Contains(text, "qq") || entry.Event.Key == 'q' || entry.Event.Rune == 'q' {
			t.Errorf("the journal holds %+v", entry)
		}
	}
	if h, _, err := replay(t, record.Bytes(), builtin.FS(), true); err != nil || h.StateHash() != want {
		t.Errorf("%v: the state is %s, want %s", err, h.StateHash(), want)
	}
}
