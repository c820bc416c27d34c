//go:build cgo

package vk

import (
	"unsafe"

	"github.com/q2vk/q2vk/renderer/internal/cull"
)

const (
	instanceWords = int(unsafe.Sizeof(modelInstance{}) / 4)
	// mostCulledInstances is how many parts of entities' models the device culls. Any more are simply drawn.
	mostCulledInstances = 4096
	mostEntityWork      = mostCulledInstances * (wordsPerDraw + ticketWords + instanceWords)
)

// drivenEntities has the device cull the opaque models that the CPU finds in the frustum.
type drivenEntities struct {
	*sortedList
	draws []draw
}

// culledInstance is an item of shaders/cull_models.comp.
type culledInstance struct {
	box      cull.Box
	draw     uint32
	instance modelInstance
}

// describeInstances describes a draw of a part to shaders/cull_models.comp.
func describeInstances(part *modelPart, output int) drawDescription {
	return drawDescription{uint32(output), [4]uint32{part.indexCount, part.firstIndex, part.firstPose, part.vertexCount}}
}

// list draws the view weapon, and readies the draws of the rest.
func (e *drivenEntities) list(f *frame, v *view) {
	e.items, e.descriptions, e.draws = 0, emptied(e.descriptions, usualEntities), emptied(e.draws, usualEntities)
	input := f.here()
	for rest := v.entities; len(rest) > 0 && !rest[0].blended(); {
		alike := rest[:countAlike(rest)]
		rest = rest[len(alike):]
		if alike[0].traits.has(viewWeapon|mirrored) || e.items+len(alike) > mostCulledInstances {
			f.drawInstances(v, alike)
			continue
		}
		d := alike[0].part.draw(alike[0].skin, alike[0].traits)
		for i := range alike {
			listed := &alike[i]
			writeRecords(&f.stream, culledInstance{v.queries[listed.query-1].Box, uint32(len(e.draws)), v.instances[listed.instance]})
			d.variant.lighting = max(d.variant.lighting, listed.lighting)
		}
		e.descriptions, e.draws = append(e.descriptions, describeInstances(alike[0].part, e.items*instanceWords)), append(e.draws, d)
		e.items += len(alike)
	}
	for i := range e.draws {
		e.descriptions[i].output += uint32(headWords(e.items, len(e.draws)))
		e.indirect(&e.draws[i], i)
	}
	e.submit(f, input)
}
