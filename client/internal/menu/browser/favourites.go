package browser

import (
	"net/netip"
	"slices"

	"github.com/q2vk/q2vk/protocol"
)

// SetFavourites lists the player's favourites, as HOST[:PORT], without asking them.
func (b *Browser) SetFavourites(names []string) {
	b.forget(func(s *Server) Sources {
		if slices.Contains(names, s.Favourite) {
			return 0
		}
		s.Favourite = ""
		return Favourites
	})
	for _, name := range names {
		if slices.ContainsFunc(b.servers, func(s *Server) bool { return s.Favourite == name }) {
			continue
		}
		if address, err := protocol.ParseAddress(name, protocol.DefaultPort, nil); err == nil {
			b.add(address, Favourites).Favourite = name
		} else {
			b.servers = append(b.servers, &Server{Favourite: name, Sources: Favourites})
		}
	}
}

// Refresh asks one server again. A favourite's name is looked up the first time.
func (b *Browser) Refresh(s *Server) {
	if s.Address.IsValid() {
		b.ask(s)
		return
	}
	b.resolve(s.Favourite, protocol.DefaultPort, func(address netip.AddrPort, err error) {
		switch name := s.Favourite; {
		case name == "": // it has been removed meanwhile
		case err != nil:
			s.State = Silent
			b.report(name, err)
			b.Changes++
		default:
			b.forget(func(other *Server) Sources {
				if other == s {
					return Everywhere
				}
				return 0
			})
			found := b.add(address, Favourites)
			found.Favourite = name
			b.ask(found)
		}
	})
}
