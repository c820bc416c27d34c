package menu_test

import (
	"fmt"
	"image"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/protocol"
)

// answer has servers on the LAN reply, from port 2000 up. The later ones have more players.
func (u *user) answer(settings ...string) {
	u.wait(10 * time.Millisecond)
	for i, setting := range settings {
		from := netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), uint16(2000+i))
		status := protocol.OutOfBand("print\n\\maxclients\\8%s\n%s", setting, strings.Repeat("3 20 \"one\"\n", i))
		u.Receive(event.Event{Kind: event.ClientPacket, Time: u.now, Address: from, Data: status})
	}
	u.wait(10 * time.Millisecond)
}

func (u *user) expectServers(titles ...string) {
	u.t.Helper()
	if got := u.Servers().Titles; !slices.Equal(got, titles) {
		u.t.Errorf("the browser lists %q, want %q", got, titles)
	}
}

func (u *user) clickAt(at image.Point) {
	u.point(at.X, at.Y)
	u.tap(event.Mouse1)
}

func TestTheBrowserAsksOnlyOnRequest(t *testing.T) {
	u := newUser(t, nil)
	u.run("adr0 127.0.0.1:2000; menu_servers")
	u.wait(time.Second)
	u.answer(`\hostname\unasked`)
	u.expectServers("127.0.0.1:2000")
	if u.sent != nil {
		t.Fatalf("unasked, it sent to %v", u.sent)
	}
	u.tap(event.KeyEnter)
	u.wait(20 * time.Millisecond)
	u.answer("\\hostname\\$name\x1b\xe9")
	u.expectServers("$name i")
	if fmt.Sprint(u.sent) != "["+searchAddress+" 127.0.0.1:2000]" {
		t.Errorf("it sent to %v", u.sent)
	}
}

func TestTheBrowserByKeys(t *testing.T) {
	u := newUser(t, nil)
	u.run("menu_servers lan")
	u.answer(`\hostname\Alpha`, `\hostname\Beta\needpass\1`, `\hostname\Gamma`)
	u.expectServers("Gamma", "Beta", "Alpha")
	u.tap(event.KeyUp, event.KeyUp, event.KeyEnter)
	u.expectServers("Gamma", "Beta")
	u.write("bet")
	u.expectServers("Beta")
	u.tap(event.KeyEscape, event.KeyRight, event.KeyRight)
	u.expectServers("Beta", "Gamma")
	u.tap(event.KeyDown, event.KeyInsert, event.KeyUp, event.KeyEnter)
	u.expect("adr0=127.0.0.1:2002 browser_sort=name browser_hide_empty=1")
	u.write("sesame")
	u.tap(event.KeyEnter)
	u.pick("Join")
	u.expectCall("connect", "127.0.0.1:2001")
	u.expect("password=sesame")

	u.run("menu_servers")
	u.expectServers("Beta", "Gamma")
}

func TestTheBrowserByMouse(t *testing.T) {
	u := newUser(t, nil)
	u.run("menu_servers")
	on := func(label string) image.Point { return u.Servers().Places[label] }
	u.clickAt(on("LAN"))
	u.clickAt(on("Refresh"))
	u.answer(`\hostname\Alpha`, `\hostname\Beta`)
	u.clickAt(on("Server"))
	u.expectServers("Alpha", "Beta")
	u.clickAt(on("Server"))
	u.expectServers("Beta", "Alpha")
	u.clickAt(on("Alpha"))
	u.clickAt(on("♥"))
	u.clickAt(on("Watch"))
	u.expectCall("connect", "127.0.0.1:2000")
	u.expect("spectator=1 adr0=127.0.0.1:2000")

	u.run("menu_servers")
	u.clickAt(on("Beta"))
	u.clickAt(on("Beta"))
	u.expectCall("connect", "127.0.0.1:2001")
	u.expect("spectator=0")
}

func TestARedirectNeedsADeliberateYes(t *testing.T) {
	u := newUser(t, nil)
	u.OfferRedirect("127.0.0.1:2000", "127.0.0.2", "Full.")
	if u.Visible().Focus != "Cancel" {
		t.Errorf("the focus is on %s", u.Visible().Focus)
	}
	u.pick("Join it")
	u.wait(time.Second)
	u.pick("Join it")
	u.expectCall("connect", "127.0.0.2")
}

func TestAPasswordTypedForOneServerGoesToNoOther(t *testing.T) {
	u := newUser(t, nil)
	u.run("password mine; menu_servers lan")
	u.answer(`\hostname\Open`, `\hostname\Locked\needpass\1`)
	join := func(title string) {
		u.run("menu_servers")
		u.wait(time.Second)
		u.clickAt(u.Servers().Places[title])
		u.clickAt(u.Servers().Places["Join"])
	}
	join("Open")
	u.expect("password=mine")
	join("Locked")
	u.write("sesame")
	u.tap(event.KeyEnter)
	u.pick("Join")
	join("Locked")
	u.expect("password=sesame")
	join("Open")
	u.expect("password=")
}
