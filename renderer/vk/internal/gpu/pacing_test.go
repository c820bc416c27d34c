//go:build cgo

package gpu

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

const refresh = time.Second / 60

// fifoDisplay shows the oldest queued frame at each refresh, and then lets go of the one before.
type fifoDisplay struct {
	start    time.Time
	delay    time.Duration // from a present until the frame can be shown
	mostHeld int
	hidden   bool

	freeAt  []time.Time // by image, in the order that they come free
	next    uint32
	held    int
	shownAt []time.Time // by frame
}

func (d *fifoDisplay) acquire() (uint32, bool) {
	if d.hidden || d.held == d.mostHeld || len(d.freeAt) == 0 {
		time.Sleep(displayTimeout)
		return 0, false
	}
	time.Sleep(time.Until(d.freeAt[0]))
	d.freeAt = d.freeAt[1:]
	d.held++
	d.next++
	return d.next, true
}

func (d *fifoDisplay) awaitShown(queued int) {
	if frame := len(d.shownAt) - 1 - queued; frame >= 0 {
		time.Sleep(time.Until(d.shownAt[frame]))
	}
}

func (d *fifoDisplay) present() time.Time {
	shown := d.start.Add((time.Since(d.start) + d.delay).Truncate(refresh) + refresh)
	if len(d.shownAt) > 0 {
		if earliest := d.shownAt[len(d.shownAt)-1].Add(refresh); shown.Before(earliest) {
			shown = earliest
		}
		d.freeAt = append(d.freeAt, shown)
	}
	d.shownAt = append(d.shownAt, shown)
	d.held--
	return shown
}

// paced runs a test with a pacer and its display, on the pretended clock of synctest.
func paced(t *testing.T, images int, presentWait bool, test func(t *testing.T, p *pacer, d *fifoDisplay)) {
	synctest.Test(t, func(t *testing.T) {
		d := &fifoDisplay{start: time.Now(), mostHeld: images, freeAt: make([]time.Time, images)}
		test(t, &pacer{display: d, fifo: true, presentWait: presentWait, images: images}, d)
	})
}

// play draws frames of a millisecond. Of the last 60 it returns the longest time from
// reading input to being shown, and how many refreshes they took.
func play(t *testing.T, p *pacer, d *fifoDisplay) (lag time.Duration, refreshes int) {
	var lags []time.Duration
	for range 100 {
		image, ok := p.next(refresh)
		input := time.Now()
		time.Sleep(time.Millisecond)
		if again, _ := p.next(refresh); !ok || again != image || p.take() != image {
			t.Fatalf("image %d (%v), and then %d", image, ok, again)
		}
		lags = append(lags, d.present().Sub(input))
	}
	last := len(d.shownAt) - 1
	return slices.Max(lags[40:]), int(d.shownAt[last].Sub(d.shownAt[last-60]) / refresh)
}

func TestAFrameIsShownOneRefreshAfterItsInput(t *testing.T) {
	for images := 2; images <= 5; images++ {
		for _, presentWait := range []bool{false, true} {
			paced(t, images, presentWait, func(t *testing.T, p *pacer, d *fifoDisplay) {
				if lag, refreshes := play(t, p, d); lag > 20*time.Millisecond || refreshes != 60 {
					t.Errorf("%d images, present wait %v: %v of lag, and 60 frames in %d refreshes", images, presentWait, lag, refreshes)
				}
			})
		}
	}
}

func TestALateDisplayKeepsItsFrameRate(t *testing.T) {
	for _, presentWait := range []bool{false, true} {
		paced(t, 3, presentWait, func(t *testing.T, p *pacer, d *fifoDisplay) {
			d.delay = refresh
			if lag, refreshes := play(t, p, d); lag > 2*refresh || refreshes != 60 {
				t.Errorf("present wait %v: %v of lag, and 60 frames in %d refreshes", presentWait, lag, refreshes)
			}
			d.delay = 0
			time.Sleep(time.Second)
			if lag, _ := play(t, p, d); lag > refresh {
				t.Errorf("present wait %v: still %v of lag after a pause", presentWait, lag)
			}
		})
	}
}

func TestADriverMayRefuseToLendTwoImages(t *testing.T) {
	paced(t, 3, false, func(t *testing.T, p *pacer, d *fifoDisplay) {
		d.mostHeld = 1
		if _, refreshes := play(t, p, d); refreshes != 60 {
			t.Errorf("60 frames in %d refreshes", refreshes)
		}
	})
}

func TestHidingTheWindowLeavesNoLag(t *testing.T) {
	paced(t, 3, false, func(t *testing.T, p *pacer, d *fifoDisplay) {
		play(t, p, d)
		d.hidden = true
		for _, ok := p.next(refresh); ok; _, ok = p.next(refresh) {
			p.take()
			d.present()
		}
		d.hidden = false
		if lag, _ := play(t, p, d); lag > refresh {
			t.Errorf("%v of lag", lag)
		}
	})
}
