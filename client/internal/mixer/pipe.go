package mixer

import "sync"

// A Pipe is a [Stream] that the game's goroutine feeds as it goes, as a cinematic's
// frames bring their sound. When it runs dry it is silent, and it never ends.
type Pipe struct {
	rate, channels int

	mu      sync.Mutex
	waiting []int16
}

// NewPipe returns a pipe that starts with a little silence, so that uneven feeding
// does not run it dry.
func NewPipe(rate, channels int) *Pipe {
	return &Pipe{rate: rate, channels: channels, waiting: make([]int16, rate/16*channels, rate*channels)}
}

// Rate is the frames in a second.
func (p *Pipe) Rate() int { return p.rate }

// Channels is the samples in a frame.
func (p *Pipe) Channels() int { return p.channels }

// Feed adds interleaved samples. If half a second is waiting, nobody is listening or
// the sound is far behind, so that is thrown away.
func (p *Pipe) Feed(samples []int16) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.waiting) > p.rate*p.channels/2 {
		p.waiting = p.waiting[:0]
	}
	p.waiting = append(p.waiting, samples...)
}

// Read takes a few milliseconds at a time, so that a dry spell is short.
func (p *Pipe) Read(samples []float32) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	samples = samples[:min(len(samples), 64*p.channels)]
	clear(samples)
	n := min(len(samples), len(p.waiting))
	for i, sample := range p.waiting[:n] {
		samples[i] = float32(sample) / 32768
	}
	p.waiting = p.waiting[:copy(p.waiting, p.waiting[n:])]
	return len(samples), nil
}
