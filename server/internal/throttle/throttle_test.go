package throttle_test

import (
	"net/netip"
	"testing"
	"time"

	"github.com/q2vk/q2vk/server/internal/throttle"
)

// allowed makes a hundred attempts, and counts those that pass.
func allowed(attempt func(i byte) bool) (count int) {
	for i := range byte(100) {
		if attempt(i) {
			count++
		}
	}
	return count
}

func TestABucketRefillsUpToItsBurst(t *testing.T) {
	var bucket throttle.Bucket
	rate := throttle.Rate{Burst: 3, Interval: time.Second}
	for _, step := range []struct {
		now  time.Duration
		want int
	}{{0, 3}, {time.Second - 1, 0}, {2 * time.Second, 2}, {time.Hour, 3}} {
		if got := allowed(func(byte) bool { return bucket.Allow(step.now, rate) }); got != step.want {
			t.Errorf("at %v, %d passed, want %d", step.now, got, step.want)
		}
	}
}

func TestAFloodLeavesRoomForOtherHosts(t *testing.T) {
	limit := throttle.ByHost{Each: throttle.Rate{Burst: 2, Interval: time.Second}, All: throttle.Rate{Burst: 10, Interval: time.Second}}
	oneSubnet := func(i byte) bool { return limit.Allow(0, netip.AddrFrom16([16]byte{0x20, 0x01, 0x0d, 0xb8, 15: i})) }
	if got := allowed(oneSubnet); got != 2 {
		t.Errorf("%d passed from one IPv6 subnet, want 2", got)
	}
	manyHosts := func(i byte) bool { return limit.Allow(0, netip.AddrFrom4([4]byte{192, 0, 2, i})) }
	if got := allowed(manyHosts); got != 8 {
		t.Errorf("%d passed from other hosts, want the 8 that were left", got)
	}
}
