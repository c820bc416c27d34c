package mixer

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
)

// Listener is the pair of ears.
type Listener struct {
	Entity     sim.EntityID // its own sounds are heard in full in both ears
	Origin     mgl32.Vec3
	Right      mgl32.Vec3
	Underwater bool
	Volume     float32 // of sounds
	Music      float32 // the volume of music
}

// Falloff is the share of a sound's volume that is lost with each unit of distance.
type Falloff float32

// The falloffs that Quake 2's four attenuations stand for.
const (
	Everywhere Falloff = 0
	Normal     Falloff = 0.0005
	Idle       Falloff = 0.001
	Static     Falloff = 0.003
)

// fullVolumeRange is how far a sound carries before it starts to fade.
const fullVolumeRange = 80

// FalloffOf converts an attenuation as the wire carries it.
func FalloffOf(attenuation float32) Falloff {
	if attenuation == 3 {
		return Static
	}
	return Normal * Falloff(attenuation)
}

// stereo is a gain or a sample for the left ear and one for the right.
type stereo [2]float32

func (l *Listener) hear(cue *Cue) stereo {
	gain := stereo{1, 1}
	if cue.Entity != l.Entity || cue.Entity == sim.World {
		gain = l.pan(cue.Origin, cue.Falloff)
	}
	return stereo{gain[0] * cue.Volume, gain[1] * cue.Volume}
}

func (l *Listener) pan(origin mgl32.Vec3, falloff Falloff) stereo {
	if falloff == Everywhere {
		return stereo{1, 1}
	}
	toward := origin.Sub(l.Origin)
	distance := toward.Len()
	loudness := 1 - max(distance-fullVolumeRange, 0)*float32(falloff)
	if !(loudness > 0) {
		return stereo{}
	}
	var side float32
	if distance > 0 {
		side = toward.Dot(l.Right) / distance
	}
	return stereo{loudness * (1 - side) / 2, loudness * (1 + side) / 2}
}
