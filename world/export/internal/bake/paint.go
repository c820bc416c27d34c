package bake

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/q2vk/q2vk/world/mesh"
)

// Painter paints an atlas's pages one after another, reusing its memory.
type Painter struct {
	atlas   *Atlas
	page    image.NRGBA
	chart   *chart
	painted []bool // for each texel of the chart
	second  []byte
}

// NewPainter returns a painter. Several may work on one atlas at once.
func NewPainter(a *Atlas) *Painter { return &Painter{atlas: a} }

// Paint returns a page, which is valid until the next call.
func (p *Painter) Paint(index int) *image.NRGBA {
	page := &p.atlas.Pages[index]
	length := 4 * page.Size.X * page.Size.Y
	p.page = image.NRGBA{Pix: slices.Grow(p.page.Pix[:0], length)[:length], Stride: 4 * page.Size.X, Rect: image.Rectangle{Max: page.Size}}
	draw.Draw((*image.RGBA)(&p.page), p.page.Rect, image.Black, image.Point{}, draw.Src)
	for _, p.chart = range page.charts {
		p.paintChart()
	}
	if page.Blend == mesh.Additive {
		glowToAlpha(p.page.Pix)
	}
	return &p.page
}

func (p *Painter) paintChart() {
	c := p.chart
	p.painted = slices.Grow(p.painted[:0], c.size.X*c.size.Y)[:c.size.X*c.size.Y]
	clear(p.painted)
	if c.flat {
		p.cover(c.indices, float64(c.margin), p.newBrush(c.largest()))
	} else {
		// Each triangle's own texels come first, so that no margin paints over them.
		for _, reach := range []float64{0, float64(c.margin)} {
			for corners := range slices.Chunk(c.indices, 3) {
				p.cover(corners, reach, p.newBrush(corners))
			}
		}
	}
	p.fillCorners()
}

func (p *Painter) placed(corners []uint32) triangle {
	return triangle{p.chart.place(corners[0]), p.chart.place(corners[1]), p.chart.place(corners[2])}
}

func (p *Painter) row(y int) (pix []byte, painted []bool) {
	c := p.chart
	return p.page.Pix[p.page.PixOffset(c.at.X, c.at.Y+y):][:4*c.size.X], p.painted[y*c.size.X:][:c.size.X]
}

// cover paints the bare texels whose centres lie within reach of some triangles, taken
// together as a convex shape.
func (p *Painter) cover(indices []uint32, reach float64, b *brush) {
	triangles := make([]triangle, 0, len(indices)/3)
	top, bottom := math.Inf(1), math.Inf(-1)
	for corners := range slices.Chunk(indices, 3) {
		t := p.placed(corners)
		triangles = append(triangles, t)
		top, bottom = min(top, t[0][1], t[1][1], t[2][1]), max(bottom, t[0][1], t[1][1], t[2][1])
	}
	size := p.chart.size
	for y, last := centres(top-reach, bottom+reach, size.Y); y < last; y++ {
		middle := float64(y) + 0.5
		left, right := math.Inf(1), math.Inf(-1)
		for i := range triangles {
			l, r := triangles[i].across(middle-reach, middle+reach)
			left, right = min(left, l), max(right, r)
		}
		pix, painted := p.row(y)
		for x, end := centres(left-reach, right+reach, size.X); x < end; x++ {
			start := x
			for ; x < end && !painted[x]; x++ {
				painted[x] = true
			}
			if x > start {
				p.stroke(b, pix[4*start:4*x], point{float64(start) + 0.5, middle})
			}
		}
	}
}

// centres returns the texels, of count, whose centres lie between two coordinates.
func centres(from, to float64, count int) (first, end int) {
	limit := float64(count)
	return int(min(max(math.Ceil(from-0.5), 0), limit)), int(min(max(math.Floor(to+0.5), 0), limit))
}

