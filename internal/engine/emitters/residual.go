package emitters

import (
	"image"

	"github.com/q2vk/q2vk/world/mesh"
)

const (
	siteShadowRays = 28
	siteBounceRays = 12
)

// shading is the style-0 light at a site.
type shading struct {
	baked, direct, bounce vec
	arrival               vec // the directions toward the emitters, each times its light
	open                  bool
}

// shade works out what the renderer will trace at a place.
func (s *scene) shade(l *Lighting, at site, seed random, shadows, bounces int, list *[]Candidate) (result shading) {
	rays := shadowRays{scene: s, random: seed}
	result.baked = filtered(s.layer(at.face, 0), at.u, at.v)
	result.open = s.gatherBounce(at.place, bounces, &rays.random, func(face int32, light vec) {
		result.bounce = result.bounce.add(light.mul(vecOf(l.Reflectivity[s.Faces[face].Material])))
	})
	*list = (*list)[:0]
	for _, c := range l.FaceLights(at.face) {
		if l.Emitters[c.Emitter].Style == 0 {
			*list = append(*list, c)
		}
	}
	rays.gatherDirect(at.place, l.Emitters, *list, shadows, func(emitter int32, factor float32) {
		e := &l.Emitters[emitter]
		toward, _ := e.from(at.position)
		result.direct = result.direct.along(vecOf(e.Color), factor)
		result.arrival = result.arrival.along(toward, factor*e.power())
	})
	return result
}

// reading is a site as the filter takes it.
type reading struct {
	position, normal        vec
	baked, missing, arrival vec
	area                    float32
	kind                    int32 // only those of one kind are mixed
}

// painter spreads what the sites lack over the atlases, with a guided filter: around each
// point it fits the missing light as a linear function of the baked light. Where a light
// is missing, the residual so keeps the lightmap's detail, and elsewhere it is smooth.
// The filter works in the level's space, so that it leaves no seams between faces.
type painter struct {
	*scene
	*Lighting
	shadings []shading
	radius   float32
	cells    map[[3]int32][]reading // twice the radius wide
}

// paintAtlases makes the residual and the directions, and says how much is explained.
func (s *scene) paintAtlases(l *Lighting) {
	p := &painter{scene: s, Lighting: l, shadings: make([]shading, len(s.sites)), radius: 1.75 * s.spacing}
	// A level of very many faces has more sites than were asked for.
	thinning := 1 + len(s.sites)/100_000
	inParallel(len(s.sites), func(i int, list *[]Candidate) {
		if s.Faces[s.sites[i].face].Page != mesh.NoPage {
			p.shadings[i] = s.shade(l, s.sites[i], random(i), max(siteShadowRays/thinning, 4), max(siteBounceRays/thinning, 3), list)
		}
	})
	p.cells = make(map[[3]int32][]reading)
	for i := range s.sites {
		const crowd = 512 // bounds the work where faces are piled up
		if cell := p.cell(s.sites[i].position); p.shadings[i].open && len(p.cells[cell]) < crowd {
			p.cells[cell] = append(p.cells[cell], p.reading(i))
		}
	}
	for _, page := range s.Pages {
		l.Residual = append(l.Residual, image.NewRGBA(page.Layers[0].Rect))
		l.Directions = append(l.Directions, image.NewRGBA(page.Layers[0].Rect))
	}
	inParallel(len(s.Faces), func(face int, lattice *[]estimate) {
		if s.Faces[face].Page != mesh.NoPage && s.Faces[face].Indices.Count > 0 {
			p.paintFace(int32(face), lattice)
		}
	})
	l.Explained = p.explained()
}

// explained leaves out the bounce, which comes from both kinds of light alike.
func (p *painter) explained() float32 {
	var direct, residual float32
	for i, at := range p.sites {
		if shading := &p.shadings[i]; shading.open && p.material(at.face).Flags&mesh.Glowing == 0 {
			direct += at.area * shading.direct.least(shading.baked).mean()
			residual += at.area * filtered(p.Residual[p.Faces[at.face].Page], at.u, at.v).mean()
		}
	}
	return clamp(direct/(direct+residual), 0, 1)
}

func (p *painter) cell(position vec) [3]int32 {
	position = position.scale(0.5 / p.radius)
	return [3]int32{int32(floor(position.x)), int32(floor(position.y)), int32(floor(position.z))}
}

// kind tells apart faces whose baked light differs for reasons of their own.
func (p *painter) kind(face int32) int32 {
	flags := p.material(face).Flags
	if flags&mesh.Glowing != 0 {
		return ^p.Faces[face].Material
	}
	return p.Faces[face].Model<<8 | int32(flags&mesh.Brightened)
}

func (p *painter) reading(i int) reading {
	at, s := &p.sites[i], &p.shadings[i]
	traced := s.direct.add(s.bounce)
	return reading{
		position: at.position, normal: at.normal, area: at.area, kind: p.kind(at.face),
		baked: s.baked, missing: s.baked.sub(traced.limited(p.ceiling)),
		arrival: s.arrival.scale(1 / (max(traced.mean(), s.baked.mean()) + 0.01)),
	}
}

// moments are weighted sums of readings.
type moments struct {
	weight                                     float32
	baked, squares, missing, products, arrival vec
}

