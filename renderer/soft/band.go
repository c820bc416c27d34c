package soft

import (
	"math/bits"
	"slices"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
)

const (
	// A band of the tallest, with its depths, stays in a core's own cache at 1920 pixels across.
	shortestBand, tallestBand = 4, 32
	// With several bands each, threads finish at about the same time.
	bandsPerThread = 12
)

// band is some rows of the view, which one thread draws at a time.
type band struct {
	rows      interval
	pieces    []piece // of the level's opaque faces; they cover each row from left to right
	particles []int32
}

// painter is one thread's memory.
type painter struct {
	*frame
	rows          interval
	width, stride int
	groupBits     int // of the columns in each bit of a columnSet
	pixels        []uint32
	depths        []float32

	nearest  [tallestBand]nearest
	polygons []*polygon
	columns  [tallestBand]interval
	cutter   cutter

	colors, others [span.Longest + span.Lanes]uint32
	noDepths       [span.Longest]float32
	light          span.Light
	lightRows      [2]span.Light

	vertices []modelVertex
	triangle polygon
	edges    []edge
}

func newPainter(f *frame) *painter {
	p := &painter{frame: f, polygons: make([]*polygon, 0, 1024), vertices: make([]modelVertex, 0, 2048), edges: make([]edge, 0, 8)}
	p.cutter.pieces = make([]piece, 0, 256)
	for i := range p.nearest {
		p.nearest[i] = make(nearest, 0, 256)
	}
	return p
}

func (f *frame) bandHeight(height int) int {
	return min(max(height/(bandsPerThread*len(f.painters)), shortestBand), tallestBand)
}

func (f *frame) divideView() {
	height := f.eye.Size.Y
	f.bandRows = f.bandHeight(height)
	f.bands = resized(f.bands, (height+f.bandRows-1)/f.bandRows)
	for i := range f.bands {
		b := &f.bands[i]
		b.rows = interval{int32(i * f.bandRows), int32(min((i+1)*f.bandRows, height))}
		b.pieces, b.particles = slices.Grow(b.pieces[:0], 96*f.bandRows), slices.Grow(b.particles[:0], 1024)
	}
}

// begin readies a painter for some rows. Each has padding, which the vector loops may write to.
func (p *painter) begin(rows interval, width int) {
	p.rows, p.width, p.stride = rows, width, span.Padded(width)+span.Lanes
	p.groupBits = bits.Len(uint(width) / 64)
	size := p.stride * int(rows.to-rows.from)
	p.pixels, p.depths = resized(p.pixels, size), resized(p.depths, size)
	p.cutter.trilinear, p.cutter.finest = p.settings.Filter == renderer.Trilinear, float32(p.settings.Picmip)
}

func (p *painter) target(y int32, columns interval) span.Target {
	start := int(y-p.rows.from) * p.stride
	from, to := start+int(columns.from), start+int(columns.to)
	return span.Target{Pixels: p.pixels[from:to], Depths: p.depths[from:to]}
}

func (p *painter) row(y int32) span.Target { return p.target(y, interval{0, int32(p.width)}) }

// drawBand draws all of the view that is in a band.
func (f *frame) drawBand(worker, index int) {
	p, b := f.painters[worker], &f.bands[index]
	p.begin(b.rows, f.eye.Size.X)
	tested := p.testedColumns(b)
	for i := range b.pieces {
		p.drawPiece(&b.pieces[i], tested)
	}
	for i := range f.entities.opaque {
		p.drawEntity(&f.entities.all[f.entities.opaque[i]])
	}
	for _, face := range f.faces.masked {
		p.drawFace(&f.faces.all[face])
	}
	for i := range f.shadows {
		p.drawFlat(&f.shadows[i])
	}
	for i := range f.entities.blended {
		p.drawEntity(&f.entities.all[f.entities.blended[i]])
	}
	for i := range f.beams {
		p.drawFlat(&f.beams[i])
	}
	for _, particle := range b.particles {
		p.drawParticle(&f.particles[particle])
	}
	for _, face := range slices.Backward(f.faces.translucent) {
		p.drawFace(&f.faces.all[face])
	}
	for i := range f.scene.Lines {
		p.drawLine(&f.scene.Lines[i])
	}
	if f.resampled {
		p.copyTo(f.view.Texels, f.view.Stride)
	} else {
		p.finish()
	}
}

func (p *painter) drawPiece(piece *piece, tested columnSet) {
	to := p.target(piece.y, piece.interval)
	if piece.polygon == nil {
		clear(to.Pixels)
		clear(to.Depths)
		return
	}
	p.shade(to.Pixels, piece)
	if tested&p.setOf(piece.interval) != 0 {
		p.loops.Interpolate(to.Depths, piece.polygon.depth(float64(piece.from), float64(piece.y)))
	}
}
