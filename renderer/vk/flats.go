//go:build cgo

package vk

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/internal/place"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// Flats are unlit triangles and lines that are made anew for each frame.

// flatVertex has the layout of flatInput.
type flatVertex struct {
	position mgl32.Vec3
	uv       mgl32.Vec2
	color    color.NRGBA
}

var wholeTexture = [2]mgl32.Vec2{{0, 0}, {1, 1}}

// addQuad adds a parallelogram, from its top left corner and its sides.
func (f *frame) addQuad(corner, across, down mgl32.Vec3, uv [2]mgl32.Vec2, c color.NRGBA) {
	topLeft := flatVertex{corner, uv[0], c}
	topRight := flatVertex{corner.Add(across), mgl32.Vec2{uv[1][0], uv[0][1]}, c}
	bottomLeft := flatVertex{corner.Add(down), mgl32.Vec2{uv[0][0], uv[1][1]}, c}
	bottomRight := flatVertex{topRight.position.Add(down), uv[1], c}
	f.vertices = append(f.vertices, topLeft, bottomLeft, topRight, topRight, bottomLeft, bottomRight)
}

// drawFlats draws the vertices from first on, as part of the last draw if it is alike.
func (f *frame) drawFlats(first int, t traits, texture *gpu.Set) {
	d := draw{variant: variant{program: flatProgram, traits: t}, first: uint32(first), count: uint32(len(f.vertices) - first)}
	d.sets[textureSlot] = texture
	if d.count == 0 {
		return
	}
	if len(f.draws) > f.passStarts[len(f.passStarts)-1] {
		if last := &f.draws[len(f.draws)-1]; last.variant == d.variant && last.sets == d.sets && last.first+last.count == d.first {
			last.count += d.count
			f.triangles += int(d.count / 3)
			return
		}
	}
	f.add(d)
}

func (f *frame) addFlat(flat place.Flat) {
	f.addQuad(flat.Corner, flat.Across, flat.Down, wholeTexture, flat.Color)
}

func (f *frame) drawSprite(listed *listedEntity) {
	first := len(f.vertices)
	f.addFlat(place.Sprite(&f.eye.Camera, listed.entity))
	f.drawFlats(first, translucent, listed.skin.set)
}

func (f *frame) listBeams() {
	first := len(f.vertices)
	for i := range f.scene.Beams {
		if ribbon, shown := place.Beam(&f.eye.Camera, &f.scene.Beams[i]); shown {
			f.addFlat(ribbon)
		}
	}
	f.drawFlats(first, translucent|untextured, f.assets.layouts.blank)
}

func (f *frame) listLines() {
	first := len(f.vertices)
	for _, line := range f.scene.Lines {
		f.vertices = append(f.vertices, flatVertex{position: line.Start, color: line.Color}, flatVertex{position: line.End, color: line.Color})
	}
	f.drawFlats(first, translucent|untextured|lineList, f.assets.layouts.blank)
}

// listShadows lays a soft disc under each model that casts a shadow.
func (f *frame) listShadows() {
	if !f.settings.Shadows {
		return
	}
	first := len(f.vertices)
	for i := range f.scene.Entities {
		if disc, shown := place.Shadow(&f.eye.Camera, &f.scene.Entities[i]); shown {
			f.addFlat(disc)
		}
	}
	f.drawFlats(first, translucent, f.assets.shadowSet())
}

func (a *assets) shadowSet() *gpu.Set {
	if a.shadow == nil {
		a.shadow = a.layouts.textureSet(a.scope, a.mipmapped(place.ShadowDisc()), a.sampler)
	}
	return a.shadow
}
