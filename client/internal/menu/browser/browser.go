// Package browser asks servers who they are, and keeps their answers.
package browser

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/protocol"
)

// The limits of a search.
const (
	MaxServers = 64
	Patience   = 2 * time.Second
	longest    = 64 // bytes of a stranger's text
)

// Server is what one says of itself.
type Server struct {
	Address        netip.AddrPort
	Name, Map, Mod string
	Players        []string
	Slots          int
	Locked         bool
	Ping           time.Duration
}

// Browser holds the result of the latest search.
type Browser struct {
	Servers []Server // in the order they answered
	Asked   bool
	askedAt time.Duration
}

// Search forgets what it knew, and sends one question to each address.
func (b *Browser) Search(sender event.Sender, addresses []netip.AddrPort, now time.Duration) {
	*b = Browser{Asked: true, askedAt: now}
	for _, address := range addresses {
		sender.Send(address, protocol.OutOfBand("status\n"))
	}
}

// Waiting reports whether answers are still taken.
func (b *Browser) Waiting(now time.Duration) bool { return b.Asked && now-b.askedAt < Patience }

// Find returns the server that has answered from an address, or nil.
func (b *Browser) Find(address netip.AddrPort) *Server {
	if i := slices.IndexFunc(b.Servers, func(s Server) bool { return s.Address == address }); i >= 0 {
		return &b.Servers[i]
	}
	return nil
}

// Receive reports whether a packet was a new server's answer.
func (b *Browser) Receive(packet event.Event) bool {
	if !b.Waiting(packet.Time) || !packet.Address.IsValid() || len(b.Servers) == MaxServers {
		return false
	}
	text, _ := protocol.OutOfBandText(packet.Data)
	status, isStatus := strings.CutPrefix(string(text), "print\n")
	if !isStatus || !strings.HasPrefix(status, `\`) || b.Find(packet.Address) != nil {
		return false
	}
	server := parseStatus(status)
	server.Address, server.Ping = packet.Address, packet.Time-b.askedAt
	b.Servers = append(b.Servers, server)
	return true
}

// parseStatus reads a line of settings, and then `frags ping "name"` for each player.
func parseStatus(status string) Server {
	settings, players, _ := strings.Cut(status, "\n")
	info := protocol.Userinfo(settings)
	s := Server{Name: plain(info.Get("hostname")), Map: plain(info.Get("mapname")), Mod: plain(info.Get("game"))}
	slots, _ := strconv.Atoi(info.Get("maxclients"))
	passwords, _ := strconv.Atoi(info.Get("needpass"))
	s.Slots, s.Locked = min(max(slots, 0), protocol.MaxPlayers), passwords&1 != 0
	for line := range strings.Lines(players) {
		if _, name, ok := strings.Cut(line, `"`); ok && len(s.Players) < protocol.MaxPlayers {
			s.Players = append(s.Players, plain(strings.TrimRight(name, "\"\n")))
		}
	}
	return s
}

// plain turns Quake's two-coloured text into printable ASCII.
func plain(text string) string {
	letters := []byte(text[:min(len(text), longest)])
	for i, letter := range letters {
		letters[i] = letter & 0x7f
		if letters[i] < ' ' || letters[i] > '~' {
			letters[i] = ' '
		}
	}
	return strings.TrimSpace(string(letters))
}
