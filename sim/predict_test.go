package sim_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/internal/test/testenv/vectors"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

const (
	frameTime   = 2 * time.Millisecond
	commandTime = 8 * time.Millisecond
)

// session is a predictor and a server, with a lagging link between them.
type session struct {
	sim.Predictor
	server *player
	lag    time.Duration // there and back
	onTick func()

	now           time.Duration
	sent, handled uint32
	toServer      []letter
	toClient      []letter
	view          sim.View
}

type letter struct {
	due      time.Duration
	sequence uint32
	command  sim.Command
	motion   sim.Motion
}

func newSession(server *player, lag time.Duration) *session {
	server.hold(sim.Command{}, 500)
	s := &session{server: server, lag: lag, sent: math.MaxUint32 - 20, handled: math.MaxUint32 - 20, onTick: func() {}}
	s.Tick = 100 * time.Millisecond
	s.Acknowledge(s.handled, server.Motion)
	s.frame(sim.Command{})
	return s
}

// frame lets frameTime pass, and returns how far the view moved.
func (s *session) frame(command sim.Command) mgl32.Vec3 {
	s.now += frameTime
	command.Msec = uint8(commandTime.Milliseconds())
	if s.now%commandTime == 0 {
		s.sent++
		s.Add(s.sent, command)
		s.toServer = append(s.toServer, letter{due: s.now + s.lag/2, sequence: s.sent, command: command})
	}
	for ; len(s.toServer) > 0 && s.toServer[0].due <= s.now; s.toServer = s.toServer[1:] {
		sim.Move(&s.server.Motion, s.toServer[0].command, s.server.in, sim.Rules{})
		s.handled = s.toServer[0].sequence
	}
	if s.now%s.Tick == 0 {
		s.onTick()
		s.toClient = append(s.toClient, letter{due: s.now + s.lag/2, sequence: s.handled, motion: s.server.Motion})
	}
	for ; len(s.toClient) > 0 && s.toClient[0].due <= s.now; s.toClient = s.toClient[1:] {
		s.Acknowledge(s.toClient[0].sequence, s.toClient[0].motion)
	}
	before := s.view.Position
	command.Msec = uint8((s.now % commandTime).Milliseconds())
	s.view = s.Predict(s.server.in, sim.Rules{}, command, s.now)
	return s.view.Position.Sub(before)
}

// hold returns the most that the view moved in one frame, along each axis.
func (s *session) hold(command sim.Command, duration time.Duration) (jolt mgl32.Vec3) {
	for range duration / frameTime {
		for axis, moved := range s.frame(command) {
			jolt[axis] = max(jolt[axis], mgl32.Abs(moved))
		}
	}
	return jolt
}

func checkScriptedRun(t *testing.T, server *player) {
	t.Helper()
	s, random := newSession(server, 100*time.Millisecond), rand.New(rand.NewPCG(7, 7))
	start := server.Position()
	s.hold(run, 40*time.Millisecond)
	if server.Position() != start || s.view.Position == start {
		t.Errorf("after 40 ms the view is at %v and the server at %v, from %v", s.view.Position, server.Position(), start)
	}
	for range 60 {
		s.hold(randomCommand(random), 500*time.Millisecond)
	}
	if s.Misses() != 0 || server.Position() == start {
		t.Errorf("%d misses on the way to %v", s.Misses(), server.Position())
	}
}

func TestPredictionLeadsTheServerWithoutAMiss(t *testing.T) {
	checkScriptedRun(t, standIn(blocks{floor, slab(100, 200, 0, 16, world.Solid), slab(-300, -100, 0, 90, world.Water)}))
}

func TestPredictionOnGym(t *testing.T) {
	level := vectors.Named(t, "gym").Level(t)
	server := standIn(sim.LevelCollider{Level: level})
	eye, _ := level.Start()
	server.SetPosition(eye)
	checkScriptedRun(t, server)
}

