package trigger

import (
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// spawnPortal makes the teleporter of id's CTF maps: a brush, which throws a player out of its destination.
func spawnPortal(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const exitSpeed = 200
	destination := keys.Reference("target")
	if destination == "" {
		keys.Reject("it has no target")
		return
	}
	if !keys.Brush() {
		return
	}
	hum := w.Create("teleporter_hum")
	hum.State.Origin, hum.State.Sound = e.Center(), w.Sound("world/hum1.wav")
	w.Link(hum)
	*entity.Attach[Teleporter](w, e) = Teleporter{Destination: destination, Pad: hum.Handle(), ExitSpeed: exitSpeed}
	arm(w, e, true)
}

// spawnPortalExit puts arrivals 16 units above the map's point.
func spawnPortalExit(_ *entity.World, e *entity.Entity, _ *entity.Keys) {
	e.State.Origin[2] += 16 - player.SpawnLift
}

func (t *Teleporter) send(w *entity.World, traveller, pad, destination *entity.Entity) {
	pad.State.Event = sim.EventPlayerTeleport
	player.Of(traveller).Teleport(w, traveller, destination)
	if t.ExitSpeed != 0 {
		forward, _, _ := exact.AngleVectors(destination.State.Angles)
		traveller.Velocity = exact.Scale(forward, t.ExitSpeed)
	}
}
