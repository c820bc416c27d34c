package vtf

import "encoding/binary"

func dxt1(stored []byte, pixels *[16]rgba) {
	colorBlock(stored, pixels, usesThreeColors(stored), rgba{0, 0, 0, 0xff})
}

func dxt1WithHoles(stored []byte, pixels *[16]rgba) {
	colorBlock(stored, pixels, usesThreeColors(stored), rgba{})
}

func usesThreeColors(stored []byte) bool {
	return binary.LittleEndian.Uint16(stored) <= binary.LittleEndian.Uint16(stored[2:])
}

func dxt3(stored []byte, pixels *[16]rgba) {
	colorBlock(stored[8:], pixels, false, rgba{})
	alphas := binary.LittleEndian.Uint64(stored)
	for i := range pixels {
		pixels[i][3] = byte(alphas>>(4*i)&0xf) * 0x11
	}
}

func dxt5(stored []byte, pixels *[16]rgba) {
	colorBlock(stored[8:], pixels, false, rgba{})
	first, last := int(stored[0]), int(stored[1])
	levels := [8]byte{stored[0], stored[1], 6: 0, 7: 0xff}
	steps := 5
	if first > last {
		steps = 7
	}
	for i := 1; i < steps; i++ {
		levels[i+1] = byte((first*(steps-i) + last*i) / steps)
	}
	choices := binary.LittleEndian.Uint64(stored) >> 16
	for i := range pixels {
		pixels[i][3] = levels[choices>>(3*i)&7]
	}
}

// colorBlock reads two colours and, for each pixel, a choice among them and the
// colours between. With only one between, the fourth choice is spare.
func colorBlock(stored []byte, pixels *[16]rgba, threeColors bool, spare rgba) {
	a, b := bgr565(stored), bgr565(stored[2:])
	colors := [4]rgba{a, b, mix(a, b, 2, 1), mix(a, b, 1, 2)}
	if threeColors {
		colors[2], colors[3] = mix(a, b, 1, 1), spare
	}
	choices := binary.LittleEndian.Uint32(stored[4:])
	for i := range pixels {
		pixels[i] = colors[choices>>(2*i)&3]
	}
}

func mix(a, b rgba, partsA, partsB int) (c rgba) {
	for i := range c {
		c[i] = byte((int(a[i])*partsA + int(b[i])*partsB) / (partsA + partsB))
	}
	return c
}
