package paint

import (
	"math"
	"sync"
)

// Hash gives each pair of integers its own number from 0 to 1.
func Hash(x, y int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 + 0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}

const noiseSide = 256

// noiseTable holds every octave summed, so that a sample costs one lookup.
var noiseTable = sync.OnceValue(func() *[noiseSide][noiseSide]float32 {
	var table [noiseSide][noiseSide]float32
	weight := 0.9
	for cells := 4; cells <= noiseSide/2; cells *= 2 {
		addOctave(&table, cells, weight)
		weight *= 0.62
	}
	return &table
})

func addOctave(table *[noiseSide][noiseSide]float32, cells int, weight float64) {
	size := noiseSide / cells
	corner := func(x, y int) float64 { return Hash(x%cells+cells*7, y%cells) - 0.5 }
	ease := make([]float64, size)
	for i := range ease {
		ease[i] = Step(0, float64(size), float64(i))
	}
	for cell := range cells * cells {
		cx, cy := cell%cells, cell/cells
		a, b, c, d := corner(cx, cy), corner(cx+1, cy), corner(cx, cy+1), corner(cx+1, cy+1)
		for y, v := range ease {
			left, right := a+(c-a)*v, b+(d-b)*v
			for x, u := range ease {
				// The offset keeps the octaves' grids from lining up.
				table[(cy*size+y+cells*5)%noiseSide][(cx*size+x+cells*3)%noiseSide] += float32(weight * (left + (right-left)*u))
			}
		}
	}
}

// Noise is a cloudy field from about -1 to 1 that repeats every 128 units.
func Noise(x, y float64) float64 {
	table := noiseTable()
	fx, fy := math.Floor(x*2), math.Floor(y*2)
	u, v := x*2-fx, y*2-fy
	ix, iy := uint8(int(fx)), uint8(int(fy))
	top := float64(table[iy][ix])*(1-u) + float64(table[iy][ix+1])*u
	bottom := float64(table[iy+1][ix])*(1-u) + float64(table[iy+1][ix+1])*u
	return top*(1-v) + bottom*v
}
