package client

import (
	"image"
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/hud"
	"github.com/q2vk/q2vk/client/internal/input"
	"github.com/q2vk/q2vk/client/internal/link"
	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// live is a session on a server, local or not.
type live struct {
	*Client
	address string // for the loading screen

	clock     replica.Clock
	pacer     input.Pacer
	predictor sim.Predictor
	predicted sim.View
	platform  replica.PlatformSmoother
	origin    mgl32.Vec3
	eyeView   renderer.View
	cinematic *cinematic // in place of a level

	pausedFor  time.Duration
	autoPaused bool

	graph   hud.NetGraph
	heardAt time.Duration
	lost    int // packets, as far as the graph knows
}

func (l *live) message(message protocol.Message) {
	l.show(message)
	switch m := message.(type) {
	case *protocol.ServerData:
		l.leave()
		*l = live{Client: l.Client, address: l.address, graph: l.graph, lost: l.lost, predictor: sim.Predictor{Tick: m.Tick}}
		l.input.controls.Face(mgl32.Vec3{})
		if m.Player == sim.World {
			l.level.use(l.link.Folder())
			l.cinematic = l.startCinematic(m.Title)
		}
	case *protocol.TickRate:
		l.predictor.Tick = m.Tick
	case *protocol.Snapshot:
		l.snapshot(m)
	}
}

func (l *live) snapshot(s *protocol.Snapshot) {
	if !l.replica.Ready() {
		return
	}
	l.heardAt = l.now
	l.clock.Arrived(l.replica.TimeOf(s), l.replica.Server().Tick)
	l.input.controls.SetPitchBias(sim.ShortToAngle(s.PlayerState.Motion.DeltaAngles[0]))
	l.predictor.Acknowledge(l.link.Acknowledged(), s.PlayerState.Motion)
	misses := l.predictor.Misses()
	l.look()

	traffic, outcome := l.link.Traffic(), hud.Arrived
	for l.lost = max(l.lost, traffic.Lost-64); l.lost < traffic.Lost; l.lost++ {
		l.graph.Add(hud.Lost, 0)
	}
	for range s.Suppressed {
		l.graph.Add(hud.Suppressed, 0)
	}
	if l.predictor.Misses() > misses {
		outcome = hud.Missed
		if l.vars.showMiss.Bool() {
			l.console.Printf("prediction miss on frame %d\n", s.Frame)
		}
	}
	l.graph.Add(outcome, traffic.RoundTrip)

	// The server plays on when others are connected to it.
	if l.pausedFor > time.Second/2 {
		l.vars.paused.SetBool(false)
	}
}

// leave lets go of what the level, or the cinematic in its place, holds.
func (l *live) leave() {
	if l.cinematic != nil {
		l.cinematic.close()
	}
	if l.autoPaused {
		l.vars.paused.SetBool(false)
	}
}

func (l *live) inLevel() bool { return l.link.State() == link.Active && l.replica.Ready() }

func (l *live) paused() bool { return l.vars.paused.Bool() && !l.link.onNetwork() }

func (l *live) advance(elapsed time.Duration) {
	if l.cinematic != nil {
		l.cinematic.advance(elapsed)
	}
	if !l.inLevel() {
		l.pacer.Restart(l.now)
		return
	}
	l.pauseUnderLayers()
	if l.paused() {
		l.pausedFor += elapsed
		l.heardAt = l.now
		l.pacer.Restart(l.now)
		return
	}
	l.pausedFor = 0

	l.replica.Advance(l.clock.Advance(elapsed))
	l.input.controls.Turn(elapsed)
	msec := uint8(1000 / l.vars.commandRate.Int())
	for l.pacer.Due(l.now, msec) {
		command := l.input.controls.Take()
		command.Msec, command.LightLevel = msec, l.replica.LightLevel(l.eyeView.Origin)
		l.predictor.Add(l.link.SendCommand(command), command)
	}
	l.look()
}

// pauseUnderLayers stops a local game while the console or a menu is over it.
func (l *live) pauseUnderLayers() {
	covered := l.wantsPause()
	if covered && !l.vars.paused.Bool() || !covered && l.autoPaused {
		l.autoPaused = covered
		l.vars.paused.SetBool(covered)
	}
}

// steers reports whether the view follows the mouse rather than the server.
func steers(player *sim.PlayerState) bool { return player.Motion.Type < sim.MoveDead }

// look works out where the eye is.
func (l *live) look() {
	pending := l.input.controls.Peek()
	pending.Msec = l.pacer.Pending(l.now)
	l.predicted = l.predictor.Predict(l.replica, l.replica.Rules(), pending, l.now)

	player, latest := l.replica.View(), &l.replica.Latest().PlayerState
	angles := player.Angles
	if steers(latest) {
		angles = l.predicted.ViewAngles
	}
	l.origin = player.Origin
	if l.vars.predict.Bool() && latest.Motion.Flags&sim.NoPrediction == 0 {
		l.origin = l.platform.Place(&l.predicted, l.replica, l.now)
	}
	l.eyeView = l.vars.eye(player, l.origin, angles)
}

func (l *live) view() (renderer.View, bool) { return l.eyeView, l.inLevel() }

func (l *live) press(key event.Key) bool { return l.cinematic != nil && l.cinematic.press(key) }

func (l *live) draw(scene *renderer.Scene) {
	switch {
	case l.cinematic != nil:
		l.cinematic.draw(scene)
		return
	case !l.inLevel():
		l.drawWaiting()
		return
	}
	l.drawLevel(scene)
	if l.vars.showPrediction.Bool() {
		outline(scene, l.predicted.Box, l.predicted.Position, color.NRGBA{0, 255, 0, 255})
		outline(scene, l.predicted.Box, l.replica.Latest().PlayerState.Motion.Position(), color.NRGBA{255, 0, 0, 255})
	}
	on := l.screen.beginCanvas(l.vars.hudScale)
	if l.vars.netGraph.Bool() {
		l.graph.Draw(on, l.predictor.Misses())
	}
	if l.now-l.heardAt > time.Second {
		on.Picture(image.Pt(64, 40), on.Find("net"))
	}
}

func (l *live) drawWaiting() {
	title := l.replica.Config(protocol.ConfigLevelName)
	switch progress, downloading := l.link.Downloads(); {
	case l.input.menu.IsOpen(): // which shows the downloads itself
	case downloading:
		l.screen.drawProgress("Downloading", progress.Transfers[0].Name, progress.Transfers[0].Share())
	case l.link.State() == link.Connecting:
		l.screen.drawProgress("Connecting", l.address, 0)
	case l.replica.Loaded() != nil && !l.replica.Ready():
		l.screen.drawProgress(title, "Entering the level", 1)
	default:
		l.screen.drawProgress(title, "Waiting for the server", 0)
	}
}

// outline draws the twelve edges of a box.
func outline(scene *renderer.Scene, box world.Box, origin mgl32.Vec3, paint color.NRGBA) {
	corner := func(bits int) mgl32.Vec3 {
		ends := [2]mgl32.Vec3{box.Mins, box.Maxs}
		return origin.Add(mgl32.Vec3{ends[bits&1][0], ends[bits>>1&1][1], ends[bits>>2][2]})
	}
	for from := range 8 {
		for axis := 1; axis < 8; axis <<= 1 {
			if from&axis == 0 {
				scene.Lines = append(scene.Lines, renderer.Line{Start: corner(from), End: corner(from | axis), Color: paint})
			}
		}
	}
}
