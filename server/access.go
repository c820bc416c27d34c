package server

import (
	"crypto/subtle"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// access is the restrictions that configs written for other servers set. Its lists last
// only for the run, since such a config fills them at every start.
type access struct {
	password, locked, reservedSlots, reservedPassword *console.Var
	statusShow, hideStatus, hidePlayers               *console.Var
	filterBans, largestDownload                       *console.Var
	downloads                                         map[string]*console.Var // by folder

	blocked, filtered networks
}

func (s *Server) declareAccess() {
	declare, a := s.console.Var, &s.vars.access
	*a = access{
		password:         declare("sv_password", "", console.Secret, "What everyone, spectators too, must set password to."),
		locked:           declare("sv_locked", "0", 0, "1 lets nobody else join."),
		reservedSlots:    declare("sv_reserved_slots", "0", 0, "Slots kept for those who give sv_reserved_password or sv_password.").Within(0, protocol.MaxPlayers),
		reservedPassword: declare("sv_reserved_password", "", console.Secret, "The password for a reserved slot."),
		statusShow:       declare("sv_status_show", "2", 0, "What a status request is told: 0 nothing, 1 the settings, 2 the players too.").Within(0, 2),
		hideStatus:       declare("sv_hidestatus", "0", 0, "1 is the same as sv_status_show 0."),
		hidePlayers:      declare("sv_hideplayers", "0", 0, "1 is the same as sv_status_show 1."),
		filterBans:       declare("filterban", "1", 0, "1 keeps out the addresses given to sv addip; 0 keeps out all others."),
		largestDownload:  declare("sv_max_download_size", "0", 0, "The largest file, in bytes, that the server sends; 0 for no limit of your own."),
		downloads:        map[string]*console.Var{},
	}
	for kind, folders := range map[string][]string{
		"maps": {"maps"}, "models": {"models", "sprites"}, "pics": {"pics"}, "players": {"players"}, "sounds": {"sound"}, "textures": {"textures", "env"},
	} {
		for _, folder := range folders {
			a.downloads[folder] = declare("allow_download_"+kind, "1", console.Archive, "0 stops the server from sending files in "+strings.Join(folders, "/ and ")+"/.")
		}
	}
	for _, list := range []string{"ban", "blackhole", "hole"} {
		s.console.Command("add"+list, "ADDRESS[/BITS]: Refuse an address or network until q2vk ends.", a.blocked.add)
		s.console.Command("del"+list, "ADDRESS[/BITS]: Undo add"+list+".", a.blocked.remove)
	}
}

// operate is the sv command. The address filter needs no game, so a config can fill it.
func (s *Server) operate(args arguments) error {
	switch filtered := &s.vars.access.filtered; strings.ToLower(args.word(0)) {
	case "":
		return errors.New("usage: sv COMMAND")
	case "addip":
		return filtered.add([]string{wildcardNetwork(args.word(1))})
	case "removeip":
		return filtered.remove([]string{wildcardNetwork(args.word(1))})
	case "listip":
		s.console.Printf("%v\n", *filtered)
		return nil
	}
	if s.level == nil {
		return errIdle
	}
	s.game.Command(sim.World, args)
	return nil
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
	*n = slices.DeleteFunc(*n, func(other netip.Prefix) bool { return other == network })
	return err
}

func (n networks) hold(address netip.AddrPort) bool {
	return slices.ContainsFunc(n, func(network netip.Prefix) bool { return network.Contains(address.Addr().WithZone("")) })
}

// barred reports whether any list keeps an address out. None keeps out the local player.
func (s *Server) barred(from netip.AddrPort) bool {
	a := &s.vars.access
	return from.IsValid() && (s.banned(from) || a.blocked.hold(from) || a.filtered.hold(from) == a.filterBans.Bool())
}

// restriction says why someone on the network may not have a slot, if that is so.
func (s *Server) restriction(info protocol.Userinfo) string {
	a := &s.vars.access
	knows := func(password *console.Var) bool {
		return password.String() != "" && subtle.ConstantTimeCompare([]byte(info.Get("password")), []byte(password.String())) == 1
	}
	switch free := len(s.clients) - len(s.Standings()); {
	case a.locked.Bool():
		return "This server is locked."
	case knows(a.password):
	case a.password.String() != "":
		return "This server needs a password, and yours is not it."
	case free <= a.reservedSlots.Int() && !knows(a.reservedPassword):
		return "Server is full."
	}
	return ""
}

// serves reports whether the operator lets a file of some size be downloaded.
func (a *access) serves(name string, size int64) bool {
	folder, _, _ := strings.Cut(strings.ToLower(name), "/")
	allowed, limit := a.downloads[folder], int64(a.largestDownload.Int())
	return allowed != nil && allowed.Bool() && (limit <= 0 || size <= limit)
}
