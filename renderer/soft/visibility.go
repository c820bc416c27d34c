package soft

import "math"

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
