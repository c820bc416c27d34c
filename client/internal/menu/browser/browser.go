// Package browser finds servers, through master servers, on the local network and among
// the player's favourites, and asks each who it is. It sends nothing until [Browser.Search].
package browser

import (
	"bytes"
	"cmp"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/fetch"
	"github.com/q2vk/q2vk/protocol"
)

// The limits of a search.
const (
	MaxServers = 2048
	MaxMasters = 16
	// A server or a master is asked maxTries times, and given Patience each time.
	Patience = time.Second
	maxTries = 3

	// Questions are spread out, so that their answers do not queue and spoil the pings.
	questionInterval = 2500 * time.Microsecond
	longestBurst     = 32
)

// Sources is a set of the ways in which a server is found.
type Sources uint8

// The sources.
const (
	Internet Sources = 1 << iota
	LAN
	Favourites
	Everywhere = Internet | LAN | Favourites
)

// State is how far a server has got with answering.
type State uint8

// The states.
const (
	Unasked State = iota
	Asking
	Answered
	Silent
)

// Server is one that has been found. Its Status and Ping are those of its latest answer.
type Server struct {
	Address   netip.AddrPort // zero for a favourite whose name has not been looked up
	Favourite string         // as the player spells it, if it is one
	Sources   Sources
	State     State
	Status
	Ping time.Duration

	question
}

// Target is the server's name for the connect command.
func (s *Server) Target() string { return cmp.Or(s.Favourite, s.Address.String()) }

// Title is the best name that the server has.
func (s *Server) Title() string {
	if s.Name != "" {
		return s.Name
	}
	return s.Target()
}

// A question is sent again while there is no answer.
type question struct {
	tries  int
	sentAt time.Duration
}

func (q *question) due(now time.Duration) bool { return q.tries == 0 || now-q.sentAt >= Patience }

func (q *question) send(sender event.Sender, to netip.AddrPort, packet []byte, now time.Duration) {
	q.tries, q.sentAt = q.tries+1, now
	sender.Send(to, packet)
}

// Browser holds the servers that have been found.
type Browser struct {
	// Problems are those of the latest search.
	Problems []string
	// Searched is the sources that have ever been asked.
	Searched Sources
	// Changes grows whenever [Browser.List] may give another result.
	Changes uint64

	sender    event.Sender
	now       time.Duration
	servers   []*Server
	byAddress map[netip.AddrPort]*Server

	asking       []*Server
	nextQuestion time.Duration
	masters      []*udpMaster
	broadcast    question
	lan          netip.AddrPort // while the broadcast has yet to be sent
	requests     map[fetch.ID]func(fetch.Reply)
	requestCount int
}

// New returns an empty browser. Lists on the web and names need a sender that is also a
// [fetch.Fetcher].
func New(sender event.Sender) *Browser {
	return &Browser{sender: sender, byAddress: map[netip.AddrPort]*Server{}, requests: map[fetch.ID]func(fetch.Reply){}}
}

// Search asks some sources anew: the Internet through masters, and the LAN at an address.
func (b *Browser) Search(sources Sources, masters []string, lanAddress string) {
	b.Stop()
	b.Problems, b.Searched = nil, b.Searched|sources
	b.forget(func(*Server) Sources { return sources &^ Favourites })
	if sources&Internet != 0 {
		for _, master := range masters[:min(len(masters), MaxMasters)] {
			b.askMaster(master)
		}
	}
	if sources&LAN != 0 {
		b.resolve(lanAddress, protocol.DefaultPort, b.askLAN)
	}
	for _, s := range slices.Clone(b.servers) {
		if s.Sources&sources&Favourites != 0 {
			b.Refresh(s)
		}
	}
}

// Stop ends a search, and keeps what it has found.
func (b *Browser) Stop() {
	if fetcher, ok := b.sender.(fetch.Fetcher); ok && len(b.requests) > 0 {
		fetcher.Cancel(fetch.Browser)
	}
	for _, s := range b.asking {
		if s.State == Asking {
			s.State = Unasked
		}
	}
	clear(b.requests)
	b.asking, b.masters, b.broadcast, b.lan = nil, nil, question{}, netip.AddrPort{}
	b.Changes++
}

// Searching reports whether answers are awaited.
func (b *Browser) Searching() bool {
	return len(b.requests)+len(b.masters)+len(b.asking) > 0 || b.lan.IsValid() || b.hearsLAN()
}

// Progress counts the servers that are known, and those of them that are still being asked.
func (b *Browser) Progress() (asking, known int) { return len(b.asking), len(b.servers) }

func (b *Browser) askLAN(address netip.AddrPort, err error) {
	if err != nil {
		b.report("net_lanaddress", err)
		return
	}
	b.lan = address // sent with the next reading of the clock, which the pings count from
}

