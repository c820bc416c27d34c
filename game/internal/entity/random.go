package entity

import (
	"math/bits"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

// Random is a SplitMix64 generator. Unlike those of math/rand, its state is a plain
// number, and its results are fixed for all releases of Go.
type Random uint64

// Uint64 returns 64 random bits.
func (r *Random) Uint64() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Intn returns a number from 0 to n-1.
func (r *Random) Intn(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Float returns a number from 0 to just under 1.
func (r *Random) Float() float32 { return exact.Mul(float32(r.Uint64()>>40), 1.0/(1<<24)) }

// Chance is true with the given probability.
func (r *Random) Chance(probability float32) bool { return r.Float() < probability }

// Between returns a number from low to high.
func (r *Random) Between(low, high float32) float32 { return low + exact.Mul(r.Float(), high-low) }

// Spread returns a number from -reach to reach.
func (r *Random) Spread(reach float32) float32 { return r.Between(-reach, reach) }

// Scatter returns a point within reach of zero on each axis.
func (r *Random) Scatter(reach mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{r.Spread(reach[0]), r.Spread(reach[1]), r.Spread(reach[2])}
}

// Duration returns a time from low to high.
func (r *Random) Duration(low, high time.Duration) time.Duration {
	return low + time.Duration(r.Intn(int((high-low)/time.Millisecond)+1))*time.Millisecond
}

// Pick returns one of the choices.
func (r *Random) Pick(choices ...string) string { return choices[r.Intn(len(choices))] }
