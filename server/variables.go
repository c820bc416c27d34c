package server

import (
	"math"
	"strconv"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
)

type variables struct {
	hostname, mapName, deathmatch, coop, maxClients, tick *console.Var
	paused, timeout, maxRate, hostLimit, allowDownload    *console.Var
	rconPassword, public, masters                         *console.Var
	access                                                access
}

func (s *Server) declareVariables() {
	const shown, restarts = console.Serverinfo, console.Serverinfo | console.Latched
	declare := s.console.Var
	s.vars = variables{
		hostname:      declare("hostname", "q2vk", shown|console.Archive, "The server's name in server browsers."),
		mapName:       declare("mapname", "", shown|console.ReadOnly, "The level that the server runs."),
		deathmatch:    declare("deathmatch", "0", restarts, "1 makes the next map command start a deathmatch."),
		coop:          declare("coop", "0", restarts, "1 makes the next map command start a co-operative game."),
		maxClients:    declare("maxclients", "16", restarts, "Slots for players and bots from the next map command, up to 256.").Within(1, protocol.MaxPlayers),
		tick:          declare("sv_tick", "40", restarts, "Game ticks a second from the next map command: 10, 20 or 40."),
		paused:        declare("paused", "0", 0, "1 stops the game, unless someone is playing over the network."),
		timeout:       declare("sv_timeout", "90", 0, "Seconds of silence after which a client is dropped.").Within(1, math.MaxInt32),
		maxRate:       declare("sv_maxrate", "250000", 0, "The most bytes a second that a client may ask for."),
		hostLimit:     declare("sv_iplimit", "8", 0, "The most clients from one address; 0 for no limit. The default spares loopback.").Within(0, math.MaxInt32),
		allowDownload: declare("allow_download", "1", console.Archive, "1 lets clients and servers exchange missing data files."),
		rconPassword:  declare("rcon_password", "", console.Secret, "The password for remote commands, which are off without one."),
		public:        declare("public", "0", 0, "1 announces the server to the master servers in sv_masters."),
		masters:       declare("sv_masters", "", 0, "Master servers, as HOST[:PORT] with spaces between."),
	}
	s.declareAccess()
	declare("protocol", "34", shown|console.ReadOnly, "The protocol that server browsers are told of.")
}

// serverinfo describes the server to browsers.
func (s *Server) serverinfo() (info protocol.Userinfo) {
	for _, v := range s.console.Vars() {
		if v.Flags()&console.Serverinfo != 0 && v.Flags()&console.Secret == 0 {
			info = info.With(v.Name(), v.String())
		}
	}
	if password := s.setting("password"); password != "" && password != "none" || s.vars.access.password.String() != "" {
		info = info.With("needpass", "1")
	}
	return info.With("maxclients", strconv.Itoa(len(s.clients)))
}

// setting returns a variable that another package may have declared, or "".
func (s *Server) setting(name string) string {
	if v := s.console.Lookup(name); v != nil {
		return v.String()
	}
	return ""
}
