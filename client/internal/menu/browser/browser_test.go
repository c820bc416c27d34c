package browser

import (
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/protocol"
)

const status = "\\hostname\\The \xd0it\\mapname\\q2dm1\\maxclients\\8\\needpass\\3\n5 40 \"a b\"\n0 0 \"c\"\n"

func answer(port int, at time.Duration) event.Event {
	from := netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), uint16(port))
	return event.Event{Address: from, Time: at, Data: protocol.OutOfBand("print\n%s", status)}
}

func TestAnswersAreTakenForAWhileAndUpToALimit(t *testing.T) {
	var b Browser
	b.Search(nil, nil, time.Second)
	if b.Receive(answer(1, time.Second+Patience)) {
		t.Error("a late answer is taken")
	}
	for port := range 2 * MaxServers {
		b.Receive(answer(port+1, 2*time.Second))
	}
	want := Server{Address: answer(1, 0).Address, Name: "The Pit", Map: "q2dm1", Players: []string{"a b", "c"}, Slots: 8, Locked: true, Ping: time.Second}
	if len(b.Servers) != MaxServers || !reflect.DeepEqual(b.Servers[0], want) {
		t.Errorf("there are %d servers, led by %+v", len(b.Servers), b.Servers[0])
	}
}

func FuzzStatusIsPlainText(f *testing.F) {
	f.Add(status)
	f.Add("\\hostname\\\x1b[2J\x7f" + strings.Repeat("x", 99) + "\n\"\x00")
	f.Fuzz(func(t *testing.T, text string) {
		s := parseStatus(text)
		for _, shown := range append(s.Players, s.Name, s.Map, s.Mod) {
			if len(shown) > longest || strings.ContainsFunc(shown, func(r rune) bool { return r < ' ' || r > '~' }) {
				t.Errorf("%q would be shown", shown)
			}
		}
	})
}
