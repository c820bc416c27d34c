// Package mixer turns sounds at places into stereo samples. The game's goroutine
// starts sounds and moves the listener; the audio goroutine calls [Mixer.Mix].
package mixer

import (
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/sim"
)

// Rate is the number of stereo frames in a second of output.
const Rate = 44100

const (
	maxVoices = 96
	maxLoops  = 48
)

// Channel is one of an entity's mouths: a new sound on it cuts the last one short.
type Channel uint8

// The channels that the client itself uses. Any number of sounds share Auto.
const (
	Auto   Channel = 0
	Weapon Channel = 1
	Body   Channel = 4
)

// A Cue asks for a sound to be played once.
type Cue struct {
	Sound   *asset.Sound // nil plays nothing
	Entity  sim.EntityID
	Channel Channel
	Origin  mgl32.Vec3
	Follow  bool // Origin moves with the entity
	Volume  float32
	Falloff Falloff
	Delay   time.Duration
}

// A Loop is a sound that plays for as long as each update lists it.
type Loop struct {
	Sound  *asset.Sound
	Origin mgl32.Vec3
}

// A Locator says where entities are now.
type Locator interface {
	Locate(sim.EntityID) (origin mgl32.Vec3, known bool)
}

// Mixer is safe for one game goroutine and one audio goroutine. The zero value is
// silent until the first [Mixer.Update] gives it a volume.
type Mixer struct {
	mu       sync.Mutex
	listener Listener
	voices   [maxVoices]voice
	loops    [maxLoops]voice
	clock    int64 // frames mixed so far
	muffled  stereo

	music, soundtrack music
}

// Play starts a sound. When every voice is busy, the one that matters least gives way.
func (m *Mixer) Play(cue Cue) {
	if !playable(cue.Sound) {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	wait := int(cue.Delay * Rate / time.Second)
	for i := range m.voices {
		if v := &m.voices[i]; cue.Channel != Auto && v.Channel == cue.Channel && v.Entity == cue.Entity {
			v.cutAfter(wait)
		}
	}
	gain := m.listener.hear(&cue)
	*m.pickVoice() = voice{Cue: cue, gain: gain, target: gain, loopStart: cue.Sound.LoopStart, wait: wait}
}

func playable(s *asset.Sound) bool {
	return s != nil && s.Rate > 0 && s.Channels > 0 && len(s.Samples) >= s.Channels
}

func (m *Mixer) pickVoice() *voice {
	weakest := &m.voices[0]
	for i := range m.voices {
		v := &m.voices[i]
		if v.Sound == nil {
			return v
		}
		if v.worth() < weakest.worth() {
			weakest = v
		}
	}
	return weakest
}

// Update moves the listener and the sounds that follow entities, and replaces the
// list of loops.
func (m *Mixer) Update(listener Listener, entities Locator, loops []Loop) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.listener = listener
	for i := range m.voices {
		v := &m.voices[i]
		if v.Sound == nil {
			continue
		}
		if v.Follow && entities != nil {
			if origin, known := entities.Locate(v.Entity); known {
				v.Origin = origin
			}
		}
		v.target = listener.hear(&v.Cue)
	}
	m.updateLoops(loops)
}

// updateLoops gives all sources of one sound a single voice, so that a hall of
// humming lamps is no louder than one lamp close by.
func (m *Mixer) updateLoops(loops []Loop) {
	for i := range m.loops {
		m.loops[i].target = stereo{}
	}
	for _, loop := range loops {
		gain := m.listener.pan(loop.Origin, Static)
		if gain == (stereo{}) || !playable(loop.Sound) {
			continue
		}
		if v := m.loopVoice(loop.Sound); v != nil {
			v.target = stereo{min(v.target[0]+gain[0], 1), min(v.target[1]+gain[1], 1)}
		}
	}
	for i := range m.loops {
		if v := &m.loops[i]; v.target == (stereo{}) && v.gain == (stereo{}) {
			v.Sound = nil
		}
	}
}

func (m *Mixer) loopVoice(sound *asset.Sound) *voice {
	var free *voice
	for i := range m.loops {
		switch v := &m.loops[i]; {
		case v.Sound == sound:
			return v
		case v.Sound == nil && free == nil:
			free = v
		}
	}
	if free != nil {
		// A loop runs on the mixer's clock, so walking back into earshot does not restart it.
		frame := m.clock * int64(sound.Rate) / Rate % int64(frames(sound))
		*free = voice{Cue: Cue{Sound: sound}, position: frame << fractionBits}
	}
	return free
}

// Stop silences every sound and loop, but not the music.
func (m *Mixer) Stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.voices[:])
	clear(m.loops[:])
}

// Mix fills dst with the next frames, left and right in turn, from -1 to 1.
func (m *Mixer) Mix(dst []float32) {
	clear(dst)
	dst = dst[:len(dst)&^1]
	listener := m.mixSounds(dst)
	m.music.mix(dst, listener.Music)
	m.soundtrack.mix(dst, listener.Volume)
	for i, sample := range dst {
		dst[i] = limit(sample)
	}
}

func (m *Mixer) mixSounds(dst []float32) Listener {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range m.voices {
		m.voices[i].mix(dst)
	}
	for i := range m.loops {
		m.loops[i].mix(dst)
	}
	m.clock += int64(len(dst) / 2)

	const muffling = 0.12 // a one-pole low pass at about 900 Hz
	for i := range dst {
		if side := &m.muffled[i&1]; m.listener.Underwater {
			*side += (dst[i] - *side) * muffling
			dst[i] = *side
		} else {
			*side = dst[i]
		}
		dst[i] *= m.listener.Volume
	}
	return m.listener
}

// limit bends loud samples toward full scale, where clipping them would crackle.
func limit(sample float32) float32 {
	const knee = 0.75
	over := max(sample, -sample) - knee
	if over <= 0 {
		return sample
	}
	bent := knee + over/(1+over/(1-knee))
	if sample < 0 {
		return -bent
	}
	return bent
}
