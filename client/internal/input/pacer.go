package input

import "time"

// maxBacklog is the longest stall that commands make up for. After a longer one the
// player carries on from where it was, instead of running blind through the gap.
const maxBacklog = 500 * time.Millisecond

// A Pacer cuts the clock into commands of one length, whatever the frame rate. The
// rules of movement round after each command, so equal commands give equal jumps.
type Pacer struct {
	covered time.Duration // commands account for the clock up to here
}

// Restart forgets any time before now.
func (p *Pacer) Restart(now time.Duration) { p.covered = now }

// Due reports whether a whole command's length has gone by, and if so uses it up.
func (p *Pacer) Due(now time.Duration, msec uint8) bool {
	length := time.Duration(msec) * time.Millisecond
	p.covered = max(p.covered, now-maxBacklog)
	if now-p.covered < length {
		return false
	}
	p.covered += length
	return true
}

// Pending is the milliseconds that no command covers yet.
func (p *Pacer) Pending(now time.Duration) uint8 {
	return uint8(min((now-p.covered)/time.Millisecond, 250))
}
