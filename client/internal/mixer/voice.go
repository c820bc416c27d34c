package mixer

import "github.com/q2vk/q2vk/asset"

const (
	fractionBits = 24
	// rampFrames is how long a gain takes to cross its whole range: too short to
	// hear as a fade, long enough not to click.
	rampFrames = 256
)

// A voice is a sound being played. It is free while its Sound is nil.
type voice struct {
	Cue
	position     int64 // in the sound's frames, with a fraction
	loopStart    int   // or -1
	gain, target stereo
	wait         int // output frames before it starts
	cut          bool
	untilCut     int // output frames before it starts to fade out
}

func frames(s *asset.Sound) int { return len(s.Samples) / s.Channels }

func (v *voice) cutAfter(frames int) {
	if !v.cut || frames < v.untilCut {
		v.cut, v.untilCut = true, frames
	}
}

// worth estimates how much would be missed if the voice stopped now.
func (v *voice) worth() float32 {
	if v.cut && v.untilCut == 0 {
		return 0
	}
	secondsLeft := float32(frames(v.Sound)-int(v.position>>fractionBits)) / float32(v.Sound.Rate)
	return secondsLeft * (v.target[0] + v.target[1])
}

// mix adds the voice's next frames to dst.
func (v *voice) mix(dst []float32) {
	if v.Sound == nil {
		return
	}
	if !v.cut {
		v.play(dst, v.target)
		return
	}
	before := min(v.untilCut, len(dst)/2)
	v.untilCut -= before
	v.play(dst[:2*before], v.target)
	if v.untilCut > 0 || v.Sound == nil {
		return
	}
	unheard := v.position == 0
	if !unheard {
		v.play(dst[2*before:], stereo{})
	}
	if unheard || v.gain == (stereo{}) {
		v.Sound = nil
	}
}

// play resamples by straight lines between frames, while the gain moves to target.
func (v *voice) play(dst []float32, target stereo) {
	waited := min(v.wait, len(dst)/2)
	v.wait -= waited
	dst = dst[2*waited:]

	sound := v.Sound
	count, channels := frames(sound), sound.Channels
	looped := v.loopStart >= 0 && v.loopStart < count
	step := int64(sound.Rate) << fractionBits / Rate
	if v.gain == (stereo{}) && target == (stereo{}) {
		v.position += step * int64(len(dst)/2)
		dst = nil
	}
	for ; v.wrap(count, looped) && len(dst) >= 2; dst = dst[2:] {
		frame := int(v.position >> fractionBits)
		next := frame + 1
		if next == count {
			next = frame
			if looped {
				next = v.loopStart
			}
		}
		fraction := float32(v.position&(1<<fractionBits-1)) / (1 << fractionBits)
		for side := range v.gain {
			channel := side & (channels - 1)
			from, to := float32(sound.Samples[frame*channels+channel]), float32(sound.Samples[next*channels+channel])
			v.gain[side] = approach(v.gain[side], target[side])
			dst[side] += (from + (to-from)*fraction) * v.gain[side] * (1.0 / 32768)
		}
		v.position += step
	}
}

// wrap brings a position past the end back into the loop, or frees the voice.
func (v *voice) wrap(count int, looped bool) (playing bool) {
	end := int64(count) << fractionBits
	switch {
	case v.position < end:
	case looped:
		start := int64(v.loopStart) << fractionBits
		v.position = start + (v.position-end)%(end-start)
	default:
		v.Sound = nil
		return false
	}
	return true
}

func approach(value, target float32) float32 {
	const step = 1.0 / rampFrames
	switch {
	case value < target-step:
		return value + step
	case value > target+step:
		return value - step
	}
	return target
}
