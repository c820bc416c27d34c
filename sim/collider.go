package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
)

// LevelCollider is a [Collider] in which only a level's world is solid: no doors,
// lifts or other players.
type LevelCollider struct{ Level *world.Level }

// Trace sweeps through the level.
func (c LevelCollider) Trace(sweep world.Sweep) Hit { return Hit{Trace: c.Level.Trace(sweep)} }

// Contents returns what fills the level at a point.
func (c LevelCollider) Contents(point mgl32.Vec3) world.Contents { return c.Level.Contents(point) }
