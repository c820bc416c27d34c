package emitters

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/mesh"
)

// Lighting is a level's lights, fitted to its lightmaps. On a face with a lightmap,
//
//	limit(direct + bounce + residual, Ceiling)
//
// matches the baked light of style 0. Direct light is that of the face's emitters of
// style 0, shadowed by the world's opaque faces other than liquids. The bounce is the
// cosine-weighted mean of Reflectivity times the baked light where rays hit those faces.
// A Lighting is not changed once loaded, and is safe for concurrent use.
type Lighting struct {
	Emitters []Emitter
	// Lamps are the emitters, with those that are near and alike merged.
	Lamps []Emitter
	// Ceiling is the brightest channel that the compiler allowed.
	Ceiling float32
	// Reflectivity is by material of the mesh, and 0 in a map that has no bounce.
	Reflectivity []mgl32.Vec3
	// Residual is the baked light that nothing explains, with the glow of emitting faces.
	// It has a picture for each page of the mesh, laid out alike.
	Residual []*image.RGBA
	// Directions is laid out alike too. RGB is 0.5 + 0.5 times the mean unit vector toward
	// the light, and A the share of the light that comes from there, not premultiplied.
	Directions []*image.RGBA
	// Explained is the share of the baked light that comes from the emitters.
	Explained float32
	Warnings  []string

	faces lists
	grid  grid
}

// Load works out a level's lighting, or reads it from a cache in a folder. With a folder
// of "" it keeps none. A cache that cannot be written is a warning.
func Load(m *mesh.Mesh, cacheDir string) *Lighting {
	colors := meanColors(m)
	if cacheDir == "" {
		return compute(m, colors)
	}
	path := cachePath(cacheDir, m, colors)
	if l, err := readCache(path, m); err == nil {
		return l
	}
	l := compute(m, colors)
	if err := writeCache(path, l); err != nil {
		l.Warnings = append(l.Warnings, "the level's lights are not cached: "+err.Error())
	}
	return l
}

func compute(m *mesh.Mesh, colors []vec) *Lighting {
	s, r := newScene(m), newReader(m.Level)
	l := &Lighting{Ceiling: s.ceiling}
	_, l.Warnings = Read(m) // what other dialects make of the keys is no fault of the map

	emitters, reflectivity := s.fit(r, colors)
	emitters = slices.DeleteFunc(emitters, func(e Emitter) bool { return !e.valid() || e.power() <= 0 })
	for i := range emitters {
		s.shrink(&emitters[i])
	}
	for _, color := range reflectivity {
		l.Reflectivity = append(l.Reflectivity, color.array())
	}
	l.faces = s.listFaceLights(emitters)
	l.Emitters = keepListed(emitters, l.faces.items)
	s.paintAtlases(l)
	var members [][]Candidate
	l.Lamps, members = s.mergeLamps(l.Emitters)
	l.grid = s.buildGrid(l, members)
	return l
}

// keepListed drops the emitters that light no face, and renumbers the rest.
func keepListed(emitters []Emitter, listed []Candidate) (kept []Emitter) {
	used, numbers := make([]bool, len(emitters)), make([]int32, len(emitters))
	for _, c := range listed {
		used[c.Emitter] = true
	}
	for i, e := range emitters {
		if used[i] {
			numbers[i], kept = int32(len(kept)), append(kept, e)
		}
	}
	for i := range listed {
		listed[i].Emitter = numbers[listed[i].Emitter]
	}
	return kept
}

// FaceLights returns the emitters that reach a face, strongest first. A brush model's
// faces have those of where it starts. The caller must not change the list.
func (l *Lighting) FaceLights(face int32) []Candidate { return l.faces.at(int(face)) }

// Candidates is like [Lighting.FaceLights], for whatever is near a point.
func (l *Lighting) Candidates(point mgl32.Vec3) []Candidate {
	at, coarse := l.grid.locate(vecOf(point)), l.grid.coarse()
	return l.grid.cells.at(coarse.index(int32(at.x)/2, int32(at.y)/2, int32(at.z)/2))
}

// KeyLight is a lamp, and its part of all the light at some point.
type KeyLight struct {
	Lamp  int32
	Share float32
}

// KeyLights returns the up to cap(out) lamps that light a point most, strongest first, in
// the memory of out. Shares change smoothly with the point and the styles, and a lamp's
// falls to 0 before another replaces it. Nil styles are all 1.
func (l *Lighting) KeyLights(point mgl32.Vec3, styles *[256]float32, out []KeyLight) []KeyLight {
	var memory [8 * probeLamps]KeyLight
	lights, total := l.grid.blend(vecOf(point), memory[:0])
	for i := range lights {
		if styles != nil {
			lights[i].Share *= max(styles[l.Lamps[lights[i].Lamp].Style], 0)
		}
		total += lights[i].Share
	}
	count := min(cap(out), len(lights))
	for i := range min(count+1, len(lights)) {
		for j := i + 1; j < len(lights); j++ {
			if lights[j].Share > lights[i].Share {
				lights[i], lights[j] = lights[j], lights[i]
			}
		}
	}
	var next float32
	if count < len(lights) {
		next = lights[count].Share
	}
	const dark = 0.002 // so that the last light fades out, and does not keep a share of 1
	out = out[:0]
	for _, light := range lights[:count] {
		if share := min(light.Share, 3*(light.Share-next)) / (total + dark); share > 0 {
			out = append(out, KeyLight{light.Lamp, share})
		}
	}
	return out
}

// blend interpolates the probes around a point, and returns each lamp's light and the rest.
// A probe fades out past the walls of its room.
func (g *grid) blend(point vec, lights []KeyLight) (_ []KeyLight, rest float32) {
	const wall = 12
	at := g.locate(point)
	ends := [2]vec{grey(1).sub(vec{fract(at.x), fract(at.y), fract(at.z)}), {fract(at.x), fract(at.y), fract(at.z)}}
	var total float32
	var places [256]uint8 // a hash table of lamps: 1 more than the index in lights
	for corner := range int32(8) {
		x, y, z := corner&1, corner>>1&1, corner>>2
		number := g.numbers[g.index(int32(at.x)+x, int32(at.y)+y, int32(at.z)+z)]
		if number < 0 {
			continue
		}
		p := &g.probes[number]
		outside := p.room.low.sub(point).most(point.sub(p.room.high)).peak()
		weight := ends[x].x * ends[y].y * ends[z].z * clamp(1-outside/wall, 0, 1)
		total, rest = total+weight, rest+weight*p.rest
		for n := 0; weight > 0 && n < probeLamps && p.lamps[n].Weight > 0; n++ {
			lamp := p.lamps[n]
			slot := uint8(lamp.Emitter)
			for places[slot] != 0 && lights[places[slot]-1].Lamp != lamp.Emitter {
				slot++
			}
			if places[slot] == 0 {
				lights = append(lights, KeyLight{Lamp: lamp.Emitter})
				places[slot] = uint8(len(lights))
			}
			lights[places[slot]-1].Share += weight * lamp.Weight
		}
	}
	// Where hardly any probe sees the point, shares fade out and do not jump.
	const unsure = 0.05
	for i := range lights {
		lights[i].Share *= min(total/unsure, 1) / max(total, unsure)
	}
	return lights, rest/max(total, unsure) + 0.1*max(1-total/unsure, 0)
}
