package soft

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/place"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
)

// shownQuad is a rectangle of the overlay that is in the picture.
type shownQuad struct {
	rows, columns interval
	sampler       *span.Sampler // nil for a plain colour
	u, v          gradient
	color         color.NRGBA
}

// movie is the last picture of one, converted.
type movie struct {
	picture
	image  span.Image
	source *image.NRGBA
	serial uint64
}

// findQuads lists what lies over the view: its tint, the movie, and the overlay.
func (f *frame) findQuads() {
	f.quads = f.quads[:0]
	whole, tint := mgl32.Vec2{float32(f.size.X), float32(f.size.Y)}, colorOf(f.scene.Tint.Vec3())
	alpha := uint8(min(opacityOf(f.scene.Tint[3]), 255))
	f.addQuad(&renderer.Quad{Max: whole, Color: color.NRGBA{uint8(tint >> 16), uint8(tint >> 8), uint8(tint), alpha}}, nil)
	if f.movie.update(&f.scene.Movie) {
		fitted := place.Movie(f.movie.source.Rect.Size(), f.size)
		opposite := fitted.Corner.Add(fitted.Across).Add(fitted.Down)
		f.addQuad(&renderer.Quad{Min: fitted.Corner.Vec2(), Max: opposite.Vec2(), UVMax: mgl32.Vec2{1, 1}, Color: fitted.Color}, &f.movie.smooth)
	}
	for i := range f.scene.Overlay {
		switch q := &f.scene.Overlay[i]; {
		case q.Texture == nil:
			f.addQuad(q, nil)
		case q.Smooth:
			f.addQuad(q, &f.assets.picture(q.Texture).smooth)
		default:
			f.addQuad(q, &f.assets.picture(q.Texture).sharp)
		}
	}
}

// update reports whether there is a picture to show.
func (m *movie) update(from *renderer.Movie) bool {
	if from.Image == nil || from.Image.Rect.Empty() || max(from.Image.Rect.Dx(), from.Image.Rect.Dy()) > mostSide {
		return false
	}
	if size := from.Image.Rect.Size(); size != image.Pt(m.image.Width, m.image.Height) {
		m.image, m.source = newImage(size), nil
		m.picture = newPicture(m.image)
	}
	if from.Image != m.source || from.Serial != m.serial {
		m.source, m.serial = from.Image, from.Serial
		copyPicture(m.image, from.Image)
	}
	return true
}

func (f *frame) addQuad(q *renderer.Quad, sampler *span.Sampler) {
	left, top, right, bottom := float64(q.Min[0])-0.5, float64(q.Min[1])-0.5, float64(q.Max[0])-0.5, float64(q.Max[1])-0.5
	shown := shownQuad{
		rows: between(min(top, bottom), max(top, bottom), f.size.Y), columns: between(min(left, right), max(left, right), f.size.X),
		sampler: sampler, color: q.Color,
	}
	if shown.rows.empty() || shown.columns.empty() || q.Color.A == 0 {
		return
	}
	across, down := float64(q.UVMax[0]-q.UVMin[0])/(right-left), float64(q.UVMax[1]-q.UVMin[1])/(bottom-top)
	// A pixel's centre often lies just between two texels. The nudge keeps rounding from choosing either at random.
	const nudge = 1.5 / (1 << 16)
	shown.u = gradient{dx: across, origin: float64(q.UVMin[0]) - left*across + nudge}
	shown.v = gradient{dy: down, origin: float64(q.UVMin[1]) - top*down + nudge}
	f.quads, f.triangles = append(f.quads, shown), f.triangles+2
}

// finish lays the overlay on a band, and copies that to the picture.
func (p *painter) finish() {
	for i := range p.quads {
		if q := &p.quads[i]; !q.rows.within(p.rows).empty() {
			p.drawQuad(q)
		}
	}
	if p.settings.Gamma != 1 {
		table := &p.gamma
		for i, pixel := range p.pixels {
			p.pixels[i] = uint32(table[uint8(pixel>>16)])<<16 | uint32(table[uint8(pixel>>8)])<<8 | uint32(table[uint8(pixel)])
		}
	}
	p.copyTo(p.picture, p.width)
}

func (p *painter) copyTo(pixels []uint32, stride int) {
	for y := p.rows.from; y < p.rows.to; y++ {
		copy(pixels[int(y)*stride:], p.row(y).Pixels)
	}
}

func (p *painter) drawQuad(q *shownQuad) {
	rows, widest := q.rows.within(p.rows), int(min(q.columns.to-q.columns.from, span.Longest))
	tinted := pixelOf(q.color)|0xff000000 != white
	if q.sampler == nil {
		span.Fill(p.colors[:widest], pixelOf(q.color)|0xff000000)
	} else if tinted {
		p.loops.Shade(&p.light, widest, &[3]span.Ramp{{Start: float32(q.color.R) / 255}, {Start: float32(q.color.G) / 255}, {Start: float32(q.color.B) / 255}})
	}
	inFront, opacity := span.Ramp{Start: 1}, opacityOf(float32(q.color.A)/255)
	for y := rows.from; y < rows.to; y++ {
		for x := q.columns.from; x < q.columns.to; x += span.Longest {
			to := span.Target{Pixels: p.target(y, interval{x, min(x+span.Longest, q.columns.to)}).Pixels, Depths: p.noDepths[:]}
			colors := p.colors[:len(to.Pixels)]
			if q.sampler != nil {
				p.loops.Sample(colors, q.sampler, &span.Ray{U: q.u.ramp(float64(x), 0), V: q.v.ramp(0, float64(y)), W: span.Ramp{Start: 1}})
				if tinted {
					p.loops.Illuminate(colors, &p.light, 1, 1)
				}
			}
			p.loops.Over(to, colors, inFront, opacity)
		}
	}
}
