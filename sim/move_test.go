package sim_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// blocks is a collider made of boxes. Each is the entity of its index, so the first
// is the world.
type blocks []block

type block struct {
	box      world.Box
	contents world.Contents
	flags    world.SurfaceFlags
}

// slab is a block that spans a range of X and of Z, and all of Y that matters.
func slab(x0, x1, z0, z1 float32, contents world.Contents) block {
	return block{box: world.Box{Mins: mgl32.Vec3{x0, -9000, z0}, Maxs: mgl32.Vec3{x1, 9000, z1}}, contents: contents}
}

var floor = slab(-9000, 9000, -64, 0, world.Solid)

func (b blocks) Trace(sweep world.Sweep) sim.Hit {
	nearest := sim.Hit{Trace: world.Trace{Fraction: 1, End: sweep.End}}
	for i, block := range b {
		if trace := world.TraceBox(block.box, block.contents, sweep); trace.AllSolid || trace.Fraction < nearest.Fraction {
			trace.Flags = block.flags
			nearest = sim.Hit{Trace: trace, Entity: sim.EntityID(i)}
		}
	}
	return nearest
}

func (b blocks) Contents(p mgl32.Vec3) (contents world.Contents) {
	for _, block := range b {
		contents |= world.TraceBox(block.box, block.contents, world.Sweep{Start: p, End: p, Mask: world.AnyContents}).Contents
	}
	return contents
}

// player faces along X.
type player struct {
	sim.Motion
	sim.Result
	in    sim.Collider
	rules sim.Rules
	peak  float32 // of the feet
}

func standIn(in sim.Collider) *player {
	p := &player{Motion: sim.Motion{Gravity: 800}, in: in}
	p.SetPosition(mgl32.Vec3{0, 0, 24.125})
	return p
}

func (p *player) feet() float32 { return p.Position()[2] - 24.125 }

// hold repeats a command in steps of 10 ms.
func (p *player) hold(command sim.Command, msec int) *player {
	command.Msec = 10
	for range msec / 10 {
		p.Result = sim.Move(&p.Motion, command, p.in, p.rules)
		p.peak = max(p.peak, p.feet())
	}
	return p
}

var run = sim.Command{Forward: 400}

