//go:build cgo

package vk

import (
	"slices"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

// forwardPasses shade each surface as they draw it. Opaque things come first, nearest kinds
// first, so that depth tests spare the shading of what they hide.
func forwardPasses(s frameSetup) []pass {
	view, ripples := s.picture, s.underwater && look.Of(&s.Settings).Ripples
	if s.Scale != 1 || ripples {
		view = graph.Image{Name: "view", Size: s.viewSize, Format: view.Format}
	}
	to := graph.Into(view)
	to.Depth = graph.Image{Name: "depth", Size: view.Size, Format: s.depth, Samples: s.Samples}
	if s.Samples > 1 {
		to.Colors[0], to.Resolve = graph.Image{Name: "samples", Size: view.Size, Format: view.Format, Samples: s.Samples}, view
	}
	passes := append(opaquePasses(&s, to, nil, (*level).variants), effectsPass(to))
	if view != s.picture {
		to = graph.Into(s.picture)
		passes = append(passes, postPass(view, to, ripples))
	}
	return append(passes, overlayPass(to))
}

func modelsPass(to graph.Target) pass {
	return pass{
		Pass: graph.Pass{Name: "models", Target: to}, stage: renderer.PassModels, variants: fixed(modelVariants(0, masked)...),
		list: func(f *frame) {
			if p := f.driven(); p != nil {
				p.listModels(f, &f.eye)
			} else {
				f.drawEntities(&f.eye, false)
			}
		},
	}
}

func worldPass(to graph.Target) pass {
	return pass{
		Pass: graph.Pass{Name: "world", Target: to}, stage: renderer.PassWorld,
		list: func(f *frame) {
			if f.level != nil {
				f.level.path.list(f, &f.eye)
			}
		},
	}
}

// effectsPass draws all that is translucent.
func effectsPass(to graph.Target) pass {
	variants := append(modelVariants(translucent, translucent|untextured), particleVariant,
		variant{program: flatProgram, traits: translucent},
		variant{program: flatProgram, traits: translucent | untextured},
		variant{program: flatProgram, traits: translucent | untextured | lineList})
	return pass{
		Pass: graph.Pass{Name: "effects", Target: to}, stage: renderer.PassEffects, variants: fixed(variants...),
		list: func(f *frame) {
			f.listShadows()
			f.drawEntities(&f.eye, true)
			f.listBeams()
			f.listParticles()
			f.listSprays()
			f.listTranslucentFaces()
			f.listLines()
		},
	}
}

func (f *frame) listTranslucentFaces() {
	if f.level != nil {
		slices.Reverse(f.eye.translucent)
		f.level.kind.inOrder(f.level, f, f.eye.translucent)
	}
}

var postProgram = screenProgram("post.frag", "", gpu.Replace)

// postPass scales the view to the picture.
func postPass(view graph.Image, to graph.Target, ripples bool) pass {
	return screenPass("post", renderer.PassOverlay, variant{program: postProgram, traits: warpedIf(ripples)}, to, view)
}

func warpedIf(ripples bool) traits {
	if ripples {
		return warped
	}
	return 0
}

// modelVariants has a body and a weapon, with some kinds of skin.
func modelVariants(skins ...traits) (variants []variant) {
	for _, place := range [...]traits{0, viewWeapon} {
		for _, skin := range skins {
			for light := range culledLights {
				if light == noLights || !skin.has(untextured) {
					variants = append(variants, variant{modelProgram, light, place | skin})
				}
			}
		}
	}
	return variants
}
