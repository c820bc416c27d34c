package client

import (
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/solids"
	"github.com/q2vk/q2vk/sim"
)

// toggleWalking changes between free flight and walking by the rules of the game.
func (f *flight) toggleWalking() error {
	switch {
	case f.walker != nil:
		f.walker, f.velocity = nil, mgl32.Vec3{}
		return nil
	case f.solids == nil:
		f.solids = solids.New(f.level.current.Mesh)
	}
	f.walker = solids.NewWalker(f.solids, f.origin)
	if f.walker == nil {
		return errors.New("there is no room to stand here")
	}
	return nil
}

func (f *flight) walk(elapsed time.Duration) {
	controls := f.input.controls
	controls.Turn(elapsed)
	f.walker.Advance(elapsed, controls.Take)
	f.origin = f.walker.Eye()
	for i, angle := range controls.Peek().Angles {
		f.angles[i] = sim.ShortToAngle(angle)
	}
	if f.walker.IsLost() {
		f.flyer = f.newFlyer(f.level.current.Level.Start())
		f.walker = solids.NewWalker(f.solids, f.origin)
	}
}
