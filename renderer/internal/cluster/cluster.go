// Package cluster lists, for each cell of a grid that fills a view, the lights that reach it.
package cluster

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/internal/camera"
)

// The grid, as in shaders/clustered.glsl. Each slice is 2^(2/3) times as far as the one before.
const (
	Columns, Rows, Slices = 16, 9, 12
	cells                 = Columns * Rows * Slices
)

var sliceStarts = func() (starts [Slices + 1]float32) {
	for i := range starts {
		starts[i] = 32 * float32(math.Exp2(float64(i)/1.5))
	}
	starts[0], starts[Slices] = 0, math.MaxFloat32
	return starts
}()

// MaxLights is the most that one cell lists.
const MaxLights = 48

// Grid holds the lists. Its memory is reused.
type Grid struct {
	counts [cells]uint8
	lights [cells][MaxLights]uint16
}

// Reset empties every cell.
func (g *Grid) Reset() { clear(g.counts[:]) }

// Add lists a light in each cell that it may reach and that has fewer than some limit.
func (g *Grid) Add(c *camera.Camera, light uint16, center mgl32.Vec3, radius float32, limit uint8) {
	at := c.Local(center)
	cell := func(share float32, count int) int { return min(max(int((share+1)/2*float32(count)), 0), count-1) }
	for slice := range Slices {
		near, far := max(sliceStarts[slice], at[2]-radius), min(sliceStarts[slice+1], at[2]+radius)
		if !(near < far) {
			continue
		}
		gap := max(near-at[2], at[2]-far, 0)
		width := float32(math.Sqrt(float64(max(radius*radius-gap*gap, 0))))
		from, to := c.Cover(mgl32.Vec3{at[0] - width, at[1] - width, near}, mgl32.Vec3{at[0] + width, at[1] + width, far})
		for row := cell(from[1], Rows); row <= cell(to[1], Rows); row++ {
			for column := cell(from[0], Columns); column <= cell(to[0], Columns); column++ {
				if i := (slice*Rows+row)*Columns + column; g.counts[i] < min(limit, MaxLights) {
					g.lights[i][g.counts[i]] = light
					g.counts[i]++
				}
			}
		}
	}
}

// Append adds where each cell's list starts and the last one ends, counted from the first word added, and then the lists.
func (g *Grid) Append(words []uint32) []uint32 {
	first := len(words)
	words = slices.Grow(words, cells+1)[:first+cells+1]
	for i, count := range g.counts {
		words[first+i] = uint32(len(words) - first)
		for _, light := range g.lights[i][:count] {
			words = append(words, uint32(light))
		}
	}
	words[first+cells] = uint32(len(words) - first)
	return words
}
