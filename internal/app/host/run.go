package host

import (
	"context"
	"time"

	"github.com/q2vk/q2vk/internal/base/clock"
)

const (
	// taskInterval is how often tasks are done.
	taskInterval = time.Second
	// longestSleep keeps commands that wait for frames moving on an idle server.
	longestSleep = 100 * time.Millisecond
	// busySpan is how long after a packet a server waits on its port alone, which is the
	// cheapest way to wait for the next. Other events may wait this long.
	busySpan = 20 * time.Millisecond
	// batchSpan is how long a server lets packets gather once they come several at a time. Moves
	// show only at the next tick, which reads them first, so all that grows is the ping, by half of this.
	batchSpan = 3 * time.Millisecond
	// floodBatch is a batch so large that the socket's buffer could overflow in a pause.
	floodBatch = 64
)

// A pacer is what differs between running with a window and without.
type pacer interface {
	// wait returns when the next step is due.
	wait(now time.Duration)
	// present follows each step.
	present() error
}

// AddPeriodicTask has the main loop call a function about once a second. Tasks, such as
// saving the config, are for the world outside: they must not affect play.
func (h *Host) AddPeriodicTask(task func()) { h.tasks = append(h.tasks, task) }

// Run runs in real time, without a window, until the user quits or ctx is done.
func (h *Host) Run(ctx context.Context) error {
	return h.loop(ctx, &sleeper{h, ctx.Done(), time.NewTimer(0)})
}

func (h *Host) loop(ctx context.Context, pace pacer) error {
	epoch := clock.Now().Add(-h.now)
	if n := h.config.network; n != nil {
		n.epoch.Store(&epoch)
	}
	tasksDue := h.now
	for !h.quit && ctx.Err() == nil {
		pace.wait(clock.Since(epoch))
		h.Step(clock.Since(epoch) - h.now)
		if err := pace.present(); err != nil {
			return err
		}
		if h.now >= tasksDue {
			tasksDue = h.now + taskInterval
			for _, task := range h.tasks {
				task()
			}
		}
	}
	return nil
}

// untilServer is how long the server and delayed packets can be left alone.
func (h *Host) untilServer(now time.Duration) time.Duration {
	due := h.lagSimulator.nextDue(now + longestSleep)
	if h.remote != nil {
		due = min(due, h.remote.NextClock())
	} else if h.Server != nil {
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
	delay, network := s.host.untilServer(now), s.host.config.network
	var packets <-chan struct{}
	switch port := network.poller(); {
	case port == nil:
	case network.lastRead > 1 && network.lastRead < floodBatch:
		port.pause(max(0, min(delay, batchSpan)))
		return
	case now < network.busyUntil:
		port.await(max(0, min(delay, network.busyUntil-now)))
		return
	default:
		packets = port.readable()
	}
	s.timer.Reset(delay)
	select {
	case <-packets:
	case <-s.timer.C:
	case <-s.host.Queue().Ready():
	case <-s.done:
	}
}

func (s *sleeper) present() error { return nil }
