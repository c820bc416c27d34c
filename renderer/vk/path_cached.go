//go:build cgo

package vk

import (
	"image"
	"image/color"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/internal/surfcache"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// The cached path spares a software driver, which pays for every texel that it reads, the fetch from the
// lightmap. Faces that the cache does not take are drawn as the batched path draws them. They are too
// few to be worth the memory of texture arrays.
var cachedPath = register(pathKind{
	name: "cached", rank: 6, open: openCachedPath, inOrder: (*level).drawRuns,
	summary: "Like batched, but multiplies textures by their light on the CPU and keeps the results, so that a pixel costs one fetch.",
})

var cachedProgram = forwardProgram("cached", true, flatInput)

const (
	// The width is no power of two, so that texels above one another do not compete for a CPU's cache.
	surfaceAtlasWidth  = 1056
	surfaceAtlasHeight = 2048
	// stagedTexels is the most that a frame paints.
	stagedTexels = 384 << 10
)

type cachedWalk struct {
	path      // that finds the faces, and draws those that are not cached
	level     *level
	cache     *surfcache.Cache
	animation [][]int // by material
	atlas     *gpu.Image
	staging   [framesInFlight]*gpu.Buffer
	source    *gpu.Buffer
	regions   []gpu.Region
	// Choosing a mipmap takes a software driver a quarter of a pixel's time, so surfaces that need none go without.
	magnified, mipmapped cachedGroup
	lights               []surfcache.Light
}

// cachedGroup is the faces of one draw.
type cachedGroup struct {
	sets    map[renderer.Filter]*gpu.Set
	indices []uint32
}

func openCachedPath(l *level) path {
	if l.look.Deferred {
		return openBatchedPath(l) // a G-buffer holds texture and light apart
	}
	size := image.Pt(surfaceAtlasWidth, surfaceAtlasHeight)
	p := &cachedWalk{
		path: openBatchedPath(l), level: l, cache: surfcache.New(l.mesh, l.look, size, l.device.Adapter.Limits.ImageSize),
		atlas: newTexture(l.scope, size, surfcache.Levels, 1),
	}
	l.device.MakeSampled(p.atlas)
	for i := range p.staging {
		// Painting reads what it has written.
		p.staging[i] = l.scope.NewBuffer(4*stagedTexels, vulkan.BufferUsageTransferSrcBit, gpu.ReadBack)
	}
	for i, code := range l.materials.codes {
		p.animation = append(p.animation, look.Animation(l.mesh.Materials, i, int(code.frames())))
	}
	p.magnified, p.mipmapped = p.newGroup(false), p.newGroup(true)
	return p
}

func (p *cachedWalk) newGroup(mipmaps bool) cachedGroup {
	l, g := p.level, cachedGroup{sets: map[renderer.Filter]*gpu.Set{}}
	for filter := range renderer.Nearest + 1 {
		sampler := l.scope.NewSampler(gpu.SamplerInfo{Linear: filter != renderer.Nearest, Mipmaps: mipmaps, BlendMipmaps: mipmaps && filter != renderer.Bilinear})
		g.sets[filter] = l.layouts.textureSet(l.scope, p.atlas, sampler)
	}
	return g
}

// suitsCache refuses settings that sample a texture farther off a face than a surface's border, or not at all.
func suitsCache(s *renderer.Settings) bool {
	return s.Samples <= 1 && s.Anisotropy <= 1 && s.Picmip <= 0 && !s.Wireframe && !s.LightmapOnly
}

func (p *cachedWalk) list(f *frame, v *view) {
	if staging := p.staging[f.slot].Mapped; suitsCache(f.settings) && staging != nil {
		p.cache.Begin(&v.Camera, &f.scene.Styles, unsafe.Slice((*uint32)(unsafe.Pointer(&staging[0])), stagedTexels))
		p.takeFaces(f, v)
		p.magnified.draw(f)
		p.mipmapped.draw(f)
		p.regions = emptied(p.regions, usualListLength/16)
		for _, upload := range p.cache.Uploads() {
			p.regions = append(p.regions, gpu.NewRegion(4*upload.First, upload.Level, 0, upload.Area))
		}
		p.source = p.staging[f.slot]
	}
	p.path.list(f, v)
}

// takeFaces moves the view's opaque faces to the groups, if they have surfaces.
func (p *cachedWalk) takeFaces(f *frame, v *view) {
	p.magnified.indices, p.mipmapped.indices = emptied(p.magnified.indices, usualListLength), emptied(p.mipmapped.indices, usualListLength)
	for _, it := range v.opaque {
		p.cache.Keep(it.face)
	}
	others := v.opaque[:0]
	for _, it := range v.opaque {
		switch found, ok := p.surfaceOf(f, it); {
		case !ok:
			others = append(others, it)
		case found.Magnified:
			p.addFace(f, &p.magnified, it.face, &found)
		default:
			p.addFace(f, &p.mipmapped, it.face, &found)
		}
	}
	v.opaque = others
}

func (p *cachedWalk) surfaceOf(f *frame, it item) (surfcache.Place, bool) {
	// A model that is placed twice may need two surfaces for one face.
	if it.instance != 0 {
		return surfcache.Place{}, false
	}
	face, textureFrame := &p.level.mesh.Faces[it.face], f.uniforms.textureFrame
	request := surfcache.Request{Face: it.face, Lights: p.lightsOn(f, it)}
	if face.Model != 0 {
		var placement camera.Transform
		placement, textureFrame = readPlacement(f.words[f.uniforms.placements+uint32(face.Model)*placementWords:])
		request.Placement = &placement
	}
	frames := p.animation[face.Material]
	request.Frame = int32(frames[textureFrame%uint32(len(frames))])
	return p.cache.Find(&request)
}

// readPlacement undoes writePlacement.
func readPlacement(words []uint32) (placement camera.Transform, textureFrame uint32) {
	for i := range 12 {
		placement[i/4][i%4] = math.Float32frombits(words[i])
	}
	return placement, words[13]
}

// lightsOn reads a face's dynamic lights as a shader would.
func (p *cachedWalk) lightsOn(f *frame, it item) []surfcache.Light {
	p.lights = emptied(p.lights, 64)
	if it.lighting == noLights {
		return nil
	}
	list := f.lights.lists[f.lights.faceLists[it.face]:]
	for _, number := range list[1:][:list[0]] {
		words := f.words[f.uniforms.lights+7*number:]
		color := mgl32.Vec3{math.Float32frombits(words[4]), math.Float32frombits(words[5]), math.Float32frombits(words[6])}
		p.lights = append(p.lights, surfcache.Light{Center: f.lights.spheres[number].center, Reach: f.lights.spheres[number].radius, Color: color})
	}
	return p.lights
}

func (p *cachedWalk) addFace(f *frame, g *cachedGroup, index int32, at *surfcache.Place) {
	m := p.level.mesh
	face := &m.Faces[index]
	model := color.NRGBA{uint8(face.Model), uint8(face.Model >> 8), uint8(face.Model >> 16), 0}
	shift := uint32(len(f.vertices)) - uint32(face.Vertices.First)
	for i := range face.Vertices.Count {
		from := &m.Vertices[face.Vertices.First+i]
		uv := mgl32.Vec2{from.UV[0]*at.Scale[0] + at.Offset[0], from.UV[1]*at.Scale[1] + at.Offset[1]}
		f.vertices = append(f.vertices, flatVertex{from.Position, uv, model})
	}
	for _, vertex := range p.level.indicesOf(index) {
		g.indices = append(g.indices, vertex+shift)
	}
}

func (g *cachedGroup) draw(f *frame) {
	if len(g.indices) > 0 {
		d := draw{variant: variant{program: cachedProgram}, source: fromIndices, first: uint32(len(f.indices)), count: uint32(len(g.indices))}
		d.sets[textureSlot] = g.sets[f.settings.Filter]
		f.indices = append(f.indices, g.indices...)
		f.add(d)
	}
}

func (p *cachedWalk) compute(c *gpu.Commands, _ *slot) {
	if len(p.regions) > 0 {
		c.Transition(p.atlas, gpu.CopyTarget)
		c.CopyToImage(p.source, p.atlas, p.regions)
		c.Transition(p.atlas, gpu.Sampled)
	}
	p.regions = p.regions[:0]
}
