package game

import (
	"slices"
	"strings"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/game/internal/weapon"
	"github.com/q2vk/q2vk/server"
)

// Start begins a level. In the campaign, players keep what they carry, and the levels of
// a unit are found as they were left.
func (g *game) Start(engine server.Engine, start server.Start) error {
	before, travellers := g.w, g.roster.Depart()
	rules := g.vars.rules(engine, start)
	goesOn := before != nil && !start.NewGame && rules.KeepsProgress
	if goesOn && !start.NewUnit {
		g.visited = append(g.visited, before.Snapshot())
	} else {
		g.visited = nil
	}
	w := entity.New(engine, start, g.catalog, rules)
	if goesOn {
		w.Skill = before.Skill
	} else {
		travellers = nil
	}
	g.vars.refresh(w)
	if err := g.fill(w); err != nil {
		return err
	}
	w.Entrance = strings.ToLower(start.SpawnPoint)
	if goesOn {
		w.Unit, w.Random = before.Unit, before.Random
		if start.NewUnit {
			w.Unit.Triggers = 0
		}
	}
	g.enter(engine, w, travellers, start.NewUnit)
	return nil
}

// fill gives a level its entities: those that were left in it, or else its map's.
func (g *game) fill(w *entity.World) error {
	if i := slices.IndexFunc(g.visited, func(s entity.Snapshot) bool { return strings.EqualFold(s.Map, w.Map.Name) }); i >= 0 {
		left := g.visited[i]
		g.visited = slices.Delete(g.visited, i, i+1)
		if left.Fits(w.Map) == nil {
			err := w.Restore(&left)
			w.Reenter()
			return err
		}
		w.Warnf(nil, "the map has changed too much since it was left, so it starts afresh")
	}
	w.Gravity = g.vars.gravity.Float()
	w.Populate()
	item.Announce(w)
	weapon.Announce(w)
	player.Announce(w)
	g.vars.announce(w)
	ruleset.Of(w).Begin(w, func() *nav.Graph { return g.bots.Routes(w) })
	return nil
}

// enter makes a level the one that runs.
func (g *game) enter(engine server.Engine, w *entity.World, travellers []player.Traveller, newUnit bool) {
	g.engine, g.w, g.leaving = engine, w, false
	g.roster.Arrive(w, travellers, newUnit)
	g.bots.Start(engine, w)
}
