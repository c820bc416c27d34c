package soft

import (
	"image"
	"math"

	"github.com/q2vk/q2vk/renderer/soft/internal/span"
)

// Under water, the ripple is followed in straight steps of this many pixels.
const rippleStep = 32

// viewSize is the picture's size times the scale.
func (f *frame) viewSize() image.Point {
	side := func(pixels int) int { return min(max(int(float32(pixels)*f.settings.Scale+0.5), 1), mostSide) }
	return image.Pt(side(f.size.X), side(f.size.Y))
}

// prepareResampling gives the view an image of its own, if it is scaled or ripples.
func (f *frame) prepareResampling() {
	size := f.eye.Size
	f.ripples = f.scene.View.Underwater && f.look.Ripples
	f.resampled = f.ripples || size != f.size
	// A look that ripples has its image before the player dives. Until it is used it takes no memory.
	if (f.resampled || f.look.Ripples) && size != image.Pt(f.view.Width, f.view.Height) {
		f.view = newImage(size)
		f.viewSampler = span.NewSampler(f.view, span.Clamp, true)
	}
}

// finishBand draws a band of the picture from the view's image, or from nothing if there is no view.
func (f *frame) finishBand(worker, index int) {
	p, height := f.painters[worker], f.bandHeight(f.size.Y)
	p.begin(interval{int32(index * height), int32(min((index+1)*height, f.size.Y))}, f.size.X)
	if f.resampled {
		for y := p.rows.from; y < p.rows.to; y++ {
			p.resampleRow(y)
		}
	} else {
		clear(p.pixels)
	}
	p.finish()
}

func (p *painter) resampleRow(y int32) {
	step, v := int32(p.width), (float64(y)+0.5)/float64(p.size.Y)
	var across, downward float64 // how far this row sways, and may be moved
	if p.ripples {
		step, across, downward = rippleStep, math.Sin(11*v+2*float64(p.clocks.Wave)), rippleDepth(v)
	}
	source := func(x int32) (float64, float64) {
		u := (float64(x) + 0.5) / float64(p.width)
		return u + across*rippleDepth(u), v + downward*math.Sin(16*u+2*float64(p.clocks.Wave))
	}
	fromU, fromV := source(0)
	for x := int32(0); x < int32(p.width); x += step {
		end := min(x+step, int32(p.width))
		toU, toV := source(end)
		ramp := func(from, to float64) span.Ramp {
			return span.Ramp{Start: float32(from), Step: float32((to - from) / float64(end-x))}
		}
		p.loops.Sample(p.target(y, interval{x, end}).Pixels, &p.viewSampler, &span.Ray{U: ramp(fromU, toU), V: ramp(fromV, toV), W: span.Ramp{Start: 1}})
		fromU, fromV = toU, toV
	}
}

// rippleDepth fades toward the edges, so that the ripple never reaches outside the view.
func rippleDepth(at float64) float64 { return min(min(at, 1-at)*0.1, 0.006) }
