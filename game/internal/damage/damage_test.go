package damage_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/server"
)

func dummy(s *Stage, x float32) *entity.Entity {
	e := s.Create("dummy")
	e.State.Origin, e.Box, e.Movement, e.Mass, e.Health = mgl32.Vec3{x, 0, 100}, entity.Cube(16), entity.Stepper, 200, 1000
	e.Flags |= entity.Vulnerable
	s.Show(e, server.ShapeBox)
	return e
}

func TestABlastWeakensWithDistanceAndStopsAtWalls(t *testing.T) {
	s := New(t, Setup{Brushes: Brushes(Box(-60, -200, 0, -50, 200, 300))})
	near, owner, far, sheltered := dummy(s, 40), dummy(s, 100), dummy(s, 300), dummy(s, -100)
	bomb := s.Create("bomb")
	bomb.State.Origin = mgl32.Vec3{0, 0, 100}
	damage.Blast{Amount: 120, Inflictor: bomb, Attacker: owner}.Deal(s.World)
	Equal(t, "the damage at 40 units", 1000-near.Health, 100)
	Equal(t, "its owner's at 100", 1000-owner.Health, 35)
	Equal(t, "out of reach", 1000-far.Health, 0)
	Equal(t, "behind a wall", 1000-sheltered.Health, 0)
}

func TestAGodIsShovedButHurtOnlyByTheUnstoppable(t *testing.T) {
	s := New(t, Setup{})
	god := dummy(s, 0)
	god.Flags |= entity.God
	damage.Deal(s.World, god, damage.Blow{Amount: 50, Knockback: 40, Direction: mgl32.Vec3{8, 0, 0}})
	Equal(t, "its health", god.Health, 1000)
	Equal(t, "its velocity", god.Velocity, mgl32.Vec3{100, 0, 0})
	damage.Deal(s.World, god, damage.Blow{Amount: 50, Traits: damage.Unstoppable})
	Equal(t, "its health at last", god.Health, 950)
}
