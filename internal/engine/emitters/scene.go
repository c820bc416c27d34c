package emitters

import (
	"image"
	"math/bits"
	"slices"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// lift is how far from a surface its rays begin.
const lift = 0.25

// scene is a level made ready for rays.
type scene struct {
	*mesh.Mesh
	*tracer
	poses   []pose
	ceiling float32

	sites     []site
	faceSites []world.Span
	spacing   float32 // between sites
}

// site is a place where light is worked out.
type site struct {
	place
	face int32
	area float32 // that it stands for
}

func newScene(m *mesh.Mesh) *scene {
	s := &scene{Mesh: m, poses: posesOf(m.Level), ceiling: ceilingOf(m)}
	var triangles []triangle
	for i, face := range m.Faces {
		if face.Model != 0 || !castsShadow(&m.Materials[face.Material]) {
			continue
		}
		for at := face.Indices.First; at < face.Indices.First+face.Indices.Count; at += 3 {
			corner := func(n int32) vec { return vecOf(m.Vertices[m.Indices[at+n]].Position) }
			triangles = append(triangles, triangle{corner(0), corner(1).sub(corner(0)), corner(2).sub(corner(0)), at, int32(i)})
		}
	}
	s.tracer = newTracer(triangles)
	s.scatterSites()
	return s
}

func castsShadow(material *mesh.Material) bool {
	return material.Blend == mesh.Sky || material.Blend == mesh.Opaque && material.Flags&mesh.Warp == 0
}

func (s *scene) material(face int32) *mesh.Material { return &s.Materials[s.Faces[face].Material] }
func (s *scene) isSky(face int32) bool              { return s.material(face).Blend == mesh.Sky }

func (s *scene) outline(face int32) *outline {
	return newOutline(s.Mesh, &s.Faces[face], s.poses[s.Faces[face].Model])
}

func (s *scene) sitesOf(face int32) []site {
	return s.sites[s.faceSites[face].First:][:s.faceSites[face].Count]
}

// scatterSites covers the faces evenly, with at least one site on each.
func (s *scene) scatterSites() {
	const wanted, closest = 24000, 16
	outlines := make([]*outline, len(s.Faces))
	var area float32
	for i, face := range s.Faces {
		if face.Indices.Count > 0 && !s.isSky(int32(i)) {
			outlines[i] = s.outline(int32(i))
			area += outlines[i].area
		}
	}
	s.spacing, s.faceSites = max(closest, sqrt(area/wanted)), make([]world.Span, len(s.Faces))
	for i, o := range outlines {
		if o == nil || o.area <= 0 {
			continue
		}
		count := 1 + int(o.area/(s.spacing*s.spacing))
		s.faceSites[i] = world.Span{First: int32(len(s.sites)), Count: int32(count)}
		for n := range count {
			s.sites = append(s.sites, site{o.sample(n, count), int32(i), o.area / float32(count)})
		}
	}
}

// ceilingOf finds the level at which luxels pile up because the compiler limited them.
func ceilingOf(m *mesh.Mesh) float32 {
	var counts [256]int
	for _, page := range m.Pages {
		for texel := range slices.Chunk(page.Layers[0].Pix, 4) {
			counts[max(texel[0], texel[1], texel[2])]++
		}
	}
	top := 255
	for top > 0 && counts[top] == 0 {
		top--
	}
	if top >= 128 && counts[top]+counts[top-1] > 2*(counts[top-2]+counts[top-3])+8 {
		return float32(top) / 255
	}
	return 1
}

// layer returns the picture that has a face's light of one style, or nil.
func (s *scene) layer(face int32, style uint8) *image.RGBA {
	if f := &s.Faces[face]; f.Page != mesh.NoPage {
		if i := slices.Index(f.Styles[:], style); i >= 0 {
			return s.Pages[f.Page].Layers[i]
		}
	}
	return nil
}

func texel(picture *image.RGBA, x, y int) vec {
	rgb := picture.Pix[y*picture.Stride+4*x:][:3]
	return vec{float32(rgb[0]), float32(rgb[1]), float32(rgb[2])}.scale(1.0 / 255)
}

// filtered reads a page as a GPU would. Nil is black.
func filtered(picture *image.RGBA, u, v float32) vec {
	if picture == nil {
		return vec{}
	}
	width, height := float32(picture.Rect.Max.X), float32(picture.Rect.Max.Y)
	x, y := clamp(u*width-0.5, 0, width-1.001), clamp(v*height-0.5, 0, height-1.001)
	column, row, across, down := int(x), int(y), fract(x), fract(y)
	upper := texel(picture, column, row).scale(1-across).along(texel(picture, column+1, row), across)
	lower := texel(picture, column, row+1).scale(1-across).along(texel(picture, column+1, row+1), across)
	return upper.scale(1-down).along(lower, down)
}

// lightUV returns where in its page a ray hit a face.
func (s *scene) lightUV(h hit) (u, v float32) {
	corners := s.Indices[h.triangle.index:][:3]
	a, b, c := &s.Vertices[corners[0]].LightUV, &s.Vertices[corners[1]].LightUV, &s.Vertices[corners[2]].LightUV
	w := 1 - h.u - h.v
	return w*a[0] + h.u*b[0] + h.v*c[0], w*a[1] + h.u*b[1] + h.v*c[1]
}

// gatherBounce casts cosine-weighted rays and reports each one's part of the baked light
// around a place. It returns false if the place is buried in something.
func (s *scene) gatherBounce(p place, rays int, r *random, found func(face int32, light vec)) (open bool) {
	origin, shift, turn, behind := p.position.along(p.normal, lift), r.next(), r.next(), 0
	tangent, bitangent := p.normal.tangents()
	for i := range rays {
		x, y := spiral(i, rays, shift, turn)
		direction := p.normal.scale(sqrt(max(1-x*x-y*y, 0))).along(tangent, x).along(bitangent, y)
		switch h := s.trace(origin, direction, farAway, false); {
		case h.triangle == nil:
		case h.triangle.facesAway(direction):
			behind++
		default:
			u, v := s.lightUV(h)
			found(h.triangle.face, filtered(s.layer(h.triangle.face, 0), u, v).scale(1/float32(rays)))
		}
	}
	return 2*behind <= rays
}

// shadowRays tests emitters. It tries the last blocker first, as the next ray often meets it too.
type shadowRays struct {
	*scene
	random  random
	blocker *triangle
}

// sees reports whether a point sees a random part of an emitter.
func (s *shadowRays) sees(origin vec, e *Emitter) bool {
	axis, _ := e.from(origin)
	if e.Kind == Area {
		axis = vecOf(e.Direction)
	}
	tangent, bitangent := axis.tangents()
	x, y := s.random.inDisc()
	return s.seesPart(origin, e, tangent.scale(x*e.Radius).along(bitangent, y*e.Radius))
}

func (s *shadowRays) seesPart(origin vec, e *Emitter, offset vec) bool {
	if e.Kind == Sun {
		h := s.trace(origin, offset.sub(vecOf(e.Direction)), farAway, false)
		return h.triangle != nil && s.isSky(h.triangle.face)
	}
	direction := vecOf(e.Position).add(offset).sub(origin)
	if s.blocker != nil {
		if _, _, _, met := s.blocker.meet(origin, direction, 1); met {
			return false
		}
	}
	h := s.trace(origin, direction, 1, true)
	if h.triangle != nil {
		s.blocker = h.triangle
	}
	return h.triangle == nil
}

// gatherDirect reports what some emitters give to a place, as a factor of each one's
// colour. It casts about so many rays: one for each strong emitter, and the rest for an
// even choice of weak ones that stand for the others. It overwrites the weights.
func (s *shadowRays) gatherDirect(p place, emitters []Emitter, list []Candidate, rays int, found func(emitter int32, factor float32)) {
	const faint = 0.5 / 255
	var total float32
	for i := range list {
		e := &emitters[list[i].Emitter]
		list[i].Weight = e.onSurface(p.position, p.normal)
		total += min(list[i].Weight*e.power(), 0.5)
	}
	step, origin := max(total/float32(rays), faint), p.position.along(p.normal, lift)
	due := s.random.next()
	for _, c := range list {
		e := &emitters[c.Emitter]
		chance := clamp(c.Weight*e.power()/step, 0, 1)
		due -= chance
		if due >= 0 {
			continue
		}
		due++
		if s.sees(origin, e) {
			found(c.Emitter, c.Weight/chance)
		}
	}
}

// shrink keeps an emitter's shape out of the walls around it.
func (s *scene) shrink(e *Emitter) {
	if e.Kind == Sun {
		return
	}
	axis := vecOf(e.Direction)
	u, v := axis.tangents()
	ways := []vec{u, v, u.add(v).unit(), u.sub(v).unit(), axis}
	if e.Kind == Area {
		ways = ways[:4]
	}
	for _, way := range ways {
		for _, sign := range [2]float32{1, -1} {
			e.Radius = s.trace(vecOf(e.Position), way.scale(sign), e.Radius, false).distance
		}
	}
}

// inView narrows a list of emitters by the level's visibility data.
type inView struct {
	level *world.Level
	words int
	sets  []uint64 // of emitters: for no cluster, and then for each
}

func newInView(level *world.Level, emitters []Emitter) *inView {
	v := &inView{level: level, words: (len(emitters) + 63) / 64}
	v.sets = make([]uint64, v.words*(level.Clusters+1))
	homes := make([]int32, len(emitters))
	for i, e := range emitters {
		homes[i] = -1
		if e.Kind != Sun {
			homes[i] = v.cluster(vecOf(e.Position))
		}
	}
	inParallel(level.Clusters+1, func(row int, _ *struct{}) {
		visible := level.PVS(int32(row - 1))
		for i, home := range homes {
			if row == 0 || home < 0 || visible.Has(home) {
				v.sets[row*v.words+i/64] |= 1 << (i % 64)
			}
		}
	})
	return v
}

func (v *inView) cluster(point vec) int32 {
	if v.level.Clusters == 0 {
		return -1
	}
	return v.level.Leaves[v.level.LeafAt(point.array())].Cluster
}

// list returns the emitters that any of some clusters may see, in the memory of list.
// Unless the set among is nil, it leaves out those that are not in it.
func (v *inView) list(list []Candidate, among []uint64, clusters ...int32) []Candidate {
	list = list[:0]
	for word := range v.words {
		var set uint64
		for _, cluster := range clusters {
			set |= v.sets[int(cluster+1)*v.words+word]
		}
		if among != nil {
			set &= among[word]
		}
		for ; set != 0; set &= set - 1 {
			list = append(list, Candidate{Emitter: int32(64*word + bits.TrailingZeros64(set))})
		}
	}
	return list
}
