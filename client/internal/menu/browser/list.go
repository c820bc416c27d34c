package browser

import (
	"cmp"
	"slices"
	"strings"
)

// Column is what a list is sorted by.
type Column string

// The columns.
const (
	ByName    Column = "name"
	ByMod     Column = "mod"
	ByMap     Column = "map"
	ByPlayers Column = "players" // the most first
	ByPing    Column = "ping"
)

// Choice says which servers are listed, and in what order.
type Choice struct {
	Sources                         Sources
	HideEmpty, HideFull, HideLocked bool
	// Text has words that must all be in a server's name, map, mod, address or players' names.
	Text     string
	Sort     Column
	Reversed bool
}

// List returns the servers that a choice shows, and how many more its filters hide. Of
// those that have not answered, only favourites are listed, and last.
func (b *Browser) List(c Choice) (shown []*Server, hidden int) {
	words := strings.Fields(strings.ToLower(c.Text))
	for _, s := range b.servers {
		switch {
		case s.Sources&c.Sources == 0 || !s.Known() && s.Sources&c.Sources&Favourites == 0:
		case c.admits(s) && s.mentions(words):
			shown = append(shown, s)
		default:
			hidden++
		}
	}
	slices.SortStableFunc(shown, c.compare)
	return shown, hidden
}

// Known reports whether the server has a Status.
func (s *Server) Known() bool { return s.Mod != "" }

func (c Choice) admits(s *Server) bool {
	hide := c.HideEmpty && len(s.Players) == 0 || c.HideFull && s.Full() || c.HideLocked && (s.Locked || s.Anticheat)
	return !hide || !s.Known()
}

func (s *Server) mentions(words []string) bool {
	if len(words) == 0 {
		return true
	}
	texts := []string{s.Name, s.Map, s.Mod, s.Target()}
	for _, p := range s.Players {
		texts = append(texts, p.Name)
	}
	all := strings.ToLower(strings.Join(texts, " "))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(all, word) })
}

func (c Choice) compare(a, b *Server) int {
	if a.Known() != b.Known() {
		return cmp.Compare(b.Mod, a.Mod) // of which one is empty
	}
	var order int
	switch c.Sort {
	case ByName:
		order = compareFold(a.Title(), b.Title())
	case ByMod:
		order = compareFold(a.Mod, b.Mod)
	case ByMap:
		order = compareFold(a.Map, b.Map)
	case ByPing:
		order = cmp.Compare(a.Ping, b.Ping)
	default:
		order = cmp.Compare(len(b.Players), len(a.Players))
	}
	if c.Reversed {
		order = -order
	}
	return cmp.Or(order, cmp.Compare(len(b.Players), len(a.Players)), cmp.Compare(a.Ping, b.Ping))
}

// compareFold ignores the case of ASCII letters, and allocates nothing.
func compareFold(a, b string) int {
	const lower = 'a' - 'A'
	for i := range min(len(a), len(b)) {
		if order := cmp.Compare(a[i]|lower, b[i]|lower); order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a), len(b))
}
