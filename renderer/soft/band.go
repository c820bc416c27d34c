package soft

import (
	"math"
	"math/bits"
	"slices"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
	"github.com/q2vk/q2vk/world/mesh"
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

// findPieces finds the opaque face that each pixel of a band shows, and notes which mipmaps those need.
func (f *frame) findPieces(worker, index int) {
	p, b := f.painters[worker], &f.bands[index]
	p.begin(b.rows, f.eye.Size.X)
	rows := p.nearest[:b.rows.to-b.rows.from]
	for i := range rows {
		rows[i].reset(p.width)
	}
	p.polygons = p.polygons[:0]
	for _, face := range f.faces.opaque {
		if shown := &f.faces.all[face]; !shown.rows.within(b.rows).empty() {
			for i := range shown.polygons {
				p.insert(&shown.polygons[i])
			}
		}
	}
	spare := p.cutter.pieces
	p.cutter.pieces = b.pieces
	for i, row := range rows {
		y, from := b.rows.from+int32(i), int32(0)
		for _, s := range row {
			if columns := (interval{from, s.end}); s.polygon == noPolygon {
				p.cutter.pieces = append(p.cutter.pieces, piece{y: y, interval: columns})
			} else {
				p.cutter.cut(p.polygons[s.polygon], y, columns)
			}
			from = s.end
		}
	}
	b.pieces, p.cutter.pieces = p.cutter.pieces, spare
	for i := range b.pieces {
		b.pieces[i].noteLevels()
	}
}

func (p *painter) insert(shape *polygon) {
	rows := shape.rows.within(p.rows)
	if rows.empty() {
		return
	}
	scale, hint := shape.paint.depthScale, math.MaxInt
	s := segment{polygon: int32(len(p.polygons)), slope: shape.w.dx * scale}
	p.polygons = append(p.polygons, shape)
	for i, columns := range shape.scan(rows, p.columns[:]) {
		if columns.empty() {
			continue
		}
		y := rows.from + int32(i)
		row := &p.nearest[y-p.rows.from]
		if hint == math.MaxInt {
			hint = len(*row) * int(columns.from) / p.width
		}
		s.end, s.depth = columns.to, shape.w.at(0, float64(y))*scale
		hint = row.insert(s, columns.from, hint)
	}
}

func (p *piece) noteLevels() {
	if p.polygon == nil {
		return
	}
	levels := uint32(1) << p.level
	if p.blendsLevels() {
		levels |= levels << 1
	}
	// Reading first keeps threads from fighting over the word.
	if needed := &p.polygon.paint.face.needed; needed.Load()&levels != levels {
		needed.Or(levels)
	}
}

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

func (p *painter) drawFace(shown *shownFace) {
	if !shown.rows.within(p.rows).empty() {
		for i := range shown.polygons {
			p.drawPolygon(&shown.polygons[i])
		}
	}
}

// drawPolygon draws over what the band has, testing depths.
func (p *painter) drawPolygon(shape *polygon) {
	rows := shape.rows.within(p.rows)
	if rows.empty() {
		return
	}
	for i, columns := range shape.scan(rows, p.columns[:]) {
		y := rows.from + int32(i)
		columns = p.unhidden(shape, y, columns)
		if columns.empty() {
			continue
		}
		p.cutter.pieces = p.cutter.pieces[:0]
		p.cutter.cut(shape, y, columns)
		for j := range p.cutter.pieces {
			p.composePiece(&p.cutter.pieces[j])
		}
	}
}

// unhidden trims the hidden pixels from the ends of a run, since testing costs less than shading.
func (p *painter) unhidden(shape *polygon, y int32, columns interval) interval {
	if columns.empty() {
		return columns
	}
	depths, depth := p.target(y, columns).Depths, shape.depth(float64(columns.from), float64(y))
	from, to := 0, len(depths)
	for from < to && depth.At(float32(from)) < depths[from] {
		from++
	}
	for from < to && depth.At(float32(to-1)) < depths[to-1] {
		to--
	}
	return interval{columns.from + int32(from), columns.from + int32(to)}
}

func (p *painter) composePiece(piece *piece) {
	to, paint := p.target(piece.y, piece.interval), piece.polygon.paint
	colors, depth := p.colors[:len(to.Pixels)], piece.polygon.depth(float64(piece.from), float64(piece.y))
	p.shade(colors, piece)
	switch paint.blend {
	case mesh.Translucent:
		p.loops.Over(to, colors, depth, paint.opacity)
	case mesh.Additive:
		p.loops.Add(to, colors, depth, paint.opacity)
	case mesh.Masked:
		p.loops.Cover(to, colors, depth, 128)
	default:
		p.loops.Cover(to, colors, depth, 0)
	}
}
