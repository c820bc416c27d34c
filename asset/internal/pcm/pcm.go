// Package pcm holds what the sound formats share.
package pcm

import "fmt"

// The limits on a sound. Ogg music is streamed, so it may be of any length.
const (
	MinRate     = 1000
	MaxRate     = 384000
	MaxChannels = 8
	MaxSamples  = 1 << 26
)

// ErrTooLong refuses a sound over MaxSamples.
var ErrTooLong = fmt.Errorf("it is over the limit of %d samples", MaxSamples)

// Sound is decoded audio of one or two channels.
type Sound struct {
	Rate, Channels int
	Samples        []int16
	LoopStart      int // or -1
}

// CheckFormat refuses a rate or a number of channels outside the limits.
func CheckFormat(rate, channels int) error {
	if rate < MinRate || rate > MaxRate {
		return fmt.Errorf("its rate of %d Hz is outside the limits of %d and %d", rate, MinRate, MaxRate)
	}
	if channels < 1 || channels > MaxChannels {
		return fmt.Errorf("its %d channels are outside the limits of 1 and %d", channels, MaxChannels)
	}
	return nil
}

// FromFloat converts a sample from the range -1 to 1, clipping it. NaN is silence.
func FromFloat(v float32) int16 {
	switch {
	case v >= 1:
		return 32767
	case v <= -1:
		return -32767
	case v > -1:
		return int16(v * 32767)
	}
	return 0
}