// fillCorners repeats paint into the rest of the rectangle, where distant filtering
// reaches. Flat runs cost next to nothing in a PNG.
func (p *Painter) fillCorners() {
	var firstRow, lastRow []byte
	bareRows := 0
	for y := range p.chart.size.Y {
		pix, painted := p.row(y)
		source := slices.Index(painted, true)
		if source < 0 {
			copy(pix, lastRow)
			if firstRow == nil {
				bareRows++
			}
			continue
		}
		for x, done := range painted {
			if done {
				source = x
			} else {
				*(*[4]byte)(pix[4*x:]) = [4]byte(pix[4*source:])
			}
		}
		lastRow = pix
		if firstRow == nil {
			firstRow = pix
		}
	}
	for y := range bareRows {
		pix, _ := p.row(y)
		copy(pix, firstRow)
	}
}

// brush holds what changes evenly across one triangle of the atlas.
type brush struct {
	texture, second sampler
	blend           ramp // toward second, from 0 to 256
	light           [2]ramp
}

func (p *Painter) newBrush(corners []uint32) *brush {
	c, t := p.chart, p.placed(corners)
	chain, texels, size := p.atlas.textures[c.material], c.ramps(&t, textureSpace, corners), c.material.Texture.Image.Rect.Size()
	b := &brush{texture: newSampler(chain.first(), texels, size), light: c.ramps(&t, lightSpace, corners)}
	if chain.second != nil {
		share := func(corner int) float64 { return float64(c.vertices[corners[corner]].Color[3]) * 256 / 255 }
		b.second, b.blend = newSampler(chain.second(), texels, size), t.ramp(share(0), share(1), share(2))
	}
	return b
}

// stroke paints a row of texels that starts at a place in the chart.
func (p *Painter) stroke(b *brush, row []byte, from point) {
	b.texture.read(row, from)
	if b.second.pix != nil {
		p.second = slices.Grow(p.second[:0], len(row))[:len(row)]
		b.second.read(p.second, from)
		for i, share := 0, b.blend.at(from); i < len(row); i, share = i+4, share+b.blend.slope[0] {
			load(row[i:]).mix(load(p.second[i:]), pixel(min(max(int(share), 0), 256))).store(row[i:])
		}
	}
	p.light(b, row, from)
	if p.chart.material.Blend == mesh.Opaque {
		for i := 3; i < len(row); i += 4 {
			row[i] = 0xff
		}
	} else if alpha := p.chart.material.Alpha; alpha < 1 {
		for i := 3; i < len(row); i += 4 {
			row[i] = scale(row[i], byte(max(alpha, 0)*255+0.5))
		}
	}
}

// light multiplies a row by the lightmap, reading nothing outside the face's own luxels.
func (p *Painter) light(b *brush, row []byte, from point) {
	lights := p.chart.lights
	own := p.chart.face.Light.Add(lights.corner(p.chart.face.Page))
	fixed := func(v float64) int { return int(min(max(v, -1<<20), 1<<20) * fraction) }
	x, y := fixed(b.light[0].at(from)-0.5), fixed(b.light[1].at(from)-0.5)
	dx, dy := fixed(b.light[0].slope[0]), fixed(b.light[1].slope[0])
	left, top := own.Min.X*fraction, own.Min.Y*fraction
	right, bottom := (own.Max.X-1)*fraction-1, (own.Max.Y-1)*fraction-1
	pix, stride := lights.Image.Pix, lights.Image.Stride
	for ; len(row) >= 4; row, x, y = row[4:], x+dx, y+dy {
		cx, cy := min(max(x, left), right), min(max(y, top), bottom)
		upper := pix[cy/fraction*stride+cx/fraction*4:]
		light := bilinear(upper, upper[4:], upper[stride:], upper[stride+4:], cx, cy)
		row[0], row[1], row[2] = scale(row[0], byte(light)), scale(row[1], byte(light>>32)), scale(row[2], byte(light>>16))
	}
}
