package effects

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

func TestMarksLieOnTheSurfaceThatWasStruck(t *testing.T) {
	for _, c := range []struct {
		event protocol.TempEntity
		marks int
	}{
		{protocol.TempEntity{Kind: protocol.TempGunshot, Direction: up}, 1},
		{protocol.TempEntity{Kind: protocol.TempGunshot, Origin: up.Mul(40), Direction: up}, 0},
		{protocol.TempEntity{Kind: protocol.TempGrenadeExplosion, Origin: up.Mul(20)}, 1},
		{protocol.TempEntity{Kind: protocol.TempGrenadeExplosion, Origin: up.Mul(200)}, 0},
		{protocol.TempEntity{Kind: protocol.TempBlood, Origin: up.Mul(40), Direction: mgl32.Vec3{1, 0, 0}}, 1},
		{protocol.TempEntity{Kind: protocol.TempRailTrail, Origin: cube(100)}, 1},
	} {
		s := withPuffsAndMarks(new(floor))
		s.TempEntity(&c.event)
		s.TempEntity(&c.event) // which replaces the first
		marks := s.at(0).Marks
		if len(marks) != c.marks || len(marks) > 0 && (mgl32.Abs(marks[0].Origin[2]) > 0.1 || marks[0].Normal != up) {
			t.Errorf("event %d at %v leaves %+v", c.event.Kind, c.event.Origin, marks)
		}
	}
}

func TestMarksCoolAndThenFade(t *testing.T) {
	s := withPuffsAndMarks(new(floor))
	s.TempEntity(&protocol.TempEntity{Kind: protocol.TempBlaster, Direction: up})
	hot, warm, cold, faded := s.at(0).Marks[0], s.at(time.Second).Marks[0], s.at(5 * time.Second).Marks[0], s.at(29 * time.Second).Marks[0]
	if hot.Heat != 1 || warm.Heat <= 0 || warm.Heat > 0.6 || cold.Heat != 0 || cold.Color.A != 255 || faded.Color.A > 64 {
		t.Errorf("in turn: %+v, %+v, %+v, %+v", hot, warm, cold, faded)
	}
	if len(s.at(markLife*time.Second).Marks) > 0 {
		t.Error("it stays")
	}
}

// door is a level of one brush model, where its map has it.
type door struct {
	floor
	level *world.Level
}

func (d *door) Trace(sweep world.Sweep) sim.Hit {
	return sim.Hit{Trace: d.level.TraceModel(1, mgl32.Vec3{}, mgl32.Vec3{}, sweep), Entity: 9}
}

func TestMarkMovesAndTurnsWithItsDoor(t *testing.T) {
	level, err := world.Load(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	d, east := &door{level: level}, mgl32.Vec3{1, 0, 0}
	middle := level.Models[1].Bounds.Center()
	hit := d.Trace(world.Sweep{Start: middle.Add(east.Mul(500)), End: middle.Sub(east.Mul(500)), Mask: world.Solid})
	s := withPuffsAndMarks(d)
	s.TempEntity(&protocol.TempEntity{Kind: protocol.TempGunshot, Origin: hit.End, Direction: hit.Plane.Normal})
	marksWith := func(brushes ...renderer.Brush) []renderer.Mark {
		scene := &renderer.Scene{World: &mesh.Mesh{Level: level}, Brushes: brushes}
		s.Draw(scene)
		return scene.Marks
	}
	shut, open := marksWith(renderer.Brush{Model: 1}), marksWith(renderer.Brush{Model: 1, Origin: up.Mul(50), Angles: mgl32.Vec3{0, 90, 0}})
	if len(shut) != 1 || len(open) != 1 || len(marksWith()) != 0 {
		t.Fatalf("%d marks on the shut door, %d on the open one, and %d without it", len(shut), len(open), len(marksWith()))
	}
	if want := (mgl32.Vec3{-hit.End[1], hit.End[0], hit.End[2] + 50}); shut[0].Origin.Sub(hit.End).Len() > 0.1 || open[0].Origin.Sub(want).Len() > 0.1 {
		t.Errorf("it moved from %v to %v, want %v to %v", shut[0].Origin, open[0].Origin, hit.End, want)
	}
}
