// Package replica is the client's copy of a server's level. Messages go in, from a
// connection or from a demo alike; out come a scene and sound for any moment between
// two snapshots, and the solids that prediction runs against.
package replica

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/effects"
	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// animationTick is the length of a frame of animation, whatever the server's tick.
const animationTick = 100 * time.Millisecond

// Output is how much of what happens is shown.
type Output uint8

// The modes. Seeking in a demo passes through them from last to first.
const (
	Live    Output = iota
	Silent         // effects start, but no sounds
	Skipped        // only state is kept
)

// Replica is one level at a time.
type Replica struct {
	Output Output
	// Detached says that the camera is not the player's, who is then shown as others are.
	Detached bool

	mixer     *mixer.Mixer
	effects   *effects.System
	store     *media.Store
	state     protocol.Gamestate
	dialect   *dialect.Dialect
	loaded    *LoadedLevel // nil until the level is loaded
	precached precached
	models    Models

	now       time.Duration
	snapshots []protocol.Snapshot // the one being approached, then those still to come
	due       time.Duration       // when the first of them is reached
	entities  []lerpEntity        // in order of number
	previous  []lerpEntity
	self      lerpPlayer
	viewer    sim.EntityID // whose state that is
	places    []mgl32.Vec3 // by entity: where it was last seen
	solids    []solid
	loops     []mixer.Loop
	areas     world.Bits

	styles       [protocol.MaxLightStyles]float32
	stylesFor    time.Duration // the animation tick that styles hold, or -1
	stylesSerial uint64        // counts their changes
	statusBar    string
}

// New returns a replica with no level, whose sounds go to a mixer.
func New(m *mixer.Mixer) *Replica {
	s := &Replica{mixer: m}
	s.effects = effects.New(s)
	s.Clear()
	return s
}

// Clear forgets the level.
func (s *Replica) Clear() {
	s.Detached = false
	s.Message(&protocol.ServerData{Tick: protocol.ClassicTick})
}

// Message takes in what a server says. It ignores text, which is the HUD's.
func (s *Replica) Message(message protocol.Message) {
	switch m := message.(type) {
	case *protocol.ServerData:
		s.state.Apply(m)
		s.dialect, _ = dialect.Of(cmp.Or(m.Version, protocol.Classic))
		s.loaded, s.precached, s.statusBar, s.stylesFor, s.now = nil, precached{}, "", -1, 0
		s.snapshots, s.entities, s.places, s.solids = s.snapshots[:0], s.entities[:0], s.places[:0], s.solids[:0]
		s.effects.Reset()
		s.mixer.Stop()
	case *protocol.TickRate:
		if m.Tick != s.Server().Tick {
			s.snapshots, s.entities = s.snapshots[:0], s.entities[:0] // their frames count other ticks
		}
		s.state.Apply(m)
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

func (s *Replica) showing() bool { return s.loaded != nil && s.Output != Skipped }

func (s *Replica) show(message protocol.Message) {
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
func (s *Replica) lastSeen(number sim.EntityID) sim.EntityState {
	if latest := s.Latest(); latest != nil {
		if state := latest.Entity(number); state != nil {
			return *state
		}
	}
	origin, _ := s.Locate(number)
	return sim.EntityState{Number: number, Origin: origin}
}

// Server is how the level was opened.
func (s *Replica) Server() *protocol.ServerData { return &s.state.ServerData }

// Config returns one of the server's config strings.
func (s *Replica) Config(index protocol.ConfigIndex) string { return s.state.Config(index) }

// Viewer is the player whose view is shown.
func (s *Replica) Viewer() sim.EntityID { return s.viewer }

// firstPerson is the entity that the camera is inside, if any.
func (s *Replica) firstPerson() sim.EntityID {
	if s.Detached {
		return sim.NoEntity
	}
	return s.viewer
}

// StatusBar is the layout program that is always on screen.
func (s *Replica) StatusBar() string { return s.statusBar }

// Latest is the newest snapshot, or nil.
func (s *Replica) Latest() *protocol.Snapshot {
	if len(s.snapshots) == 0 {
		return nil
	}
	return &s.snapshots[len(s.snapshots)-1]
}

// TimeOf is the level's time in a snapshot.
func (s *Replica) TimeOf(snapshot *protocol.Snapshot) time.Duration {
	return time.Duration(snapshot.Frame) * s.state.ServerData.Tick
}

// Time is the level's time as it is shown.
func (s *Replica) Time() time.Duration { return s.now }

// Ready reports whether there is something to draw.
func (s *Replica) Ready() bool { return s.loaded != nil && len(s.snapshots) > 0 }

// Loaded is the loaded level, or nil.
func (s *Replica) Loaded() *LoadedLevel { return s.loaded }

// LightAt is the level's light at a point. The level is loaded.
func (s *Replica) LightAt(point mgl32.Vec3) mgl32.Vec3 { return s.lightAt(point).Color }

func (s *Replica) lightAt(point mgl32.Vec3) world.LightSample {
	return s.loaded.Level.LightAt(point, s.lightStyles())
}

func (s *Replica) lightStyles() *[protocol.MaxLightStyles]float32 {
	if step := max(s.now, 0) / animationTick; step != s.stylesFor {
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
