package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	whole      = 1 << 16
	filterBits = 6
)

func samplers() {
	for _, addressing := range []string{"repeat", "clamp", "warp"} {
		for _, filter := range []string{"Nearest", "Bilinear"} {
			sampler(addressing, filter)
		}
	}
}

// sampler keeps a pixel's two coordinates in the two words of its lane, so that one multiplication serves both.
func sampler(addressing, filter string) {
	function(addressing+filter, "pixels *uint32, count int, texels *uint32, size, stride uint32, u, v, w, stepU, stepV, stepW, phase float32")
	pixels, texels, size, indices := pointer("pixels"), pointer("texels"), parameter("size"), AllocLocal(4*lanes)
	steps := op(plain(VPOR), op(VPSLLD, parameter("stride"), Imm(16)), integers(1))
	below := GP64()
	if filter == "Bilinear" {
		Load(Param("stride"), below.As32())
		LEAQ(element(texels, below), below)
	}
	fetch := func(index reg.Register, at vector) {
		VMOVDQU(op(VPMADDWD, op(VPMULHUW, at, size), steps), indices)
		if filter == "Bilinear" {
			VMOVDQU(fetchBilinear(texels, below, indices, op(VPMULLW, at, size)), element(pixels, index))
		} else {
			VMOVDQU(fetchNearest(texels, indices), element(pixels, index))
		}
	}
	if addressing == "repeat" {
		chordLoop(fetch)
	} else {
		locateLoop(addressing, fetch)
	}
}

// chordLoop holds U, V and W in the first three lanes of each half, and finds them at the ends of each chord.
func chordLoop(fetch func(index reg.Register, at vector)) {
	three := func(u, v, w string) vector {
		return insert(insert(parameter(w), parameter(u), 0x11), parameter(v), 0x22)
	}
	divide := func(uvw vector) vector { return op(VDIVPS, uvw, op(VPERMILPS, uvw, U8(0b10101010))) }
	r := ramp{three("u", "v", "w"), three("stepU", "stepV", "stepW")}
	from, x, last := divide(r.start), op1(VMOVUPS, floats(0)), op(VSUBPS, counted(), floats(1))
	lowWords := shuffle("lowWords", [16]uint32{0, 1, 4, 5, 0, 1, 4, 5, 0, 1, 4, 5, 0, 1, 4, 5})
	laneWords := table("laneWords", func(lane int) uint32 { return uint32(lane | lane<<16) })
	loop(func(index reg.Register) {
		end := op(VMINPS, op(VADDPS, x, floats(lanes)), last)
		to := divide(r.at(end))
		step := op(VDIVPS, op(VSUBPS, to, from), op(VMAXPS, op(VSUBPS, end, x), floats(1)))
		start, step := op(VPSHUFB, op1(VCVTTPS2DQ, from), lowWords), op(VPSHUFB, op1(VCVTTPS2DQ, step), lowWords)
		VMOVAPS(to, from)
		VMOVAPS(end, x)
		fetch(index, op(VPADDW, start, op(VPMULLW, step, laneWords)))
	})
}

// locateLoop divides at every pixel.
func locateLoop(addressing string, fetch func(index reg.Register, at vector)) {
	u, v, w := ramp{parameter("u"), parameter("stepU")}, ramp{parameter("v"), parameter("stepV")}, ramp{parameter("w"), parameter("stepW")}
	rampLoop(func(index reg.Register, x vector) {
		distance := op(VDIVPS, op1(VMOVUPS, floats(1)), w.at(x))
		across, down := op(VMULPS, u.at(x), distance), op(VMULPS, v.at(x), distance)
		if addressing == "warp" {
			phase := parameter("phase")
			across, down = op(VADDPS, across, sway(down, phase)), op(VADDPS, down, sway(across, phase))
		}
		across, down = op1(VCVTTPS2DQ, across), op1(VCVTTPS2DQ, down)
		if addressing == "clamp" {
			across, down = clamp(across, whole-1), clamp(down, whole-1)
		}
		at := YMM()
		VPBLENDW(U8(0b10101010), op(VPSLLD, down, Imm(16)), across, at)
		fetch(index, at)
	})
}

func sway(coordinate, phase vector) vector {
	turns := op1(VCVTTPS2DQ, op(VADDPS, op(VMULPS, coordinate, floats(4/math.Pi)), phase))
	angle := op(VMULPS, op1(VCVTDQ2PS, op(VPSLLD, turns, Imm(16))), floats(1.0/(1<<31)))
	quarter := op(VMULPS, angle, op(VSUBPS, op1(VMOVUPS, floats(1)), abs(angle)))
	return op(VMULPS, quarter, op(VADDPS, op(VMULPS, abs(quarter), floats(0.9*whole/4)), floats(0.775*whole/4)))
}

func abs(x vector) vector { return op(VANDPS, x, integers(math.MaxInt32)) }

// indexPair loads two neighbouring lanes' indices.
func indexPair(indices Mem, lane int) [2]reg.Register {
	low, high := GP64(), GP64()
	MOVQ(indices.Offset(4*lane), high)
	MOVL(high.As32(), low.As32())
	SHRQ(Imm(32), high)
	return [2]reg.Register{low, high}
}

// insert puts a value into some lanes of a vector, or starts one if there is none.
func insert(into, value vector, mask uint8) vector {
	if into == nil {
		return value
	}
	VPBLENDD(U8(mask), value, into, into)
	return into
}

// fetchNearest loads texels one by one, since gathers are slow on AMD's processors and on patched ones of Intel's.
func fetchNearest(texels reg.Register, indices Mem) (result vector) {
	for lane := 0; lane < lanes; lane += 2 {
		for i, index := range indexPair(indices, lane) {
			result = insert(result, op1(VPBROADCASTD, element(texels, index)), 1<<(lane+i))
		}
	}
	return result
}

func fetchBilinear(texels, texelsBelow reg.Register, indices Mem, fractions vector) vector {
	// Each word becomes the weights of two texels, a byte each.
	weights := op(VPADDW, op(VPMULLW, op(VPSRLW, fractions, Imm(16-filterBits)), words(255)), words(1<<filterBits))
	weigh := func(pairs vector, weights Op) vector {
		return op(VPMULHRSW, op(VPMADDUBSW, pairs, weights), words(1<<(15-filterBits)))
	}
	sideBySide := shuffle("sideBySide", [16]uint32{0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15})
	var halves [2]vector
	for half := range halves {
		// Packing interleaves the halves, so one has pixels 0, 1, 4 and 5.
		var above, below vector
		for side := range 2 {
			for i, index := range indexPair(indices, 2*half+4*side) {
				mask := uint8(0b11) << (4*side + 2*i)
				above = insert(above, op1(VPBROADCASTQ, element(texels, index)), mask)
				below = insert(below, op1(VPBROADCASTQ, element(texelsBelow, index)), mask)
			}
		}
		across := op(VPSHUFB, weights, repeatedWords(4*half))
		above, below = weigh(op(VPSHUFB, above, sideBySide), across), weigh(op(VPSHUFB, below, sideBySide), across)
		halves[half] = weigh(op(plain(VPOR), above, op(VPSLLW, below, Imm(8))), op(VPSHUFB, weights, repeatedWords(4*half+1)))
	}
	return op(VPACKUSWB, halves[0], halves[1])
}

// repeatedWords is a shuffle that gives one word four times, and then the same word of the next lane.
func repeatedWords(word int) Mem {
	var bytes [16]uint32
	for i := range bytes {
		bytes[i] = uint32(2*word + i/8*4 + i%2)
	}
	return shuffle("repeatedWords"+string(rune('0'+word)), bytes)
}
