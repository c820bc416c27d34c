package entity

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

// Clues are the traces of players that monsters go by.
type Clues struct {
	Noise  Noise        // the last that a player made: a shot, a jump, a splash
	Impact Noise        // the last that a player's shot made where it hit
	Alarm  Noise        // the last monster to find a player, which others who see it join
	Trail  [8]Footprint // oldest first
}

// Noise is a sound that may alert monsters. One with no Maker never happened.
type Noise struct {
	Maker  Handle
	Origin mgl32.Vec3
	At     time.Duration
}

// Footprint is a place where a player turned a corner. One at time zero is unused.
type Footprint struct {
	Origin mgl32.Vec3
	Yaw    float32 // of the way there from the footprint before
	At     time.Duration
}

// Lit is the behaviour of a player, who is harder to see in the dark.
type Lit interface {
	LightLevel() uint8
}

// MakeNoise notes that a player was loud. Other entities go unnoticed.
func (w *World) MakeNoise(maker *Entity, origin mgl32.Vec3) { w.hear(&w.Clues.Noise, maker, origin) }

// MakeImpact notes where a player's shot hit.
func (w *World) MakeImpact(maker *Entity, origin mgl32.Vec3) { w.hear(&w.Clues.Impact, maker, origin) }

func (w *World) hear(noise *Noise, maker *Entity, origin mgl32.Vec3) {
	if maker.Is(Player) && !maker.Is(NoTarget) && w.HasMonsters {
		*noise = Noise{maker.Handle(), origin, w.Now}
	}
}

// LeaveTrail adds a footprint where a player was last, once the one before is out of sight.
func (w *World) LeaveTrail(player *Entity, before mgl32.Vec3) {
	trail := &w.Clues.Trail
	last := trail[len(trail)-1]
	if last.At == 0 || !w.Sees(player, last.Origin) {
		copy(trail[:], trail[1:])
		trail[len(trail)-1] = Footprint{before, exact.VectorAngles(before.Sub(last.Origin))[1], w.Now}
	}
}