func (b *Browser) hearsLAN() bool { return !b.broadcast.due(b.now) }

// forget takes sources from each server, and drops those that are left with none.
func (b *Browser) forget(lost func(*Server) Sources) {
	b.Changes++
	b.servers = slices.DeleteFunc(b.servers, func(s *Server) bool {
		s.Sources &^= lost(s)
		if s.Sources == 0 && b.byAddress[s.Address] == s {
			delete(b.byAddress, s.Address)
		}
		return s.Sources == 0
	})
}

// add returns the server at an address, or nil if there is no room for another.
func (b *Browser) add(address netip.AddrPort, source Sources) *Server {
	s := b.byAddress[address]
	if s == nil && (len(b.servers) < MaxServers || source == Favourites) {
		s = &Server{Address: address}
		b.servers, b.byAddress[address] = append(b.servers, s), s
	}
	if s != nil {
		s.Sources |= source
		b.Changes++
	}
	return s
}

func (b *Browser) ask(s *Server) {
	if s == nil || s.State == Asking {
		return
	}
	s.State, s.question = Asking, question{}
	if !slices.Contains(b.asking, s) {
		b.asking = append(b.asking, s)
	}
}

// Advance sends the questions that are due.
func (b *Browser) Advance(now time.Duration) {
	b.now = now
	if b.lan.IsValid() {
		b.broadcast.send(b.sender, b.lan, protocol.OutOfBand("status\n"), now)
		b.lan = netip.AddrPort{}
	}
	b.masters = slices.DeleteFunc(b.masters, func(m *udpMaster) bool { return !m.advance(b, now) })
	b.nextQuestion = max(b.nextQuestion, now-longestBurst*questionInterval)
	b.asking = slices.DeleteFunc(b.asking, func(s *Server) bool {
		switch {
		case s.State != Asking || !s.due(now):
		case s.tries == maxTries:
			s.State, s.Status, s.Ping = Silent, Status{}, 0
			b.Changes++
		case b.nextQuestion < now:
			b.nextQuestion += questionInterval
			s.send(b.sender, s.Address, protocol.OutOfBand("status\n"), now)
		}
		return s.State != Asking
	})
}

// Receive takes a packet or a [fetch.Reply], which may be an answer.
func (b *Browser) Receive(e event.Event) {
	if reply, ok := fetch.ReplyIn(e, fetch.Browser); ok {
		if then := b.requests[reply.ID]; then != nil && reply.Outcome != fetch.Running {
			delete(b.requests, reply.ID)
			then(reply)
		}
		return
	}
	text, outOfBand := protocol.OutOfBandText(e.Data)
	if !outOfBand || !e.Address.IsValid() || b.receiveList(e.Address, e.Data[4:]) {
		return
	}
	if status, ok := bytes.CutPrefix(text, []byte("print\n")); ok && bytes.HasPrefix(status, []byte(`\`)) {
		b.receiveStatus(e, status)
	}
}

func (b *Browser) receiveStatus(packet event.Event, status []byte) {
	s, asked := b.byAddress[packet.Address], b.broadcast
	switch {
	case s != nil && s.State == Asking && s.tries > 0:
		asked = s.question
	case b.hearsLAN(): // an answer that no question to that server accounts for
		s = b.add(packet.Address, LAN)
	default:
		return
	}
	if s != nil {
		s.State, s.Status, s.Ping = Answered, parseStatus(string(status)), max(packet.Time-asked.sentAt, 0)
		b.Changes++
	}
}

// resolve calls then with the address of HOST[:PORT]: at once, or when it has been looked up.
func (b *Browser) resolve(name string, defaultPort uint16, then func(netip.AddrPort, error)) {
	var host string
	address, err := protocol.ParseAddress(name, defaultPort, func(name string) (netip.Addr, error) {
		host = name
		return netip.IPv4Unspecified(), nil
	})
	if host == "" {
		then(address, err)
		return
	}
	b.request(fetch.Request{Host: host}, func(reply fetch.Reply) {
		if reply.Outcome != fetch.Done {
			then(netip.AddrPort{}, errors.New(reply.Problem))
			return
		}
		then(netip.AddrPortFrom(reply.Address, address.Port()), nil)
	})
}

func (b *Browser) request(request fetch.Request, then func(fetch.Reply)) {
	fetcher, ok := b.sender.(fetch.Fetcher)
	if !ok {
		then(fetch.Reply{Outcome: fetch.Failed, Problem: "this program looks nothing up"})
		return
	}
	b.requestCount++
	request.ID = fetch.ID{Owner: fetch.Browser, Number: b.requestCount}
	b.requests[request.ID] = then
	fetcher.Fetch(request)
}
