// Package game is the rules of Quake 2 3.20, as a [server.Game]: deathmatch, single
// play and co-op, team deathmatch and capture the flag, with every weapon, item and map entity, and bots.
//
// The rules count time rather than ticks, so they play alike at every tick rate, and
// the same seed and commands always give the same game.
package game

import (
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game/internal/bot"
	"github.com/q2vk/q2vk/game/internal/codec"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/physics"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// game runs one level at a time, and remembers what passes between them.
type game struct {
	console *console.Console
	vars    variables
	catalog *entity.Catalog
	codec   *codec.Codec
	roster  player.Roster
	bots    *bot.Manager

	engine  server.Engine
	w       *entity.World     // nil before the first level
	visited []entity.Snapshot // the other levels of the unit
	physics physics.Simulator
	leaving bool // the server has been asked for another level
	listed  int  // the place in sv_maplist, which may hold a map twice
}

// New returns the rules, which are also a [server.Saver], and declares their variables and commands on a console.
func New(c *console.Console) server.Game {
	g := &game{console: c, vars: declare(c), catalog: newCatalog()}
	g.codec = codec.New(g.catalog.Types())
	g.bots = bot.NewManager(c, &g.roster)
	return g
}

func (g *game) Connect(id sim.EntityID, info protocol.Userinfo) error {
	g.vars.refresh(g.w)
	return g.roster.Connect(id, info)
}

func (g *game) Begin(id sim.EntityID) { g.roster.Begin(id) }

func (g *game) UserinfoChanged(id sim.EntityID, info protocol.Userinfo) {
	g.roster.UserinfoChanged(id, info)
}

func (g *game) Disconnect(id sim.EntityID) {
	g.bots.Disconnect(id)
	g.roster.Disconnect(id)
}

func (g *game) Command(id sim.EntityID, args []string) {
	if id != sim.World {
		g.roster.Command(id, args)
	} else if len(args) > 0 && !g.bots.Command(args) {
		g.console.Printf("The game has no command %q.\n", args[0])
	}
}

func (g *game) Think(id sim.EntityID, command sim.Command) { g.roster.Think(id, command) }

func (g *game) SetTweaks(id sim.EntityID, tweaks sim.Tweaks) { g.roster.SetTweaks(id, tweaks) }

func (g *game) Player(id sim.EntityID) *server.Player { return g.roster.Shared(id) }

func (g *game) Tick() {
	w := g.w
	if g.leaving || w.KeepsProgress && g.roster.Waiting() {
		return
	}
	g.vars.refresh(w)
	g.bots.Tick()
	g.roster.BeforeTick()
	w.Advance()
	g.physics.Run(w)
	ruleset.Of(w).Tick(w)
	g.endMatch()
	g.followExit()
	g.roster.AfterTick()
}

// Teams returns the results of the level's teams, or nil if it has none.
func (g *game) Teams() []teams.Standing {
	if g.w == nil {
		return nil
	}
	return ruleset.Standings(g.w)
}

// World is the level that is running, for package gametest.
func (g *game) World() *entity.World { return g.w }
