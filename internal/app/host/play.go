package host

import (
	"cmp"
	"context"
	"image"
	"time"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
)

// How often the picture is drawn when the frame cap does not decide it.
const (
	idleFrame       = 250 * time.Millisecond // nothing moves but a cursor
	activeFrame     = time.Second / 60       // nothing moves, but the user has just done something
	backgroundFrame = time.Second / 30       // another window has the focus, or files are coming
	activeSpan      = 500 * time.Millisecond
	// longestPoll keeps the pad, the network and the player's commands going between
	// frames that are far apart.
	longestPoll = 25 * time.Millisecond
	// A download by UDP stands still while a frame is drawn, so frames get only one part in
	// downloadDrawShare of the time, and packets are polled for in between.
	downloadDrawShare = 8
	downloadPoll      = time.Millisecond
	// After this many frames in a row with nowhere to go, the window is taken to be hidden.
	hiddenAfter = 4
	// usualRefreshRate stands in for that of a display that does not tell its own.
	usualRefreshRate = 60
)

// Window is the desktop window, as the main loop needs it. Its input arrives in the
// host's queue.
type Window interface {
	// Poll queues input. If there is none, it waits up to timeout.
	Poll(timeout time.Duration)
	Minimized() bool
	// RefreshRate is that of the window's monitor in whole hertz, or 0 if it is not known.
	RefreshRate() int
	CaptureMouse(capture bool)
	SetFullscreen(fullscreen bool)
	// Size and SetSize are of the window when it does not fill the screen.
	Size() image.Point
	SetSize(size image.Point)
}

// windowState is what the events so far say about the user.
type windowState struct {
	lastInput time.Duration
	away      bool // the window has lost the focus
	alt       bool // is held
	resized   bool
}

// Play runs in real time in a window, until the user quits or ctx is done.
func (h *Host) Play(ctx context.Context, window Window) error {
	return h.loop(ctx, &framePacer{host: h, window: window, sizeChanges: h.video.size.Changes(), nextFrame: h.now})
}

// trackWindow follows the window's events, and reports whether it has used one up.
func (h *Host) trackWindow(e event.Event) bool {
	switch e.Kind {
	case event.ClientPacket, event.ServerPacket, event.Seed:
		return false
	case event.Focus:
		h.user.away, h.user.alt = !e.Down, false
	case event.Resize:
		h.user.resized = true
	case event.Button:
		if e.Key == event.KeyAlt {
			h.user.alt = e.Down
		}
		if e.Key == event.KeyEnter && e.Down && h.user.alt {
			h.video.fullscreen.SetBool(h.video.fullscreen.Bool() == e.Repeat)
			return true
		}
	}
	h.user.lastInput = h.now
	return false
}

// framePacer draws at the pace that the frame cap and the user's activity call for.
type framePacer struct {
	host        *Host
	window      Window
	sizeChanges uint64
	lastFrame   time.Duration // when it was due
	nextFrame   time.Duration
	drawTime    time.Duration // of the latest frame
	skipped     int           // frames in a row that had nowhere to go
	inputRead   time.Time     // for the latest step
}

func (p *framePacer) timedemo() bool {
	return p.host.Client.Status().State == client.Watching && p.host.Console.Lookup(cvar.TimeDemo).Bool()
}

// frameCap is in frames a second. Under vsync the default gives way to the display's rate, and
// a little more, since that is rounded. It binds only where a driver does not wait for the display.
// The software renderer never does, so there the display's rate always binds.
func (p *framePacer) frameCap() float32 {
	limit, hertz := p.host.video.maxFPS, p.window.RefreshRate()
	switch screen := p.host.screen; {
	case !screen.followsDisplay():
	case screen.inUse == renderpath.Software:
		rate := float32(cmp.Or(hertz, usualRefreshRate))
		if limit.String() == limit.Default() || limit.Float() < 1 || limit.Float() > rate {
			return rate
		}
	case limit.String() == limit.Default() && hertz > 0:
		return float32(hertz + 1)
	}
	return limit.Float()
}

// interval is the time between frames, and whether nobody is waiting for them.
func (p *framePacer) interval() (interval time.Duration, resting bool) {
	h := p.host
	status := h.Client.Status()
	timed := p.timedemo()
	if limit := p.frameCap(); limit >= 1 && !timed {
		interval = time.Duration(float32(time.Second) / limit)
	}
	switch {
	case p.window.Minimized() || p.skipped >= hiddenAfter:
		return idleFrame, true
	case status.Still && h.now-h.user.lastInput > activeSpan:
		return max(interval, idleFrame), true
	case status.Still:
		return max(interval, activeFrame), true
	case status.Downloading:
		return max(interval, backgroundFrame, min(p.drawTime*downloadDrawShare, time.Second)), false
	case h.user.away && !timed:
		return max(interval, backgroundFrame), true
	}
	return interval, false
}

func (p *framePacer) wait(now time.Duration) {
	interval, resting := p.interval()
	p.nextFrame = p.lastFrame + interval
	delay := min(p.nextFrame-now, p.host.untilServer(now), longestPoll)
	if p.host.Client.Status().Downloading {
		delay = min(delay, downloadPoll)
	}
	if resting {
		p.window.Poll(delay)
	} else {
		// Sleeping first makes the input as fresh as it can be when the frame is drawn.
		time.Sleep(delay)
		p.window.Poll(0)
	}
	p.inputRead = clock.Now()
}

func (p *framePacer) present() error {
	h := p.host
	p.followVariables()
	p.window.CaptureMouse(h.Client.WantsMouse() && !h.user.away)
	if h.now < p.nextFrame {
		return nil
	}
	// A frame that is a little late does not make the next one late too.
	p.lastFrame = max(p.nextFrame, h.now-(p.nextFrame-p.lastFrame)/2)
	if p.window.Minimized() {
		return nil
	}
	return p.draw()
}

// draw draws a frame, and then waits for the device and the display, so that no input is
// read before they are ready for the next. A timedemo has no input to keep fresh.
func (p *framePacer) draw() error {
	stats, err := p.host.draw()
	if err != nil {
		return err
	}
	if stats.Skipped {
		p.skipped++
	} else {
		p.skipped = 0
	}
	drawn := clock.Now()
	if !stats.Skipped && !p.timedemo() {
		p.host.screen.awaitFrame()
	}
	stats.Wait += clock.Since(drawn)
	stats.Latency = clock.Since(p.inputRead)
	p.drawTime = stats.Latency
	p.host.Client.SetStats(stats)
	return nil
}

// followVariables keeps the window and the variables that describe it the same.
func (p *framePacer) followVariables() {
	h := p.host
	if size := h.video.size; size.Changes() != p.sizeChanges {
		wanted, _ := h.WindowMode()
		p.window.SetSize(wanted)
	} else if h.user.resized && !p.window.Minimized() {
		size.Set(FormatSize(p.window.Size()))
	}
	p.sizeChanges, h.user.resized = h.video.size.Changes(), false
	p.window.SetFullscreen(h.video.fullscreen.Bool())
}
