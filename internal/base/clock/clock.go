// Package clock is the one clock for all that paces or measures. It is precise to a
// microsecond on every platform.
package clock

import "time"

// Since is the time that has passed since a reading of [Now].
func Since(start time.Time) time.Duration { return Now().Sub(start) }

// counted is the time that a counter of some frequency takes to count ticks. Whole seconds
// are taken apart, since ticks times nanoseconds would overflow within the hour.
func counted(ticks, hertz int64) time.Duration {
	return time.Duration(ticks/hertz)*time.Second + time.Duration(ticks%hertz)*time.Second/time.Duration(hertz)
}