func (m *moments) add(r *reading, weight float32) {
	m.weight += weight
	m.baked, m.squares = m.baked.along(r.baked, weight), m.squares.along(r.baked.mul(r.baked), weight)
	m.missing, m.products = m.missing.along(r.missing, weight), m.products.along(r.baked.mul(r.missing), weight)
	m.arrival = m.arrival.along(r.arrival, weight)
}

// estimate gives the residual near a point as slope times the baked light, plus offset.
type estimate struct {
	slope                   float32
	offset, arrival, normal vec
}

func (e estimate) toward(f estimate, share float32) estimate {
	mix := func(a, b vec) vec { return a.along(b.sub(a), share) }
	return estimate{e.slope + (f.slope-e.slope)*share, mix(e.offset, f.offset), mix(e.arrival, f.arrival), mix(e.normal, f.normal)}
}

// estimate adds the readings around a place to some that it starts from.
func (p *painter) estimate(at place, kind int32, m moments) estimate {
	first, inverse := p.cell(at.position.sub(grey(p.radius))), 1/(p.radius*p.radius)
	for corner := range int32(8) {
		cell := p.cells[[3]int32{first[0] + corner&1, first[1] + corner>>1&1, first[2] + corner>>2}]
		for i := range cell {
			r := &cell[i]
			offset := r.position.sub(at.position)
			height := offset.dot(at.normal)
			near, alike := 1-(offset.dot(offset)+15*height*height)*inverse, r.normal.dot(at.normal)-0.8
			if near > 0 && alike > 0 && r.kind == kind {
				m.add(r, r.area*near*near*alike)
			}
		}
	}
	// Where the baked light hardly varies, the slope tends to the share that is missing.
	const noise = 0.02 * 0.02
	baked, missing := m.baked.scale(1/m.weight), m.missing.scale(1/m.weight)
	variance := m.squares.scale(1 / m.weight).sub(baked.mul(baked)).mean()
	covariance := m.products.scale(1 / m.weight).sub(baked.mul(missing)).mean()
	slope := clamp((covariance+noise*missing.mean()/(baked.mean()+0.004))/(variance+noise), 0, 1)
	return estimate{slope, missing.along(baked, -slope), m.arrival.scale(1 / m.weight), at.normal}
}

// paintFace estimates on a lattice about as fine as the sites, and interpolates.
func (p *painter) paintFace(index int32, lattice *[]estimate) {
	face, o, flat := &p.Faces[index], p.outline(index), p.isFlat(index)
	residual, directions, baked := p.Residual[face.Page], p.Directions[face.Page], p.layer(index, 0)
	var own moments // for points that have no reading near them
	own.add(&reading{}, 1e-9)
	for i := range p.faceSites[index].Count {
		r := p.reading(int(p.faceSites[index].First + i))
		own.add(&r, 0.001*r.area/float32(p.faceSites[index].Count))
	}
	under := func(x, y int) place {
		size := residual.Rect.Max
		return o.under((float32(face.Light.Min.X+x)+1.5)/float32(size.X), (float32(face.Light.Min.Y+y)+1.5)/float32(size.Y), flat)
	}
	width, height := face.Light.Dx()-2, face.Light.Dy()-2 // without the border
	luxel := under(width/2, height/2).position.sub(under(width/2+1, height/2+1).position).length() / 1.41
	step := int(clamp(0.75*p.spacing/luxel+0.5, 1, 64))
	columns, rows := (width-2+step)/step+1, (height-2+step)/step+1
	*lattice = (*lattice)[:0]
	for y := range rows {
		for x := range columns {
			*lattice = append(*lattice, p.estimate(under(min(x*step, width-1), min(y*step, height-1)), p.kind(index), own))
		}
	}
	between := func(luxel, size, nodes int) (before, after int, share float32) {
		luxel = min(max(luxel-1, 0), size-1)
		before = luxel / step
		return before, min(before+1, nodes-1), float32(luxel%step) / float32(max(min(step, size-1-before*step), 1))
	}
	for y := range face.Light.Dy() {
		top, bottom, down := between(y, height, rows)
		upper, lower := (*lattice)[top*columns:], (*lattice)[bottom*columns:]
		for x := range face.Light.Dx() {
			left, right, across := between(x, width, columns)
			e := upper[left].toward(upper[right], across).toward(lower[left].toward(lower[right], across), down)
			at, light := face.Light.Min.Add(image.Pt(x, y)), vec{}
			if baked != nil {
				light = texel(baked, at.X, at.Y)
			}
			store(residual, at, e.offset.along(light, e.slope).least(light), 1)
			store(directions, at, grey(0.5).along(e.arrival.along(e.normal, 0.05).unit(), 0.5), e.arrival.length())
		}
	}
}

func store(picture *image.RGBA, at image.Point, color vec, alpha float32) {
	toByte := func(x float32) uint8 { return uint8(clamp(x, 0, 1)*255 + 0.5) }
	*(*[4]uint8)(picture.Pix[picture.PixOffset(at.X, at.Y):]) = [4]uint8{toByte(color.x), toByte(color.y), toByte(color.z), toByte(alpha)}
}
