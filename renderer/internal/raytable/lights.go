package raytable

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/emitters"
)

// Emitter has the layout of Emitter in shaders/trace_emitters.glsl. A pixel reads the first eight
// words of many, so they are packed tightly.
type Emitter struct {
	position mgl32.Vec3
	// The luminance at a distance d is max(1 - d*inverseReach, 0) / (falloff[0] + falloff[1]*d + falloff[2]*d*d).
	falloff      [3]shortFloat
	inverseReach shortFloat
	direction    [3]int16
	style        uint8
	wrapAndKind  uint8
	outerCone    int16      // over 2, as a fraction
	inverseCone  shortFloat // of the difference between the cosines
	hue          mgl32.Vec3 // at a luminance of 1
	radius       float32
}

// shortFloat is the upper half of a float32.
type shortFloat uint16

func shorten(x float32) shortFloat { return shortFloat((math.Float32bits(x) + 0x8000) >> 16) }

func toSigned(x float32) int16 {
	return int16(math.Round(float64(mgl32.Clamp(x, -1, 1) * math.MaxInt16)))
}

// Emitters returns a level's table.
func Emitters(all []emitters.Emitter) []Emitter {
	table := make([]Emitter, len(all))
	for i, e := range all {
		dim := 1 / max(e.Color.Dot(mgl32.Vec3{0.3, 0.55, 0.15}), 1e-12) // luminance in shaders/deferred.glsl
		table[i] = Emitter{
			position:     e.Position,
			falloff:      [3]shortFloat{shorten(e.Falloff[0] * dim), shorten(e.Falloff[1] * dim), shorten(e.Falloff[2] * dim)},
			inverseReach: shorten(1 / e.Reach),
			direction:    [3]int16{toSigned(e.Direction[0]), toSigned(e.Direction[1]), toSigned(e.Direction[2])},
			style:        e.Style, wrapAndKind: uint8(e.Wrap*63+0.5) | uint8(e.Kind)<<6,
			outerCone: toSigned(e.Cone[0] / 2), inverseCone: shorten(1 / (e.Cone[1] - e.Cone[0])),
			hue: e.Color.Mul(dim), radius: e.Radius,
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
