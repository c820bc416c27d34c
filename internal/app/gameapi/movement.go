package gameapi

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// mover is the [sim.Collider] of a player's move. It asks the mod, which picks what the
// player collides with and then asks the engine.
type mover[P pointer] struct {
	mod             *mod[P] // nil between moves
	trace, contents P       // the mod's functions
	rules           sim.Rules
	tweaks          [protocol.MaxPlayers + 1]sim.Tweaks
	args            [6]uint64
}

func (m *mod[P]) movePlayer(address Address) {
	if m.mover.mod != nil {
		Faultf("began a move in the middle of another")
	}
	move := at[playerMove[P]](m.code, address)
	if move.trace == 0 || move.contents == 0 {
		Faultf("gave the move no trace or pointcontents function")
	}
	m.mover.mod, m.mover.trace, m.mover.contents = m, move.trace, move.contents
	motion, rules := move.state.motion(), m.mover.rules
	rules.Displaced = move.displaced != 0
	result := sim.Move(&motion, move.command.command(), &m.mover, rules)
	m.mover.mod = nil

	move = at[playerMove[P]](m.code, address) // the mod has run, so its memory may have moved
	all := m.edicts()
	move.state.setMotion(&motion)
	move.viewAngles, move.viewHeight = result.ViewAngles, result.ViewHeight
	move.waterType, move.waterLevel = result.WaterType, int32(result.WaterLevel)
	if motion.Type >= sim.MoveDead {
		move.command.forward, move.command.side, move.command.up = 0, 0, 0
	}
	if result.Box != (world.Box{}) {
		move.box = result.Box
	}
	move.ground = 0
	if result.Ground != sim.NoEntity {
		move.ground = P(all.address(result.Ground))
	}
	move.touches = int32(len(result.Touched()))
	for i, id := range result.Touched() {
		move.touched[i] = P(all.address(id))
	}
}

func (v *mover[P]) Trace(sweep world.Sweep) sim.Hit {
	m := v.mod
	const vectorSize = uint64(unsafe.Sizeof(mgl32.Vec3{}))
	shared := at[scratch[P]](m.code, m.scratch)
	shared.sweep = [4][3]float32{sweep.Start, sweep.Box.Mins, sweep.Box.Maxs, sweep.End}
	first := uint64(m.scratch) + uint64(unsafe.Offsetof(shared.sweep))
	v.args = [...]uint64{uint64(v.trace), first, first + vectorSize, first + 2*vectorSize, first + 3*vectorSize, uint64(m.scratch)}
	m.code.Call(PmoveTrace, v.args[:]...)

	result := at[traceResult[P]](m.code, m.scratch)
	hit := sim.Hit{Trace: world.Trace{
		Fraction: result.fraction, End: finite(result.end), Plane: world.Plane{Normal: finite(result.plane.Normal), Dist: result.plane.Dist},
		Contents: result.contents, StartSolid: result.startSolid != 0, AllSolid: result.allSolid != 0,
	}}
	if result.surface != 0 && result.surface != m.level.noSurface {
		hit.Flags = at[surface](m.code, Address(result.surface)).flags
	}
	if result.entity != 0 && (hit.Fraction < 1 || hit.StartSolid) {
		all := m.edicts()
		hit.Entity = all.id(Address(result.entity))
	}
	return hit
}

func (v *mover[P]) Contents(point mgl32.Vec3) world.Contents {
	m := v.mod
	shared := at[scratch[P]](m.code, m.scratch)
	shared.sweep[0] = point
	v.args[0], v.args[1] = uint64(v.contents), uint64(m.scratch)+uint64(unsafe.Offsetof(shared.sweep))
	return world.Contents(m.code.Call(PmoveContents, v.args[:2]...))
}
