package soak_test

import (
	"flag"
	"fmt"
	"io/fs"
	"net/netip"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/test/soak"
)

var (
	length   = flag.Duration("simulate", time.Minute, "how much of the server's life to simulate")
	tickRate = flag.Int("tick", 20, "the server's ticks a second")
)

const (
	bots = 16
	// When a count of milliseconds runs out of 32 bits, with and without a sign.
	signedWrap   = 1 << 31 * time.Millisecond
	unsignedWrap = 1 << 32 * time.Millisecond
)

// builtIn is shared, so that each of its files is made only once.
var builtIn = builtin.FS()

// wire joins two engines in memory. Its addresses are only names: no socket is opened.
type wire struct {
	to   *event.Queue
	kind event.Kind
	from netip.AddrPort
}

func (w wire) Send(_ netip.AddrPort, data []byte) {
	w.to.Push(event.Event{Kind: w.kind, Address: w.from, Data: data})
}

var serverAddress, guestAddress = netip.MustParseAddrPort("127.0.0.1:1"), netip.MustParseAddrPort("127.0.0.1:2")

// match is a server full of bots, on a clock that has been running for weeks.
type match struct {
	*host.Host
	t       *testing.T
	files   fs.FS
	toGuest event.Queue
}

func startMatch(t *testing.T, bots int, start, levelTime time.Duration) *match {
	arena, err := fs.ReadFile(builtIn, "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	m, c := &match{t: t, files: asset.Stack(fstest.MapFS{"maps/annex.bsp": {Data: arena}}, builtIn)}, console.New(nil)
	m.Host = host.New(host.Config{Console: c, Files: m.files, Game: game.New(c), ServerSender: wire{&m.toGuest, event.ClientPacket, serverAddress}})
	m.Handle(event.Event{Kind: event.Seed, Seed: 1, Time: start})
	settings := `deathmatch 1; maxclients 20; sv_maplist "arena annex"; sv_tick %d; bots %d; timelimit %g; map arena`
	if err := c.Execute(fmt.Sprintf(settings, *tickRate, bots, levelTime.Minutes())); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = m.Close() })
	return m
}

func (m *match) level() string { return m.Console.Lookup("mapname").String() }

// visit has a player join and run in circles for four seconds, and checks that neither
// the game nor the player's view of it ever stalls or races.
func (m *match) visit() {
	m.t.Helper()
	const frame, second = 25 * time.Millisecond, 40
	m.toGuest.Drain()
	guest := host.New(host.Config{
		Console: console.New(nil), Files: m.files, Client: true, Queue: &m.toGuest, ClientSender: wire{m.Queue(), event.ServerPacket, guestAddress},
	})
	guest.Handle(event.Event{Kind: event.Seed, Seed: uint64(m.Now()), Time: m.Now()})
	if err := guest.Console.Execute("set spectator 1; connect " + serverAddress.String() + "; +forward; +left"); err != nil {
		m.t.Fatal(err)
	}
	for seconds := range 4 {
		ticks, still := m.Server.Ticks(), 0
		for range second {
			before := guest.Client.Status().View.Origin
			m.Step(frame)
			guest.Step(frame)
			if guest.Client.Scene().View.Origin == before {
				still++
			}
		}
		status, ticked := guest.Client.Status(), int(m.Server.Ticks()-ticks)
		if seconds > 0 && (status.State != client.Playing || still > 0 || ticked != *tickRate) {
			m.t.Fatalf("at %v, after %d ticks in a second, the guest is %v (%v) and was still for %d frames", m.Now(), ticked, status.State, status.Err, still)
		}
	}
	if err := guest.Close(); err != nil {
		m.t.Fatal(err)
	}
}

// finishLevel plays until the level changes, and returns how many bots died in it.
func (m *match) finishLevel(deadline time.Duration) (deaths int) {
	m.t.Helper()
	for level := m.level(); ; {
		standings := m.Server.Standings()
		for end := m.Now() + time.Second; m.Now() < end && m.level() == level; {
			m.Step(m.Server.NextClock() - m.Now())
		}
		if m.Now() > deadline || len(standings) < bots {
			m.t.Fatalf("at %v, %s has not ended and has %d players", m.Now(), level, len(standings))
		}
		if m.level() != level {
			for _, player := range standings {
				deaths += player.Deaths
			}
			return deaths
		}
	}
}

func TestPlayGoesOnAcrossASignedWrap(t *testing.T) {
	startMatch(t, 0, signedWrap-2500*time.Millisecond, time.Hour).visit()
}

func TestABusyServerStaysFlat(t *testing.T) {
	const start, fewestLevels = unsignedWrap - 2500*time.Millisecond, 4
	levelTime := min(*length/fewestLevels, 15*time.Minute)
	m := startMatch(t, bots, start, levelTime)
	var ledger soak.Ledger
	for levels := 1; m.Now() < start+*length || levels <= fewestLevels; levels++ {
		deadline := m.Now() + levelTime + time.Minute
		m.visit()
		deaths := m.finishLevel(deadline)
		if deaths == 0 {
			t.Errorf("nobody died in level %d", levels)
		}
		ledger.NoteProcess()
		t.Logf("level %d ends at %v, with %d deaths: %s", levels, (m.Now() - start).Round(time.Second), deaths, ledger.Latest())
	}
	if err := ledger.Check(); err != nil {
		t.Error(err)
	}
}
