package menu

import (
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/match"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

const builtInCTFMap = "temple"

// A matchKind is one of the game's modes. Each remembers a map, bots and a limit of its own.
type matchKind struct {
	gametype, label    string
	level, bots, limit *console.Var // the limit is in captures where there are flags, and else in frags
}

func declareMatchKinds(c *console.Console) []matchKind {
	kept := func(name, initial, help string) *console.Var { return c.Var(name, initial, console.Archive, help) }
	return []matchKind{
		{
			teams.Deathmatch, "Deathmatch",
			kept("match_map", builtInMap, "The map that the menus start a deathmatch or a co-operative game on."),
			kept("match_bots", "3", "How many bots play in a quick deathmatch."),
			kept("match_fraglimit", "20", "The frags that end a deathmatch started from the menus."),
		},
		{
			teams.TeamPlay, "Team deathmatch",
			kept("match_team_map", builtInMap, "The map that the menus start a team deathmatch on."),
			kept("match_team_bots", "5", "How many bots play in a quick team deathmatch."),
			kept("match_team_fraglimit", "50", "A team's frags that end a team deathmatch started from the menus."),
		},
		{
			teams.CTF, "Capture the flag",
			kept("match_ctf_map", builtInCTFMap, "The map that the menus start capture the flag on."),
			kept("match_ctf_bots", "7", "How many bots play in a quick match of capture the flag."),
			kept("match_capturelimit", "5", "The captures that end a match started from the menus."),
		},
	}
}

// hasKinds reports whether the built-in rules run local games. A mod's code has its own modes.
func (m *Menu) hasKinds() bool {
	v := m.Console.Lookup(cvar.Gametype)
	return v != nil && v.Help() != ""
}

// kindOf returns the kind that a value of sv_gametype names, or else deathmatch.
func (m *Menu) kindOf(gametype string) matchKind {
	for _, kind := range m.vars.kinds {
		if strings.EqualFold(kind.gametype, gametype) && m.hasKinds() {
			return kind
		}
	}
	return m.vars.kinds[0]
}

func (m *Menu) chosenKind() matchKind { return m.kindOf(m.vars.kind.String()) }

// kindForMap goes by a map's name, as players do.
func (m *Menu) kindForMap(name string) matchKind {
	name = strings.ToLower(name)
	if name == builtInCTFMap || strings.Contains(name, "ctf") {
		return m.kindOf(teams.CTF)
	}
	return m.kindOf(teams.Deathmatch)
}

func (m *Menu) kindOptions() (options []option) {
	for _, kind := range m.vars.kinds {
		if m.kindOf(kind.gametype) == kind {
			options = append(options, option{value: kind.gametype, label: kind.label})
		}
	}
	return options
}

func (k matchKind) help() string {
	switch k.gametype {
	case teams.TeamPlay:
		return "Red against blue. The team with more frags wins."
	case teams.CTF:
		return "Red against blue. Bring the enemy's flag to your own. A map that has no flags is given two."
	}
	return "Everyone against everyone. The most frags win."
}

// matchOptions describes a match of a kind, but for who plays in it.
func (m *Menu) matchOptions(kind matchKind, target string) match.Options {
	options := match.Options{Map: target, Deathmatch: true, Minutes: m.vars.timeLimit.Float(), DMFlags: m.vars.dmflags.Int()}
	if m.hasKinds() {
		options.Gametype = kind.gametype
	}
	if kind.gametype == teams.CTF {
		options.CaptureLimit = kind.limit.Int()
	} else {
		options.FragLimit = kind.limit.Int()
	}
	return options
}
