package game_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/sim"
)

// crowd is a level with cells of ten entities, most of them at work, and the same
// room for each cell however many there are.
func crowd(entities int) Setup {
	const cell = 120
	perRow := int(math.Ceil(math.Sqrt(float64(entities / 10))))
	var text strings.Builder
	for i := range entities / 10 {
		x, y := i%perRow*cell-1900, i/perRow*cell-1800
		fmt.Fprintf(&text, `
			func_timer target=n%[1]d wait=1 random=0.3 spawnflags=1
			func_door model=*1 targetname=n%[1]d origin=%[2]d,%[3]d,0 angle=-1 wait=0.2
			func_rotating model=*1 origin=%[2]d,%[3]d,300 spawnflags=1
			target_blaster targetname=n%[1]d origin=%[4]d,%[3]d,600 angle=-2
			target_spawner targetname=n%[1]d target=info_null
			trigger_hurt model=*1 origin=%[4]d,%[5]d,100
			misc_explobox origin=%[4]d,%[5]d,0
			misc_banner origin=%[2]d,%[5]d,200
			item_health origin=%[2]d,%[3]d,60
			ammo_cells origin=%[2]d,%[5]d,20`, i, x, y, x+60, y+60)
	}
	return Setup{Entities: text.String(), Models: Brushes(Box(-16, -16, 0, 16, 16, 32))}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	setup := crowd(200)
	setup.Settings = "coop 1; cheats 1; dmflags 8192"
	s := New(t, setup)
	s.Muted = true
	for i, id := range []item.ID{item.SuperShotgun, item.Chaingun, item.GrenadeLauncher, item.RocketLauncher, item.Hyperblaster, item.Railgun, item.BFG} {
		p := s.JoinAt(float32(i)*100, 0)
		p.Do("god")
		p.Arm(id)
		p.Command = sim.Command{Buttons: sim.ButtonAttack, Side: 100, Angles: [3]int16{500, 16384}}
	}
	s.Run(30 * time.Second) // for every pool to grow to its size
	Equal(t, "allocations in 20 seconds", allocs.Count(4, func() { s.Run(5 * time.Second) }), 0)
}

func BenchmarkEntities(b *testing.B) {
	for _, entities := range []int{100, 1000, 10000} {
		b.Run(fmt.Sprint(entities), func(b *testing.B) {
			s := New(b, crowd(entities))
			s.Muted = true
			s.Run(5 * time.Second)
			b.ReportAllocs()
			for b.Loop() {
				s.Step()
			}
		})
	}
}

// BenchmarkSaves saves and loads demo3 with the two levels before it, file and map included.
func BenchmarkSaves(b *testing.B) {
	s := New(b, Setup{Files: dataFiles(b, "demo"), Map: "demo1", Home: b.TempDir(), Settings: "skill 2"})
	s.Join("Ranger")
	for _, next := range []string{"gamemap demo2", "gamemap demo3", "save"} {
		s.Run(2 * time.Second)
		s.Rig.Exec(next)
	}
	for _, command := range []string{"save", "load"} {
		b.Run(command, func(b *testing.B) {
			for b.Loop() {
				s.Rig.Exec(command)
			}
		})
	}
}
