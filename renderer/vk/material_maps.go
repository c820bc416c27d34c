//go:build cgo

package vk

import (
	"runtime"
	"sync"

	"github.com/q2vk/q2vk/renderer/internal/texel"
)

// prepareMaterials reads or derives the pictures' material maps, on every core.
func prepareMaterials(pictures []picture, limit int) map[picture]texel.Material {
	materials, cores := make([]texel.Material, len(pictures)), runtime.GOMAXPROCS(0)
	var workers sync.WaitGroup
	for first := range cores {
		workers.Go(func() {
			for i := first; i < len(pictures); i += cores {
				p := &pictures[i]
				materials[i] = texel.NewMaterial(p.texture, p.texture.MaterialMaps(), texel.Role{Brightened: p.brightened, Emitting: p.glowing && !p.texture.Missing}, limit)
			}
		})
	}
	workers.Wait()
	prepared := make(map[picture]texel.Material, len(pictures))
	for i, p := range pictures {
		prepared[p] = materials[i]
	}
	return prepared
}
