//go:build cgo

package gpu

import (
	"time"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Timer measures stretches of a command buffer on the device's own clock.
type Timer struct {
	device *Device
	pool   vk.QueryPool
	ticks  []uint64
}

// NewTimer makes a timer for consecutive stretches, or returns nil if the queue has no clock.
func (s *Scope) NewTimer(stretches int) *Timer {
	if s.device.Queue.TimestampBits == 0 {
		return nil
	}
	return &Timer{device: s.device, ticks: make([]uint64, stretches+1), pool: create(s, "create a query pool", &vk.QueryPoolCreateInfo{
		SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypeTimestamp, QueryCount: uint32(stretches + 1),
	}, vk.CreateQueryPool, vk.DestroyQueryPool)}
}

// Start begins the first stretch, outside any pass.
func (t *Timer) Start(c *Commands) {
	vk.CmdResetQueryPool(c.handle, t.pool, 0, uint32(len(t.ticks)))
	vk.CmdWriteTimestamp(c.handle, vk.PipelineStageBottomOfPipeBit, t.pool, 0)
}

// End ends a stretch and begins the next. Each must be ended.
func (t *Timer) End(c *Commands, stretch int) {
	vk.CmdWriteTimestamp(c.handle, vk.PipelineStageBottomOfPipeBit, t.pool, uint32(stretch+1))
}

// Read fetches the stretches' lengths, once the commands have run.
func (t *Timer) Read(lengths []time.Duration) {
	d, first := t.device, unsafe.Pointer(&t.ticks[0])
	result := vk.GetQueryPoolResults(d.handle, t.pool, 0, uint32(len(t.ticks)), uint(8*len(t.ticks)), first, 8, vk.QueryResultFlags(vk.QueryResult64Bit))
	if result == vk.Success {
		stretchLengths(lengths, t.ticks, d.Queue.TimestampBits, d.Adapter.Limits.TimestampPeriod)
	}
}

// stretchLengths allows for a clock that wraps, and for one whose readings within a
// pass come slightly out of order.
func stretchLengths(lengths []time.Duration, ticks []uint64, bits uint32, period float32) {
	mask, last := ^uint64(0)>>(64-bits), ticks[0]
	for i := range lengths {
		lengths[i] = 0
		if elapsed := (ticks[i+1] - last) & mask; elapsed < mask/2 {
			lengths[i], last = time.Duration(float64(elapsed)*float64(period)), ticks[i+1]
		}
	}
}
