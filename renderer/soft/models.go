package soft

import (
	"math"
	"slices"
)

// modelVertex is a vertex of a model in its pose.
type modelVertex struct {
	point
	shade float32
	sides sides // of the band that it lies beyond
}

type sides uint8

const (
	above sides = 1 << iota
	below
	leftOf
	rightOf
)

// drawEntity draws what a band holds of a sprite or a model. Each band poses a model again: that
// costs little, needs no memory however many there are, and is skipped where walls hide it.
func (p *painter) drawEntity(e *shownEntity) {
	if e.part == nil {
		p.drawFlat(&e.flat)
		return
	}
	if p.hides(e) {
		return
	}
	p.pose(e)
	shape, uvs := &p.triangle, e.part.UVs
	shape.paint = &e.paint
	for triangle := range slices.Chunk(e.part.Indices, 3) {
		a, b, c := &p.vertices[triangle[0]], &p.vertices[triangle[1]], &p.vertices[triangle[2]]
		if a.sides&b.sides&c.sides != 0 || facing(&a.point, &b.point, &c.point) > 0 == e.mirrored {
			continue
		}
		p.edges = shape.outline(e.paint.lens, []point{a.point, b.point, c.point}, p.edges[:0])
		shape.rows = shape.rows.within(e.rows)
		shape.columns = shape.columns.within(e.columns) // where there are depths, whatever a frame says of its bounds
		if shape.rows.within(p.rows).empty() || shape.columns.empty() {
			continue
		}
		var weights basis
		weights.set(&a.point, &b.point, &c.point)
		first, second, third := uvs[triangle[0]], uvs[triangle[1]], uvs[triangle[2]]
		shape.w, shape.light[0] = weights.interpolate(1, 1, 1), weights.interpolate(a.shade, b.shade, c.shade)
		shape.u, shape.v = weights.interpolate(first[0], second[0], third[0]), weights.interpolate(first[1], second[1], third[1])
		// A model's triangles are small enough for one level of detail each.
		scale := 1 / (a.distance + b.distance + c.distance)
		shape.detail = p.cutter.detailAt(shape, (a.x+b.x+c.x)*scale, (a.y+b.y+c.y)*scale)
		p.drawPolygon(shape)
	}
}

// hides reports whether all of a band that a model may touch is nearer than it.
func (p *painter) hides(e *shownEntity) bool {
	rows, columns := e.rows.within(p.rows), e.columns
	for y := rows.from; y < rows.to && !columns.empty(); y++ {
		for _, depth := range p.target(y, columns).Depths {
			if depth < e.nearest {
				return false
			}
		}
	}
	return true
}

func (p *painter) pose(e *shownEntity) {
	count := len(e.part.UVs)
	p.vertices = resized(p.vertices, count)
	now, before := int(e.pose)*count, int(e.before)*count
	positions, oldPositions := e.part.Positions[now:][:count], e.part.Positions[before:][:count]
	normals, oldNormals := e.part.Normals[now:][:count], e.part.Normals[before:][:count]
	top, bottom, right := float64(p.rows.from-1), float64(p.rows.to), float64(p.width)
	for i := range p.vertices {
		v, position := &p.vertices[i], positions[i]
		var sunward float32
		for axis := range 3 {
			normal := normals[i][axis] + (oldNormals[i][axis]-normals[i][axis])*e.back
			position[axis] += (oldPositions[i][axis]-position[axis])*e.back + normal*e.inflation
			sunward += normal * e.towardSun[axis]
		}
		v.point, v.shade = e.apply(&position), 1+0.65*sunward+0.35*abs(sunward) // the far side darkens by 0.3 of what the near side gains
		v.sides = above.when(v.y < top*v.distance) | below.when(v.y > bottom*v.distance) | leftOf.when(v.x < -v.distance) | rightOf.when(v.x > right*v.distance)
	}
}

func (s sides) when(beyond bool) sides {
	if beyond {
		return s
	}
	return 0
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
