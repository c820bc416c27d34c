package browser

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/fetch"
	"github.com/q2vk/q2vk/protocol"
)

const status = "\\hostname\\The \xd0it\\mapname\\q2dm1\\maxclients\\8\\needpass\\3\n0 0 \"c\"\n5 40 \"a b\"\n"

// network is a browser whose packets and requests are answered in simulated time.
type network struct {
	*Browser
	now      time.Duration
	answer   func(to netip.AddrPort, question string) []byte // nil is silence
	replies  map[string]fetch.Reply                          // by URL or host
	onTheWay []event.Event
	sent     int
}

func newNetwork() *network {
	n := &network{answer: func(netip.AddrPort, string) []byte { return protocol.OutOfBand("print\n%s", status) }}
	n.Browser = New(n)
	return n
}

const frame = 10 * time.Millisecond

func (n *network) Send(to netip.AddrPort, packet []byte) {
	n.sent++
	if answer := n.answer(to, string(packet)); answer != nil {
		n.onTheWay = append(n.onTheWay, event.Event{Kind: event.ClientPacket, Address: to, Data: answer})
	}
}

func (n *network) Fetch(request fetch.Request) {
	reply, known := n.replies[request.URL+request.Host]
	if !known {
		reply = fetch.Reply{Outcome: fetch.Failed, Problem: "dead"}
	}
	reply.ID = request.ID
	n.onTheWay = append(n.onTheWay, reply.Event())
}

func (n *network) Cancel(fetch.Owner) {}

func (n *network) search(t testing.TB, sources Sources, masters ...string) (took time.Duration) {
	start := n.now
	for n.Search(sources, masters, "127.0.0.9"); n.Searching(); n.Advance(n.now) {
		n.now += frame
		arrived := n.onTheWay
		n.onTheWay = nil
		for _, e := range arrived {
			e.Time = n.now
			n.Receive(e)
		}
		if n.now-start > time.Minute {
			t.Fatal("the search never ends")
		}
	}
	return n.now - start
}

func (n *network) listed(c Choice) (targets []string) {
	servers, _ := n.List(c)
	for _, s := range servers {
		targets = append(targets, s.Target())
	}
	return targets
}

func records(firstPort, count int, padding string) (list []byte) {
	for i := range count {
		list = append(binary.BigEndian.AppendUint16(append(list, 127, 0, 0, 1), uint16(firstPort+i)), padding...)
	}
	return list
}

func page(body []byte) fetch.Reply { return fetch.Reply{Outcome: fetch.Done, Body: body} }

func TestEveryKindOfSourceIsRead(t *testing.T) {
	n := newNetwork()
	n.replies = map[string]fetch.Reply{
		"http://a.test/text":  page([]byte("\uFEFF127.0.0.1:2000\r\n\nnamed.test\n[::1]:2001\nbad line\n255.255.255.255\n224.0.0.1\n127.0.0.1:53")),
		"http://a.test/six":   page(append(records(2000, 2, ""), 127, 0)),
		"https://a.test/long": page(records(2002, 1, "..")),
		"named.test":          {Outcome: fetch.Done, Address: netip.MustParseAddr("127.0.0.2")},
	}
	ofServer := n.answer
	n.answer = func(to netip.AddrPort, question string) []byte {
		if to.Port() == masterPort && question == "query\n\x00" {
			return append(protocol.OutOfBand("servers "), records(2003, 1, "")...)
		}
		return ofServer(to, question)
	}
	n.SetFavourites([]string{"named.test"})
	n.Advance(0)
	if n.sent != 0 || n.onTheWay != nil {
		t.Fatal("it asked before it was told to")
	}
	n.search(t, Everywhere, "http://a.test/text", "+http://a.test/six", "+8https://a.test/long", "127.0.0.3")
	for sources, want := range map[Sources]string{
		Internet: "127.0.0.1:2000 127.0.0.1:2001 127.0.0.1:2002 127.0.0.1:2003 [::1]:2001 named.test", LAN: "127.0.0.9:27910", Favourites: "named.test",
	} {
		if got := strings.Join(slices.Sorted(slices.Values(n.listed(Choice{Sources: sources}))), " "); got != want || n.Problems != nil {
			t.Errorf("sources %d list %s, with %q", sources, got, n.Problems)
		}
	}
	servers, _ := n.List(Choice{Sources: Favourites})
	want := Status{Name: "The Pit", Map: "q2dm1", Mod: "baseq2", Players: []Player{{"a b", 5, 40}, {"c", 0, 0}}, Slots: 8, Locked: true, LockedToWatch: true}
	if !reflect.DeepEqual(servers[0].Status, want) || servers[0].Ping != frame {
		t.Errorf("got %+v", servers[0])
	}
}

