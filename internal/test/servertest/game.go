package servertest

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Game is the least of games: players walk about, and the test does the rest through
// the Engine. It refuses a player whose name is "Intruder".
type Game struct {
	server.Engine
	Level server.Start
	// Calls lists what the server has asked of it, moves and ticks aside.
	Calls []string
	// OnStart and OnTick, if set, run at the end of Start and Tick.
	OnStart, OnTick func()
	Walkers         [protocol.MaxPlayers + 1]Walker

	tweaks [protocol.MaxPlayers + 1]sim.Tweaks
}

// Walker is one of a [Game]'s players.
type Walker struct {
	server.Player
	Body server.Body
	// Played is the time that its commands add up to.
	Played time.Duration
	game   *Game
}

// NewGame is for [New].
func (g *Game) NewGame(*console.Console) server.Game { return g }

func (g *Game) note(format string, args ...any) {
	g.Calls = append(g.Calls, fmt.Sprintf(format, args...))
}

// Start implements [server.Game].
func (g *Game) Start(engine server.Engine, start server.Start) error {
	g.Engine, g.Level = engine, start
	g.note("start %s", start.Level.Name)
	if g.OnStart != nil {
		g.OnStart()
	}
	return nil
}

// Connect implements [server.Game].
func (g *Game) Connect(player sim.EntityID, info protocol.Userinfo) error {
	if info.Get("name") == "Intruder" {
		return errors.New("no intruders")
	}
	g.note("connect %d %s", player, info.Get("name"))
	return nil
}

// Begin implements [server.Game]. Players start in a row along Y.
func (g *Game) Begin(player sim.EntityID) {
	g.note("begin %d", player)
	w := &g.Walkers[player]
	*w = Walker{game: g, Body: server.Body{
		State: sim.EntityState{Number: player, Models: [4]sim.ModelIndex{sim.PlayerModel}},
		Shape: server.ShapeBox, Contents: world.Monster,
		Box: world.Box{Mins: mgl32.Vec3{-16, -16, -24}, Maxs: mgl32.Vec3{16, 16, 32}},
	}}
	w.State.FOV, w.State.Motion.Gravity = 90, 800
	w.MoveTo(mgl32.Vec3{0, 48 * float32(player-1), 24.125})
}

// MoveTo puts the player somewhere.
func (w *Walker) MoveTo(position mgl32.Vec3) {
	w.State.Motion.SetPosition(position)
	w.Body.State.Origin = position
	w.game.Link(&w.Body)
}

// Trace implements [sim.Collider].
func (w *Walker) Trace(sweep world.Sweep) sim.Hit { return w.game.Trace(sweep, w.Body.State.Number) }

// Contents implements [sim.Collider].
func (w *Walker) Contents(point mgl32.Vec3) world.Contents { return w.game.Contents(point) }

// UserinfoChanged implements [server.Game].
func (g *Game) UserinfoChanged(player sim.EntityID, info protocol.Userinfo) {
	g.note("userinfo %d %s", player, info.Get("name"))
}

// Disconnect implements [server.Game].
func (g *Game) Disconnect(player sim.EntityID) {
	g.note("disconnect %d", player)
	g.Unlink(&g.Walkers[player].Body)
}

// Command implements [server.Game].
func (g *Game) Command(player sim.EntityID, args []string) {
	g.note("command %d %s", player, strings.Join(args, "|"))
}

// SetTweaks has the server announce them to clients of protocols 35 and 36.
func (g *Game) SetTweaks(player sim.EntityID, tweaks sim.Tweaks) { g.tweaks[player] = tweaks }

// Think implements [server.Game].
func (g *Game) Think(player sim.EntityID, command sim.Command) {
	w := &g.Walkers[player]
	w.Played += time.Duration(command.Msec) * time.Millisecond
	w.State.ViewAngles = sim.Move(&w.State.Motion, command, w, sim.Rules{Tweaks: g.tweaks[player]}).ViewAngles
	w.MoveTo(w.State.Motion.Position())
}

// Tick implements [server.Game].
func (g *Game) Tick() {
	if g.OnTick != nil {
		g.OnTick()
	}
}

// Player implements [server.Game].
func (g *Game) Player(player sim.EntityID) *server.Player { return &g.Walkers[player].Player }

// Prop links a body that is seen, but stops nothing.
func (g *Game) Prop(id sim.EntityID, origin mgl32.Vec3) *server.Body {
	body := &server.Body{State: sim.EntityState{Number: id, Origin: origin, OldOrigin: origin}}
	body.State.Models[0] = g.Model("models/prop.md2")
	g.Link(body)
	return body
}
