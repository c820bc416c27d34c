package texel

import "image"

// plane is one number for each texel of a picture that repeats.
type plane struct {
	size   image.Point
	values []float32
}

func newPlane(size image.Point) plane { return plane{size, make([]float32, size.X*size.Y)} }

// brightnessOf runs from 0 to 1.
func brightnessOf(picture *image.NRGBA) plane {
	p := newPlane(picture.Rect.Size())
	for i := range p.values {
		texel := picture.Pix[4*i:][:3]
		p.values[i] = (0.3*float32(texel[0]) + 0.55*float32(texel[1]) + 0.15*float32(texel[2])) / 255
	}
	return p
}

func (p plane) mean() float32 {
	var sum float64
	for _, value := range p.values {
		sum += float64(value)
	}
	return float32(sum / float64(len(p.values)))
}

// blurred is the mean of the square around each texel. It takes the same time for any radius.
func (p plane) blurred(radius int) plane {
	return p.blurredAndTransposed(radius).blurredAndTransposed(radius)
}

func (p plane) blurredAndTransposed(radius int) plane {
	width, height := p.size.X, p.size.Y
	radius = min(radius, (width-1)/2)
	out, weight := newPlane(image.Pt(height, width)), 1/float32(2*radius+1)
	for y := range height {
		row, sum := p.values[y*width:][:width], float32(0)
		for x := -radius; x <= radius; x++ {
			sum += row[wrapped(x, width)]
		}
		for x := range row {
			out.values[x*height+y] = sum * weight
			sum += row[wrapped(x+radius+1, width)] - row[wrapped(x-radius, width)]
		}
	}
	return out
}

// slopes returns how fast the values rise at each texel, rightward and downward.
func (p plane) slopes() (across, down plane) {
	width, height := p.size.X, p.size.Y
	across, down = newPlane(p.size), newPlane(p.size)
	for y := range height {
		above, row, below := p.values[wrapped(y-1, height)*width:], p.values[y*width:], p.values[wrapped(y+1, height)*width:]
		for x := range width {
			across.values[y*width+x] = (row[wrapped(x+1, width)] - row[wrapped(x-1, width)]) / 2
			down.values[y*width+x] = (below[x] - above[x]) / 2
		}
	}
	return across, down
}

// wrapped brings back an index that is at most one period out of range.
func wrapped(index, period int) int {
	switch {
	case index < 0:
		return index + period
	case index >= period:
		return index - period
	}
	return index
}

func clamp(value, least, most float32) float32 {
	switch {
	case value < least:
		return least
	case value > most:
		return most
	}
	return value
}

// smoothstep rises from 0 to 1 between two values. Either may be the greater.
func smoothstep(from, to, value float32) float32 {
	t := clamp((value-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

func toByte(value float32) uint8 { return uint8(clamp(value, 0, 1)*255 + 0.5) }
