package soft

import (
	"sync/atomic"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
	"github.com/q2vk/q2vk/world/mesh"
)

// shownFace is a face that is in the frustum and turned to the eye.
type shownFace struct {
	index    int32
	holder   *holder
	paint    paint
	lightmap span.Sampler
	area
	polygons []polygon

	needed   atomic.Uint32 // a bit for each mipmap level that shows
	surfaces [cachedLevels]*span.Sampler
}

// holder is the world, or a brush model where it stands.
type holder struct {
	projection
	lights       []pointLight // in its own space
	alpha        float32
	textureFrame uint32
}

// faceLists are the frame's faces, in the order in which they are drawn.
type faceLists struct {
	all                         []shownFace
	opaque, masked, translucent []int32 // indices of those; the last is nearest first
	holders                     []holder
	lights                      []pointLight
	placed                      []cull.Placed[int32]
	batches                     []batch
}

func (f *frame) findFaces() {
	l, lists := f.level, &f.faces
	lists.all, lists.opaque, lists.masked, lists.translucent = lists.all[:0], lists.opaque[:0], lists.masked[:0], lists.translucent[:0]
	lists.lights, lists.placed = lists.lights[:0], lists.placed[:0]
	if f.scene.World == nil {
		return
	}
	if !f.locked || !f.settings.LockPVS {
		f.culling = cull.View{Eye: f.eye.Origin, Frustum: f.eye.Frustum, Clusters: cull.ClustersAt(l.mesh.Level, f.eye.Origin)}
	}
	f.locked, f.culling.Areas = f.settings.LockPVS, f.scene.Areas
	f.sky.set(&f.scene.Sky, f.assets, &f.eye, f.clocks.Sky.Mat3())

	// Brush models come first, so that they win where they lie flush with a wall.
	lists.holders = resized(lists.holders, len(f.scene.Brushes)+1)
	for i := range f.scene.Brushes {
		f.findBrushFaces(&f.scene.Brushes[i], &lists.holders[i+1])
	}
	world := &lists.holders[0]
	*world = holder{projection: f.eye.projection, lights: f.lights, alpha: 1, textureFrame: f.clocks.TextureFrame}
	for _, face := range l.tree.Visible(&f.culling) {
		if shown, blended := f.showFace(face, world); blended {
			lists.translucent = append(lists.translucent, shown)
		}
	}
	faceOf := func(shown int32) *cull.Face { return &l.culled[lists.all[shown].index] }
	lists.translucent = cull.MergeTranslucent(lists.translucent, faceOf, lists.placed, f.culling.Eye)
}

func (f *frame) findBrushFaces(brush *renderer.Brush, h *holder) {
	l, lists := f.level, &f.faces
	if brush.Model < 1 || int(brush.Model) >= len(l.mesh.Level.Models) {
		return
	}
	model := &l.mesh.Level.Models[brush.Model]
	placement, box := camera.Place(brush.Origin, brush.Angles), cull.BoxOf(model.Bounds)
	if !f.culling.Frustum.HoldsSphere(placement.Apply(box.Center), box.Extent.Len()) {
		return
	}
	firstLight := len(lists.lights)
	for _, light := range f.lights {
		light.center = placement.InversePoint(light.center)
		if box.Touches(&light.center, light.reach) {
			lists.lights = append(lists.lights, light)
		}
	}
	*h = holder{f.eye.after(&placement), lists.lights[firstLight:], brush.Alpha, uint32(max(brush.Frame, 0))}
	eye := placement.InversePoint(f.culling.Eye)
	for face := model.Faces.First; face < model.Faces.First+model.Faces.Count; face++ {
		source := &l.mesh.Faces[face]
		if source.Indices.Count == 0 || source.Model != brush.Model || cull.Height(&l.culled[face].Plane, &eye) < -cull.BackSlack {
			continue
		}
		if shown, blended := f.showFace(face, h); blended {
			lists.placed = append(lists.placed, cull.Placed[int32]{Item: shown, Center: placement.Apply(l.culled[face].Box.Center)})
		}
	}
}

// showFace adds a face to all the faces and, unless it is blended, to its list.
func (f *frame) showFace(face int32, h *holder) (shown int32, blended bool) {
	lists := &f.faces
	shown = int32(len(lists.all))
	lists.all = extended(lists.all)
	lists.all[shown].index, lists.all[shown].holder = face, h
	switch blendOf(f.level.materialOf(face), h) {
	case mesh.Opaque, mesh.Sky:
		lists.opaque = append(lists.opaque, shown)
	case mesh.Masked:
		lists.masked = append(lists.masked, shown)
	default:
		blended = true
	}
	return shown, blended
}

// extended returns a slice with one more element, whose contents may be old.
func extended[T any](slice []T) []T {
	if len(slice) == cap(slice) {
		return append(slice, make([]T, max(len(slice), 64))...)[:len(slice)+1]
	}
	return slice[:len(slice)+1]
}

func (l *level) materialOf(face int32) *mesh.Material {
	return &l.mesh.Materials[l.mesh.Faces[face].Material]
}

func blendOf(material *mesh.Material, h *holder) mesh.Blend {
	if h.alpha < 1 && (material.Blend == mesh.Opaque || material.Blend == mesh.Masked) {
		return mesh.Translucent
	}
	return material.Blend
}

// gatherLights keeps the dynamic lights that reach into the view.
func (f *frame) gatherLights() {
	f.lights = f.lights[:0]
	for i := range f.scene.Lights {
		light := &f.scene.Lights[i]
		if reach, color := look.Falloff(light); reach > 0 && f.eye.Frustum.HoldsSphere(light.Origin, reach) {
			f.lights = append(f.lights, pointLight{light.Origin, f.eye.Local(light.Origin), reach, color})
		}
	}
}
