package monster_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/monster"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/world/exact"
)

// stamina is the health that lets a player stand and take a monster's attacks.
const stamina = 30000

// join adds a player who stands in the light, and lasts.
func join(s *Stage, x, y float32) *Puppet {
	p := s.JoinAt(x, y)
	p.Command.LightLevel, p.Health = 128, stamina
	return p
}

func mind(e *entity.Entity) *monster.Monster {
	m, _ := e.Behaviour.(*monster.Monster)
	return m
}

func gap(a, b *entity.Entity) float32 { return exact.Distance(a.State.Origin, b.State.Origin) }

// hurt deals exact damage, which surprise does not double.
func hurt(s *Stage, victim, attacker *entity.Entity, amount int) {
	damage.Deal(s.World, victim, damage.Blow{Amount: amount, Traits: damage.Indirect | damage.PiercesArmor, Inflictor: attacker})
}

// within runs until something is so, and fails the test if that takes longer than a limit.
func within(t *testing.T, s *Stage, limit time.Duration, what string, done func() bool) {
	t.Helper()
	for end := s.Now + limit; !done(); s.Step() {
		if s.Now > end {
			t.Fatalf("%v passed before %s", limit, what)
		}
	}
}

// hall starts a level of some entities and brushes at medium skill.
func hall(t *testing.T, entities string, brushes ...servertest.Brush) *Stage {
	t.Helper()
	return New(t, Setup{Entities: entities, Brushes: brushes, Settings: "skill 1", Seed: 1})
}

func awake(e *entity.Entity) bool { return mind(e).Enemy != entity.Handle{} }

// near reports whether e is within a distance of a place on the map.
func near(e *entity.Entity, x, y, distance float32) bool {
	return exact.Distance(e.State.Origin, mgl32.Vec3{x, y, e.State.Origin[2]}) < distance
}
