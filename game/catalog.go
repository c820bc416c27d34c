package game

import (
	"slices"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/monster"
	"github.com/q2vk/q2vk/game/internal/mover"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/game/internal/prop"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/game/internal/target"
	"github.com/q2vk/q2vk/game/internal/trigger"
	"github.com/q2vk/q2vk/game/internal/waypoint"
	"github.com/q2vk/q2vk/game/internal/weapon"
	"github.com/q2vk/q2vk/world"
)

// newCatalog lists every classname and behaviour.
func newCatalog() *entity.Catalog {
	c := entity.NewCatalog()
	c.Class("worldspawn", spawnTerrain)
	attack.Register(c)
	item.Register(c)
	monster.Register(c)
	mover.Register(c)
	player.Register(c)
	prop.Register(c)
	ruleset.Register(c)
	target.Register(c)
	trigger.Register(c)
	waypoint.Register(c)
	weapon.Register(c)
	return c
}

// UnknownClassnames returns the classnames in a level that the rules have no entity
// for, sorted and each once. Such entities are left out, and the level still runs.
func UnknownClassnames(level *world.Level) []string {
	catalog, unknown := newCatalog(), []string{}
	for _, pairs := range level.Entities {
		if class := entity.Classname(pairs); class != "" && !catalog.Knows(class) {
			unknown = append(unknown, class)
		}
	}
	slices.Sort(unknown)
	return slices.Compact(unknown)
}
