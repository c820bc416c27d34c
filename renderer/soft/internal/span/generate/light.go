package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lightRow is the length of one of span.Light's rows.
const lightRow = 512 + lanes

func lights() {
	interpolate()
	shade()
	unpack()
	between()
	addPointLight()
	illuminate("modulateAVX2", modulate)
	illuminate("brightenAVX2", brighten)
}

func lightAt(light, index reg.Register, channel int) Mem {
	return element(light, index).Offset(4 * lightRow * channel)
}

// byteOf returns one byte of each pixel, as a float.
func byteOf(pixels vector, number int) vector {
	if number > 0 {
		pixels = op(VPSRLD, pixels, Imm(uint64(8*number)))
	}
	return op1(VCVTDQ2PS, op(plain(VPAND), pixels, integers(0xff)))
}

func interpolate() {
	function("interpolateAVX2", "values *float32, count int, start, step float32")
	values, r := pointer("values"), rampParameter()
	rampLoop(func(index reg.Register, x vector) { VMOVUPS(r.at(x), element(values, index)) })
}

func shade() {
	function("shadeAVX2", "light *float32, count int, ramps *float32")
	light, address := pointer("light"), pointer("ramps")
	ramps := []ramp{rampField(address, 0), rampField(address, 1), rampField(address, 2)}
	rampLoop(func(index reg.Register, x vector) {
		for channel, r := range ramps {
			VMOVUPS(r.at(x), lightAt(light, index, channel))
		}
	})
}

func unpack() {
	function("unpackAVX2", "light *float32, count int, luxels *uint32")
	light, luxels := pointer("light"), pointer("luxels")
	loop(func(index reg.Register) {
		packed := op1(VMOVUPS, element(luxels, index))
		for channel := range 3 {
			VMOVUPS(op(VMULPS, byteOf(packed, channel), floats(1.0/255)), lightAt(light, index, channel))
		}
	})
}

func between() {
	function("betweenAVX2", "light *float32, count int, from, to *float32, share float32")
	light, from, to, share := pointer("light"), pointer("from"), pointer("to"), parameter("share")
	loop(func(index reg.Register) {
		for channel := range 3 {
			start := op1(VMOVUPS, lightAt(from, index, channel))
			change := op(VSUBPS, op1(VMOVUPS, lightAt(to, index, channel)), start)
			VMOVUPS(op(VADDPS, start, op(VMULPS, change, share)), lightAt(light, index, channel))
		}
	})
}

func addPointLight() {
	const w, weight, reach, color = 3, 4, 10, 11 // ramps, then floats, of span.PointLight
	function("addPointLightAVX2", "light *float32, count int, point *float32")
	light, point := pointer("light"), pointer("point")
	offsets := []ramp{rampField(point, 0), rampField(point, 1), rampField(point, 2)}
	rampLoop(func(index reg.Register, x vector) {
		var squares [3]vector
		for axis, r := range offsets {
			offset := r.at(x)
			squares[axis] = op(VMULPS, offset, offset)
		}
		length := op1(VSQRTPS, op(VADDPS, op(VADDPS, squares[0], squares[1]), squares[2]))
		left := op(VSUBPS, field(point, reach), op(VDIVPS, length, rampField(point, w).at(x)))
		left = op(VMULPS, op(VMAXPS, left, floats(0)), rampField(point, weight).at(x))
		for channel := range 3 {
			sum := op(VADDPS, op(VMULPS, left, field(point, color+channel)), lightAt(light, index, channel))
			VMOVUPS(sum, lightAt(light, index, channel))
		}
	})
}

// illuminate takes a function that turns red, green and blue texels and light into lit texels.
func illuminate(name string, apply func(texels, light [3]vector, gain vector) [3]vector) {
	function(name, "pixels *uint32, count int, light *float32, limit, gain float32")
	pixels, address, limit, gain := pointer("pixels"), pointer("light"), parameter("limit"), parameter("gain")
	loop(func(index reg.Register) {
		packed := op1(VMOVUPS, element(pixels, index))
		var texels, light [3]vector
		for channel := range 3 {
			texels[channel] = byteOf(packed, 2-channel)
			light[channel] = op(VMINPS, op(VMAXPS, op1(VMOVUPS, lightAt(address, index, channel)), floats(0)), limit)
		}
		packed = op(plain(VPAND), packed, integers(0xff000000))
		for channel, lit := range apply(texels, light, gain) {
			value := op(VPMINSD, op1(VCVTTPS2DQ, op(VADDPS, lit, floats(0.5))), integers(255))
			if channel < 2 {
				value = op(VPSLLD, value, Imm(uint64(16-8*channel)))
			}
			packed = op(plain(VPOR), packed, value)
		}
		VMOVUPS(packed, element(pixels, index))
	})
}

func modulate(texels, light [3]vector, _ vector) (lit [3]vector) {
	brightest := op(VMAXPS, op(VMAXPS, light[0], light[1]), op(VMAXPS, light[2], floats(1)))
	scale := op(VDIVPS, op1(VMOVUPS, floats(1)), brightest)
	for channel, texel := range texels {
		lit[channel] = op(VMULPS, texel, op(VMULPS, light[channel], scale))
	}
	return lit
}

func brighten(texels, light [3]vector, gain vector) (lit [3]vector) {
	for channel, texel := range texels {
		gained := op(VMULPS, light[channel], gain)
		excess := op(VMAXPS, op(VSUBPS, gained, floats(1)), floats(0))
		square := op(VMULPS, op(VMULPS, texel, texel), floats(1.0/(255*255)))
		lit[channel] = op(VDIVPS, op(VMULPS, texel, gained), op(VADDPS, op(VMULPS, excess, square), floats(1)))
	}
	return lit
}
