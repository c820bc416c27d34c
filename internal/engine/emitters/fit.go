package emitters

import (
	"slices"

	"github.com/q2vk/q2vk/world/mesh"
)

const (
	fitSites      = 3000
	fitShadowRays = 40
	fitBounceRays = 32
	// maxReflectivity keeps the bounce from standing in for lights that are missing.
	maxReflectivity = 0.95
)

// row is the baked light of one style at one site.
type row struct {
	site
	style   uint8
	baked   vec
	scale   float32 // of its page, over the units of emitters
	seesSky bool
}

// fitter scales a level's lights until they match its lightmaps.
type fitter struct {
	*scene
	rows []row
}

// fit returns the emitters and each material's reflectivity.
func (s *scene) fit(r *reader, colors []vec) (emitters []Emitter, reflectivity []vec) {
	f := &fitter{scene: s}
	reflectivity = s.reflectivities(colors)
	shared := f.chooseRows(reflectivity)
	faces := r.faceLights(s.Mesh, colors)
	shared = append(shared, f.observe(faces)...)

	var best *model
	var chosen []light
	for _, d := range r.dialects() {
		lights := r.entityLights(d)
		if best != nil && slices.Equal(lights, chosen) {
			continue
		}
		// A less likely dialect must do clearly better.
		if m := f.solveRoughly(shared, f.observe(lights)); best == nil || m.loss() < 0.97*best.loss() {
			best, chosen = m, lights
		}
	}
	if sun, found := f.findSun(best, chosen); found {
		if m := f.solveRoughly(shared, f.observe(append(slices.Clone(chosen), sun))); m.loss() < 0.9*best.loss() {
			best, chosen = m, append(chosen, sun)
		}
	}
	best.refine(byUnit)

	for _, l := range append(chosen, faces...) {
		const negligible = 0.02
		gain := best.gain(l.lineage)
		if gain.peak() > negligible && !(l.guessed && (len(f.rows) == 0 || gain.peak() < 5*negligible)) {
			l.Color = vecOf(l.Color).mul(gain).array()
			emitters = append(emitters, l.Emitter)
		}
	}
	return emitters, best.fitReflectivity(reflectivity)
}

// reflectivities returns where the fit begins.
func (s *scene) reflectivities(colors []vec) []vec {
	list := make([]vec, len(colors))
	for i := range list {
		if material := &s.Materials[i]; material.Blend == mesh.Opaque && castsShadow(material) {
			list[i] = colors[i].limited(maxReflectivity)
		}
	}
	return list
}

// chooseRows picks the sites to fit at, and returns their bounced and ambient light.
func (f *fitter) chooseRows(reflectivity []vec) []term {
	var usable []site
	var brightened int
	for _, s := range f.sites {
		// Glowing faces and brush models have light of their own.
		if face := &f.Faces[s.face]; face.Page != mesh.NoPage && face.Model == 0 && f.material(s.face).Flags&mesh.Glowing == 0 {
			usable = append(usable, s)
			if f.material(s.face).Flags&mesh.Brightened != 0 {
				brightened++
			}
		}
	}
	count := min(len(usable), fitSites)
	rows, terms := make([][]row, count), make([][]term, count)
	inParallel(count, func(i int, _ *struct{}) {
		r, seed := row{site: usable[i*len(usable)/count], scale: 1}, random(i)
		// The mesh doubles the light of bright textures. Where others are common,
		// emitters must suit those, and the residual makes up the difference.
		if f.material(r.face).Flags&mesh.Brightened == 0 && 10*brightened > len(usable) {
			r.scale = 2
		}
		terms[i] = []term{{lineage: lineage{class: ofAmbient}, light: grey(0.05)}}
		open := f.gatherBounce(r.place, fitBounceRays, &seed, func(face int32, light vec) {
			material := f.Faces[face].Material
			terms[i] = addTerm(terms[i], lineage{ofBounce, 0, material}, light.mul(reflectivity[material]))
			r.seesSky = r.seesSky || f.isSky(face)
		})
		for layer, style := range f.Faces[r.face].Styles {
			if open && (layer == 0 || style != mesh.NoStyle) {
				r.style, r.baked = style, filtered(f.layer(r.face, style), r.u, r.v).scale(1/r.scale)
				rows[i] = append(rows[i], r)
			}
		}
	})
	f.rows = slices.Concat(rows...)
	byRow := make([][]term, 0, len(f.rows))
	for i := range rows {
		for _, r := range rows[i] {
			byRow = append(byRow, nil)
			if r.style == 0 {
				byRow[len(byRow)-1] = slices.Clone(terms[i])
			}
		}
	}
	return numberRows(byRow)
}

