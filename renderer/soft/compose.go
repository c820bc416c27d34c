package soft

import "github.com/q2vk/q2vk/world/mesh"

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
