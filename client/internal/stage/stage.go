// Package stage shows a level as a server describes it. Messages go in, from a
// connection or from a demo alike; out come a scene and sound for any moment between
// two snapshots, and the solids that prediction runs against.
package stage

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/effects"
	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// beat is the length of a frame of animation, whatever the server's tick.
const beat = 100 * time.Millisecond

// Presence is how much of what happens is shown.
type Presence uint8

// The presences. Seeking in a demo passes through them from last to first.
const (
	Live    Presence = iota
	Silent           // effects start, but no sounds
	Skipped          // only state is kept
)

// Stage is one level at a time.
type Stage struct {
	Presence Presence

	mixer   *mixer.Mixer
	effects *effects.System
	store   *media.Store
	state   protocol.Gamestate
	set     *Set // nil until the level is loaded
	cast    cast

	now       time.Duration
	snapshots []protocol.Snapshot // the one being approached, then those still to come
	due       time.Duration       // when the first of them is reached
	actors    []actor             // in order of number
	previous  []actor
	self      viewer
	places    []mgl32.Vec3 // by entity: where it was last seen
	solids    []solid
	loops     []mixer.Loop
	areas     world.Bits

	styles       [protocol.MaxLightStyles]float32
	stylesFor    time.Duration // the beat that styles hold, or -1
	stylesSerial uint64        // counts their changes
	statusBar    string
}

// New returns a stage with no level, whose sounds go to a mixer.
func New(m *mixer.Mixer) *Stage {
	s := &Stage{mixer: m}
	s.effects = effects.New(s)
	s.Clear()
	return s
}

// Clear forgets the level.
func (s *Stage) Clear() { s.Message(&protocol.ServerData{Tick: protocol.ClassicTick}) }

// Message takes in what a server says. It ignores text, which is the HUD's.
func (s *Stage) Message(message protocol.Message) {
	switch m := message.(type) {
	case *protocol.ServerData:
		s.state.Apply(m)
		s.set, s.cast, s.statusBar, s.stylesFor, s.now = nil, cast{}, "", -1, 0
		s.snapshots, s.actors, s.places, s.solids = s.snapshots[:0], s.actors[:0], s.places[:0], s.solids[:0]
		s.effects.Reset()
		s.mixer.Stop()
	case *protocol.ConfigString:
		s.state.Apply(m)
		s.configChanged(m.Index)
	case *protocol.Baseline:
		s.setPlace(m.State.Number, m.State.Origin)
	case *protocol.Snapshot:
		s.receive(m)
	default:
		if s.showing() {
			s.show(message)
		}
	}
}

func (s *Stage) showing() bool { return s.set != nil && s.Presence != Skipped }

func (s *Stage) show(message protocol.Message) {
	switch m := message.(type) {
	case *protocol.Sound:
		s.startSound(m)
	case *protocol.TempEntity:
		s.effects.TempEntity(m)
	case *protocol.MuzzleFlash:
		shooter := s.lastSeen(m.Entity)
		s.effects.MuzzleFlash(m, &shooter)
	case *protocol.MonsterFlash:
		shooter := s.lastSeen(m.Entity)
		s.effects.MonsterFlash(m, &shooter)
	}
}

// lastSeen also answers for an entity that is heard through a wall.
func (s *Stage) lastSeen(number sim.EntityID) sim.EntityState {
	if latest := s.Latest(); latest != nil {
		if state := latest.Entity(number); state != nil {
			return *state
		}
	}
	origin, _ := s.Locate(number)
	return sim.EntityState{Number: number, Origin: origin}
}

// Server is how the level was opened.
func (s *Stage) Server() *protocol.ServerData { return &s.state.ServerData }

// Config returns one of the server's config strings.
func (s *Stage) Config(index protocol.ConfigIndex) string { return s.state.Config(index) }

// StatusBar is the layout program that is always on screen.
func (s *Stage) StatusBar() string { return s.statusBar }

// Latest is the newest snapshot, or nil.
func (s *Stage) Latest() *protocol.Snapshot {
	if len(s.snapshots) == 0 {
		return nil
	}
	return &s.snapshots[len(s.snapshots)-1]
}

// TimeOf is the level's time in a snapshot.
func (s *Stage) TimeOf(snapshot *protocol.Snapshot) time.Duration {
	return time.Duration(snapshot.Frame) * s.state.ServerData.Tick
}

// Time is the level's time as it is shown.
func (s *Stage) Time() time.Duration { return s.now }

// Ready reports whether there is something to draw.
func (s *Stage) Ready() bool { return s.set != nil && len(s.snapshots) > 0 }

// Set is the loaded level, or nil.
func (s *Stage) Set() *Set { return s.set }

// LightAt is the level's light at a point. The level is loaded.
func (s *Stage) LightAt(point mgl32.Vec3) mgl32.Vec3 { return s.lightAt(point).Color }

func (s *Stage) lightAt(point mgl32.Vec3) world.LightSample {
	return s.set.Level.LightAt(point, s.lightStyles())
}

func (s *Stage) lightStyles() *[protocol.MaxLightStyles]float32 {
	if step := max(s.now, 0) / beat; step != s.stylesFor {
		s.stylesFor = step
		s.stylesSerial++
		for i := range s.styles {
			s.styles[i] = 1
			if pattern := s.Config(protocol.LightConfig(i)); pattern != "" {
				s.styles[i] = max(float32(pattern[int(step)%len(pattern)])-'a', 0) / ('m' - 'a')
			}
		}
	}
	return &s.styles
}
