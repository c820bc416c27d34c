package span

import "math"

// Light is the red, green and blue light on each pixel of a run. 1 shows a texture as it is.
// The padding keeps the rows from sharing sets of the processor's cache.
type Light [3][Longest + Lanes]float32

// address checks that a light holds a run, and returns where it starts.
func (light *Light) address(count int) *float32 { return &light[0][:Longest:Longest][:count][0] }

// Shade sets light from a ramp for each channel.
func (l Loops) Shade(light *Light, count int, ramps *[3]Ramp) {
	if l.avx2 {
		shadeAVX2(light.address(count), count, &ramps[0].Start)
		return
	}
	for c := range light {
		l.Interpolate(light[c][:count], ramps[c])
	}
}

// Interpolate sets values from a ramp.
func (l Loops) Interpolate(values []float32, ramp Ramp) {
	if l.avx2 {
		interpolateAVX2(first(values), len(values), ramp.Start, ramp.Step)
		return
	}
	var x float32
	for i := range values {
		values[i] = ramp.At(x)
		x++
	}
}

// Unpack sets light from luxels, whose lowest byte is red.
func (l Loops) Unpack(light *Light, luxels []uint32) {
	if l.avx2 {
		unpackAVX2(light.address(len(luxels)), len(luxels), first(luxels))
		return
	}
	for i, luxel := range luxels {
		light[0][i] = float32(uint8(luxel)) * (1.0 / 255)
		light[1][i] = float32(uint8(luxel>>8)) * (1.0 / 255)
		light[2][i] = float32(uint8(luxel>>16)) * (1.0 / 255)
	}
}

// Between sets light a share of the way from one to another.
func (l Loops) Between(light, from, to *Light, count int, share float32) {
	if l.avx2 {
		betweenAVX2(light.address(count), count, from.address(count), to.address(count), share)
		return
	}
	for c := range light {
		for i, start := range from[c][:count] {
			light[c][i] = start + float32((to[c][i]-start)*share)
		}
	}
}

// PointLight is a dynamic light as a run sees it. The assembly knows its layout.
type PointLight struct {
	Offset [3]Ramp // over W, from the light to each pixel
	W      Ramp
	Weight Ramp
	Reach  float32
	Color  [3]float32 // for each unit of reach that is left
}

// AddPointLight adds light that falls off in a straight line.
func (l Loops) AddPointLight(light *Light, count int, p *PointLight) {
	if l.avx2 {
		addPointLightAVX2(light.address(count), count, &p.Offset[0].Start)
		return
	}
	for i := range light[0][:count] {
		at := float32(i)
		x, y, z := p.Offset[0].At(at), p.Offset[1].At(at), p.Offset[2].At(at)
		left := p.Reach - float32(math.Sqrt(float64(float32(x*x)+float32(y*y)+float32(z*z))))/p.W.At(at)
		left = float32(positive(left) * p.Weight.At(at))
		light[0][i] += float32(left * p.Color[0])
		light[1][i] += float32(left * p.Color[1])
		light[2][i] += float32(left * p.Color[2])
	}
}

// positive gives 0 for NaN, as the processor's maximum does.
func positive(x float32) float32 {
	if x > 0 {
		return x
	}
	return 0
}

func bounded(x, limit float32) float32 {
	if x > limit {
		return limit
	}
	return positive(x)
}

// Illuminate multiplies pixels by light, which is first kept from 0 to a limit. With a gain over 1, light past full
// brightens a dark texel in proportion and a bright one only toward white. With none, it is scaled down to keep its hue.
func (l Loops) Illuminate(pixels []uint32, light *Light, limit, gain float32) {
	switch {
	case l.avx2 && gain > 1:
		brightenAVX2(first(pixels), len(pixels), light.address(len(pixels)), limit, gain)
	case l.avx2:
		modulateAVX2(first(pixels), len(pixels), light.address(len(pixels)), limit, gain)
	case gain > 1:
		for i, pixel := range pixels {
			r, g, b := bounded(light[0][i], limit)*gain, bounded(light[1][i], limit)*gain, bounded(light[2][i], limit)*gain
			pixels[i] = pixel&0xff000000 | brighten(pixel>>16, r)<<16 | brighten(pixel>>8, g)<<8 | brighten(pixel, b)
		}
	default:
		for i, pixel := range pixels {
			r, g, b := bounded(light[0][i], limit), bounded(light[1][i], limit), bounded(light[2][i], limit)
			if r > 1 || g > 1 || b > 1 {
				scale := 1 / max(r, g, b)
				r, g, b = r*scale, g*scale, b*scale
			}
			pixels[i] = pixel&0xff000000 | modulate(pixel>>16, r)<<16 | modulate(pixel>>8, g)<<8 | modulate(pixel, b)
		}
	}
}

func modulate(channel uint32, light float32) uint32 {
	return uint32(int32(float32(float32(uint8(channel))*light) + 0.5))
}

func brighten(channel uint32, light float32) uint32 {
	texel := float32(uint8(channel))
	lit := float32(texel * light)
	if light > 1 {
		lit /= 1 + float32((float32(light)-1)*(texel*texel*(1.0/(255*255))))
	}
	return uint32(min(int32(lit+0.5), 255))
}
