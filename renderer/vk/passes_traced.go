//go:build cgo

package vk

import (
	"fmt"
	"image"
	"slices"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

// tracedLightFormat has room for the residual beside the baked light: see shaders/gbuffer_world.frag.
const tracedLightFormat = vulkan.FormatR32g32b32a32Sfloat

var (
	traceDirectProgram     = screenProgram("trace_direct.frag", "", gpu.Replace)
	traceIndirectProgram   = screenProgram("trace_indirect.frag", "", gpu.Replace)
	gatherDirectProgram    = screenProgram("gather_direct.frag", "", gpu.Replace)
	gatherIndirectProgram  = screenProgram("gather_indirect.frag", "", gpu.Replace)
	filterDirectPrograms   = filterRounds("filter_direct.frag")
	filterIndirectPrograms = filterRounds("filter_indirect.frag")
	tracedLightingProgram  = screenProgram("traced_lighting.frag", "", gpu.Replace)
)

func filterRounds(fragment string) []*program {
	return []*program{screenProgram(fragment, "", gpu.Replace), screenProgram(fragment, "wide", gpu.Replace), screenProgram(fragment, "widest", gpu.Replace)}
}

func tracedPasses(s frameSetup) []pass {
	passes := deferredPasses(&s, tracedLighting)
	if s.has(renderer.EffectReflections) {
		water := slices.IndexFunc(passes, func(p pass) bool { return p.Name == "water" })
		passes = slices.Replace(passes, water, water+1, tracedWater(&s, passes[water])...)
	}
	return passes
}

// levelPass is a screenPass that needs a level. Without one, shaders/traced_lighting.frag does not read its images.
func levelPass(name string, p *program, to []graph.Image, reads ...graph.Image) pass {
	made := screenPass(name, renderer.PassWorld, variant{program: p}, graph.Into(to...), reads...)
	list := made.list
	made.list = func(f *frame) {
		if f.level != nil {
			list(f)
		}
	}
	return made
}

// signals are some images of one size that are traced, gathered over time and filtered together.
type signals struct {
	size  image.Point
	names []string
}

func (s signals) at(stage string, age graph.Age) (images []graph.Image) {
	for _, name := range s.names {
		images = append(images, graph.Image{Name: stage + " " + name, Size: s.size, Format: hdrFormat, Age: age})
	}
	return images
}

// filtered returns rounds of a filter, which reads some images and then the signals, and their result.
func (s signals) filtered(rounds []*program, reads ...graph.Image) (passes []pass, result []graph.Image) {
	result = s.at("gathered", graph.Kept)
	for round, p := range rounds {
		// The traced images are free by now, so the rounds alternate between them and one more set.
		to := s.at([...]string{"traced", "filtered"}[round%2], graph.Passing)
		passes, result = append(passes, levelPass("filter", p, to, slices.Concat(reads, result)...)), to
	}
	return passes, result
}

// tracedLighting lights the G-buffer by rays: see docs/tracing.md.
func tracedLighting(s *frameSetup, g *gbuffer) []pass {
	fine, coarse := signals{s.viewSize, []string{"direct", "arrival"}}, signals{halved(s.viewSize), []string{"bounce", "gloss", "haze"}}
	directRounds := filterDirectPrograms[:2]
	if s.Quality == renderer.HighQuality {
		coarse.size, directRounds = s.viewSize, filterDirectPrograms // COARSE in shaders/traced.glsl
	}
	shapes := graph.Image{Name: "shapes", Size: fine.size, Format: hdrFormat, Age: graph.Kept}
	errors := graph.Image{Name: "errors", Size: fine.size, Format: hdrFormat}
	dynamic := graph.Image{Name: "dynamic shadows", Size: coarse.size, Format: hdrFormat}
	gather := func(p *program, of signals, more ...graph.Image) pass {
		reads := slices.Concat(of.at("traced", graph.Passing), []graph.Image{shapes, g.motion}, of.at("gathered", graph.Previous), []graph.Image{shapes.Before()})
		return levelPass("gather", p, append(of.at("gathered", graph.Kept), more...), reads...)
	}
	filterDirect, direct := fine.filtered(directRounds, shapes, errors)
	filterIndirect, indirect := coarse.filtered(filterIndirectPrograms, shapes, g.motion)
	surfaces := []graph.Image{g.normals, g.light, g.motion, g.depth}
	return slices.Concat([]pass{
		levelPass("direct rays", traceDirectProgram, append(fine.at("traced", graph.Passing), shapes), surfaces...),
		levelPass("indirect rays", traceIndirectProgram, append(coarse.at("traced", graph.Passing), dynamic), surfaces...),
		gather(gatherDirectProgram, fine, errors),
		gather(gatherIndirectProgram, coarse),
	}, filterDirect, filterIndirect, []pass{
		screenPass("lighting", renderer.PassWorld, variant{program: tracedLightingProgram}, graph.Into(g.lit, g.behind),
			slices.Concat([]graph.Image{g.albedo}, surfaces, []graph.Image{shapes}, direct, indirect, []graph.Image{dynamic})...),
	})
}

var (
	nearestWaterPrograms = map[*program]*program{worldProgram: worldProgram.deferred("nearest_water.frag", gpu.Premultiplied)}
	tracedWaterPrograms  = map[*program]*program{worldProgram: withFragmentVariant(waterPrograms[worldProgram], "rays")}
)

func withFragmentVariant(p *program, variant string) *program {
	other := *p
	other.fragment.variant = variant
	return &other
}

// tracedWater has the water pass cast rays. Only each pixel's nearest translucent face does, which a pass before it finds.
func tracedWater(s *frameSetup, water pass) []pass {
	distances := s.viewImage("nearest water", vulkan.FormatR16Sfloat)
	nearest := water
	nearest.Reads, nearest.Target.Colors[0], nearest.programs = nil, distances, nearestWaterPrograms
	list := water.list
	nearest.list = func(f *frame) {
		list(f)
		slices.Reverse(f.eye.translucent) // as listing them found them
	}
	water.Reads, water.programs = append(slices.Clone(water.Reads), distances), tracedWaterPrograms
	return []pass{nearest, water}
}

// fallBackFromTraced takes the enhanced look on a device that cannot trace, and says so once.
func (r *Renderer) fallBackFromTraced(s *renderer.Settings) {
	lacking := r.device.Adapter.LacksForRays()
	if s.Look != renderer.Traced || lacking == "" {
		return
	}
	s.Look = renderer.Enhanced
	if warn := r.lighting.warn; warn != nil && !r.warnedOfRays {
		warn(fmt.Sprintf("the traced look needs %s, which %s lacks: drawing the enhanced look", lacking, r.device.Adapter.Name))
	}
	r.warnedOfRays = true
}