// observe returns what some lights give to each row.
func (f *fitter) observe(lights []light) []term {
	emitters := make([]Emitter, len(lights))
	for i := range lights {
		emitters[i] = lights[i].Emitter
		f.shrink(&emitters[i])
	}
	view, terms := newInView(f.Level, emitters), make([][]term, len(f.rows))
	inParallel(len(f.rows), func(i int, list *[]Candidate) {
		r, rays := &f.rows[i], shadowRays{scene: f.scene, random: random(i)}
		*list = view.list(*list, nil, view.cluster(r.position.add(r.normal)))
		*list = slices.DeleteFunc(*list, func(c Candidate) bool { return emitters[c.Emitter].Style != r.style })
		rays.gatherDirect(r.place, emitters, *list, fitShadowRays, func(emitter int32, factor float32) {
			terms[i] = addTerm(terms[i], lights[emitter].lineage, vecOf(emitters[emitter].Color).scale(factor))
		})
	})
	return numberRows(terms)
}

func addTerm(terms []term, source lineage, light vec) []term {
	for i := range terms {
		if terms[i].lineage == source {
			terms[i].light = terms[i].light.add(light)
			return terms
		}
	}
	return append(terms, term{lineage: source, light: light})
}

func numberRows(byRow [][]term) []term {
	for i, terms := range byRow {
		for j := range terms {
			terms[j].row = int32(i)
		}
	}
	return slices.Concat(byRow...)
}

func (f *fitter) solveRoughly(shared, own []term) *model {
	m := &model{rows: f.rows, ceiling: f.ceiling, terms: slices.Concat(shared, own), gains: make(map[set]vec)}
	m.refine(byClass)
	m.refine(byGroup)
	return m
}

// fitReflectivity scales the reflectivities that the terms were made with.
func (m *model) fitReflectivity(list []vec) []vec {
	// A map without a bounce still fits a little, since its shadows are blurred.
	const least = 0.12
	scale := m.safeBounce()
	if m.gain(lineage{ofBounce, 0, -1}).mean() < least {
		scale = 0
	}
	for i := range list {
		list[i] = list[i].mul(m.gain(lineage{ofBounce, 0, int32(i)})).scale(scale).limited(maxReflectivity)
	}
	return list
}

// safeBounce returns how much of the fitted bounce to keep. Where lights are missing the
// fit makes it stand in for them, and it then brightens what the map left dark.
func (m *model) safeBounce() (scale float32) {
	const allowed = 0.015 // of all the baked light
	bounces := make([]float32, len(m.rows))
	for _, t := range m.terms {
		if t.class == ofBounce {
			bounces[t.row] += t.light.mean()
		}
	}
	for scale = 1; scale > 0.05; scale *= 0.9 {
		var excess, total float32
		for i, bounce := range bounces {
			baked := m.rows[i].baked.mean()
			excess, total = excess+max(scale*bounce-baked, 0), total+baked
		}
		if excess <= allowed*total {
			return scale
		}
	}
	return 0
}

// findSun looks for the direction of a sun that the map does not declare: the one whose
// shadows best match the light that is still unexplained.
func (f *fitter) findSun(m *model, declared []light) (sun light, found bool) {
	const fewest, most, directions = 30, 400, 96
	var outdoors []int
	for i := range f.rows {
		if f.rows[i].seesSky && f.rows[i].style == 0 {
			outdoors = append(outdoors, i)
		}
	}
	if len(outdoors) < fewest || slices.ContainsFunc(declared, func(l light) bool {
		return l.Kind == Sun && m.gain(l.lineage).peak() > 0.1
	}) {
		return sun, false
	}
	count := min(len(outdoors), most)
	score := func(x, y float32) float32 {
		e, rays := sunOver(x, y), shadowRays{scene: f.scene}
		var sum, squares, missing, product float32
		for n := range count {
			i := outdoors[n*len(outdoors)/count]
			r, left := &f.rows[i], f.rows[i].baked.sub(m.sums[i]).mean()
			missing += left
			if lit := e.onSurface(r.position, r.normal); lit > 0 && rays.seesPart(r.position.along(r.normal, lift), &e, vec{}) {
				sum, squares, product = sum+lit, squares+lit*lit, product+lit*left
			}
		}
		return (product - sum*missing/float32(count)) / sqrt(squares-sum*sum/float32(count)+1)
	}
	var bestX, bestY, bestScore float32
	for radius, tries := float32(1), directions; radius > 0.01; radius, tries = min(radius/2, 0.2), 12 {
		scores, x0, y0 := make([]float32, tries), bestX, bestY
		try := func(i int) (x, y float32) {
			x, y = spiral(i, tries, 0.5, radius)
			return x0 + radius*x, y0 + radius*y
		}
		inParallel(tries, func(i int, _ *struct{}) { scores[i] = score(try(i)) })
		if top := slices.Max(scores); top > bestScore {
			bestScore = top
			bestX, bestY = try(slices.Index(scores, top))
		}
	}
	return light{sunOver(bestX, bestY), lineage{ofSuns, -1, -1}, true}, bestScore > 0
}

// sunOver returns a sun that stands above a point of the unit disc.
func sunOver(x, y float32) Emitter {
	return sunLight(vec{-x, -y, -sqrt(max(1-x*x-y*y, 0.001))}, grey(1), 100, 1.5)
}
