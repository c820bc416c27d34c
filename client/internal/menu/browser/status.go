package browser

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/protocol"
)

// longest bounds a stranger's text, in bytes.
const longest = 64

// Status is what a server says of itself.
type Status struct {
	Name, Map, Mod       string
	Players              []Player // the best first
	Slots                int
	FragLimit, TimeLimit int
	// Locked and LockedToWatch say that it needs a password, and one for spectators.
	Locked, LockedToWatch bool
	// Anticheat says that it admits only clients with a module that q2vk lacks.
	Anticheat bool
}

// Player is one of those on a server.
type Player struct {
	Name        string
	Frags, Ping int
}

// Full reports whether no slot is free.
func (s *Status) Full() bool { return s.Slots > 0 && len(s.Players) >= s.Slots }

// parseStatus reads a line of settings, and then `FRAGS PING "NAME"` for each player.
func parseStatus(text string) Status {
	settings, players, _ := strings.Cut(text, "\n")
	info := protocol.Userinfo(settings)
	word := func(key string) string { return plain(info.Get(key)) }
	passwords := number(word("needpass"))
	s := Status{
		Name: word("hostname"), Map: word("mapname"), Mod: cmp.Or(word("game"), word("gamedir"), "baseq2"),
		Slots: min(max(number(word("maxclients")), 0), protocol.MaxPlayers), FragLimit: number(word("fraglimit")), TimeLimit: number(word("timelimit")),
		Locked: passwords&1 != 0, LockedToWatch: passwords&2 != 0, Anticheat: number(word("anticheat")) >= 2,
	}
	for line := range strings.Lines(players) {
		figures, name, ok := strings.Cut(line, `"`)
		if ok && len(s.Players) < protocol.MaxPlayers {
			frags, ping, _ := strings.Cut(strings.TrimSpace(figures), " ")
			name, _, _ = strings.Cut(name, `"`)
			s.Players = append(s.Players, Player{plain(name), number(frags), number(ping)})
		}
	}
	slices.SortStableFunc(s.Players, func(a, b Player) int { return cmp.Compare(b.Frags, a.Frags) })
	return s
}

func number(text string) int {
	n, _ := strconv.ParseInt(text, 10, 16) // which gives the nearest for one too large
	return int(n)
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
	return strings.Join(strings.Fields(string(letters)), " ")
}
