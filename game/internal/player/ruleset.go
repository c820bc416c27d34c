package player

import (
	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
)

// Ruleset is what players ask of an [entity.Ruleset].
type Ruleset interface {
	Hooks
	// Team returns a player's team, and whether there are teams at all.
	Team(w *entity.World, p *Player) (Team, bool)
	// Allied reports whether two players are on the same side, in a team or not.
	Allied(w *entity.World, p, other *Player) bool
	// Spawn readies a player's Loadout for a new life, and picks its start: nil if the map
	// has none. The player telefrags whoever stands there, or else steps aside.
	Spawn(w *entity.World, e *entity.Entity) (spot *entity.Entity, telefrag bool)
	// Damage returns how much of a blow reaches a player's armour.
	Damage(w *entity.World, victim *entity.Entity, blow damage.Blow) int
	// Died scores and announces a death, while the player still has its gear.
	Died(w *entity.World, e *entity.Entity, death Death)
	HUD() HUD
}

// RulesetOf returns a level's ruleset.
func RulesetOf(w *entity.World) Ruleset { return w.Ruleset.(Ruleset) }

// Team identifies a side. Only its ruleset knows what the text means.
type Team string

// Death is who is to blame for a player's death.
type Death struct {
	Culprit  *Player        // the victim, if no other player did it
	Killer   *entity.Entity // the culprit's, if that is another player
	Enemy    bool           // the culprit is on another side
	Obituary string         // a whole line
}

// HUD is what a ruleset shows its players.
type HUD struct {
	Fields                    []Field // on the status bar, besides health, ammunition and items
	Score, Help, Intermission Sheet   // what the two commands and the end of a level call up
}
