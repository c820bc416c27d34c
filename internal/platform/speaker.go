//go:build cgo && !headless

package platform

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

const (
	channels    = 2
	sampleBytes = 4
	// deviceBuffer is how far the device reads ahead. Less would crackle on a busy
	// computer, and more would be heard as lag.
	deviceBuffer = 40 * time.Millisecond
)

// Speaker plays stereo sound. A program can open only one.
type Speaker struct {
	mutex   sync.Mutex
	mix     func(samples []float32)
	samples []float32
	player  *oto.Player // kept, because a player that is collected stops
}

// OpenSpeaker returns at once and opens the device in the background, so that a slow
// sound server does not hold up the first frame. If there is none, it warns once.
func OpenSpeaker(rate int, warn func(message string)) *Speaker {
	s := new(Speaker)
	go func() {
		if err := s.start(rate); err != nil {
			cause, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "oto: "), ", ")
			warn(fmt.Sprintf("no audio device, so no sound (%s)", cause))
		}
	}()
	return s
}

func (s *Speaker) start(rate int) error {
	quietenDriver()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: rate, ChannelCount: channels, Format: oto.FormatFloat32LE, BufferSize: deviceBuffer,
	})
	if err != nil {
		return err
	}
	<-ready
	if err := device.Err(); err != nil {
		return err
	}
	s.player = device.NewPlayer(s)
	// The device takes half its buffer at a time; the default would be half a second.
	s.player.SetBufferSize(int(deviceBuffer.Seconds()*float64(rate)/2+1) * channels * sampleBytes)
	s.player.Play()
	return nil
}

// Play names the source of interleaved samples, which is called from another
// goroutine. Nil is silence.
func (s *Speaker) Play(mix func(samples []float32)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.mix = mix
}

// Read gives the device its next bytes.
func (s *Speaker) Read(bytes []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	count := len(bytes) / (channels * sampleBytes) * channels
	s.samples = append(s.samples[:0], make([]float32, count)...)
	if s.mix != nil {
		s.mix(s.samples)
	}
	for i, sample := range s.samples {
		binary.LittleEndian.PutUint32(bytes[i*sampleBytes:], math.Float32bits(sample))
	}
	return count * sampleBytes, nil
}
