package bake

import "encoding/binary"

// pixel holds four channels 16 bits apart (red, blue, green, alpha), so that one
// multiplication weighs them all.
type pixel uint64

const lowBytes = 0x00ff_00ff_00ff_00ff

func load(rgba []byte) pixel {
	p := pixel(binary.LittleEndian.Uint32(rgba))
	return (p | p<<24) & lowBytes
}

func (p pixel) store(rgba []byte) { binary.LittleEndian.PutUint32(rgba, uint32(p|p>>24)) }

// mix moves p toward q by share out of 256.
func (p pixel) mix(q, share pixel) pixel {
	const half = 0x0080_0080_0080_0080
	return (p*(256-share) + q*share + half) >> 8 & lowBytes
}

// bilinear mixes four neighbours by the fractions of fixed-point coordinates.
func bilinear(topLeft, topRight, bottomLeft, bottomRight []byte, x, y int) pixel {
	across, down := pixel(x>>8&0xff), pixel(y>>8&0xff)
	return load(topLeft).mix(load(topRight), across).mix(load(bottomLeft).mix(load(bottomRight), across), down)
}

// scale multiplies two values that run from 0 to 255.
func scale(a, b byte) byte {
	product := uint32(a)*uint32(b) + 128
	return byte((product + product>>8) >> 8)
}
