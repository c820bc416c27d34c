package effects

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
)

func withPuffsAndMarks(level Level) *System {
	s := New(level)
	s.Options = Options{Puffs: true, Marks: true}
	return s
}

var rocketOnFloor = &protocol.TempEntity{Kind: protocol.TempRocketExplosion, Origin: up.Mul(4)}

// smokeIn is the number of puffs that are fire, and the opacity of the thickest.
func smokeIn(scene *renderer.Scene) (burning int, thickest uint8) {
	for _, p := range scene.Puffs {
		if p.Streak == (mgl32.Vec3{}) {
			thickest = max(thickest, p.Color.A)
			if p.Heat > 0 {
				burning++
			}
		}
	}
	return burning, thickest
}

func TestExplosionIsFireThenThinSmokeThenNothing(t *testing.T) {
	level := new(floor)
	s := withPuffsAndMarks(level)
	s.TempEntity(rocketOnFloor)
	scene := s.at(100 * time.Millisecond)
	if burning, _ := smokeIn(scene); burning == 0 || len(scene.Lights) != 1 || len(level.sounds) != 1 || len(scene.Entities)+len(scene.Particles) > 0 {
		t.Errorf("%d flames, %d lights, %d sounds, %d models, %d particles", burning, len(scene.Lights), len(level.sounds), len(scene.Entities), len(scene.Particles))
	}
	for _, p := range scene.Puffs {
		if p.Origin[2] < -0.01 {
			t.Errorf("a puff is under the floor, at %v", p.Origin)
		}
	}
	if burning, thickest := smokeIn(s.at(1100 * time.Millisecond)); burning > 0 || thickest == 0 || thickest > 255/4 {
		t.Errorf("later there are %d flames, and smoke of opacity %d", burning, thickest)
	}
	if left := s.at(2200 * time.Millisecond).Puffs; len(left) > 0 {
		t.Errorf("%d puffs stay", len(left))
	}
}

func rocketTrail(eye mgl32.Vec3, frames int) *renderer.Scene {
	s, trail := withPuffsAndMarks(new(floor)), NewTrailState(mgl32.Vec3{})
	s.SetViewer(Viewer{Eye: eye})
	rocket := &sim.EntityState{Number: 5, Effects: sim.EffectRocket, Models: [4]sim.ModelIndex{1}}
	for frame := range frames {
		s.Accompany(new(renderer.Scene), rocket, mgl32.Vec3{301 * float32(frame+1) / float32(frames), 0, 0}, &trail)
	}
	return s.at(400 * time.Millisecond) // the sparks, whose lives are by chance, have gone
}

func TestTrailIsAsDenseAtAnyFrameRateAndThinFromItsEnd(t *testing.T) {
	slow, fast, endOn := rocketTrail(up.Mul(900), 3), rocketTrail(up.Mul(900), 70), rocketTrail(mgl32.Vec3{-50, 0, 0}, 3)
	if len(slow.Puffs) == 0 || len(slow.Puffs) != len(fast.Puffs) {
		t.Errorf("%d puffs in slow frames, and %d in fast ones", len(slow.Puffs), len(fast.Puffs))
	}
	_, fromSide := smokeIn(slow)
	if _, fromEnd := smokeIn(endOn); fromEnd > fromSide/3 {
		t.Errorf("its opacity is %d from the side and %d from the end", fromSide, fromEnd)
	}
}

func TestPuffsAndMarksAreBoundedRepeatAndAllocateNothing(t *testing.T) {
	fight := func() (*System, *renderer.Scene) {
		s, random := withPuffsAndMarks(new(floor)), rand.New(rand.NewPCG(1, 2))
		s.Seed(7)
		for range 6000 {
			at := mgl32.Vec3{random.Float32(), random.Float32(), 0.0001}.Mul(5000)
			s.TempEntity(&protocol.TempEntity{Kind: protocol.TempKind(random.IntN(int(protocol.TempFlechette) + 1)), Origin: at, End: at.Add(up), Direction: up})
		}
		return s, s.at(50 * time.Millisecond)
	}
	s, scene := fight()
	if len(scene.Marks) != maxMarks || len(scene.Puffs) > maxBillows+maxCinders {
		t.Errorf("%d marks and %d puffs", len(scene.Marks), len(scene.Puffs))
	}
	// A NaN would also fail here.
	if _, again := fight(); !reflect.DeepEqual(scene.Puffs, again.Puffs) || !reflect.DeepEqual(scene.Marks, again.Marks) {
		t.Error("the same events gave other puffs or marks")
	}
	shot := &protocol.TempEntity{Kind: protocol.TempShotgun, Direction: up}
	scene.Puffs = make([]renderer.Puff, 0, maxBillows+maxCinders)
	if allocations := testing.AllocsPerRun(20, func() {
		scene.Reset()
		s.TempEntity(shot)
		s.Draw(scene)
	}); allocations > 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestWithoutTheirOptionsThereAreNoPuffsOrMarks(t *testing.T) {
	s := New(new(floor))
	for kind := range protocol.TempFlechette + 1 {
		s.TempEntity(&protocol.TempEntity{Kind: kind, Origin: up, Direction: up})
	}
	if scene := s.at(time.Millisecond); len(scene.Puffs)+len(scene.Marks) > 0 {
		t.Errorf("%d puffs and %d marks", len(scene.Puffs), len(scene.Marks))
	}
}
