//go:build cgo

package vk

import (
	"cmp"
	"fmt"
	"image"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

var (
	antialiasProgram  = screenProgram("antialias.frag", "", gpu.Replace)
	bloomFirstProgram = screenProgram("bloom.frag", "first", gpu.Replace)
	bloomDownProgram  = screenProgram("bloom.frag", "", gpu.Replace)
	bloomUpProgram    = screenProgram("bloom.frag", "up", gpu.Replace)
	toneProgram       = screenProgram("tone.frag", "", gpu.Replace)
)

// antialiasPass brings the lit view to the picture's size, over several frames if anti-aliasing is on.
func antialiasPass(s *frameSetup, g *gbuffer, to graph.Image) pass {
	if !s.has(renderer.EffectAntialiasing) {
		return postPass(g.lit, graph.Into(to), false)
	}
	history := graph.Image{Name: "history", Size: to.Size, Format: hdrFormat, Age: graph.Kept}
	return screenPass("antialiasing", renderer.PassEffects, variant{program: antialiasProgram}, graph.Into(to, history), g.lit, g.motion, history.Before())
}

// tonePasses add bloom and halos to radiance, and make the picture of it.
func tonePasses(s *frameSetup, radiance, behind graph.Image) (passes []pass) {
	var bloom graph.Image
	if s.has(renderer.EffectBloom) {
		step := func(p *program, name string, size image.Point, reads ...graph.Image) graph.Image {
			to := graph.Image{Name: name, Size: size, Format: hdrFormat}
			passes = append(passes, screenPass("bloom", renderer.PassEffects, variant{program: p}, graph.Into(to), reads...))
			return to
		}
		pyramid := []graph.Image{step(bloomFirstProgram, "bloom down 0", halved(radiance.Size), radiance)}
		for level := 1; level < budgets[s.Quality].bloomLevels; level++ {
			above := pyramid[level-1]
			pyramid = append(pyramid, step(bloomDownProgram, fmt.Sprint("bloom down ", level), halved(above.Size), above))
		}
		bloom = pyramid[len(pyramid)-1]
		for level := len(pyramid) - 2; level > 0; level-- {
			bloom = step(bloomUpProgram, fmt.Sprint("bloom up ", level), pyramid[level].Size, bloom, pyramid[level])
		}
	}
	if s.has(renderer.EffectFog) {
		bloom = cmp.Or(bloom, graph.Image{Name: "halos", Size: halved(halved(radiance.Size)), Format: hdrFormat})
		passes = append(passes, haloPass(behind, bloom))
	}
	v := variant{program: toneProgram, traits: warpedIf(s.underwater && look.Of(&s.Settings).Ripples)}
	return append(passes, screenPass("tone", renderer.PassOverlay, v, graph.Into(s.picture), radiance, bloom))
}
