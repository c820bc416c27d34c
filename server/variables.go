package server

import (
	"math"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

type variables struct {
	mapName, deathmatch, coop, maxClients, tick *console.Var
	paused, timeout, maxRate, rconPassword      *console.Var

	tweaks tweakVariables
}

func (s *Server) declareVariables() {
	const shown, restarts = console.Serverinfo, console.Serverinfo | console.Latched
	declare := s.console.Var
	s.vars = variables{
		mapName:      declare(cvar.MapName, "", shown|console.ReadOnly, "The level that the server runs."),
		deathmatch:   declare(cvar.Deathmatch, "0", restarts, "1 makes the next map command start a deathmatch."),
		coop:         declare(cvar.Coop, "0", restarts, "1 makes the next map command start a co-operative game."),
		maxClients:   declare(cvar.MaxClients, "16", restarts, "Slots for players and bots from the next map command, up to 256.").Within(1, protocol.MaxPlayers),
		tick:         declare(cvar.Tick, "40", restarts, "Game ticks a second from the next map command: 10, 20 or 40."),
		paused:       declare(cvar.Paused, "0", 0, "1 stops the game, unless someone is playing over the network."),
		timeout:      declare(cvar.Timeout, "90", 0, "Seconds of silence after which a client is dropped.").Within(1, math.MaxInt32),
		maxRate:      declare(cvar.MaxRate, "250000", 0, "The most bytes a second that a client may ask for."),
		rconPassword: declare("rcon_password", "", console.Secret, "The password for remote commands, which are off without one."),

		tweaks: declareTweaks(s.console),
	}
	declare("protocol", "34", shown|console.ReadOnly, "The protocol that server browsers are told of.")
}
