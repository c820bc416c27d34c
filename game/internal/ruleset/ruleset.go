// Package ruleset is the ways to play. Each owns its teams, spawning, damage, scoring, items,
// HUD and the end of its levels; the rest of the game never asks which one is in force.
//
// A ruleset may embed another, and change only what differs. It holds no state, since it
// is not saved: state belongs to the level or to an entity.
package ruleset

import (
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/server"
)

// Ruleset is all that the game asks of a way to play.
type Ruleset interface {
	entity.Ruleset
	item.Ruleset
	player.Ruleset
	// Over returns the line that announces the end of the match, or "" while it goes on.
	Over(w *entity.World) string
}

// For returns the ruleset of a mode.
func For(mode server.Mode) Ruleset {
	switch mode {
	case server.Single:
		return Single{}
	case server.Coop:
		return Coop{}
	}
	return Deathmatch{}
}
