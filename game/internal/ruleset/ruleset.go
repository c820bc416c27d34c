// Package ruleset is the ways to play. Each owns its teams, spawning, damage, scoring, items,
// HUD and the end of its levels; the rest of the game never asks which one is in force.
//
// A ruleset may embed another, and change only what differs. It holds no state, since it
// is not saved: state belongs to an entity or to the level, which has a place for a ruleset's.
package ruleset

import (
	"slices"
	"strings"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
)

// Ruleset is all that the game asks of a way to play.
type Ruleset interface {
	entity.Ruleset
	item.Ruleset
	player.Ruleset
	// Begin follows the making of a new level's entities. Its routes take a moment to find.
	Begin(w *entity.World, routes func() *nav.Graph)
	// Tick follows the moves of all entities.
	Tick(w *entity.World)
	// Over returns the line that announces the end of the match, or "" while it goes on.
	Over(w *entity.World) string
}

// Of returns a level's ruleset.
func Of(w *entity.World) Ruleset { return w.Ruleset.(Ruleset) }

// plain is the part of a ruleset that adds nothing to the game.
type plain struct{ player.NoHooks }

func (plain) Begin(*entity.World, func() *nav.Graph) {}
func (plain) Tick(*entity.World)                     {}

// Register adds the flags, in place of the classes that package item has for them.
func Register(c *entity.Catalog) {
	c.Kinds(new(match), new(flagBody), new(Tech))
	for _, team := range teams.Both {
		c.Class(flagItems[team].Item().Class, spawnFlag(team))
	}
}

// For returns the ruleset of a level. The gametype, a value of sv_gametype, chooses among
// the kinds of deathmatch, and ok says whether it names one.
func For(start server.Start, gametype string) (rules Ruleset, ok bool) {
	switch start.Mode {
	case server.Single:
		return Single{}, true
	case server.Coop:
		return Coop{}, true
	}
	gametype = strings.ToLower(gametype)
	switch {
	case gametype == teams.TeamPlay:
		return TeamPlay{}, true
	case gametype == teams.CTF || gametype == teams.Auto && hasFlags(start.Level):
		return CTF{}, true
	}
	return Deathmatch{}, gametype == teams.Auto || gametype == teams.Deathmatch
}

func hasFlags(level *world.Level) bool {
	has := func(id item.ID) bool {
		return slices.ContainsFunc(level.Entities, func(e world.Entity) bool { return entity.Classname(e) == id.Item().Class })
	}
	return has(item.RedFlag) && has(item.BlueFlag)
}