func TestShoveEasesAway(t *testing.T) {
	s := newSession(standIn(blocks{floor}), 100*time.Millisecond)
	s.server.SetSpeed(mgl32.Vec3{0, 400, 0})
	for s.Misses() == 0 && s.now < time.Second {
		near(t, "the view's move up to the news", s.frame(sim.Command{})[1], 0, 1)
	}
	if behind := s.view.Motion.Position().Sub(s.view.Position); behind[1] < 20 {
		t.Fatalf("the correction is only %v", behind)
	}
	near(t, "the worst jolt", s.hold(sim.Command{}, 110*time.Millisecond)[1], 0, 2)
	if s.view.Position != s.view.Motion.Position() || s.Misses() != 1 {
		t.Errorf("after %d misses the view is at %v, the player at %v", s.Misses(), s.view.Position, s.view.Motion.Position())
	}
}

func TestTeleportIsNotEased(t *testing.T) {
	s := newSession(standIn(blocks{floor}), 0)
	s.server.Origin[1] += 8 * 500
	near(t, "the jump", s.hold(sim.Command{}, s.Tick)[1], 500, 0)
}

func TestStairsAreSmoothed(t *testing.T) {
	for _, lag := range []time.Duration{0, 100 * time.Millisecond} {
		for _, height := range []float32{8, 12, 16, 18} {
			stairs := blocks{floor}
			for i := range 8 {
				stairs = append(stairs, slab(float32(100+24*i), 2000, 0, float32(i+1)*height, world.Solid))
			}
			s := newSession(standIn(stairs), lag)
			near(t, "the worst jolt", s.hold(run, 2*time.Second)[2], 0, 1)
			near(t, "the height at the top", s.view.Position[2], 24.125+8*height, 0)
		}
	}
}

func TestLiftRideIsSteady(t *testing.T) {
	const speed = 200
	for _, tick := range []time.Duration{100 * time.Millisecond, 50 * time.Millisecond} {
		shaft := blocks{slab(500, 600, 0, 1, world.Solid), floor}
		s := newSession(standIn(shaft), 0)
		rise := speed * float32(tick.Seconds())
		s.Tick, s.onTick = tick, func() {
			shaft[1].box.Maxs[2] += rise
			s.server.Origin[2] += int32(8 * rise)
		}
		s.hold(sim.Command{}, 200*time.Millisecond)
		for range 500 {
			near(t, "a frame's rise", s.frame(sim.Command{})[2], speed*float32(frameTime.Seconds()), 0.01)
		}
	}
}

func TestSilentServerHoldsThePlayerUntilItAnswers(t *testing.T) {
	s := newSession(standIn(blocks{floor}), 10*time.Second)
	s.hold(run, 3*time.Second)
	turned := sim.Command{Forward: 400, Angles: [3]int16{1: sim.AngleToShort(90)}}
	if jolt := s.hold(turned, time.Second); jolt != (mgl32.Vec3{}) || s.view.ViewAngles[1] != 90 {
		t.Errorf("the view moves by %v and faces %v", jolt, s.view.ViewAngles)
	}
	s.lag = 0
	s.hold(sim.Command{}, 8*time.Second)
	if s.view.Position != s.server.Position() {
		t.Errorf("the view is at %v, the server at %v", s.view.Position, s.server.Position())
	}
}

func TestUnpredictedPlayerOnlyTurns(t *testing.T) {
	var p sim.Predictor
	motion := sim.Motion{Origin: [3]int32{8, 16, 800}, Flags: sim.NoPrediction, Gravity: 800}
	command := sim.Command{Msec: 50, Forward: 400, Angles: [3]int16{1: sim.AngleToShort(45)}}
	p.Acknowledge(0, motion)
	p.Add(1, command)
	if view := p.Predict(blocks{}, sim.Rules{}, command, 0); view.Position != motion.Position() || view.ViewAngles[1] != 45 {
		t.Errorf("%+v", view)
	}
}

func TestPredictionAllocatesNothing(t *testing.T) {
	var (
		p        sim.Predictor
		in       sim.Collider = blocks{floor, slab(20, 40, 0, 900, world.Solid)}
		sequence uint32
	)
	motion, command := standIn(in).Motion, sim.Command{Msec: 20, Forward: 400, Side: 200}
	if allocations := allocs.Count(20, func() {
		sequence++
		p.Add(sequence, command)
		p.Acknowledge(sequence-5, motion)
		p.Predict(in, sim.Rules{}, command, 0)
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
