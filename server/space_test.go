package server_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

func cube(radius float32) world.Box {
	return world.Box{Mins: mgl32.Vec3{-radius, -radius, -radius}, Maxs: mgl32.Vec3{radius, radius, radius}}
}

func crate(space server.Space, id sim.EntityID, origin mgl32.Vec3) *server.Body {
	body := &server.Body{State: sim.EntityState{Number: id, Origin: origin}, Shape: server.ShapeBox, Box: cube(16), Contents: world.Monster}
	space.Link(body)
	return body
}

func shot(from, to mgl32.Vec3) world.Sweep {
	return world.Sweep{Start: from, End: to, Mask: world.BlocksShot}
}

func TestTraceFindsWhatTestingEveryBodyFinds(t *testing.T) {
	_, game := start(t)
	random := rand.New(rand.NewPCG(3, 4))
	somewhere := func() mgl32.Vec3 {
		return mgl32.Vec3{random.Float32()*4000 - 2000, random.Float32()*4000 - 2000, random.Float32()*200 + 40}
	}
	var bodies []*server.Body
	for id := range sim.EntityID(500) {
		bodies = append(bodies, crate(game, 20+id*60, somewhere()))
	}
	hits := 0
	for range 2000 {
		moved := bodies[random.IntN(len(bodies))]
		moved.State.Origin = somewhere()
		game.Link(moved)
		sweep := shot(somewhere(), somewhere())
		sweep.Box = cube(float32(random.IntN(3)) * 8)
		got, want := game.Trace(sweep, sim.NoEntity), sim.Hit{Trace: game.Level.Level.Trace(sweep)}
		for _, body := range bodies {
			box := world.Box{Mins: body.State.Origin.Add(body.Box.Mins), Maxs: body.State.Origin.Add(body.Box.Maxs)}
			if trace := world.TraceBox(box, body.Contents, sweep); trace.Fraction < want.Fraction {
				want = sim.Hit{Trace: trace, Entity: body.State.Number}
			}
		}
		if got.Fraction != want.Fraction || got.Entity != want.Entity && !got.StartSolid {
			t.Fatalf("%+v hit %d at %v, want %d at %v", sweep, got.Entity, got.Fraction, want.Entity, want.Fraction)
		}
		if got.Entity != sim.World {
			hits++
		}
	}
	if hits < 200 {
		t.Errorf("only %d traces hit a body", hits)
	}
}

func TestTracePassesThroughWhatItShould(t *testing.T) {
	_, game := start(t)
	from, to := mgl32.Vec3{0, 0, 100}, mgl32.Vec3{3000, 0, 100}
	shooter, missile, corpse := crate(game, 20, from), crate(game, 21, mgl32.Vec3{100, 0, 100}), crate(game, 22, mgl32.Vec3{200, 0, 100})
	missile.Owner, corpse.Contents = 20, world.Corpse
	game.Link(corpse)
	if shooter.State.Solid == 0 || corpse.State.Solid != 0 {
		t.Errorf("clients are told of solids %d and %d", shooter.State.Solid, corpse.State.Solid)
	}
	for _, ignore := range []sim.EntityID{20, 21} {
		if hit := game.Trace(shot(from, to), ignore); hit.Entity != 22 {
			t.Errorf("from %d, a shot hit %d", ignore, hit.Entity)
		}
	}
	walk := world.Sweep{Start: from, End: to, Mask: world.BlocksPlayer}
	if hit := game.Trace(walk, 20); hit.Entity != sim.World || hit.End.X() < 2047 {
		t.Errorf("a player was stopped by %d at %v", hit.Entity, hit.End)
	}
	game.Unlink(missile)
	if hit := game.Trace(walk, sim.NoEntity); !hit.StartSolid || hit.End.X() > 2048 {
		t.Errorf("starting inside a body, a trace got to %v, start solid %v", hit.End, hit.StartSolid)
	}
	if hit := game.Trace(shot(from, from), sim.NoEntity); !hit.AllSolid || hit.Entity != 20 {
		t.Errorf("a point inside a body gave %+v", hit)
	}
}

func TestATurnedBrushModelCollidesAndHasContents(t *testing.T) {
	level, arm := servertest.Hall(), servertest.Block(mgl32.Vec3{0, -8, -8}, mgl32.Vec3{300, 8, 8})
	level.Models = [][]servertest.Brush{{arm}}
	_, game := startOn(t, level)
	game.Link(&server.Body{
		State: sim.EntityState{Number: 20, Origin: mgl32.Vec3{0, 0, 100}, Angles: mgl32.Vec3{0, 90, 0}},
		Shape: server.ShapeBrush, Brush: 1, Box: arm.Box,
	})
	if hit := game.Trace(shot(mgl32.Vec3{-100, 250, 100}, mgl32.Vec3{100, 250, 100}), sim.NoEntity); hit.Entity != 20 {
		t.Errorf("the arm was missed: %+v", hit)
	}
	if game.Contents(mgl32.Vec3{0, 250, 100}) != world.Solid || game.Contents(mgl32.Vec3{250, 0, 100}) != 0 {
		t.Error("the arm's contents did not turn with it")
	}
}

func TestSolidsAndTriggersComeInSlotOrder(t *testing.T) {
	_, game := start(t)
	for _, id := range []sim.EntityID{32767, 40, 30, 50} {
		crate(game, id, mgl32.Vec3{})
	}
	crate(game, 60, mgl32.Vec3{30, 0, 0}) // close, but not touching
	crate(game, 70, mgl32.Vec3{float32(math.NaN()), 0, 0})
	trigger := crate(game, 35, mgl32.Vec3{})
	trigger.Shape = server.ShapeTrigger
	game.Link(trigger)
	if got := game.Solids([]sim.EntityID{99}, cube(8)); !slices.Equal(got, []sim.EntityID{99, 30, 40, 50, 32767}) {
		t.Errorf("solids %v", got)
	}
	if got := game.Triggers(nil, cube(8)); !slices.Equal(got, []sim.EntityID{35}) {
		t.Errorf("triggers %v", got)
	}
}
