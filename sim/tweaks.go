package sim

// Tweaks are later engines' changes to Quake 2's movement. A server names those that it
// applies to a client, whose prediction must apply the same.
type Tweaks uint8

// The tweaks.
const (
	// NoLandingDelay allows a jump at once after a hard landing.
	NoLandingDelay Tweaks = 1 << iota
	// NoWaterStroke keeps the jump key from setting a swimmer's upward speed.
	NoWaterStroke
	// FastFlight doubles a spectator's speed.
	FastFlight
	// GlidingFlight lets a spectator coast to a stop.
	GlidingFlight
	// QuakeWorld is that game's speed, friction and air control.
	QuakeWorld
	// MillisecondTimer has a [Motion]'s Timer count milliseconds.
	MillisecondTimer
)

// handling is the numbers that QuakeWorld has otherwise.
type handling struct {
	topSpeed, swimShare           float32
	groundFriction, waterFriction float32
}

func (t Tweaks) handling() handling {
	if t&QuakeWorld != 0 {
		return handling{topSpeed: 320, swimShare: 0.7, groundFriction: 4, waterFriction: 4}
	}
	return handling{topSpeed: runSpeed, swimShare: 0.5, groundFriction: groundFriction, waterFriction: 1}
}

// startTimer takes steps of 8 ms.
func (p *player) startTimer(reason MoveFlags, steps int) {
	if p.tweaks&MillisecondTimer != 0 {
		steps *= 8
	}
	p.state.Flags |= reason
	p.state.Timer = uint8(min(steps, 255))
}

func (p *player) countDown() {
	steps := max(p.command.Msec/8, 1)
	if p.tweaks&MillisecondTimer != 0 {
		if p.state.has(TimedWaterJump) {
			return // its 2,040 ms do not fit the timer, and the jump ends sooner by falling
		}
		steps = max(p.command.Msec, 1)
	}
	if steps < p.state.Timer {
		p.state.Timer -= steps
	} else if p.state.Timer > 0 {
		p.state.endTimer()
	}
}
