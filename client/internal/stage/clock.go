package stage

import "time"

const (
	// margin is how early a snapshot should arrive, to allow for some jitter unseen so far.
	margin = 2 * time.Millisecond
	// slewShare is how much faster or slower than real time the clock may run: a tenth.
	slewShare    = 10
	reviewPeriod = time.Second
	// maxBehind is how far behind the newest snapshot, beyond a tick, the clock may
	// fall before it jumps.
	maxBehind = 300 * time.Millisecond
)

// A Clock picks the level time to show in live play. It stays as close behind the
// server as lets each snapshot arrive before it is needed, so it adapts to jitter, and
// it gets there by running a little fast or slow rather than by jumping.
type Clock struct {
	tick, now, newest time.Duration
	started           bool

	owed        time.Duration // still to be gained, or if negative to be lost
	leastSlack  time.Duration // since the last review
	untilReview time.Duration
}

// Arrived notes a snapshot for a level time, from a server with a tick.
func (c *Clock) Arrived(at, tick time.Duration) {
	slack := at - tick - c.now - margin
	if !c.started || slack > maxBehind || at < c.newest {
		*c = Clock{tick: tick, now: at - tick - margin, newest: at, started: true, leastSlack: maxBehind, untilReview: reviewPeriod}
		return
	}
	c.newest, c.leastSlack = at, min(c.leastSlack, slack-c.owed)
	c.owed = min(c.owed, slack)
}

// Advance returns the time to show, after some real time has gone by.
func (c *Clock) Advance(elapsed time.Duration) time.Duration {
	slew := min(max(c.owed, -elapsed/slewShare), elapsed/slewShare)
	c.owed -= slew
	c.now = min(c.now+elapsed+slew, c.newest+MaxExtrapolation)
	if c.untilReview -= elapsed; c.untilReview <= 0 {
		if c.leastSlack < maxBehind {
			c.owed += max(c.leastSlack, 0)
		}
		c.leastSlack, c.untilReview = maxBehind, reviewPeriod
	}
	return c.now
}
