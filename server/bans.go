package server

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"github.com/q2vk/q2vk/server/internal/throttle"
)

func (s *Server) declareBans() {
	s.console.Command("ban", "PLAYER|ADDRESS[/BITS]: Keep a player, address or network off the server.", s.ban)
	s.console.Command("unban", "ADDRESS[/BITS]: Lift a ban.", s.unban)
	s.console.Command("bans", "List the bans.", func([]string) error {
		for _, network := range s.bans {
			s.console.Printf("%s\n", network)
		}
		s.console.Printf("%d banned\n", len(s.bans))
		return nil
	})
	s.console.Keep(func() (lines []string) {
		for _, network := range s.bans {
			lines = append(lines, "ban "+network.String())
		}
		return lines
	})
}

func (s *Server) banned(address netip.AddrPort) bool {
	return slices.ContainsFunc(s.bans, func(network netip.Prefix) bool { return network.Contains(address.Addr().WithZone("")) })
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

func (s *Server) ban(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: ban PLAYER|ADDRESS[/BITS]")
	}
	network, err := parseNetwork(args[0])
	if c, absent := s.findPlayer(args[0]); err != nil && absent == nil {
		if c.channel == nil || c.local() {
			return fmt.Errorf("%s has no address to ban", args[0])
		}
		network, err = parseNetwork(c.channel.Address.Addr().String())
	}
	if err != nil || slices.Contains(s.bans, network) {
		return err
	}
	s.bans = append(s.bans, network)
	s.console.ConfigChanged()
	for c := range s.connected() {
		if s.banned(c.channel.Address) {
			s.drop(c, "You are banned from this server.")
		}
	}
	return nil
}

func (s *Server) unban(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: unban ADDRESS[/BITS]")
	}
	network, err := parseNetwork(args[0])
	if err != nil {
		return err
	}
	i := slices.Index(s.bans, network)
	if i < 0 {
		return fmt.Errorf("%s is not banned", network)
	}
	s.bans = slices.Delete(s.bans, i, i+1)
	s.console.ConfigChanged()
	return nil
}
