// Package effects makes what only the client knows about: particles, flashes of
// light, explosions, beams and shell casings, and the sounds that go with them.
// What each event looks and sounds like is in tables.
package effects

import (
	"image/color"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// A Level is what effects happen in.
type Level interface {
	// Model returns nil for one that is missing.
	Model(name string) *asset.Model
	// Play fills in the cue's sound, named as a server names it.
	Play(sound string, cue mixer.Cue)
	LightAt(mgl32.Vec3) mgl32.Vec3
	Trace(world.Sweep) sim.Hit
}

// Viewer is the player whom effects are drawn for.
type Viewer struct {
	Entity             sim.EntityID
	Eye                mgl32.Vec3
	Forward, Right, Up mgl32.Vec3
	Hand               float32 // 1 holds the weapon on the right, -1 on the left, 0 in the middle
}

// Options are the player's choices.
type Options struct {
	Extras    bool // shell casings, and particles thinned with distance
	Footsteps bool
	Puffs     bool // fire, smoke and sparks, in place of the models and particles that stand for them
	Marks     bool
	Rail      Rail
	Hidden    Parts
}

// System holds the effects that are under way.
type System struct {
	Options Options

	level   Level
	source  rand.PCG
	random  *rand.Rand
	palette [256]color.NRGBA
	now     time.Duration
	viewer  Viewer

	particles []particle
	flashes   []flash
	blasts    []blast
	lasers    []laser
	rails     []railTrail
	cables    []cable
	emitters  []emitter
	casings   []casing
	billows   []billow
	cinders   []cinder
	marks     []mark

	brass, shotgunHull *asset.Model
	swarm              [swarmSize]orbit
}

// The most of each that can exist at once. More particles and sparks are not made; of the
// others, the oldest gives way.
const (
	maxParticles = 32768
	maxFlashes   = 64
	maxBlasts    = 128
	maxLasers    = 128
	maxRails     = 64
	maxCables    = 64
	maxJets      = 32
	maxCasings   = 96
	maxBillows   = 2048
	maxCinders   = 2048
	maxMarks     = 256
)

// New returns a system with nothing under way.
func New(level Level) *System {
	s := &System{
		level:     level,
		particles: make([]particle, 0, maxParticles),
		flashes:   make([]flash, 0, maxFlashes),
		blasts:    make([]blast, 0, maxBlasts),
		lasers:    make([]laser, 0, maxLasers),
		rails:     make([]railTrail, 0, maxRails),
		cables:    make([]cable, 0, maxCables),
		emitters:  make([]emitter, 0, maxJets),
		casings:   make([]casing, 0, maxCasings),
		billows:   make([]billow, 0, maxBillows),
		cinders:   make([]cinder, 0, maxCinders),
		marks:     make([]mark, 0, maxMarks),
	}
	s.random = rand.New(&s.source)
	for i := range s.palette {
		s.palette[i] = asset.PaletteColor(uint8(i))
	}
	s.brass, s.shotgunHull = casingModels()
	for i := range s.swarm {
		s.swarm[i] = orbit{axis: s.direction(), yawRate: s.upTo(2.55), pitchRate: s.upTo(2.55)}
	}
	return s
}

// Seed starts chance afresh, so that the same events can give the same effects.
func (s *System) Seed(seed uint64) { s.source.Seed(seed, 0) }

// Models returns those that the system makes itself.
func (s *System) Models() []*asset.Model { return []*asset.Model{s.brass, s.shotgunHull} }

// Reset ends every effect.
func (s *System) Reset() {
	s.particles, s.flashes, s.blasts, s.lasers = s.particles[:0], s.flashes[:0], s.blasts[:0], s.lasers[:0]
	s.cables, s.emitters, s.casings = s.cables[:0], s.emitters[:0], s.casings[:0]
	s.billows, s.cinders, s.marks, s.rails = s.billows[:0], s.cinders[:0], s.marks[:0], s.rails[:0]
}

// SetTime sets the moment at which effects start and are drawn.
func (s *System) SetTime(now time.Duration) { s.now = now }

// SetViewer says who is watching. It comes before [System.Accompany] in a frame.
func (s *System) SetViewer(viewer Viewer) { s.viewer = viewer }

// Draw adds all that is under way to a scene, and forgets what has ended.
func (s *System) Draw(scene *renderer.Scene) {
	s.runJets(scene)
	s.drawCables(scene)
	s.drawLasers(scene)
	s.drawBlasts(scene)
	s.drawCasings(scene)
	s.drawFlashes(scene)
	s.drawParticles(scene)
	s.drawRails(scene)
	s.drawBillows(scene)
	s.drawCinders(scene)
	s.drawMarks(scene)
}

// push appends within a list's capacity, dropping the oldest to make room.
func push[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = list[:copy(list, list[1:])]
	}
	return append(list, item)
}

// age is the seconds since a moment. The clock may be set back a little to stay
// with a server's, and nothing is younger than new.
func (s *System) age(born time.Duration) float32 {
	return float32(max(s.now-born, 0)) * (1 / float32(time.Second))
}

func (s *System) upTo(limit float32) float32 { return s.random.Float32() * limit }

func (s *System) within(limit float32) float32 { return (2*s.random.Float32() - 1) * limit }

func (s *System) inBox(half mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{s.within(half[0]), s.within(half[1]), s.within(half[2])}
}

func (s *System) direction() mgl32.Vec3 {
	for {
		v := s.inBox(cube(1))
		if length := v.Len(); length > 0.01 && length <= 1 {
			return v.Mul(1 / length)
		}
	}
}

func cube(half float32) mgl32.Vec3 { return mgl32.Vec3{half, half, half} }

var up = mgl32.Vec3{0, 0, 1}

// across returns two directions at right angles to a third and to each other.
func across(direction mgl32.Vec3) (mgl32.Vec3, mgl32.Vec3) {
	other := up
	if mgl32.Abs(direction[2]) > 0.9 {
		other = mgl32.Vec3{1, 0, 0}
	}
	side, _ := span(mgl32.Vec3{}, direction.Cross(other))
	return side, side.Cross(direction)
}

// span returns the direction and distance between two points.
func span(start, end mgl32.Vec3) (mgl32.Vec3, float32) {
	offset := end.Sub(start)
	length := offset.Len()
	if length == 0 {
		return offset, 0
	}
	return offset.Mul(1 / length), length
}
