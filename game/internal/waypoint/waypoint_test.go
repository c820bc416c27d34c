package waypoint_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/physics"
	"github.com/q2vk/q2vk/game/internal/waypoint"
	"github.com/q2vk/q2vk/server"
)

type hiker struct{ Last waypoint.Point }

func (*hiker) Kind() string { return "hiker" }

func (h *hiker) Reach(w *entity.World, e, at *entity.Entity, point *waypoint.Point) {
	h.Last = *point
	point.Arrive(w, at, e)
}

func TestAFollowerLearnsWhatEachPointSays(t *testing.T) {
	s := New(t, Setup{Entities: `
		path_corner targetname=a target=b origin=100,0,24 wait=2 spawnflags=1
		point_combat targetname=b origin=200,0,24 pathtarget=s spawnflags=1
		target_secret targetname=s`})
	e := s.Create("hiker")
	e.Box, e.State.Origin, e.Movement = entity.Column(16, -24, 32), mgl32.Vec3{0, 0, 30}, entity.Stepper
	h := entity.Attach[hiker](s.World, e)
	s.Show(e, server.ShapeBox)
	physics.DropToFloor(s.World, e)

	physics.Walk(s.World, e, 0, 80)
	Equal(t, "the corner", h.Last, waypoint.Point{Next: "b", Wait: 2 * time.Second, Teleport: true})
	physics.Walk(s.World, e, 0, 100)
	Equal(t, "the combat point", h.Last.Combat && h.Last.Hold && h.Last.Next == "", true)
	Equal(t, "its pathtarget", s.Secrets.Done, 1)
}
