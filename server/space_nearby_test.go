package server_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// A player's sweeps share a list of what is near. Others search afresh, and must find the same.
func TestAPlayersShortSweepsMissNothing(t *testing.T) {
	level := servertest.Hall()
	level.Models = [][]servertest.Brush{{
		servertest.Block(mgl32.Vec3{-150, -150, 0}, mgl32.Vec3{-130, 150, 200}), servertest.Block(mgl32.Vec3{130, -150, 0}, mgl32.Vec3{150, 150, 200}),
	}}
	_, game := startOn(t, level)
	walls := &server.Body{State: sim.EntityState{Number: 20}, Shape: server.ShapeBrush, Brush: 1, Box: cube(200)}
	bodies := []*server.Body{walls, crate(game, 21, mgl32.Vec3{}), crate(game, 22, mgl32.Vec3{})}
	random, at, hits := rand.New(rand.NewPCG(5, 6)), mgl32.Vec3{0, 0, 100}, map[sim.EntityID]int{}
	scatter := func(reach float32) mgl32.Vec3 {
		return mgl32.Vec3{random.Float32()*2 - 1, random.Float32()*2 - 1}.Mul(reach)
	}
	for range 20000 {
		switch body := bodies[random.IntN(len(bodies))]; random.IntN(30) {
		case 0:
			game.Unlink(body)
		case 1, 2, 3:
			body.State.Origin = scatter(60).Add(mgl32.Vec3{2: 90})
			game.Link(body)
		case 4:
			at = scatter(150).Add(mgl32.Vec3{2: 100})
		}
		sweep := world.Sweep{Start: at, End: at.Add(scatter(25)), Box: cube(16), Mask: world.BlocksPlayer}
		got := game.Trace(sweep, sim.NoEntity)
		game.Link(&server.Body{State: sim.EntityState{Number: 30}}) // which ends the sharing
		sweep.Mask &^= world.PlayerClip
		if want := game.Trace(sweep, sim.NoEntity); got != want {
			t.Fatalf("%+v\n got %+v\nwant %+v", sweep, got, want)
		}
		hits[got.Entity]++
		sweep.Mask = world.BlocksPlayer
		game.Trace(sweep, sim.NoEntity) // leaves a list for the next round to find
	}
	if hits[20] < 200 || hits[21] < 200 {
		t.Errorf("too few sweeps hit a body: %v", hits)
	}
}