func near(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if mgl32.Abs(got-want) > tolerance {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func TestTopSpeeds(t *testing.T) {
	sea := slab(-9000, 9000, 0, 900, world.Water)
	belt := slab(-9000, 9000, -64, 0, world.Solid|world.CurrentEast)
	river := slab(-9000, 9000, 0, 900, world.Water|world.CurrentWest)
	near(t, "running", standIn(blocks{floor}).hold(run, 1000).Speed()[0], 300, 0.2)
	near(t, "ducking", standIn(blocks{floor}).hold(sim.Command{Forward: 400, Up: -400}, 1000).Speed()[0], 100, 0.2)
	near(t, "swimming", standIn(blocks{floor, sea}).hold(run, 1000).Speed()[0], 150, 0.2)
	near(t, "a conveyor", standIn(blocks{belt}).hold(sim.Command{}, 1000).Speed()[0], 100, 0.2)
	near(t, "a river", standIn(blocks{floor, river}).hold(sim.Command{}, 2000).Speed()[0], -150, 3)
}

func TestFrictionStopsARunnerExceptOnIce(t *testing.T) {
	ice := floor
	ice.flags = world.SurfaceSlick
	near(t, "speed on stone", standIn(blocks{floor}).hold(run, 500).hold(sim.Command{}, 500).Speed()[0], 0, 0)
	near(t, "speed on ice", standIn(blocks{ice}).hold(run, 500).hold(sim.Command{}, 500).Speed()[0], 300, 0.2)
}

func TestJumpNeedsAFreshPress(t *testing.T) {
	jump := sim.Command{Up: 400}
	p := standIn(blocks{floor}).hold(jump, 1500)
	near(t, "a jump's height", p.peak, 270*270/1600.0, 4)
	if p.Ground != sim.World || p.Flags&sim.JumpHeld == 0 {
		t.Errorf("with jump held, the player did not stay down: %+v", p.Motion)
	}
	p.hold(sim.Command{}, 10).hold(jump, 100)
	if p.Ground != sim.NoEntity {
		t.Error("a second press did not jump")
	}
}

func TestStairs(t *testing.T) {
	for height, want := range map[float32]float32{8: 8, 18: 18, 19: 0} {
		p, stepped := standIn(blocks{floor, slab(100, 900, 0, height, world.Solid)}), float32(0)
		for range 100 {
			stepped += p.hold(run, 10).Step
		}
		near(t, "the height reached", p.feet(), want, 0)
		near(t, "the steps reported", stepped, want, 0.125)
		if !slices.Equal(p.Touched(), []sim.EntityID{1}) {
			t.Errorf("at a stair of %v the player touches %v", height, p.Touched())
		}
	}
}

func TestDuckedPlayerStandsOnlyWithHeadroom(t *testing.T) {
	p := standIn(blocks{floor, slab(40, 200, 32, 100, world.Solid)}).hold(sim.Command{Forward: 400, Up: -400}, 1000).hold(run, 100)
	if p.Flags&sim.Ducked == 0 || p.ViewHeight != -2 || p.Box.Maxs[2] != 4 {
		t.Errorf("the player stood up in a duct: %+v", p.Result)
	}
	p.hold(run, 2000)
	if p.Flags&sim.Ducked != 0 || p.ViewHeight != 22 {
		t.Errorf("the player stays ducked in the open: %+v", p.Result)
	}
}

func TestWaterLevels(t *testing.T) {
	for depth, want := range map[float32]sim.WaterLevel{0.5: sim.Dry, 10: sim.WaterAtFeet, 30: sim.WaterAtWaist, 50: sim.WaterAtEyes} {
		p := standIn(blocks{floor, slab(-99, 99, 0, depth, world.Slime)}).hold(sim.Command{}, 10)
		if p.WaterLevel != want || (p.WaterType == world.Slime) != (want != sim.Dry) {
			t.Errorf("in %v units: level %d of %#x, want level %d", depth, p.WaterLevel, p.WaterType, want)
		}
	}
}

func TestSwimmerLeapsOntoABank(t *testing.T) {
	p := standIn(blocks{floor, slab(-99, 100, 0, 200, world.Water), slab(100, 2000, 0, 208, world.Solid)})
	near(t, "the height", p.hold(sim.Command{Forward: 400, Up: 400}, 4000).feet(), 208, 0)
}

func TestLadder(t *testing.T) {
	p := standIn(blocks{floor, slab(20, 40, 0, 900, world.Solid|world.Ladder)})
	near(t, "the climb", p.hold(sim.Command{Forward: 400, Angles: [3]int16{sim.AngleToShort(-30)}}, 1000).Speed()[2], 200, 5)
	held := p.hold(sim.Command{}, 500).feet()
	p.hold(sim.Command{}, 1000)
	if p.feet() != held || !p.OnLadder || held < 100 {
		t.Errorf("a climber who let go of the keys at %v is at %v", held, p.feet())
	}
}

func TestAirAccelerateLimitsSteering(t *testing.T) {
	for setting, want := range map[float32]float32{0: 150, 10: 30} {
		p := standIn(blocks{})
		p.rules.AirAccelerate = setting
		near(t, "the speed gained in a fall", p.hold(run, 500).Speed()[0], want, 1)
	}
}

func TestWaysToMove(t *testing.T) {
	for kind, want := range map[sim.MoveType]struct{ speed, eyes float32 }{
		sim.MoveNormal: {0, 22}, sim.MoveSpectator: {300, 22}, sim.MoveDead: {0, -2}, sim.MoveGib: {0, 8}, sim.MoveFrozen: {0, 0},
	} {
		p := standIn(blocks{floor, slab(50, 60, 0, 100, world.Solid)})
		p.Type = kind
		p.hold(run, 1000)
		near(t, "the speed", p.Speed()[0], want.speed, 0.2)
		near(t, "the view height", p.ViewHeight, want.eyes, 0)
		if moved := p.Origin[0] != 0; moved != (kind < sim.MoveDead) {
			t.Errorf("type %d is at %v", kind, p.Position())
		}
	}
}

func TestTeleportHoldsThePlayer(t *testing.T) {
	p := standIn(blocks{floor})
	p.Flags, p.Timer = sim.TimedTeleport, 14
	near(t, "the way gone at first", p.hold(run, 130).Position()[0], 0, 0)
	p.hold(run, 100)
	if p.Origin[0] == 0 || p.Flags&sim.TimedTeleport != 0 {
		t.Errorf("the hold does not end: %+v", p.Motion)
	}
}

func TestDisplacedPlayerIsNudgedOutOfTheFloor(t *testing.T) {
	p := standIn(blocks{floor})
	p.Origin[2]--
	near(t, "the height without the rule", p.hold(sim.Command{}, 10).feet(), -0.125, 0)
	p.rules.Displaced = true
	near(t, "the height with it", p.hold(sim.Command{}, 10).feet(), 0, 0)
}

func TestMovementReachesBeyondSixteenBits(t *testing.T) {
	p := standIn(blocks{floor})
	p.SetPosition(mgl32.Vec3{4000, 0, 24.125})
	near(t, "the distance", p.hold(run, 2000).Position()[0], 4570, 25)
	near(t, "the speed after a long fall", standIn(blocks{}).hold(sim.Command{}, 10000).Speed()[2], -8000, 1)
}

func randomCommand(random *rand.Rand) sim.Command {
	stick := func() int16 { return int16(random.IntN(3)-1) * 400 }
	return sim.Command{
		Msec: uint8(random.IntN(256)), Angles: [3]int16{int16(random.Int()), int16(random.Int())},
		Forward: stick(), Side: stick(), Up: stick(),
	}
}

func TestPlayerNeverEndsInAWall(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		clutter := blocks{floor}
		for range 30 {
			corner := mgl32.Vec3{random.Float32()*600 - 300, random.Float32()*600 - 300, random.Float32()*80 - 40}
			clutter = append(clutter, block{box: world.Box{Mins: corner, Maxs: corner.Add(mgl32.Vec3{70, 40, 30})}, contents: world.Solid})
		}
		p := standIn(clutter)
		p.SetPosition(mgl32.Vec3{0, 0, 120})
		for i := range 200 {
			result := sim.Move(&p.Motion, randomCommand(random), clutter, sim.Rules{})
			if clutter.Trace(world.Sweep{Start: p.Position(), End: p.Position(), Box: result.Box, Mask: world.Solid}).AllSolid {
				t.Fatalf("seed %d, command %d: stuck at %v", seed, i, p.Position())
			}
		}
	}
}

func TestPackSolid(t *testing.T) {
	for _, top := range []float32{32, 8, 0, 472} {
		box := world.Box{Mins: mgl32.Vec3{-16, -16, -24}, Maxs: mgl32.Vec3{16, 16, top}}
		if got := sim.PackSolid(box).Box(); got != box {
			t.Errorf("%v came back as %v", box, got)
		}
	}
	if tiny := sim.PackSolid(world.Box{}); tiny == 0 || tiny == sim.SolidBrush {
		t.Errorf("an empty box packs to the reserved %d", tiny)
	}
}

func TestEveryShortAngleSurvivesDegrees(t *testing.T) {
	for i := range 1 << 16 {
		if short := int16(i); sim.AngleToShort(sim.ShortToAngle(short)) != short {
			t.Fatalf("%d came back as %d", short, sim.AngleToShort(sim.ShortToAngle(short)))
		}
	}
}
