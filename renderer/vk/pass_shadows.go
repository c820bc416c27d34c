//go:build cgo

package vk

import (
	"image"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/emitters"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

// The shadow atlas has six tiles for each of the strongest dynamic lights. Then it has two for each
// pair of a caster and one of the level's lamps: the caster, and the level behind it.
const (
	atlasColumns = 8
	cubeSides    = 6
	// mostCubeCasters bounds the models in one dynamic light's shadow.
	mostCubeCasters = 48
)

// shadows is the state of listing shadows.
type shadows struct {
	cubes      int
	casters    []caster
	parts      []casterPart
	near       []*caster  // to a dynamic light
	candidates []lampPair // the best first
	pairs      []lampShadow
	ofWorld    []worldShadow // drawn last and together, since they bind the same things
}

// worldShadow is a view in which the world's faces that reach into a sphere cast shadows.
type worldShadow struct {
	view   shadowView
	within sphere
}

// lampPair is a caster, and a lamp that it may throw a shadow from.
type lampPair struct {
	caster   *caster
	lamp     *emitters.Emitter
	rank     float32
	strength float32 // falls to 0 before another takes its place

	axis             mgl32.Vec3 // from the lamp
	distance, length float32    // to the caster, and behind it
}

// lampShadow is a pair whose shadow is drawn.
type lampShadow struct {
	lampPair
	view shadowView
}

func (b *budget) atlasSize() image.Point {
	tiles := cubeSides*b.cubeShadows + 2*b.lampShadows
	return image.Pt(atlasColumns, (tiles+atlasColumns-1)/atlasColumns).Mul(b.shadowTile)
}

func (b *budget) tile(number int) image.Rectangle {
	corner := image.Pt(number%atlasColumns, number/atlasColumns)
	return image.Rectangle{corner.Mul(b.shadowTile), corner.Add(image.Pt(1, 1)).Mul(b.shadowTile)}
}

func shadowMapPass(atlas graph.Image) pass {
	return pass{
		Pass: graph.Pass{Name: "shadow maps", Target: graph.Target{Depth: atlas}}, stage: renderer.PassModels,
		variants: func(l *level) []variant {
			variants := []variant{{program: shadowFacesProgram}, {program: shadowModelsProgram}}
			if l.driven() != nil {
				return append(variants, variant{program: shadowRunsProgram})
			}
			return variants
		},
		list: func(f *frame) {
			f.uniforms.atlasTexel = mgl32.Vec2{1 / float32(atlas.Size.X), 1 / float32(atlas.Size.Y)}
			f.shadows.ofWorld = emptied(f.shadows.ofWorld, usualEntities)
			f.findCasters()
			for i := range f.shadows.cubes {
				f.drawCubeShadow(cubeSides*i, f.clustered.list[i].sphere)
			}
			f.chooseLampShadows()
			for i := range f.shadows.pairs {
				f.drawLampShadow(cubeSides*f.shadows.cubes+2*i, &f.shadows.pairs[i])
			}
			for i := range f.shadows.ofWorld {
				f.drawWorldShadow(&f.shadows.ofWorld[i].view, f.shadows.ofWorld[i].within)
			}
		},
	}
}

// drawCubeShadow draws the tiles that visibility in shaders/lighting.frag reads.
func (f *frame) drawCubeShadow(firstTile int, light sphere) {
	s := &f.shadows
	s.near = emptied(s.near, usualEntities)
	for i := range s.casters {
		c := &s.casters[i]
		distance := c.center.Sub(light.center).Len()
		// A muzzle flash or a rocket's flame is inside its model, which would hide it.
		if carries := c.brush == nil && distance < 0.8*c.radius; !carries && distance < c.radius+light.radius {
			s.near = append(s.near, c)
		}
	}
	for side := range cubeSides {
		var forward, right, up mgl32.Vec3
		forward[side/2], right[(side/2+1)%3], up[(side/2+2)%3] = float32(1-side%2*2), 1, -1
		v := shadowView{Camera: camera.Toward(light.center, forward, right, 1.05), tile: budgets[f.settings.Quality].tile(firstTile + side)}
		v.Up = up
		v.projection = v.Projection(camera.Near, 0)
		s.ofWorld = append(s.ofWorld, worldShadow{v, light})
		drawn := 0
		for _, c := range s.near {
			if (c.brush != nil || drawn < mostCubeCasters) && v.Frustum.HoldsSphere(c.center, c.radius) {
				f.drawCaster(&v, c)
				drawn++
			}
		}
	}
}

// chooseLampShadows keeps the shadows that matter most to the view.
func (f *frame) chooseLampShadows() {
	const largestCaster, leastRank = 220, 0.0015
	s, b := &f.shadows, &budgets[f.settings.Quality]
	s.candidates, s.pairs = emptied(s.candidates, b.lampShadows+2), emptied(s.pairs, b.lampShadows)
	cutoff := float32(leastRank) // or the rank of the best that is left out
	for i := range s.casters {
		c := &s.casters[i]
		size, length := min(c.radius, 40)/(c.center.Sub(f.eye.Origin).Len()+64), min(48+5*c.radius, longestShadow)
		if f.level == nil || c.radius > largestCaster || size <= cutoff || !f.eye.Frustum.HoldsSphere(c.center, length+2*c.radius) {
			continue
		}
		var memory [keyLights]emitters.KeyLight
		for _, key := range f.level.lighting.KeyLights(c.center, &f.scene.Styles, memory[:0:b.lampsEach]) {
			if !(key.Share*size > cutoff) {
				break
			}
			pair := lampPair{caster: c, lamp: &f.level.lighting.Lamps[key.Lamp], rank: key.Share * size, strength: min(key.Share*10, 1), length: length}
			toward, distance := wayTo(pair.lamp, c.center)
			pair.axis, pair.distance = toward.Mul(-1), max(distance, 1.4*c.radius)
			if f.eye.Frustum.HoldsSphere(c.center.Add(pair.axis.Mul(length/2)), length/2+2*c.radius) {
				s.insertByRank(pair)
			}
			if len(s.candidates) > b.lampShadows {
				cutoff, s.candidates = s.candidates[b.lampShadows].rank, s.candidates[:b.lampShadows]
			}
		}
	}
	for _, pair := range s.candidates {
		if pair.rank > cutoff {
			pair.strength *= min(3*(pair.rank/cutoff-1), 1)
			s.pairs = append(s.pairs, lampShadow{lampPair: pair})
		}
	}
}

func (p *lampShadow) near() float32 { return p.distance - p.caster.radius }

// spread is the radius of the shadow's cone at its far end.
func (p *lampShadow) spread() float32 { return p.view.TanX * (p.distance + p.length) }

func (f *frame) drawLampShadow(firstTile int, p *lampShadow) {
	b, c := &budgets[f.settings.Quality], p.caster
	side := mgl32.Vec3{0, 0, 1}
	if mgl32.Abs(p.axis[2]) > 0.9 {
		side = mgl32.Vec3{1, 0, 0}
	}
	const margin = 1.2 // for the penumbra
	tangent := margin * c.radius / float32(math.Sqrt(float64(p.distance*p.distance-c.radius*c.radius)))
	p.view = shadowView{Camera: camera.Toward(c.center.Sub(p.axis.Mul(p.distance)), p.axis, p.axis.Cross(side).Normalize(), tangent), tile: b.tile(firstTile)}
	p.view.projection = p.view.Projection(p.near(), 0)
	f.drawCaster(&p.view, c)
	behind := shadowView{Camera: p.view.Camera, projection: p.view.projection, tile: b.tile(firstTile + 1)}
	within := sphere{c.center.Add(p.axis.Mul(p.length / 2)), p.length/2 + min(p.spread(), p.length)}
	f.shadows.ofWorld = append(f.shadows.ofWorld, worldShadow{behind, within})
}

func (s *shadows) insertByRank(pair lampPair) {
	at := sort.Search(len(s.candidates), func(i int) bool { return s.candidates[i].rank < pair.rank })
	s.candidates = slices.Insert(s.candidates, at, pair)
}

var lampShadowProgram = &program{vertex: shader{file: "rectangle.vert"}, fragment: shader{file: "lamp_shadow.frag"}, noDepth: true, blend: gpu.Add}

// lampShadowPass sums the baked light that casters take from each pixel.
func lampShadowPass(g *gbuffer, atlas, to graph.Image) pass {
	v := variant{program: lampShadowProgram}
	return pass{
		Pass: graph.Pass{Name: "shadows", Reads: []graph.Image{g.depth, g.normals, atlas}, Target: graph.Into(to)}, stage: renderer.PassModels, variants: fixed(v),
		list: func(f *frame) {
			first := f.here()
			for i := range f.shadows.pairs {
				f.writeLampShadow(&f.shadows.pairs[i])
			}
			if count := len(f.shadows.pairs); count > 0 {
				f.add(draw{variant: v, count: 6, instances: uint32(count), pushed: first})
			}
		},
	}
}

// writeLampShadow writes the rectangle of the view that holds a shadow, and the values of shaders/lamp_shadow.frag.
func (f *frame) writeLampShadow(p *lampShadow) {
	v, lamp, texel := &p.view, p.lamp, f.uniforms.atlasTexel
	from, to := mgl32.Vec2{1, 1}, mgl32.Vec2{-1, -1}
	for _, along := range [2]float32{p.near(), p.distance + p.length} {
		middle, radius := f.eye.Local(v.Origin.Add(p.axis.Mul(along))), v.TanX*along
		low, high := f.eye.Cover(middle.Sub(mgl32.Vec3{radius, radius, radius}), middle.Add(mgl32.Vec3{radius, radius, radius}))
		from, to = mgl32.Vec2{min(from[0], low[0]), min(from[1], low[1])}, mgl32.Vec2{max(to[0], high[0]), max(to[1], high[1])}
	}
	angle, hasDistance := lamp.Radius/p.distance, float32(1)
	if lamp.Kind == emitters.Sun {
		angle, hasDistance = lamp.Radius, 0
	}
	half, corner := float32(v.tile.Dx())/2, v.tile.Min
	for _, value := range [...]mgl32.Vec4{
		{from[0], from[1], to[0], to[1]},
		v.Origin.Sub(f.eye.Origin).Vec4(p.near()),
		p.axis.Vec4(p.distance + p.length),
		v.Right.Mul(1 / v.TanX).Vec4(p.distance),
		v.Up.Mul(-1 / v.TanX).Vec4(mgl32.Clamp(angle, 0.03, 0.09) / v.TanX),
		lamp.Color.Mul(max(f.scene.Styles[lamp.Style], 0)).Vec4(v.TanX / half),
		{(float32(corner.X) + half) * texel[0], (float32(corner.Y) + half) * texel[1], half * texel[0], half * texel[1]},
		{lamp.Falloff[0], lamp.Falloff[1], lamp.Falloff[2], lamp.Reach},
		lamp.Direction.Vec4(hasDistance),
		{lamp.Cone[0], lamp.Cone[1], lamp.Wrap, p.strength},
	} {
		f.writeFloats(value[:]...)
	}
}
