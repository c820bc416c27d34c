package texel

import (
	"image"
	"math"
	"math/rand/v2"
)

// Billows is the repeating noise that smoke, fire and marks are shaped by. Red and green are
// the slopes of blue, which is a heap of domes of several sizes. Alpha is a plain cloud.
func Billows() *image.NRGBA {
	size, random := image.Pt(128, 128), rand.New(rand.NewPCG(1, 1))
	heights, cloud := newPlane(size), newPlane(size)
	for cells, weight := 5, float32(1); cells <= 40; cells, weight = 2*cells, weight*0.45 {
		heights.addDomes(cells, weight, random)
	}
	for radius := 1; radius <= 8; radius *= 2 {
		cloud.addGrain(radius, random)
	}
	heights.normalize()
	cloud.normalize()
	across, down := heights.blurred(1).slopes()
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	for i, height := range heights.values {
		const steepness = 5
		texel := picture.Pix[4*i:][:4]
		texel[0], texel[1] = toByte(0.5-steepness*across.values[i]), toByte(0.5-steepness*down.values[i])
		texel[2], texel[3] = toByte(height), toByte(cloud.values[i])
	}
	return picture
}

// addDomes raises a dome somewhere in each cell of a square grid.
func (p plane) addDomes(cells int, weight float32, random *rand.Rand) {
	side, domes := p.size.X, newPlane(p.size)
	cell := float32(side) / float32(cells)
	for i := range cells * cells {
		centerX, centerY := (float32(i%cells)+random.Float32())*cell, (float32(i/cells)+random.Float32())*cell
		for y := int(centerY - cell); y <= int(centerY+cell); y++ {
			for x := int(centerX - cell); x <= int(centerX+cell); x++ {
				dx, dy := (float32(x)-centerX)/cell, (float32(y)-centerY)/cell
				height := &domes.values[wrapped(y, side)*side+wrapped(x, side)]
				*height = max(*height, 1-dx*dx-dy*dy)
			}
		}
	}
	for i, height := range domes.values {
		p.values[i] += weight * height
	}
}

// addGrain adds blurred white noise, the stronger the broader it is.
func (p plane) addGrain(radius int, random *rand.Rand) {
	grain := newPlane(p.size)
	for i := range grain.values {
		grain.values[i] = random.Float32()
	}
	grain = grain.blurred(radius).blurred(radius)
	grain.normalize()
	for i, value := range grain.values {
		p.values[i] += value * float32(math.Sqrt(float64(radius)))
	}
}

// normalize brings the mean to a half, and most values within the range from 0 to 1.
func (p plane) normalize() {
	mean, squares := p.mean(), 0.0
	for _, value := range p.values {
		squares += float64((value - mean) * (value - mean))
	}
	scale := 0.19 / float32(math.Sqrt(squares/float64(len(p.values))))
	for i, value := range p.values {
		p.values[i] = 0.5 + (value-mean)*scale
	}
}
