//go:build cgo

package gpu

import (
	"errors"
	"time"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Timer measures intervals of a command buffer on the device's own clock.
type Timer struct {
	device  *Device
	pool    vk.QueryPool
	ticks   []uint64
	lengths [MaxIntervals]time.Duration

	uses   int
	shares shares
}

// A software driver shades all intervals together, tile by tile, and is 12% slower
// with a barrier after each. So it does that once in this many uses.
const usesPerSplit = 16

// MaxIntervals is the most that a timer measures in one command buffer.
const MaxIntervals = 47

// NewTimer makes a timer for consecutive intervals, or returns nil if the queue has no clock.
func (s *Scope) NewTimer() *Timer {
	if s.device.Queue.TimestampBits == 0 {
		return nil
	}
	t := &Timer{device: s.device, ticks: make([]uint64, MaxIntervals+1), shares: make(shares, MaxIntervals)}
	t.pool = create(s, "create a query pool", &vk.QueryPoolCreateInfo{
		SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypeTimestamp, QueryCount: t.queries(),
	}, vk.CreateQueryPool, vk.DestroyQueryPool)
	return t
}

// queries counts one for each tick, and a spare for each.
func (t *Timer) queries() uint32 { return uint32(2 * len(t.ticks)) }

func (t *Timer) splits() bool { return !t.device.Adapter.Software() || t.uses%usesPerSplit == 1 }

// Start begins the first of some intervals, outside any pass.
func (t *Timer) Start(c *Commands, count int) {
	if count != len(t.shares) {
		t.ticks, t.shares, t.uses = t.ticks[:count+1], t.shares[:count], 0
	}
	t.uses++
	vk.CmdResetQueryPool(c.handle, t.pool, 0, t.queries())
	vk.CmdWriteTimestamp(c.handle, vk.PipelineStageBottomOfPipeBit, t.pool, 0)
}

// End ends an interval and begins the next. Each must be ended, and the last outside any
// pass, or the time to store and resolve the picture would be left out.
func (t *Timer) End(c *Commands, interval int) {
	tick, stage := interval+1, vk.PipelineStageBottomOfPipeBit
	if c.inPass && tick == len(t.shares) {
		t.device.fail(errors.New("a frame's timing ends within a render pass"))
	}
	if !t.splits() && tick < len(t.shares) {
		stage = vk.PipelineStageTopOfPipeBit // which waits for nothing
	}
	vk.CmdWriteTimestamp(c.handle, stage, t.pool, uint32(tick))
	if t.splits() && t.device.Adapter.Software() {
		// Lavapipe reads its clock along with whatever is drawn before the next timestamp.
		vk.CmdWriteTimestamp(c.handle, stage, t.pool, uint32(len(t.ticks)+tick))
	}
}

// Read fetches the intervals' lengths, once the commands have run.
func (t *Timer) Read() []time.Duration {
	d, first, lengths := t.device, unsafe.Pointer(&t.ticks[0]), t.lengths[:len(t.shares)]
	result := vk.GetQueryPoolResults(d.handle, t.pool, 0, uint32(len(t.ticks)), uint(8*len(t.ticks)), first, 8, vk.QueryResultFlags(vk.QueryResult64Bit))
	if result != vk.Success {
		return nil
	}
	intervalLengths(lengths, t.ticks, d.Queue.TimestampBits, d.Adapter.Limits.TimestampPeriod)
	t.shares.apply(lengths, t.splits())
	return lengths
}

// shares are the intervals' parts of their total, when they last ran apart.
type shares []float64

// apply learns from intervals that ran apart, and divides the total of those that did not.
func (s shares) apply(lengths []time.Duration, apart bool) {
	var total time.Duration
	for _, length := range lengths {
		total += length
	}
	for i := range lengths {
		if apart {
			s[i] = float64(lengths[i]) / float64(max(total, 1))
		} else {
			lengths[i] = time.Duration(s[i] * float64(total))
		}
	}
}

// intervalLengths allows for a clock that wraps, and for one whose readings within a
// pass come slightly out of order.
func intervalLengths(lengths []time.Duration, ticks []uint64, bits uint32, period float32) {
	mask, last := ^uint64(0)>>(64-bits), ticks[0]
	for i := range lengths {
		lengths[i] = 0
		if elapsed := (ticks[i+1] - last) & mask; elapsed < mask/2 {
			lengths[i], last = time.Duration(float64(elapsed)*float64(period)), ticks[i+1]
		}
	}
}
