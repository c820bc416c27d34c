package session

import (
	"errors"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

// limitMatch has a match on a built-in map end at the Quick match's limits. A user who has
// set any limit that would end it, even to 0, gets no other.
func (s *Session) limitMatch(line CommandLine, level string) error {
	limit, kept := cvar.FragLimit, "match_fraglimit"
	switch gametype := strings.ToLower(cvar.String(s.Console, cvar.Gametype)); {
	case gametype == teams.TeamPlay:
		kept = "match_team_fraglimit"
	case gametype == teams.CTF || gametype == teams.Auto && strings.EqualFold(level, builtin.Temple):
		limit, kept = cvar.CaptureLimit, "match_capturelimit"
	}
	isSet := func(name string) bool {
		v := s.Console.Lookup(name)
		return line.Setting(name) != "" || v.Bool() || v.Configured()
	}
	isMatch := s.Console.Lookup(cvar.Deathmatch).Pending() != "0"
	if !isMatch || slices.ContainsFunc([]string{limit, cvar.FragLimit, cvar.TimeLimit}, isSet) {
		return nil
	}
	return errors.Join(
		s.Call("set", limit, cvar.String(s.Console, kept)),
		s.Call("set", cvar.TimeLimit, cvar.String(s.Console, "match_timelimit")),
	)
}
