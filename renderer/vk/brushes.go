//go:build cgo

package vk

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/cull"
)

// placementWords is the size of a placement in shaders/placement.glsl.
const placementWords = 14

// brushes is the state of listing brush models. Their vertices find their placement by
// their model's number, so doors share draws with the walls around them.
type brushes struct {
	placed      []bool // by model
	lights      []sphere
	translucent []placedItem
}

// placedItem is a translucent face of a brush model, and its middle in the level.
type placedItem struct {
	item
	center mgl32.Vec3
	before int // the number of the world's translucent faces that are nearer
}

func (l *level) listBrushes(f *frame) {
	b, models := &l.brushes, l.mesh.Level.Models
	if b.placed == nil {
		b.placed, b.lights = make([]bool, len(models)), make([]sphere, 0, 64)
		b.translucent = make([]placedItem, 0, usualListLength/16)
	}
	clear(b.placed)
	b.translucent = b.translucent[:0]
	_, f.uniforms.placements = f.reserve(placementWords * len(models))
	extra := uint32(len(models))
	for i := range f.scene.Brushes {
		brush := &f.scene.Brushes[i]
		if brush.Model < 1 || int(brush.Model) >= len(models) {
			continue
		}
		placement, box := placeAt(brush.Origin, brush.Angles), cull.BoxOf(models[brush.Model].Bounds)
		if !l.view.Frustum.HoldsSphere(placement.apply(box.Center), box.Extent.Len()) {
			continue
		}
		slot := uint32(brush.Model)
		if b.placed[slot] {
			f.reserve(placementWords)
			slot, extra = extra, extra+1
		}
		b.placed[brush.Model] = true
		writePlacement(f.stream[f.uniforms.placements+slot*placementWords:], &placement, brush)
		l.addBrushFaces(f, brush, &placement, slot-uint32(brush.Model))
	}
}

func writePlacement(words []uint32, placement *transform, brush *renderer.Brush) {
	for i := range 12 {
		words[i] = math.Float32bits(placement[i/4][i%4])
	}
	words[12], words[13] = math.Float32bits(brush.Alpha), uint32(max(brush.Frame, 0))
}

func (l *level) addBrushFaces(f *frame, brush *renderer.Brush, placement *transform, instance uint32) {
	b, eye := &l.brushes, placement.undo(l.view.Eye)
	b.lights = b.lights[:0]
	for _, light := range f.lights.spheres {
		b.lights = append(b.lights, sphere{placement.undo(light.center), light.radius})
	}
	span := l.mesh.Level.Models[brush.Model].Faces
	for face := span.First; face < span.First+span.Count; face++ {
		drawn := &l.mesh.Faces[face]
		if drawn.Indices.Count == 0 || drawn.Model != brush.Model || cull.Height(&l.faces[face].Plane, &eye) < -cull.BackSlack {
			continue
		}
		it := l.itemOf(f, face, uint32(max(brush.Frame, 0)), b.lights)
		if it.instance = instance; brush.Alpha < 1 {
			it.batch = l.materials.faded(it.batch)
		}
		if l.materials.batches[it.batch].blended() {
			b.translucent = append(b.translucent, placedItem{item: it, center: placement.apply(l.faces[face].Box.Center)})
		} else {
			l.opaque = append(l.opaque, it)
		}
	}
}
