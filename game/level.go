package game

import (
	"strings"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/game/internal/weapon"
	"github.com/q2vk/q2vk/server"
)

func (g *game) Start(engine server.Engine, start server.Start) error {
	travellers := g.roster.Depart()
	w := entity.New(engine, start, g.catalog, g.vars.rules(start.Mode))
	w.Gravity, w.Entrance = g.vars.gravity.Float(), strings.ToLower(start.SpawnPoint)
	g.vars.apply(w)
	w.Populate()
	item.Announce(w)
	weapon.Announce(w)
	player.Announce(w)
	g.engine, g.w, g.leaving = engine, w, false
	g.roster.Arrive(w, travellers, start.NewUnit)
	g.bots.start()
	return nil
}
