package server

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/server/internal/throttle"
)

// addressFilter keeps networks off the server. Only its bans are stored: configs written
// for other servers fill the other lists at every start.
type addressFilter struct {
	console    *console.Console
	roster     *roster
	filterBans *console.Var
	addressLists
}

// addressLists never change an entry in place, so that a copy stays as it was.
type addressLists struct{ bans, blocked, filtered networks }

func (f *addressFilter) declare() {
	f.filterBans = f.console.Var("filterban", "1", 0, "1 keeps out the addresses given to sv addip; 0 keeps out all others.")
	for _, list := range []string{"ban", "blackhole", "hole"} {
		f.console.Command("add"+list, "ADDRESS[/BITS]: Refuse an address or network until q2vk ends.", f.blocked.add)
		f.console.Command("del"+list, "ADDRESS[/BITS]: Undo add"+list+".", f.blocked.remove)
	}
	f.console.Command("ban", "PLAYER|ADDRESS[/BITS]: Keep a player, address or network off the server.", oneArgument("ban PLAYER|ADDRESS[/BITS]", "", f.ban))
	f.console.Command("unban", "ADDRESS[/BITS]: Lift a ban.", oneArgument("unban ADDRESS[/BITS]", "", f.unban))
	f.console.Command("bans", "List the bans.", func([]string) error {
		for _, network := range f.bans {
			f.console.Printf("%s\n", network)
		}
		f.console.Printf("%d banned\n", len(f.bans))
		return nil
	})
	f.console.Keep(func() (lines []string) {
		for _, network := range f.bans {
			lines = append(lines, "ban "+network.String())
		}
		return lines
	})
}

// blocks reports whether any list keeps an address out. None keeps out the local player.
func (f *addressFilter) blocks(from netip.AddrPort) bool {
	return f.refuses(from, f.filterBans.Bool())
}

func (l addressLists) refuses(from netip.AddrPort, filterBans bool) bool {
	return from.IsValid() && (l.bans.contain(from) || l.blocked.contain(from) || l.filtered.contain(from) == filterBans)
}

// Refusals returns a test for the addresses that the server keeps out now. Any goroutine may call it.
func (s *Server) Refusals() func(from netip.AddrPort) bool {
	lists, filterBans := s.filter.addressLists, s.filter.filterBans.Bool()
	return func(from netip.AddrPort) bool { return lists.refuses(from, filterBans) }
}

func (f *addressFilter) ban(who string) error {
	network, err := parseNetwork(who)
	if c, absent := f.roster.findPlayer(who); err != nil && absent == nil {
		if c.channel == nil || c.local() {
			return fmt.Errorf("%s has no address to ban", who)
		}
		network, err = parseNetwork(c.channel.Address.Addr().String())
	}
	if err != nil || slices.Contains(f.bans, network) {
		return err
	}
	f.bans = append(f.bans, network)
	f.console.ConfigChanged()
	for c := range f.roster.connected() {
		if f.bans.contain(c.channel.Address) {
			f.roster.drop(c, "You are banned from this server.")
		}
	}
	return nil
}

func (f *addressFilter) unban(who string) error {
	network, err := parseNetwork(who)
	if err != nil {
		return err
	}
	i := slices.Index(f.bans, network)
	if i < 0 {
		return fmt.Errorf("%s is not banned", network)
	}
	f.bans = slices.Delete(slices.Clone(f.bans), i, i+1)
	f.console.ConfigChanged()
	return nil
}

type networks []netip.Prefix

func (n *networks) add(args []string) error {
	network, err := parseNetwork(arguments(args).word(0))
	if err == nil && !slices.Contains(*n, network) {
		*n = append(*n, network)
	}
	return err
}

func (n *networks) remove(args []string) error {
	network, err := parseNetwork(arguments(args).word(0))
	*n = slices.DeleteFunc(slices.Clone(*n), func(other netip.Prefix) bool { return other == network })
	return err
}

func (n networks) contain(address netip.AddrPort) bool {
	return slices.ContainsFunc(n, func(network netip.Prefix) bool { return network.Contains(address.Addr().WithZone("")) })
}

// parseNetwork takes a lone IPv6 address for its /64, all of which one user holds.
func parseNetwork(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		address = address.Unmap()
		return netip.PrefixFrom(throttle.Host(address), min(address.BitLen(), 64)), nil
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return network, fmt.Errorf("%s is no address or network", text)
	}
	return network.Masked(), nil
}

// wildcardNetwork reads the filter's form, in which 10.1 and 10.1.0.0 are 10.1.0.0/16.
func wildcardNetwork(text string) string {
	if text == "" || strings.ContainsAny(text, ":/") {
		return text
	}
	parts := strings.Split(strings.TrimRight(text, ".*"), ".")
	for len(parts) > 0 && parts[len(parts)-1] == "0" {
		parts = parts[:len(parts)-1]
	}
	bits := 8 * len(parts)
	for len(parts) < 4 {
		parts = append(parts, "0")
	}
	return fmt.Sprintf("%s/%d", strings.Join(parts, "."), bits)
}
