package replica

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

func (s *Replica) startSound(m *protocol.Sound) {
	cue := mixer.Cue{
		Entity: m.Entity, Channel: mixer.Channel(m.Channel), Origin: m.Origin, Follow: !m.Positioned,
		Volume: m.Volume, Falloff: mixer.FalloffOf(float32(m.Attenuation)), Delay: m.Delay,
	}
	if cue.Follow {
		cue.Origin = s.lastSeen(m.Entity).Origin
	}
	s.Play(s.Config(protocol.SoundConfig(m.Index)), cue)
}

// Play starts a sound. A name that starts with * is in the voice of the cue's player.
func (s *Replica) Play(name string, cue mixer.Cue) {
	if s.Output != Live {
		return
	}
	if strings.HasPrefix(name, "*") {
		cue.Sound = s.store.Voice(s.bodyOf(cue.Entity), name)
	} else {
		cue.Sound = s.store.Sound(name)
	}
	s.mixer.Play(cue)
}

func (s *Replica) bodyOf(player sim.EntityID) string {
	if number := int(player) - 1; number >= 0 && number < protocol.MaxPlayers && s.Config(protocol.PlayerConfig(number)) != "" {
		return s.clientInfo(number).body
	}
	return plainBody
}

// Locate returns where an entity was last seen.
func (s *Replica) Locate(number sim.EntityID) (mgl32.Vec3, bool) {
	if int(number) >= len(s.places) {
		return mgl32.Vec3{}, false
	}
	return s.places[number], s.places[number] != mgl32.Vec3{}
}

func (s *Replica) setPlace(number sim.EntityID, place mgl32.Vec3) {
	s.places = reach(s.places, int(number))
	s.places[number] = place
}

// middle is where an entity's sounds come from: a door's origin is the level's.
func (s *Replica) middle(a *lerpEntity) mgl32.Vec3 {
	brush := s.modelRef(a.Models[0]).brush
	if brush == 0 {
		return a.shown.origin
	}
	bounds := s.loaded.Level.Models[brush].Bounds
	return a.shown.origin.Add(bounds.Center())
}

// Listen tells the mixer where the ears are and, unless time stands still, what hums.
func (s *Replica) Listen(ears mixer.Listener, paused bool) {
	ears.Entity = s.firstPerson()
	ears.Underwater = ears.Underwater && s.underwater(ears.Origin)
	s.loops = s.loops[:0]
	for i := range s.entities {
		a := &s.entities[i]
		if a.Sound == 0 || paused {
			continue
		}
		loop := mixer.Loop{Sound: s.store.Sound(s.Config(protocol.SoundConfig(a.Sound))), Origin: s.middle(a)}
		if a.Number == ears.Entity {
			loop.Origin = ears.Origin
		}
		s.loops = append(s.loops, loop)
	}
	s.mixer.Update(ears, s, s.loops)
}
