package emitters

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
)

// vec is a position, direction or colour. Go keeps a struct in registers, but not an
// array such as mgl32.Vec3.
type vec struct{ x, y, z float32 }

func vecOf(v mgl32.Vec3) vec { return vec{v[0], v[1], v[2]} }
func grey(level float32) vec { return vec{level, level, level} }

func (a vec) array() mgl32.Vec3          { return mgl32.Vec3{a.x, a.y, a.z} }
func (a vec) add(b vec) vec              { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec              { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) mul(b vec) vec              { return vec{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec) div(b vec) vec              { return vec{a.x / b.x, a.y / b.y, a.z / b.z} }
func (a vec) scale(s float32) vec        { return vec{a.x * s, a.y * s, a.z * s} }
func (a vec) along(b vec, s float32) vec { return vec{a.x + b.x*s, a.y + b.y*s, a.z + b.z*s} }
func (a vec) dot(b vec) float32          { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float32            { return sqrt(a.dot(a)) }
func (a vec) unit() vec                  { return a.scale(1 / (a.length() + 1e-20)) }
func (a vec) mean() float32              { return (a.x + a.y + a.z) * (1.0 / 3) }
func (a vec) peak() float32              { return max(a.x, a.y, a.z) }
func (a vec) least(b vec) vec            { return vec{min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)} }
func (a vec) most(b vec) vec             { return vec{max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)} }

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// limited dims a colour until no channel passes a ceiling, keeping its hue.
func (a vec) limited(ceiling float32) vec {
	if peak := a.peak(); peak > ceiling {
		return a.scale(ceiling / peak)
	}
	return a
}

// hue scales a colour to a peak of 1. Black becomes white.
func (a vec) hue() vec {
	if peak := a.peak(); peak > 0 {
		return a.most(vec{}).scale(1 / peak)
	}
	return grey(1)
}

// tangents returns two unit vectors at right angles to a third and to each other.
func (a vec) tangents() (u, v vec) {
	other := vec{z: 1}
	if abs(a.z) > 0.7 {
		other = vec{x: 1}
	}
	u = a.cross(other).unit()
	return u, a.cross(u)
}

func sqrt(x float32) float32   { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32    { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func floor(x float32) float32  { return float32(math.Floor(float64(x))) }
func fract(x float32) float32  { return x - floor(x) }
func pow(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }

func sincos(degrees float32) (sin, cos float32) {
	s, c := math.Sincos(float64(degrees) * math.Pi / 180)
	return float32(s), float32(c)
}

// clamp turns NaN into low.
func clamp(x, low, high float32) float32 {
	if x > high {
		return high
	}
	if x > low {
		return x
	}
	return low
}

// random is a small generator. Each task seeds its own, so no result depends on the
// number of cores.
type random uint64

func (r *random) next() float32 {
	*r += 0x9e3779b97f4a7c15
	x := uint64(*r)
	x = (x ^ x>>31) * 0xd6e8feb86659fd93
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return float32(x>>40) / (1 << 24)
}

// inDisc returns a point of the unit disc.
func (r *random) inDisc() (x, y float32) {
	for {
		x, y = 2*r.next()-1, 2*r.next()-1
		if x*x+y*y <= 1 {
			return x, y
		}
	}
}

// spiral returns one of count points that cover the unit disc evenly.
func spiral(i, count int, shift, turn float32) (x, y float32) {
	const goldenAngle = 137.50776
	radius := sqrt((float32(i) + shift) / float32(count))
	sin, cos := sincos(float32(i)*goldenAngle + 360*turn)
	return radius * cos, radius * sin
}

// inParallel does the tasks from 0 to count on every core. Each core has a scratch value.
func inParallel[Scratch any](count int, do func(task int, scratch *Scratch)) {
	var next atomic.Int64
	var cores sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		cores.Go(func() {
			var scratch Scratch
			for task := int(next.Add(1)) - 1; task < count; task = int(next.Add(1)) - 1 {
				do(task, &scratch)
			}
		})
	}
	cores.Wait()
}
