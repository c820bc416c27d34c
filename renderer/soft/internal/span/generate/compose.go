package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	shareBits = 8
	opaque    = 1 << shareBits
)

func compositors() {
	mix()
	compositor("coverAVX2", cover)
	compositor("overAVX2", func(f fragments) {
		VMOVUPS(toward(op1(VMOVUPS, f.target), f.pixels, f.share()), f.target)
	})
	compositor("addAVX2", func(f fragments) {
		VMOVUPS(op(VPADDUSB, toward(op1(VMOVUPS, integers(0)), f.pixels, f.share()), f.target), f.target)
	})
}

// toward mixes the even bytes and the odd bytes apart, each in a word.
func toward(from, to, share vector) vector {
	share = op(plain(VPOR), share, op(VPSLLD, share, Imm(16)))
	rest := op(VPSUBW, op1(VMOVUPS, words(opaque)), share)
	sum := func(from, to vector) vector {
		return op(VPADDW, op(VPADDW, op(VPMULLW, from, rest), op(VPMULLW, to, share)), words(opaque/2))
	}
	even := sum(op(plain(VPAND), from, words(0xff)), op(plain(VPAND), to, words(0xff)))
	odd := sum(op(VPSRLW, from, Imm(8)), op(VPSRLW, to, Imm(8)))
	return op(plain(VPOR), op(VPSRLW, even, Imm(8)), op(plain(VPAND), odd, words(0xff00)))
}

func mix() {
	function("mixAVX2", "pixels *uint32, count int, others *uint32, start, step float32")
	pixels, others, share := pointer("pixels"), pointer("others"), rampParameter()
	rampLoop(func(index reg.Register, x vector) {
		weight := clamp(op1(VCVTTPS2DQ, share.at(x)), opaque)
		mixed := toward(op1(VMOVUPS, element(pixels, index)), op1(VMOVUPS, element(others, index)), weight)
		VMOVUPS(mixed, element(pixels, index))
	})
}

// fragments is a vector of pixels on their way to the picture.
type fragments struct {
	target, targetDepths Mem
	pixels, depths       vector
	shown                vector // a mask of those in the run that pass the depth test
	alpha                vector // the least, or the opacity
}

func compositor(name string, write func(fragments)) {
	function(name, "targets *uint32, count int, depths *float32, pixels *uint32, start, step float32, alpha uint32")
	targets, depths, pixels, depth, alpha := pointer("targets"), pointer("depths"), pointer("pixels"), rampParameter(), parameter("alpha")
	count := counted()
	rampLoop(func(index reg.Register, x vector) {
		f := fragments{target: element(targets, index), targetDepths: element(depths, index), depths: depth.at(x), alpha: alpha}
		f.pixels = op1(VMOVUPS, element(pixels, index))
		f.shown = op(VANDPS, greater(count, x), greater(f.depths, f.targetDepths))
		write(f)
	})
}

func greater(a vector, b Op) vector {
	const greaterOrdered = 0x1e
	mask := YMM()
	VCMPPS(U8(greaterOrdered), b, a, mask)
	return mask
}

func (f fragments) share() vector {
	alpha := op(VPADDD, op(VPSRLD, f.pixels, Imm(24)), op(VPSRLD, f.pixels, Imm(31)))
	return op(plain(VPAND), op(VPSRLD, op(VPMADDWD, alpha, f.alpha), Imm(shareBits)), f.shown)
}

func cover(f fragments) {
	shown := op(plain(VPANDN), op(VPCMPGTD, f.alpha, op(VPSRLD, f.pixels, Imm(24))), f.shown)
	store := func(values vector, to Mem) {
		chosen := op1(VMOVUPS, to)
		VBLENDVPS(shown, values, chosen, chosen)
		VMOVUPS(chosen, to)
	}
	store(f.pixels, f.target)
	store(f.depths, f.targetDepths)
}