func TestABadMasterIsAMessage(t *testing.T) {
	n := newNetwork()
	n.answer = func(netip.AddrPort, string) []byte { return nil }
	n.replies = map[string]fetch.Reply{"http://junk.test": page([]byte("no such list"))}
	n.search(t, Internet, "http://dead.test", "http://junk.test", "127.0.0.3", "http://%")
	want := []string{"http://%: it is not a web address.", "dead.test: dead.", "junk.test: it lists no servers.", "127.0.0.3: it does not answer."}
	if !slices.Equal(n.Problems, want) {
		t.Errorf("got %q", n.Problems)
	}
}

func TestLostQuestionsAreAskedAgainAndTheListIsBounded(t *testing.T) {
	n, random, asked := newNetwork(), rand.New(rand.NewPCG(1, 2)), map[netip.AddrPort]int{}
	ofServer := n.answer
	n.answer = func(to netip.AddrPort, question string) []byte {
		asked[to]++
		if to.Port() == 2000 || asked[to] < maxTries && random.IntN(4) == 0 {
			return nil
		}
		return ofServer(to, question)
	}
	n.replies = map[string]fetch.Reply{"http://a.test": page(records(2000, 2*MaxServers, ""))}
	took := n.search(t, Internet, "+http://a.test")
	n.Receive(event.Event{Kind: event.ClientPacket, Address: netip.MustParseAddrPort("127.0.0.5:1"), Data: ofServer(netip.AddrPort{}, "")})
	if got := len(n.listed(Choice{Sources: Everywhere})); got != MaxServers-1 || took < time.Duration(n.sent-longestBurst)*questionInterval {
		t.Errorf("%d servers are listed, after %d questions in %v", got, n.sent, took)
	}
}

func TestSortingAndFilters(t *testing.T) {
	n := newNetwork()
	n.answer = func(to netip.AddrPort, _ string) []byte {
		return protocol.OutOfBand("print\n%s", []string{
			`\hostname\beta\mapname\z\game\ctf\maxclients\4`,
			`\hostname\Gamma\mapname\y\maxclients\2` + "\n1 1 \"Ann\"\n1 1 \"Bo\"",
			`\hostname\Alpha\mapname\x\game\action\maxclients\4\needpass\1` + "\n1 1 \"Cy\"",
		}[to.Port()-2000])
	}
	n.replies = map[string]fetch.Reply{"http://a.test": page(records(2000, 3, ""))}
	n.search(t, Internet, "+http://a.test")
	for choice, want := range map[Choice]string{
		{Sort: ByPlayers}: "120", {Sort: ByName}: "201", {Sort: ByName, Reversed: true}: "102", {Sort: ByMod}: "210", {Sort: ByMap}: "210",
		{HideEmpty: true}: "12", {HideFull: true}: "20", {HideLocked: true}: "10", {Text: "ANN gam"}: "1", {Text: "ctf"}: "0", {Text: "ann ctf"}: "",
	} {
		choice.Sources = Everywhere
		if got := strings.ReplaceAll(strings.Join(n.listed(choice), ""), "127.0.0.1:200", ""); got != want {
			t.Errorf("%+v lists %s, want %s", choice, got, want)
		}
	}
}

func FuzzStatusIsPlainText(f *testing.F) {
	f.Add(status)
	f.Add("\\hostname\\\x1b[2J\x7f" + strings.Repeat("x", 99) + "\n\"\x00")
	f.Fuzz(func(t *testing.T, text string) {
		s := parseStatus(text)
		texts := []string{s.Name, s.Map, s.Mod}
		for _, p := range s.Players {
			texts = append(texts, p.Name)
		}
		for _, shown := range texts {
			if len(shown) > longest || strings.ContainsFunc(shown, func(r rune) bool { return r < ' ' || r > '~' }) {
				t.Errorf("%q would be shown", shown)
			}
		}
	})
}

// FuzzMasterList gives the same bytes as each kind of list.
func FuzzMasterList(f *testing.F) {
	f.Add(records(2000, 3, ""), uint8(0))
	f.Add([]byte("127.0.0.1:2000\nname.test\n[::1]\n0.0.0.0"), uint8(9))
	f.Fuzz(func(t *testing.T, list []byte, size uint8) {
		n := newNetwork()
		n.replies = map[string]fetch.Reply{"http://a.test": page(list)}
		n.answer = func(to netip.AddrPort, question string) []byte {
			if ip := to.Addr(); !ip.IsValid() || ip.IsMulticast() || ip.IsUnspecified() || to.Port() < 1024 {
				t.Errorf("%v is asked", to)
			}
			return append(protocol.OutOfBand("servers\n"), list...)
		}
		n.search(t, Internet, "http://a.test", fmt.Sprintf("+%dhttp://a.test", size), "127.0.0.3")
		if _, known := n.Progress(); known > MaxServers {
			t.Errorf("%d servers are known", known)
		}
	})
}
