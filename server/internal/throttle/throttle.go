// Package throttle limits how often something may be done, by a clock that the caller
// supplies and in memory that no flood can grow.
package throttle

import (
	"hash/fnv"
	"net/netip"
	"time"
)

// Rate allows a burst of actions at once, and then one each interval.
type Rate struct {
	Burst    int
	Interval time.Duration
}

// Bucket tracks one actor. The zero value has its whole burst.
type Bucket struct{ fullAt time.Duration }

// Allow reports whether an action may happen now, and if so counts it.
func (b *Bucket) Allow(now time.Duration, rate Rate) bool {
	fullAt := max(b.fullAt, now) + rate.Interval
	if fullAt-now > time.Duration(rate.Burst)*rate.Interval {
		return false
	}
	b.fullAt = fullAt
	return true
}

// ByHost limits each host, and all of them together. A few hosts may share a bucket.
type ByHost struct {
	Each, All Rate

	hosts [509]Bucket
	total Bucket
}

// Allow reports whether a host may act now, and if so counts it.
func (l *ByHost) Allow(now time.Duration, address netip.Addr) bool {
	hash, bytes := fnv.New32a(), Host(address).As16()
	_, _ = hash.Write(bytes[:]) // a hash never fails
	return l.hosts[hash.Sum32()%uint32(len(l.hosts))].Allow(now, l.Each) && l.total.Allow(now, l.All)
}

// Host returns the part of an address that its owner cannot vary: all of it in IPv4,
// and the first 64 bits in IPv6.
func Host(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}
