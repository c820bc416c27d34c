//go:build cgo

package vk

import (
	"math"
	"slices"
	"unsafe"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/cull"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// frame is a scene turned into lists. Its memory is reused, so a steady frame allocates nothing.
type frame struct {
	scene    *renderer.Scene
	settings *renderer.Settings
	look     *look
	slot     int
	camera   camera
	uniforms uniforms
	lights   lights

	stream    []uint32 // tables that shaders read, after room for the uniforms
	instances []modelInstance
	vertices  []flatVertex
	indices   []uint32
	copies    []imageCopy
	regions   []gpu.Region

	draws     []draw
	passEnds  [renderer.PassCount]int // in draws
	triangles int
	post      bool // the view is drawn to an image of its own, then scaled or rippled

	entities   []listedEntity
	probes     []cull.Probe
	nextEntity int
	unsorted   []modelInstance
}

// draw is one draw call and what it needs bound.
type draw struct {
	style    style
	pipeline *gpu.Pipeline
	sets     [slotCount]*gpu.Set // nil where any will do

	source   source
	vertices *gpu.Buffer // nil: the frame's flat vertices, or none
	indices  *gpu.Buffer // nil: the frame's own
	indirect *gpu.Buffer

	first, count             uint32
	firstInstance, instances uint32
}

// source says what a draw's first and count refer to.
type source uint8

const (
	fromVertices source = iota
	fromIndices
	fromIndirect // first is the index of an indirect draw
)

// imageCopy is texels in the stream on their way to an image.
type imageCopy struct {
	image        *gpu.Image
	first, count int // of regions
}

// list turns a scene into draws. Opaque things come first, nearest kinds first, so that
// depth tests spare the shading of what they hide.
func (r *Renderer) list(scene *renderer.Scene) {
	f := &r.frame
	f.reset(scene, &r.settings, r.turn)
	if scene.View.FOV > 0 {
		f.aim(r.screen.size, r.screen.viewSize())
		f.lights.gather(f)
		f.findEntities(r.assets)
		if r.level != nil {
			r.level.find(f, r.assets.skySet(&scene.Sky))
		}
		f.sortEntities()
		f.listOpaqueModels()
		f.endPass(renderer.PassModels)
		if r.level != nil {
			r.level.path.list(f)
		}
		f.endPass(renderer.PassWorld)
		f.listShadows(r.assets)
		f.listTranslucentEntities()
		f.listBeams(r.layouts.blank)
		f.listParticles()
		if r.level != nil {
			r.level.listTranslucent(f)
		}
		f.listLines(r.layouts.blank)
		f.lights.publish(f)
	}
	f.endPass(renderer.PassEffects)
	f.listPost(r.screen)
	f.listOverlay(r.assets, r.screen.size)
	f.endPass(renderer.PassOverlay)
	f.setScreenUniforms(r.screen)
}

// Room for a busy frame, so that the lists seldom grow in play.
const usualListLength = 1 << 14

func (f *frame) reset(scene *renderer.Scene, settings *renderer.Settings, slot int) {
	f.scene, f.settings, f.look, f.slot = scene, settings, &looks[settings.Look], slot
	f.stream = slices.Grow(f.stream[:0], 8*usualListLength)[:uniformWords]
	f.indices = slices.Grow(f.indices[:0], 4*usualListLength)
	f.vertices = slices.Grow(f.vertices[:0], usualListLength)
	f.regions = slices.Grow(f.regions[:0], usualListLength/16)
	f.draws = slices.Grow(f.draws[:0], usualListLength/8)
	f.instances = slices.Grow(f.instances[:0], usualListLength/32)
	f.unsorted = slices.Grow(f.unsorted[:0], usualListLength/32)
	f.probes = slices.Grow(f.probes[:0], usualListLength/32)
	f.entities = slices.Grow(f.entities[:0], usualListLength/32)
	f.copies, f.passEnds, f.triangles = f.copies[:0], [renderer.PassCount]int{}, 0
	f.post = settings.Scale != 1 || f.ripples()
}

func (f *frame) ripples() bool { return f.scene.View.Underwater && f.look.ripples }

func (f *frame) endPass(pass renderer.Pass) { f.passEnds[pass] = len(f.draws) }

func (f *frame) add(d draw) {
	d.instances = max(d.instances, 1)
	if !d.style.traits.has(hairlines) {
		f.triangles += int(d.count / 3 * d.instances)
	}
	f.draws = append(f.draws, d)
}

// reserve returns room for words in the stream, with undefined contents, and where it starts.
func (f *frame) reserve(words int) (room []uint32, at uint32) {
	start := len(f.stream)
	f.stream = slices.Grow(f.stream, words)[:start+words]
	return f.stream[start:], uint32(start)
}

// reserveBytes is reserve for bytes, with zeros after them up to a whole word.
func (f *frame) reserveBytes(size int) (room []byte, at uint32) {
	words, at := f.reserve((size + 3) / 4)
	room = gpu.Bytes(words)
	clear(room[size:])
	return room[:size], at
}

func (f *frame) here() uint32 { return uint32(len(f.stream)) }

func (f *frame) writeFloats(values ...float32) {
	for _, value := range values {
		f.stream = append(f.stream, math.Float32bits(value))
	}
}

// copyTo sends the regions from first on to an image before the frame is drawn.
func (f *frame) copyTo(image *gpu.Image, first int) {
	if count := len(f.regions) - first; count > 0 {
		f.copies = append(f.copies, imageCopy{image, first, count})
	}
}

func (f *frame) listPost(s *screen) {
	if !f.post {
		return
	}
	s.viewTarget()
	d := draw{style: style{program: postProgram, traits: afterPost}, count: 3}
	if d.sets[textureSlot] = s.viewSet; f.ripples() {
		d.style.traits |= warped
	}
	f.add(d)
}

const uniformWords = int(unsafe.Sizeof(uniforms{}) / 4)
