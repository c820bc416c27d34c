package mixer

import "sync"

// A Stream is audio too long to decode at once. Only the audio goroutine reads it.
type Stream interface {
	Rate() int
	Channels() int
	// Read fills samples with whole interleaved frames. Any error ends the stream.
	Read(samples []float32) (n int, err error)
}

// music has its own lock, so that decoding never holds up the game.
type music struct {
	mu       sync.Mutex
	stream   Stream
	buffer   [4096]float32
	unread   []float32
	from, to stereo
	fraction float64 // of the way between them
}

// SetMusic replaces the music, or with nil stops it. Once it returns, the mixer no
// longer touches the old stream.
func (m *Mixer) SetMusic(stream Stream) { m.music.set(stream) }

// SetSoundtrack is as [Mixer.SetMusic], for a stream that plays at the volume of sounds.
func (m *Mixer) SetSoundtrack(stream Stream) { m.soundtrack.set(stream) }

func (m *music) set(stream Stream) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if stream != nil && (stream.Rate() <= 0 || stream.Channels() <= 0) {
		stream = nil
	}
	m.stream, m.unread = stream, nil
	m.from, m.to, m.fraction = stereo{}, stereo{}, 1
}

func (m *music) mix(dst []float32, volume float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stream == nil || volume <= 0 {
		return
	}
	step := float64(m.stream.Rate()) / Rate
	for ; len(dst) >= 2; dst = dst[2:] {
		for ; m.fraction >= 1; m.fraction-- {
			if !m.nextFrame() {
				m.stream = nil
				return
			}
		}
		for side := range m.from {
			dst[side] += (m.from[side] + (m.to[side]-m.from[side])*float32(m.fraction)) * volume
		}
		m.fraction += step
	}
}

func (m *music) nextFrame() bool {
	channels := m.stream.Channels()
	if len(m.unread) < channels {
		n, _ := m.stream.Read(m.buffer[:len(m.buffer)/channels*channels])
		m.unread = m.buffer[:n]
		if n < channels {
			return false
		}
	}
	m.from, m.to = m.to, stereo{m.unread[0], m.unread[min(1, channels-1)]}
	m.unread = m.unread[channels:]
	return true
}
