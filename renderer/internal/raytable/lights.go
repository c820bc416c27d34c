package raytable

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/emitters"
)

// Emitter has the layout of Emitter in shaders/trace_emitters.glsl.
type Emitter struct {
	position     mgl32.Vec3
	inverseReach float32
	direction    mgl32.Vec3
	outerCone    float32
	color        mgl32.Vec3
	inverseCone  float32
	falloff      [3]float32
	radius       uint16
	style        uint8
	wrapAndKind  uint8
}

// Emitters returns a level's table.
func Emitters(all []emitters.Emitter) []Emitter {
	table := make([]Emitter, len(all))
	for i, e := range all {
		table[i] = Emitter{
			e.Position, 1 / e.Reach, e.Direction, e.Cone[0], e.Color, 1 / (e.Cone[1] - e.Cone[0]), e.Falloff,
			Half(e.Radius), e.Style, uint8(e.Wrap*63+0.5) | uint8(e.Kind)<<6,
		}
	}
	return table
}

// strata is how many emitters a pixel weighs: STRATA in shaders/trace_emitters.glsl.
const strata = 8

// Lists returns the table of the emitters that reach each of so many faces, and then each cell of the lighting's grid.
func Lists(lighting *emitters.Lighting, faces int) []uint32 {
	const headWords = 3
	origin, width, size := lighting.Cells()
	cells := size[0] * size[1] * size[2]
	words := make([]uint32, headWords*(faces+cells))
	add := func(number int, list []emitters.Candidate) {
		ends := stratify(list)
		copy(words[headWords*number:], []uint32{uint32(len(words)), binary.LittleEndian.Uint32(ends[:]), binary.LittleEndian.Uint32(ends[4:])})
		for _, c := range list {
			words = append(words, uint32(c.Emitter))
		}
	}
	for face := range faces {
		add(face, lighting.FaceLights(int32(face)))
	}
	for cell := range cells {
		steps := mgl32.Vec3{float32(cell % size[0]), float32(cell / size[0] % size[1]), float32(cell / size[0] / size[1])}
		add(faces+cell, lighting.Candidates(origin.Add(steps.Add(mgl32.Vec3{0.5, 0.5, 0.5}).Mul(width))))
	}
	return words
}

// stratify cuts a list, strongest first, into runs and returns where each ends. A shader draws evenly
// from each run, so they should be alike in their sums, and yet not so long that their ends differ much.
// Equal sums of the weights to a power under 1 serve both. Empty runs come last.
func stratify(list []emitters.Candidate) (ends [strata]uint8) {
	cost := func(i int) float64 { return math.Pow(float64(list[i].Weight), 0.75) }
	var left float64
	for i := range list {
		left += cost(i)
	}
	end := 0
	for stratum := range strata - 1 {
		share, taken := left/float64(strata-stratum), 0.0
		for start := end; end < len(list) && (end == start || taken+cost(end)/2 < share && len(list)-end >= strata-stratum); end++ {
			taken += cost(end)
		}
		ends[stratum], left = uint8(end), left-taken
	}
	ends[strata-1] = uint8(len(list))
	return ends
}
