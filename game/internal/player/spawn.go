package player

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// The classnames of starts.
const (
	ClassStart      = "info_player_start"
	ClassCoop       = "info_player_coop"
	ClassDeathmatch = "info_player_deathmatch"
)

// TeamStarts are the classnames of the red and the blue team's own starts.
var TeamStarts = [2]string{"info_player_team1", "info_player_team2"}

const (
	classIntermission = "info_player_intermission"
	eyeHeight         = 22
	mass              = 200
	// SpawnLift keeps a new player's feet out of the pad that it stands on.
	SpawnLift = 10
)

func standingBox() world.Box { return entity.Column(16, -24, 32) }

// Pad gives an entity the look and shape of the disc that players appear on.
func Pad(w *entity.World, e *entity.Entity) {
	e.State.Models[0], e.Box = w.Model(classes.Model("misc_teleporter_dest")), entity.Column(32, -24, -16)
	w.Show(e, server.ShapeBox)
}

func spawnPad(w *entity.World, e *entity.Entity, _ *entity.Keys) {
	if w.SpawnPads {
		Pad(w, e)
	}
}

// spawn gives the player a new life at a start.
func (p *Player) spawn(w *entity.World, e *entity.Entity) {
	w.Unlink(e)
	origin, angles := chooseStart(w, e)
	page := p.Page
	p.Life = Life{Gear: item.Kit{Bag: p.Loadout.Bag}, Born: w.Now, Watching: p.Watching, Buttons: p.Buttons, LastSeen: origin}
	p.Lungs.refill(w)
	p.face(mgl32.Vec3{0, angles[1], 0})
	p.Senses.Lagging, p.Motion.Gravity = p.View, Gravity(w)

	e.Body = server.Body{State: sim.EntityState{Number: e.ID(), Origin: origin, OldOrigin: origin, Angles: p.View}}
	e.Motion = entity.Motion{Movement: entity.Steered, Clip: world.BlocksPlayer, Mass: mass, Gravity: 1}
	e.Box, e.Contents, e.EyeHeight = standingBox(), world.Monster, eyeHeight
	e.Health, e.MaxHealth = p.Loadout.Health, p.Loadout.MaxHealth
	e.Flags = entity.Player | p.Loadout.Cheats
	if p.Watching {
		e.Flags, e.Movement, p.Motion.Type = entity.Player|entity.NoTarget, entity.Noclip, sim.MoveSpectator
		if page.Showing == Menu {
			p.Page = page
		}
		w.Hide(e)
		return
	}
	e.Flags |= entity.Vulnerable
	e.State.Models[0], e.State.Models[1] = sim.PlayerModel, sim.PlayerModel
	damage.MakeRoom(w, e)
	w.Show(e, server.ShapeBox)
	p.Body.gesture(e, p.Hand.Change(&p.Gear), false)
	p.dress(w, e)
}

// respawn brings a dead player back, or asks for the last save.
func (p *Player) respawn(w *entity.World, e *entity.Entity) {
	if w.DeathEndsGame {
		w.Exit.Retry = true
		return
	}
	if e.Movement != entity.Noclip {
		leaveCorpse(w, e)
	}
	p.spawn(w, e)
	p.materialize(e, 112*time.Millisecond)
}

// materialize shows the player appearing, and holds it still for a moment.
func (p *Player) materialize(e *entity.Entity, hold time.Duration) {
	const timerStep = 8 * time.Millisecond
	e.State.Event = sim.EventPlayerTeleport
	p.Motion.Flags |= sim.TimedTeleport
	p.Motion.Timer = uint8(hold / timerStep)
}

// Teleport moves a player to another entity, facing its way, and kills whoever is there.
func (p *Player) Teleport(w *entity.World, e, to *entity.Entity) {
	p.Hand.Unhook(p.wielder(w, e))
	e.State.Origin = to.State.Origin.Add(mgl32.Vec3{0, 0, SpawnLift})
	e.State.OldOrigin, e.Velocity, e.Ground = e.State.Origin, mgl32.Vec3{}, entity.Handle{}
	p.face(to.State.Angles)
	p.Senses.Lagging = p.View
	p.materialize(e, 160*time.Millisecond)
	w.Link(e)
	damage.MakeRoom(w, e)
}

// changeSides makes a spectator of a player or the other way round, at most every few seconds.
func (r *Roster) changeSides(e *entity.Entity, p *Player) {
	w := r.w
	if w.Now-p.Born < 5*time.Second {
		return
	}
	if err := r.vet(e.ID(), r.seats[e.ID()].info); err != nil {
		tell(w, e, err.Error())
		setting := "spectator 0\n"
		p.Profile.Spectator = p.Watching
		if p.Watching {
			setting = "spectator 1\n"
		}
		w.Send(e.ID(), &protocol.StuffText{Text: setting})
		return
	}
	p.Watching, p.Record.Frags, e.Flags = p.Profile.Spectator, 0, entity.Player
	p.spawn(w, e)
	if p.Watching {
		w.Broadcast(protocol.PrintHigh, p.Profile.Name+" is now watching.\n")
		return
	}
	p.materialize(e, 112*time.Millisecond)
	w.Broadcast(protocol.PrintHigh, p.Profile.Name+" is now playing.\n")
}
