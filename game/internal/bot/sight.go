package bot

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
)

// sight is the level's [Space]. It keeps its own list of the few entities that can hide a
// player, since a search of all of them would cost a line of sight more than the walls do.
type sight struct {
	server.Space
	level     *world.Level
	occluders []occluder
}

// occluder is a brush model, as it stood when the tick began.
type occluder struct {
	bounds         world.Box
	model          int32
	origin, angles mgl32.Vec3
}

func (s *sight) note(e *entity.Entity) {
	if e.Shape == server.ShapeBrush && e.Linked && e.Brush != 0 {
		s.occluders = append(s.occluders, occluder{e.Bounds, e.Brush, e.State.Origin, e.State.Angles})
	}
}

func (s *sight) InSight(eye, point mgl32.Vec3) bool {
	line := world.Sweep{Start: eye, End: point, Mask: world.BlocksSight | world.Window}
	if s.level.Trace(line).Fraction < 1 {
		return false
	}
	area := world.Box{Mins: eye, Maxs: eye}.Union(world.Box{Mins: point, Maxs: point})
	for i := range s.occluders {
		o := &s.occluders[i]
		if collide.Touch(&o.bounds, &area) && s.level.TraceModel(o.model, o.origin, o.angles, line).Fraction < 1 {
			return false
		}
	}
	return true
}
