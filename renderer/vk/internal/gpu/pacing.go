//go:build cgo

package gpu

import (
	"time"

	"github.com/q2vk/q2vk/internal/base/clock"
)

// display is the presentation engine, as a pacer needs it. Both calls give up after a while.
type display interface {
	// acquire returns an image once the display has let go of it.
	acquire() (image uint32, ok bool)
	// awaitShown returns once at most some frames are queued. It needs VK_KHR_present_wait.
	awaitShown(queued int)
}

const (
	// After this many frames in a row that each took over a refresh to be shown, one frame may
	// queue: a compositor or a slow device would otherwise halve the frame rate.
	slowFrames = 8
	// A pause this long, as in a menu, is the moment to try an empty queue again.
	pause = 100 * time.Millisecond
)

// pacer keeps frames from queueing for a display that shows one at each refresh, since each
// queued frame is a refresh of lag. Where it cannot wait for a frame to be shown, it acquires
// ahead: the last free image comes only when the display has moved on to the latest frame.
type pacer struct {
	display     display
	fifo        bool
	presentWait bool
	images      int

	held        []uint32 // acquired, in the order to present them
	refused     bool     // the driver lets only one image be held
	waited      bool     // since the last present
	slow        int
	presentedAt time.Time
}

// next returns the image to draw to, when it is time to draw. Until it is presented, it is
// returned again at once.
func (p *pacer) next(refresh time.Duration) (image uint32, ok bool) {
	if !p.waited || len(p.held) == 0 {
		p.wait(refresh)
	}
	if len(p.held) == 0 {
		return 0, false
	}
	return p.held[0], true
}

func (p *pacer) wait(refresh time.Duration) {
	start := clock.Now()
	if start.Sub(p.presentedAt) > pause {
		p.slow = 0
	}
	queued, wanted := p.slow/slowFrames, 1
	switch {
	case p.fifo && p.presentWait && !p.waited:
		p.display.awaitShown(queued)
	case p.fifo && !p.presentWait && !p.refused:
		wanted = max(p.images-1-queued, 1)
	}
	p.waited = true
	for len(p.held) < wanted {
		image, ok := p.display.acquire()
		if !ok {
			p.refused = len(p.held) > 0 // with none held, the window is only hidden
			return
		}
		p.held = append(p.held, image)
	}
	if queued == 0 && clock.Since(start) > refresh+refresh/4 {
		p.slow++
	} else if queued == 0 {
		p.slow = 0
	}
}

// take gives up the image that next returned, to be presented.
func (p *pacer) take() uint32 {
	image := p.held[0]
	p.held = p.held[:copy(p.held, p.held[1:])]
	p.waited, p.presentedAt = false, clock.Now()
	return image
}
