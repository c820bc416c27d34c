//go:build cgo

package vk

import (
	"image"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

var (
	occlusionProgram       = screenProgram("occlusion.frag", "", gpu.Replace)
	occlusionBlurProgram   = screenProgram("occlusion_blur.frag", "", gpu.Replace)
	lightingProgram        = screenProgram("lighting.frag", "", gpu.Replace)
	dynamicLightingProgram = screenProgram("lighting.frag", "dynamic", gpu.Replace)
	reflectionsProgram     = screenProgram("reflections.frag", "", gpu.Over)
)

// rasterLighting lights the G-buffer from the lightmaps, shadow maps and what is in the view.
func rasterLighting(s *frameSetup, g *gbuffer) (passes []pass) {
	var occlusion, atlas, lampShadows graph.Image
	if s.has(renderer.EffectOcclusion) {
		half := halved(s.viewSize)
		noisy := graph.Image{Name: "noisy occlusion", Size: half, Format: vulkan.FormatR16g16Sfloat}
		occlusion = graph.Image{Name: "occlusion", Size: half, Format: vulkan.FormatR8Unorm}
		passes = append(passes,
			screenPass("occlusion", renderer.PassWorld, variant{program: occlusionProgram}, graph.Into(noisy), g.depth, g.normals, g.motion),
			screenPass("occlusion", renderer.PassWorld, variant{program: occlusionBlurProgram}, graph.Into(occlusion), noisy))
	}
	if s.has(renderer.EffectShadows) {
		atlas = graph.Image{Name: "shadow atlas", Size: budgets[s.Quality].atlasSize(), Format: s.depth}
		lampShadows = s.viewImage("lamp shadows", textureFormat)
		if s.Quality != renderer.HighQuality {
			lampShadows.Size = halved(s.viewSize)
		}
		passes = append(passes, shadowMapPass(atlas), lampShadowPass(g, atlas, lampShadows))
	}
	passes = append(passes, lightingPass(graph.Into(g.lit, g.behind), g.albedo, g.normals, g.light, g.motion, g.depth, occlusion, lampShadows, atlas))
	if s.has(renderer.EffectReflections) {
		passes = append(passes, screenPass("reflections", renderer.PassWorld, variant{program: reflectionsProgram}, graph.Into(g.lit),
			g.behind, g.normals, g.motion, g.depth))
	}
	return passes
}

func lightingPass(to graph.Target, reads ...graph.Image) pass {
	baked, dynamic := variant{program: lightingProgram}, variant{program: dynamicLightingProgram}
	p := screenPass("lighting", renderer.PassWorld, baked, to, reads...)
	p.variants = fixed(baked, dynamic)
	p.list = func(f *frame) {
		d := draw{variant: baked, count: 3}
		if len(f.clustered.list) > 0 {
			d.variant = dynamic
		}
		f.add(d)
	}
	return p
}

func halved(size image.Point) image.Point { return size.Add(image.Pt(1, 1)).Div(2) }
