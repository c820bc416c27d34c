//go:build cgo

package vk

import (
	"math"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
)

// placementWords is the size of a placement in shaders/placement.glsl.
const placementWords = 14

// brushes is the state of listing brush models. Their vertices find their placement by
// their model's number, so doors share draws with the walls around them.
type brushes struct {
	placed      []bool // by model
	lights      []sphere
	translucent []cull.Placed[item]
}

func (l *level) findBrushes(f *frame, v *view) {
	b, models := &l.brushes, l.mesh.Level.Models
	if b.placed == nil {
		b.placed, b.lights = make([]bool, len(models)), make([]sphere, 0, 64)
		b.translucent = make([]cull.Placed[item], 0, usualListLength/16)
	}
	clear(b.placed)
	b.translucent = b.translucent[:0]
	if f.look.Deferred {
		_, f.uniforms.previousPlacements = f.reserve(placementWords * (len(models) + len(f.scene.Brushes)))
	}
	_, f.uniforms.placements = f.reserve(placementWords * len(models))
	extra := uint32(len(models))
	for i := range f.scene.Brushes {
		brush := &f.scene.Brushes[i]
		if brush.Model < 1 || int(brush.Model) >= len(models) {
			continue
		}
		placement, box := camera.Place(brush.Origin, brush.Angles), cull.BoxOf(models[brush.Model].Bounds)
		if !v.culling.Frustum.HoldsSphere(placement.Apply(box.Center), box.Extent.Len()) {
			continue
		}
		slot := uint32(brush.Model)
		if b.placed[slot] {
			f.reserve(placementWords)
			slot, extra = extra, extra+1
		}
		b.placed[brush.Model] = true
		writePlacement(f.words[f.uniforms.placements+slot*placementWords:], &placement, brush)
		if f.look.Deferred {
			was := f.history.swapPlacement(brush.Model, &placement)
			writePlacement(f.words[f.uniforms.previousPlacements+slot*placementWords:], &was, brush)
		}
		l.addBrushFaces(f, v, brush, &placement, slot-uint32(brush.Model))
	}
}

func writePlacement(words []uint32, placement *camera.Transform, brush *renderer.Brush) {
	for i := range 12 {
		words[i] = math.Float32bits(placement[i/4][i%4])
	}
	words[12], words[13] = math.Float32bits(brush.Alpha), uint32(max(brush.Frame, 0))
}

func (l *level) addBrushFaces(f *frame, v *view, brush *renderer.Brush, placement *camera.Transform, instance uint32) {
	b, eye := &l.brushes, placement.InversePoint(v.culling.Eye)
	b.lights = b.lights[:0]
	for _, light := range f.lights.spheres {
		b.lights = append(b.lights, sphere{placement.InversePoint(light.center), light.radius})
	}
	span := l.mesh.Level.Models[brush.Model].Faces
	for face := span.First; face < span.First+span.Count; face++ {
		drawn := &l.mesh.Faces[face]
		if drawn.Indices.Count == 0 || drawn.Model != brush.Model || cull.Height(&l.faces[face].Plane, &eye) < -cull.BackSlack {
			continue
		}
		it := l.itemOf(f, face, uint32(max(brush.Frame, 0)), b.lights)
		it.instance = instance
		if brush.Alpha < 1 {
			it.batch = l.materials.faded(it.batch)
		}
		if l.materials.batches[it.batch].blended() {
			b.translucent = append(b.translucent, cull.Placed[item]{Item: it, Center: placement.Apply(l.faces[face].Box.Center)})
		} else {
			v.opaque = append(v.opaque, it)
		}
	}
}
