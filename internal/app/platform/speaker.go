//go:build cgo && !headless

package platform

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"
)

const (
	channels = 2
	// retryInterval is how often a missing audio device is looked for.
	retryInterval = time.Second
	// longestStall is more than the two seconds that an idle PulseAudio may take to start.
	longestStall = 3 * time.Second
	// longestWaitMS bounds a wait for the device, so that a stall or a restart is noticed.
	longestWaitMS = 100
)

// errReopen ends the use of an audio device that has not failed.
var errReopen = errors.New("the audio device is to be opened again")

// Speaker plays stereo sound on the system's default device. It mixes only when the
// device has room, and just as much, so no size of period leaves a gap.
type Speaker struct {
	rate    int
	warn    func(message string)
	restart chan time.Duration

	mutex sync.Mutex
	mix   func(samples []float32)
}

// NewSpeaker returns one that is silent until it is run.
func NewSpeaker(rate int, warn func(message string)) *Speaker {
	return &Speaker{rate: rate, warn: warn, restart: make(chan time.Duration, 1)}
}

// Play names the source of interleaved samples, which is called from another
// goroutine. Nil is silence.
func (s *Speaker) Play(mix func(samples []float32)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.mix = mix
}

// Restart has the device opened again, with a buffer of about this length.
func (s *Speaker) Restart(buffer time.Duration) {
	select {
	case <-s.restart:
	default:
	}
	s.restart <- buffer
}

// Run plays until ctx is done. While there is no device it keeps looking, and warns once.
func (s *Speaker) Run(ctx context.Context, buffer time.Duration) {
	runtime.LockOSThread() // for COM
	defer runtime.UnlockOSThread()
	unheard := make([]float32, s.rate/100*channels)
	for warned := false; ctx.Err() == nil; {
		played, err := s.stream(ctx, buffer)
		if errors.Is(err, errReopen) && len(s.restart) == 0 {
			continue
		}
		// A device that fails as soon as it is open has not come back.
		if len(s.restart) == 0 && (!warned || played >= s.rate*channels) {
			s.warn(fmt.Sprintf("no audio device, so no sound until there is one (%v)", err))
			warned = true
		}
		select {
		case <-ctx.Done():
		case buffer = <-s.restart:
			warned = false
		case <-time.After(retryInterval):
			// Or all that was not heard would play at once when the device returns.
			for range retryInterval / (10 * time.Millisecond) {
				s.fill(unheard)
			}
		}
	}
}

// stream opens the device and feeds it for as long as it can. It counts samples.
func (s *Speaker) stream(ctx context.Context, buffer time.Duration) (played int, err error) {
	device, err := openAudio(s.rate, buffer)
	if err != nil {
		return 0, err
	}
	defer device.close()
	fill := s.fill
	if device.rate != s.rate {
		fill = resampled(s.fill, s.rate, device.rate)
	}
	for fed := time.Now(); ctx.Err() == nil && len(s.restart) == 0; {
		room, err := device.wait()
		switch {
		case err != nil:
		case len(room) > 0:
			fill(room)
			err = device.write(room)
			fed = time.Now()
		case time.Since(fed) > longestStall:
			err = errors.New("it has stopped playing")
		}
		if err != nil {
			return played, err
		}
		played += len(room)
	}
	return played, errReopen
}

func (s *Speaker) fill(samples []float32) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	clear(samples)
	if s.mix != nil {
		s.mix(samples)
	}
}

// resampled gives a source another rate, along a Catmull-Rom spline.
func resampled(fill func(samples []float32), from, to int) func(samples []float32) {
	const kept = 4 * channels
	source, phase := make([]float32, kept), 0 // phase/to of a frame
	return func(samples []float32) {
		end := phase + len(samples)/channels*from
		fresh := end / to * channels
		source = slices.Grow(source[:kept], fresh)[:kept+fresh]
		fill(source[kept:])
		for i := range samples {
			at := phase + i/channels*from
			near, t := source[at/to*channels+i%channels:], float32(at%to)/float32(to)
			a, b, c, d := near[0], near[channels], near[2*channels], near[3*channels]
			samples[i] = min(max(b+t*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))/2, -1), 1)
		}
		copy(source, source[fresh:])
		phase = end % to
	}
}
