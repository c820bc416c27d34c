package host

import (
	"context"
	"image"
	"testing"
	"testing/synctest"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/builtin"
)

// fakeWindow is a window to which nothing happens by itself.
type fakeWindow struct {
	size                            image.Point
	minimized, captured, fullscreen bool
	hertz                           int
	polled                          func()
}

func (p *fakeWindow) Poll(timeout time.Duration)    { time.Sleep(timeout); p.polled() }
func (p *fakeWindow) RefreshRate() int              { return p.hertz }
func (p *fakeWindow) Minimized() bool               { return p.minimized }
func (p *fakeWindow) CaptureMouse(capture bool)     { p.captured = capture }
func (p *fakeWindow) SetFullscreen(fullscreen bool) { p.fullscreen = fullscreen }
func (p *fakeWindow) Size() image.Point             { return p.size }
func (p *fakeWindow) SetSize(size image.Point)      { p.size = size }

// windowedGame is a game in a window, on the pretended clock of synctest.
type windowedGame struct {
	*Host
	t      *testing.T
	gpu    *gpu
	window fakeWindow
}

func atDesk(t *testing.T, test func(d *windowedGame)) {
	synctest.Test(t, func(t *testing.T) {
		h, g := startGame(t, builtin.FS(), "map arena")
		test(&windowedGame{Host: h, t: t, gpu: g})
	})
}

// second plays for that long, and counts the frames begun in it and the server's ticks.
func (d *windowedGame) second() (frames int, ticks int64) {
	// The loop stops itself: a deadline would race with a sleep that ends at the same instant.
	ctx, stop := context.WithCancel(d.t.Context())
	defer stop()
	end := time.Now().Add(time.Second)
	d.window.polled = func() {
		if !time.Now().Before(end) {
			stop()
		}
	}
	d.gpu.onDraw = func() {
		if ctx.Err() == nil {
			frames++
		}
		time.Sleep(time.Millisecond)
	}
	ticks = d.Server.Ticks()
	if err := d.Play(ctx, &d.window); err != nil {
		d.t.Fatal(err)
	}
	return frames, d.Server.Ticks() - ticks
}

func (d *windowedGame) expectFrames(situation string, least, most int) {
	d.t.Helper()
	if frames, _ := d.second(); frames < least || frames > most {
		d.t.Errorf("%s: %d frames a second, want %d to %d", situation, frames, least, most)
	}
}

func TestFrameRateSuitsTheSituation(t *testing.T) {
	atDesk(t, func(d *windowedGame) {
		execute(t, d.Host, "vid_maxfps 0")
		d.expectFrames("uncapped", 990, 1001)
		execute(t, d.Host, "vid_maxfps 144")
		d.expectFrames("capped", 143, 146)
		execute(t, d.Host, "pause")
		d.expectFrames("paused", 3, 5)
		d.Queue().Push(event.Event{Kind: event.Pointer})
		d.expectFrames("paused, as the pointer moves", 30, 36)
		execute(t, d.Host, "pause; menu_main")
		d.second()
		d.expectFrames("in a menu", 3, 5)
		press(d.Host, event.KeyEscape, true)
		d.Queue().Push(event.Event{Kind: event.Focus})
		d.expectFrames("in the background", 29, 32)
		if d.window.captured {
			t.Error("the mouse is held without the focus")
		}
		d.Queue().Push(event.Event{Kind: event.Focus, Down: true})
		d.second()
		if !d.window.captured {
			t.Error("the mouse is not taken back")
		}
	})
}

func TestGameGoesOnWhileMinimized(t *testing.T) {
	atDesk(t, func(d *windowedGame) {
		d.window.minimized = true
		if frames, ticks := d.second(); frames != 0 || ticks < 39 {
			t.Errorf("%d frames and %d ticks", frames, ticks)
		}
		d.window.minimized = false
		d.gpu.failNext = 1
		d.expectFrames("restored, with the device lost meanwhile", 180, 251)
	})
}

func TestWindowAndVariablesFollowEachOther(t *testing.T) {
	atDesk(t, func(d *windowedGame) {
		d.Console.Append("vid_size 800X600")
		press(d.Host, event.KeyAlt, true)
		press(d.Host, event.KeyEnter, true)
		d.Queue().Push(event.Event{Kind: event.Button, Key: event.KeyEnter, Down: true, Repeat: true})
		d.second()
		if d.window.size != image.Pt(800, 600) || !d.window.fullscreen {
			t.Errorf("the window is %+v", d.window)
		}
		d.window.size = image.Pt(1000, 500)
		d.Resize(d.window.size)
		d.second()
		if size, fullscreen := d.WindowMode(); size != d.window.size || !fullscreen {
			t.Errorf("the variables say %v, %v", size, fullscreen)
		}
	})
}

func TestVSyncRunsAtTheDisplaysRate(t *testing.T) {
	atDesk(t, func(d *windowedGame) {
		d.window.hertz = 360
		d.expectFrames("by default", 360, 363)
		execute(t, d.Host, "vid_maxfps 141")
		d.expectFrames("with a cap of the user's", 140, 143)
		execute(t, d.Host, "vid_maxfps 250; r_vsync 0")
		d.expectFrames("without vsync", 249, 253)
	})
}

func TestInputIsReadAfterTheWaitForTheDisplay(t *testing.T) {
	const refresh = time.Second / 60
	atDesk(t, func(d *windowedGame) {
		start := time.Now()
		d.window.hertz = 60
		d.gpu.onAwait = func() { time.Sleep(refresh - time.Since(start)%refresh) }
		ctx, stop := context.WithTimeout(d.t.Context(), time.Second+time.Microsecond)
		defer stop()
		var read time.Duration
		frames := 0
		d.window.polled = func() { read = time.Since(start) }
		d.gpu.onDraw = func() {
			frames++
			if read%refresh != 0 || read != time.Since(start) {
				t.Errorf("frame %d is drawn at %v, with the input of %v", frames, time.Since(start), read)
			}
			time.Sleep(time.Millisecond)
		}
		if err := d.Play(ctx, &d.window); err != nil || frames < 60 || frames > 61 {
			t.Errorf("%d frames: %v", frames, err)
		}
	})
}

func TestOneSkippedFrameDoesNotFreezeThePicture(t *testing.T) {
	atDesk(t, func(d *windowedGame) {
		d.gpu.skipNext = 1
		d.expectFrames("after a skipped frame", 248, 251)
		d.gpu.skipNext = 1000
		d.second()
		if tries := 1000 - d.gpu.skipNext; tries > 10 {
			t.Errorf("%d frames were tried for a hidden window", tries)
		}
	})
}
