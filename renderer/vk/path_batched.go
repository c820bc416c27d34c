//go:build cgo

package vk

import (
	"github.com/q2vk/q2vk/renderer/internal/camera"
	"github.com/q2vk/q2vk/renderer/internal/cull"
)

// The batched path keeps textures in a few arrays. Nearly every face then falls in one
// group, which is drawn strictly from front to back, so hidden pixels are never shaded.
var batchedPath = register(pathKind{
	name: "batched", rank: 3, textureArrays: true, open: openBatchedPath, inOrder: (*level).drawRuns,
	summary: "Walks the tree on the CPU, and draws front to back from texture arrays in a handful of draws.",
})

// batchedWalk also keeps hidden faces and models from a software driver, to which each costs far
// more than finding it does.
type batchedWalk struct {
	*walkedPath
	occlusion cull.Occlusion
}

func openBatchedPath(l *level) path {
	walked := newWalkedPath(l, (*level).drawGrouped)
	if !l.device.Adapter.Software() {
		return walked
	}
	walked.tree.UseOcclusion(l.mesh)
	return &batchedWalk{walkedPath: walked}
}

func (p *batchedWalk) find(f *frame, v *view) {
	if !f.settings.LockPVS && !f.settings.Wireframe {
		v.culling.Occlusion, v.culling.Queries = &p.occlusion, v.queries
		p.occlusion.Begin(v.Size, &f.uniforms.viewProjection, camera.Near)
	}
	p.walkedPath.find(f, v)
}
