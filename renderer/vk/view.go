//go:build cgo

package vk

import (
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
)

// view is what one camera sees. Passes turn it into draws.
type view struct {
	camera.Camera
	culling cull.View // stays behind while the PVS is locked
	locked  bool

	opaque      []item
	translucent []item // nearest first

	entities  []listedEntity  // opaque ones first
	instances []modelInstance // of those, before they are sorted
	queries   []cull.Query
}

// item is a visible face.
type item struct {
	face     int32
	batch    int32
	instance uint32 // zero but for a brush model that is placed twice
	lighting lighting
}

// find gathers what a view's camera sees.
func (f *frame) find(v *view) {
	v.opaque, v.translucent = emptied(v.opaque, usualListLength), emptied(v.translucent, usualListLength/16)
	v.entities, v.instances, v.queries = emptied(v.entities, usualEntities), emptied(v.instances, usualEntities), emptied(v.queries, usualEntities)
	f.findEntities(v)
	if f.level != nil {
		f.level.findFaces(f, v)
	}
	v.sortEntities()
}

func (l *level) findFaces(f *frame, v *view) {
	if !v.locked || !f.settings.LockPVS {
		v.culling = cull.View{Eye: v.Origin, Frustum: v.Frustum, Clusters: cull.ClustersAt(l.mesh.Level, v.Origin)}
	}
	v.locked, v.culling.Areas = f.settings.LockPVS, f.scene.Areas
	l.sky = f.assets.skySet(&f.scene.Sky)
	// Brush models come first: doors hide a lot, and win where they lie flush with a wall.
	l.findBrushes(f, v)
	l.path.find(f, v)
	faceOf := func(it item) *cull.Face { return &l.faces[it.face] }
	v.translucent = cull.MergeTranslucent(v.translucent, faceOf, l.brushes.translucent, v.culling.Eye)
}

// addWorldFaces sorts the world's visible faces into opaque and translucent items.
func (l *level) addWorldFaces(f *frame, v *view, faces []int32) {
	for _, face := range faces {
		it := l.itemOf(f, face, f.uniforms.textureFrame, f.lights.spheres)
		if l.materials.batches[it.batch].blended() {
			v.translucent = append(v.translucent, it)
		} else {
			v.opaque = append(v.opaque, it)
		}
	}
}
