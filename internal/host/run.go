package host

import (
	"context"
	"time"

	"github.com/q2vk/q2vk/internal/clock"
)

const (
	// choreInterval is how often chores are done.
	choreInterval = time.Second
	// longestSleep keeps commands that wait for frames moving on an idle server.
	longestSleep = 100 * time.Millisecond
)

// A pacer is what differs between running with a window and without.
type pacer interface {
	// wait returns when the next step is due.
	wait(now time.Duration)
	// present follows each step.
	present() error
}

// AddChore has the main loop call a function about once a second. Chores, such as
// saving the config, are for the world outside: they must not affect play.
func (h *Host) AddChore(chore func()) { h.chores = append(h.chores, chore) }

// Run runs in real time, without a window, until the user quits or ctx is done.
func (h *Host) Run(ctx context.Context) error {
	return h.loop(ctx, &sleeper{h, ctx.Done(), time.NewTimer(0)})
}

func (h *Host) loop(ctx context.Context, pace pacer) error {
	epoch := clock.Now().Add(-h.now)
	choresDue := h.now
	for !h.quit && ctx.Err() == nil {
		pace.wait(clock.Since(epoch))
		h.Step(clock.Since(epoch) - h.now)
		if err := pace.present(); err != nil {
			return err
		}
		if h.now >= choresDue {
			choresDue = h.now + choreInterval
			for _, chore := range h.chores {
				chore()
			}
		}
	}
	return nil
}

// untilServer is how long the server and delayed packets can be left alone.
func (h *Host) untilServer(now time.Duration) time.Duration {
	due := h.weather.nextDue(now + longestSleep)
	if h.Server != nil {
		due = min(due, h.Server.NextClock())
	}
	return due - now
}

// sleeper wakes for an event or for the server's next tick.
type sleeper struct {
	host  *Host
	done  <-chan struct{}
	timer *time.Timer
}

func (s *sleeper) wait(now time.Duration) {
	s.timer.Reset(s.host.untilServer(now))
	select {
	case <-s.timer.C:
	case <-s.host.Queue().Ready():
	case <-s.done:
	}
}

func (s *sleeper) present() error { return nil }
