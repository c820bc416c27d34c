package attack_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/server"
)

func TestWhatEachShotReaches(t *testing.T) {
	for name, c := range map[string]struct {
		fire func(*entity.World, attack.Muzzle)
		want [3]int // the damage to two monsters in a row, and to a third behind a wall
	}{
		"bullet": {attack.Bullets{Damage: 8}.Fire, [3]int{8, 0, 0}},
		"shell":  {attack.Bullets{Damage: 4, Pellets: 12}.Fire, [3]int{48, 0, 0}},
		"bolt":   {attack.Bolt{Damage: 10, Speed: 1000}.Fire, [3]int{10, 0, 0}},
		"rail":   {attack.Rail{Damage: 150}.Fire, [3]int{150, 150, 0}},
	} {
		s := New(t, Setup{Brushes: Brushes(Box(500, -200, 0, 510, 200, 300))})
		var row [4]*entity.Entity // the first is the shooter
		for i := range row {
			e := s.Create("dummy")
			e.State.Origin, e.Box, e.Health = mgl32.Vec3{200 * float32(i), 0, 200}, entity.Cube(16), 1000
			e.Flags |= entity.Vulnerable | entity.Monster
			s.Show(e, server.ShapeBox)
			row[i] = e
		}
		c.fire(s.World, attack.Muzzle{Shooter: row[0], Origin: row[0].State.Origin, Direction: mgl32.Vec3{1, 0, 0}})
		s.Run(time.Second)
		Equal(t, name, [3]int{1000 - row[1].Health, 1000 - row[2].Health, 1000 - row[3].Health}, c.want)
	}
}
