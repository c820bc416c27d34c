package trigger

import (
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/sim"
)

// Teleporter is the field over a teleporter's pad.
type Teleporter struct {
	Destination string
	Pad         entity.Handle
	ExitSpeed   float32
}

// Kind implements [entity.Behaviour].
func (*Teleporter) Kind() string { return "teleporter" }

func spawnDestination(w *entity.World, e *entity.Entity, _ *entity.Keys) { player.Pad(w, e) }

func spawnTeleporter(w *entity.World, pad *entity.Entity, keys *entity.Keys) {
	destination := keys.Reference("target")
	if destination == "" {
		keys.Reject("it has no target")
		return
	}
	pad.State.Skin, pad.State.Effects, pad.State.Sound = classes.Skin("misc_teleporter"), sim.EffectTeleporter, w.Sound("world/amb10.wav")
	player.Pad(w, pad)
	e := w.Create("teleporter_field")
	e.State.Origin, e.Box = pad.State.Origin, entity.Column(8, 8, 24)
	*entity.Attach[Teleporter](w, e) = Teleporter{Destination: destination, Pad: pad.Handle()}
	arm(w, e, true)
}

// Touch sends a player on.
func (t *Teleporter) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	traveller, destination, pad := player.Of(contact.Other), w.First(t.Destination), w.Get(t.Pad)
	if pad == nil {
		w.Remove(e)
	} else if traveller != nil && destination != nil {
		t.send(w, contact.Other, pad, destination)
	}
}
