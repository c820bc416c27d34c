//go:build cgo

package vk

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

// budget is what a quality allows.
type budget struct {
	detail        uint32 // DETAIL in shaders/deferred.glsl
	clusterLights uint8
	shadowTile    int // pixels on a side
	cubeShadows   int // dynamic lights that cast shadows
	lampShadows   int // pairs of a thing and one of the level's lamps
	lampsEach     int // for one thing
	bloomLevels   int
	halos         int
}

var budgets = [...]budget{
	renderer.LowQuality:    {detail: 0, clusterLights: 8, shadowTile: 128, cubeShadows: 1, lampShadows: 5, lampsEach: 1, bloomLevels: 4, halos: 12},
	renderer.MediumQuality: {detail: 1, clusterLights: 16, shadowTile: 192, cubeShadows: 4, lampShadows: 12, lampsEach: 2, bloomLevels: 5, halos: 24},
	renderer.HighQuality:   {detail: 2, clusterLights: 48, shadowTile: 336, cubeShadows: 8, lampShadows: 24, lampsEach: 3, bloomLevels: 6, halos: 64},
}

const hdrFormat = vulkan.FormatR16g16b16a16Sfloat

// gbuffer holds the images of shaders/gbuffer.glsl, and those that a lighting pass makes of them.
type gbuffer struct {
	albedo, normals, light, motion, depth graph.Image
	lit, behind                           graph.Image // see shaders/lit.glsl
}

func (s *frameSetup) viewImage(name string, format vulkan.Format) graph.Image {
	return graph.Image{Name: name, Size: s.viewSize, Format: format}
}

func enhancedPasses(s frameSetup) []pass { return deferredPasses(&s, rasterLighting) }

// deferredPasses draw opaque surfaces to a G-buffer, have them lit, and draw all else over them.
func deferredPasses(s *frameSetup, lighting func(*frameSetup, *gbuffer) []pass) []pass {
	g := &gbuffer{
		albedo: s.viewImage("albedo", textureFormat), normals: s.viewImage("normals", hdrFormat), light: s.viewImage("light", hdrFormat),
		motion: s.viewImage("motion", hdrFormat), depth: s.viewImage("depth", s.depth),
		lit: s.viewImage("lit", hdrFormat), behind: s.viewImage("behind", hdrFormat),
	}
	if s.Look == renderer.Traced {
		g.light.Format = tracedLightFormat
	}
	passes := slices.Concat(surfacePasses(s, g), lighting(s, g), []pass{waterPass(g)})
	composed := g.lit
	if s.has(renderer.EffectAntialiasing) || s.viewSize != s.picture.Size {
		composed = graph.Image{Name: "composed", Size: s.picture.Size, Format: hdrFormat}
		passes = append(passes, antialiasPass(s, g, composed))
	}
	passes = append(passes, softPass(g, composed))
	if s.has(renderer.EffectPuffs) {
		passes = append(passes, puffsPass(g, composed))
	}
	return slices.Concat(passes, tonePasses(s, composed, g.behind), []pass{overlayPass(graph.Into(s.picture))})
}

// beginDeferred sets the uniforms that only these looks have.
func (f *frame) beginDeferred() {
	u := &f.uniforms
	f.history.advance(f)
	u.finalTint, u.tint, u.fog = u.tint, mgl32.Vec4{3: 1}, mgl32.Vec4{}
	if f.scene.View.Underwater {
		const halfDistance = 700
		u.fog = radianceOf(f.scene.Tint.Vec3().Mul(0.3)).Vec4(1.0 / halfDistance)
	} else if f.level != nil {
		u.fog = f.level.haze
	}
	mostShadowed := budgets[f.settings.Quality].cubeShadows
	if f.settings.Disabled&renderer.EffectShadows != 0 {
		mostShadowed = 0
	}
	f.shadows.cubes = f.clustered.gather(f, mostShadowed)
}

var gbufferPrograms = map[*program]*program{
	worldProgram: worldProgram.deferred("gbuffer_world.frag", gpu.Replace),
	skyProgram:   skyProgram.deferred("gbuffer_sky.frag", gpu.Replace),
	modelProgram: modelProgram.deferred("gbuffer_model.frag", gpu.Replace),
}

// surfacePasses fill the G-buffer.
func surfacePasses(s *frameSetup, g *gbuffer) []pass {
	to := graph.Into(g.albedo, g.normals, g.light, g.motion)
	to.Depth = g.depth
	passes := opaquePasses(s, to, gbufferPrograms, faceVariants(false))
	if s.has(renderer.EffectMarks) {
		return append(passes, marksPass(g))
	}
	return passes
}

func faceVariants(blended bool) func(*level) []variant {
	return func(l *level) []variant {
		return slices.DeleteFunc(l.variants(), func(v variant) bool {
			return v.traits.has(translucent|additive) != blended || blended && v.program == skyProgram
		})
	}
}

var (
	waterPrograms = map[*program]*program{worldProgram: worldProgram.deferred("blend_world.frag", gpu.Premultiplied)}
	softPrograms  = map[*program]*program{
		modelProgram:    modelProgram.deferred("blend_model.frag", gpu.Premultiplied),
		flatProgram:     flatProgram.deferred("blend_flat.frag", gpu.Premultiplied),
		particleProgram: particleProgram.deferred("blend_particle.frag", gpu.Premultiplied),
	}
)

// waterPass draws translucent faces.
func waterPass(g *gbuffer) pass {
	to := graph.Into(g.lit)
	to.Depth = g.depth
	return pass{
		Pass: graph.Pass{Name: "water", Reads: []graph.Image{g.behind}, Target: to}, stage: renderer.PassEffects,
		variants: faceVariants(true), programs: waterPrograms,
		list: func(f *frame) {
			// The sky of a translucent brush model has no place here.
			f.eye.translucent = slices.DeleteFunc(f.eye.translucent, func(it item) bool { return f.level.materials.batches[it.batch].variant.program == skyProgram })
			f.listTranslucentFaces()
		},
	}
}

// softPass draws what moves too fast, or is too thin, for anti-aliasing to follow.
func softPass(g *gbuffer, to graph.Image) pass {
	p := effectsPass(graph.Into(to))
	p.Reads, p.programs = []graph.Image{g.behind}, softPrograms
	p.list = func(f *frame) {
		f.drawEntities(&f.eye, true)
		f.listBeams()
		f.listParticles()
		f.listLines()
	}
	return p
}
