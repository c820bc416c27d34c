package effects

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// floor is a level with solid ground below z = 0.
type floor struct {
	model  asset.Model
	sounds []string
}

func (f *floor) Model(string) *asset.Model      { return &f.model }
func (f *floor) Play(sound string, _ mixer.Cue) { f.sounds = append(f.sounds, sound) }
func (*floor) LightAt(mgl32.Vec3) mgl32.Vec3    { return whiteLight }
func (*floor) Trace(sweep world.Sweep) sim.Hit {
	ground := world.Box{Mins: mgl32.Vec3{-9999, -9999, -64}, Maxs: mgl32.Vec3{9999, 9999, 0}}
	return sim.Hit{Trace: world.TraceBox(ground, world.Solid, sweep)}
}

func (s *System) at(now time.Duration) *renderer.Scene {
	scene := new(renderer.Scene)
	s.SetTime(now)
	s.Draw(scene)
	return scene
}

func count(scene *renderer.Scene) int {
	return len(scene.Particles) + len(scene.Entities) + len(scene.Lights) + len(scene.Beams)
}

func TestEveryEventShowsSomethingAndEnds(t *testing.T) {
	s := New(new(floor))
	shooter := &sim.EntityState{Number: 3}
	check := func(what string, number int, start func()) {
		s.SetTime(0)
		start()
		if shown, left := count(s.at(10*time.Millisecond)), count(s.at(11*time.Second)); shown == 0 || left != 0 {
			t.Errorf("%s %d shows %d things, and leaves %d", what, number, shown, left)
		}
	}
	const flame = 32 // which Quake 2 itself rejects
	for kind := range protocol.TempFlechette + 1 {
		if kind != flame {
			check("temporary entity", int(kind), func() {
				s.TempEntity(&protocol.TempEntity{Kind: kind, End: cube(100), Direction: up, Entity: 3, Count: 8, Duration: time.Second})
			})
		}
	}
	for kind := range playerShots {
		check("flash", int(kind), func() { s.MuzzleFlash(&protocol.MuzzleFlash{Kind: kind}, shooter) })
	}
	for _, muzzle := range muzzles(1, 139) {
		check("muzzle", int(muzzle), func() { s.MonsterFlash(&protocol.MonsterFlash{Muzzle: muzzle}, shooter) })
	}
}

func TestNoMuzzleIsListedTwice(t *testing.T) {
	var all []protocol.Muzzle
	for _, shots := range monsterShots {
		all = append(all, shots.muzzles...)
	}
	slices.Sort(all)
	if len(slices.Compact(slices.Clone(all))) != len(all) {
		t.Errorf("the muzzles are %v", all)
	}
}

func TestFlashIsSeenHoweverSlowTheFrame(t *testing.T) {
	level := new(floor)
	s := New(level)
	s.MuzzleFlash(&protocol.MuzzleFlash{Kind: protocol.FlashShotgun}, &sim.EntityState{Number: 3})
	if first, second := len(s.at(time.Second).Lights), len(s.at(time.Second).Lights); first != 1 || second != 0 {
		t.Errorf("two frames have %d and %d lights", first, second)
	}
	if want := []string{"weapons/shotgf1b.wav", "weapons/shotgr1b.wav"}; !slices.Equal(level.sounds, want) {
		t.Errorf("the sounds are %v", level.sounds)
	}
}

func TestTrailIsAsDenseAtAnyFrameRate(t *testing.T) {
	for _, frames := range []int{1, 30, 1000} {
		s, trailState := New(new(floor)), NewTrailState(mgl32.Vec3{})
		bolt := &sim.EntityState{Number: 3, Models: [4]sim.ModelIndex{1}, Effects: sim.EffectBlaster}
		for frame := range frames {
			s.Accompany(new(renderer.Scene), bolt, mgl32.Vec3{498 * float32(frame+1) / float32(frames)}, &trailState)
		}
		if n := len(s.at(0).Particles); n != 100 {
			t.Errorf("498 units in %d frames leave %d particles", frames, n)
		}
	}
}

func TestOnlyExtrasThinParticles(t *testing.T) {
	for _, c := range []struct {
		extras      bool
		distance    float32
		least, most int
	}{{false, 4000, 256, 256}, {false, -200, 256, 256}, {true, 200, 256, 256}, {true, 1600, 45, 85}, {true, -200, 0, 0}} {
		s := New(new(floor))
		s.Options.Extras = c.extras
		s.SetViewer(Viewer{Forward: mgl32.Vec3{1, 0, 0}})
		s.TempEntity(&protocol.TempEntity{Kind: protocol.TempBFGBigExplosion, Origin: mgl32.Vec3{c.distance}})
		if n := len(s.at(0).Particles); n < c.least || n > c.most {
			t.Errorf("%+v: %d particles", c, n)
		}
	}
}

func TestCasingBouncesAndComesToRest(t *testing.T) {
	for _, frame := range []time.Duration{time.Millisecond, 33 * time.Millisecond} {
		s := New(new(floor))
		s.Options.Extras = true
		s.MuzzleFlash(&protocol.MuzzleFlash{Kind: protocol.FlashMachinegun}, &sim.EntityState{Number: 3, Origin: up.Mul(24)})
		var bounces int
		var last, climb float32
		for now := time.Duration(0); now < 2500*time.Millisecond; now += frame {
			z := s.at(now).Entities[0].Origin[2]
			if climb < 0 && z > last {
				bounces++
			}
			last, climb = z, z-last
		}
		if bounces == 0 || climb != 0 || last < casingRadius || last > casingRadius+0.1 {
			t.Errorf("at %v a frame it bounces %d times and ends at %v, moving by %v", frame, bounces, last, climb)
		}
	}
}

func TestFloodsAndWildLinesAreBounded(t *testing.T) {
	s := New(new(floor))
	for i := range 300 {
		for _, kind := range []protocol.TempKind{protocol.TempRailTrail, protocol.TempMedicCable, protocol.TempExplosion1, protocol.TempBFGLaser} {
			s.TempEntity(&protocol.TempEntity{Kind: kind, Entity: sim.EntityID(i), End: mgl32.Vec3{[]float32{1e9, float32(math.NaN())}[i%2]}})
		}
	}
	scene := s.at(0)
	if len(scene.Particles) != maxParticles || len(scene.Beams) != maxLasers || len(scene.Entities) > maxBlasts+maxCables*maxCableLinks {
		t.Errorf("%d particles, %d beams, %d models", len(scene.Particles), len(scene.Beams), len(scene.Entities))
	}
}
