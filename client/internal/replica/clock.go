package replica

import "time"

const (
	// margin is how early a snapshot should arrive, to allow for some jitter unseen so far.
	margin       = 2 * time.Millisecond
	reviewPeriod = time.Second
	// Up to gentleError is made good by running a tenth fast or slow, which nobody
	// notices, and more by half. Beyond maxBehind the clock jumps.
	gentleError = 50 * time.Millisecond
	maxBehind   = 300 * time.Millisecond
)

// A Clock picks the level time to show in live play. It stays as close behind the
// server as lets each snapshot arrive before it is needed, so it adapts to jitter, and
// it gets there by running a little fast or slow rather than by jumping.
type Clock struct {
	tick, now, newest time.Duration
	running           bool

	owed        time.Duration // still to be gained, or if negative to be lost
	leastSlack  time.Duration // since the last review
	untilReview time.Duration
}

// Arrived notes a snapshot for a level time, from a server with a tick.
func (c *Clock) Arrived(at, tick time.Duration) {
	slack := at - tick - c.now - margin
	c.running = c.running && at >= c.newest
	c.tick, c.newest = tick, at
	c.leastSlack, c.owed = min(c.leastSlack, slack-c.owed), min(c.owed, slack)
}

// Advance returns the time to show, after some real time has gone by.
func (c *Clock) Advance(elapsed time.Duration) time.Duration {
	most := elapsed / 10
	if c.owed.Abs() > gentleError {
		most = elapsed / 2
	}
	slew := min(max(c.owed, -most), most)
	c.owed -= slew
	c.now = min(c.now+elapsed+slew, c.newest+MaxExtrapolation)
	c.untilReview -= elapsed

	switch ideal := c.newest - c.tick - margin; {
	case !c.running || ideal-c.now > maxBehind:
		c.running, c.now, c.owed = true, ideal, 0
	case c.untilReview > 0:
		return c.now
	case c.leastSlack < maxBehind:
		c.owed += max(c.leastSlack, 0)
	}
	c.leastSlack, c.untilReview = maxBehind, reviewPeriod
	return c.now
}
