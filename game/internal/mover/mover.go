// Package mover is the brushes that travel: doors, lifts, buttons, trains and rotors.
package mover

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
)

// Register adds the movers' classnames.
func Register(c *entity.Catalog) {
	c.Kinds(new(Door), new(SecretDoor), new(Plat), new(Button), new(Train), new(Rotor), new(elevator), new(sensor), new(portal))
	c.Class("func_door", spawnDoor)
	c.Class("func_door_rotating", spawnRotatingDoor)
	c.Class("func_door_secret", spawnSecretDoor)
	c.Class("func_water", spawnWater)
	c.Class("func_areaportal", spawnPortal)
	c.Class("func_plat", spawnPlat)
	c.Class("func_button", spawnButton)
	c.Class("func_train", spawnTrain)
	c.Class("func_rotating", spawnRotor)
	c.Class("trigger_elevator", spawnElevator)
	c.Class("misc_viper", ship("models/ships/viper/tris.md2"))
	c.Class("misc_strogg_ship", ship("models/ships/strogg1/tris.md2"))
}

// Phase is where a [Shuttle] is on its round trip.
type Phase uint8

// The phases.
const (
	AtHome Phase = iota
	Leaving
	AtAway
	Returning
)

// Shuttle is the part of a mover that goes back and forth between two places. They
// are origins, or angles if the drive is Turning.
type Shuttle struct {
	Drive      Drive
	Home, Away mgl32.Vec3
	Phase      Phase
	Sounds     Sounds
}

func (s *Shuttle) leave(w *entity.World, e *entity.Entity, start start) {
	s.Phase = Leaving
	s.Sounds.begin(w, e)
	s.Drive.head(w, e, s.Away, start)
}

func (s *Shuttle) comeBack(w *entity.World, e *entity.Entity, start start) {
	s.Phase = Returning
	s.Sounds.begin(w, e)
	s.Drive.head(w, e, s.Home, start)
}

// travel runs a frame of a trip, and reports whether it was the end.
func (s *Shuttle) travel(w *entity.World, e *entity.Entity) bool {
	if !s.Drive.advance(w, e) {
		return false
	}
	s.Sounds.end(w, e)
	if s.Phase == Leaving {
		s.Phase = AtAway
	} else {
		s.Phase = AtHome
	}
	return true
}

// Sounds are what a mover plays as it sets off, goes and arrives. Any may be empty.
type Sounds struct{ Start, Loop, Stop string }

func (s Sounds) preload(w *entity.World) Sounds {
	w.Sound(s.Start)
	w.Sound(s.Loop)
	w.Sound(s.Stop)
	return s
}

func (s Sounds) begin(w *entity.World, e *entity.Entity) { sound(w, e, s.Start, s.Loop) }
func (s Sounds) end(w *entity.World, e *entity.Entity)   { sound(w, e, s.Stop, "") }

// sound plays for a whole team. It goes everywhere, since a closed door is between
// the areas on both its sides.
func sound(w *entity.World, e *entity.Entity, once, loop string) {
	if e.Follows() {
		return
	}
	e.State.Sound = w.Sound(loop)
	w.Emit(protocol.Sound{
		Index: w.Sound(once), Entity: e.ID(), Channel: protocol.ChannelVoice,
		Volume: 1, Attenuation: protocol.AttenuationStatic, Everywhere: true,
	}, server.Unreliable)
}

// Crusher is the part of a mover that hurts what holds it up.
type Crusher struct {
	Damage int
	Pause  entity.Throttle
}

// crush destroys a thing, or hurts a creature and reports that it did.
func (c *Crusher) crush(w *entity.World, e, obstacle *entity.Entity, pause time.Duration) bool {
	blow := damage.Blow{Amount: c.Damage, Knockback: 1, Cause: damage.Crush, Inflictor: e}
	if !obstacle.Is(entity.Creature) {
		blow.Amount = damage.Overkill
		damage.Deal(w, obstacle, blow)
		damage.Explode(w, obstacle, protocol.TempExplosion1)
		return false
	}
	if !c.Pause.Allow(w, pause) {
		return false
	}
	if blow.Amount != 0 {
		damage.Deal(w, obstacle, blow)
	}
	return true
}

// sensor is the field around a door or over a lift that notices who comes.
type sensor struct{ Owner entity.Handle }

type sensing interface {
	sense(w *entity.World, e, visitor *entity.Entity)
}

func (*sensor) Kind() string { return "mover sensor" }

func addSensor(w *entity.World, owner *entity.Entity, box world.Box) {
	e := w.Create("sensor")
	e.Box, e.Shape, e.Hidden = box, server.ShapeTrigger, true
	entity.Attach[sensor](w, e).Owner = owner.Handle()
	w.Link(e)
}

func (s *sensor) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	owner := w.Get(s.Owner)
	if owner == nil {
		w.Remove(e)
	} else if sensing, ok := owner.Behaviour.(sensing); ok {
		sensing.sense(w, owner, contact.Other)
	}
}

// place makes e a solid mover.
func place(w *entity.World, e *entity.Entity, movement entity.Movement) {
	e.Movement, e.State.OldOrigin = movement, e.State.Origin
	w.Show(e, server.ShapeBrush)
}
