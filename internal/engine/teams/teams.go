// Package teams is what the built-in team rules tell clients and hosts about a match.
// docs/teams.md describes it as it goes over the wire.
package teams

import (
	"fmt"
	"strings"

	"github.com/q2vk/q2vk/protocol"
)

// The values of the variable sv_gametype.
const (
	Auto       = "auto" // capture the flag on a map that has flags, and else deathmatch
	Deathmatch = "deathmatch"
	TeamPlay   = "team"
	CTF        = "ctf"
)

// Team is one of the two sides, and an index into what each has.
type Team uint8

// The teams.
const (
	Red Team = iota
	Blue
)

// Both lists the teams.
var Both = [...]Team{Red, Blue}

// Valid reports whether t is one of the two.
func (t Team) Valid() bool { return t <= Blue }

// Other returns the opposing team.
func (t Team) Other() Team { return Blue - t }

// String is "red" or "blue".
func (t Team) String() string { return [...]string{"red", "blue"}[t] }

// Skin is what the team's players wear, whatever their model.
func (t Team) Skin() string { return [...]string{"ctf_r", "ctf_b"}[t] }

// Named returns the team that a word names, in any case.
func Named(word string) (Team, bool) {
	for _, team := range Both {
		if strings.EqualFold(word, team.String()) {
			return team, true
		}
	}
	return Red, false
}

// Wearing returns the team of a skin, of "model/skin", or of a player's whole config string.
// It serves for id's CTF library too. One who only watches is on no team.
func Wearing(skin string) (Team, bool) {
	skin = skin[strings.LastIndexByte(skin, '/')+1:]
	for _, team := range Both {
		if strings.EqualFold(skin, team.Skin()) {
			return team, true
		}
	}
	return Red, false
}

// Phase is how far a match has got.
type Phase string

// The phases.
const (
	Public    Phase = "public" // the usual limits end the level
	WarmUp    Phase = "warmup" // it waits for all to be ready
	Countdown Phase = "countdown"
	Match     Phase = "match"
)

// FlagState is where a team's flag is.
type FlagState string

// The states of a flag.
const (
	NoFlag  FlagState = "none"
	Home    FlagState = "home"
	Taken   FlagState = "taken"
	Dropped FlagState = "dropped"
)

// State is a match as all may see it.
type State struct {
	Rules       string // TeamPlay or CTF
	Phase       Phase
	SecondsLeft int // of the phase or the time limit; -1 if neither ends
	Sides       [2]Side
}

// Side is one team's part of a [State].
type Side struct {
	Score   int // captures, or frags where there are no flags
	Flag    FlagState
	Carrier int // the entity that carries this team's flag, or 0
}

// The config strings that hold a [State]. Each fits protocol 34's 64 bytes.
var (
	MatchConfig = protocol.GeneralConfig(509)
	SideConfigs = [2]protocol.ConfigIndex{protocol.GeneralConfig(510), protocol.GeneralConfig(511)}
)

// The mark tells these strings from a mod's own.
const matchFormat, sideFormat = "q2vk-teams %s %s %d", "%d %s %d"

// Write sets the config strings.
func (s State) Write(set func(protocol.ConfigIndex, string)) {
	set(MatchConfig, fmt.Sprintf(matchFormat, s.Rules, s.Phase, s.SecondsLeft))
	for team, side := range s.Sides {
		set(SideConfigs[team], fmt.Sprintf(sideFormat, side.Score, side.Flag, side.Carrier))
	}
}

// Read returns the state in a level's config strings, if the built-in team rules run it.
// It allocates, so a client calls it when one of the strings has changed.
func Read(config func(protocol.ConfigIndex) string) (s State, ok bool) {
	if _, err := fmt.Sscanf(config(MatchConfig), matchFormat, &s.Rules, &s.Phase, &s.SecondsLeft); err != nil {
		return State{}, false
	}
	for team := range s.Sides {
		side := &s.Sides[team]
		if _, err := fmt.Sscanf(config(SideConfigs[team]), sideFormat, &side.Score, &side.Flag, &side.Carrier); err != nil {
			return State{}, false
		}
	}
	return s, true
}

// Standing is a team's results on the level that is running, for the server's reports.
type Standing struct {
	Name     string   `json:"name"`
	Score    int      `json:"score"` // its players' points in CTF, and its frags in team deathmatch
	Captures int      `json:"captures"`
	Players  []string `json:"players"`
}
