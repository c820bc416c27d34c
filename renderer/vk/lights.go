//go:build cgo

package vk

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/look"
)

// lights holds the frame's dynamic lights and, for each face and model that some
// reach, a list of those: a count, then their numbers. List 0 is empty.
type lights struct {
	spheres []sphere
	lists   []uint32

	faceLists           []uint32 // by face; only lit faces' are current
	firstFace, lastFace int32
}

type sphere struct {
	center mgl32.Vec3
	radius float32
}

// gather writes the lights that reach into the view to the stream.
func (l *lights) gather(f *frame) {
	l.spheres = slices.Grow(l.spheres[:0], 64)
	l.lists = append(slices.Grow(l.lists[:0], usualListLength), 0)
	l.firstFace, l.lastFace = math.MaxInt32, -1
	f.uniforms.lights = f.here()
	if f.look.Deferred {
		return // they are listed by cluster
	}
	for i := range f.scene.Lights {
		light := &f.scene.Lights[i]
		reach, color := look.Falloff(light)
		if reach > 0 && f.eye.Frustum.HoldsSphere(light.Origin, reach) {
			l.spheres = append(l.spheres, sphere{light.Origin, reach})
			f.writeFloats(light.Origin[0], light.Origin[1], light.Origin[2], reach, color[0], color[1], color[2])
		}
	}
	f.uniforms.lightCount = uint32(len(l.spheres))
}

// onFace lists the lights that reach a face. For a brush model's face, the spheres are
// the frame's in the model's space.
func (l *lights) onFace(index int32, face *cull.Face, spheres []sphere) lighting {
	list := l.open()
	for i := range spheres {
		if look.Reaches(&spheres[i].center, spheres[i].radius, face) {
			l.lists = append(l.lists, uint32(i))
		}
	}
	list, lighting := l.close(list)
	if lighting != noLights {
		if missing := int(index) + 1 - len(l.faceLists); missing > 0 {
			l.faceLists = append(l.faceLists, make([]uint32, max(missing, usualListLength))...)
		}
		l.faceLists[index], l.firstFace, l.lastFace = list, min(l.firstFace, index), max(l.lastFace, index)
	}
	return lighting
}

// onBox lists the lights that reach a model.
func (l *lights) onBox(box *cull.Box) (uint32, lighting) {
	list := l.open()
	for i, s := range l.spheres {
		if box.Touches(&s.center, s.radius) {
			l.lists = append(l.lists, uint32(i))
		}
	}
	return l.close(list)
}

func (l *lights) open() uint32 {
	l.lists = append(l.lists, 0)
	return uint32(len(l.lists) - 1)
}

func (l *lights) close(list uint32) (uint32, lighting) {
	count := len(l.lists) - int(list) - 1
	if count == 0 {
		l.lists = l.lists[:list]
		return 0, noLights
	}
	l.lists[list] = uint32(count)
	return list, lightingFor(count)
}

// publish writes the lists to the stream.
func (l *lights) publish(f *frame) {
	f.uniforms.lightLists = f.here()
	f.words = append(f.words, l.lists...)
	if l.lastFace >= 0 {
		// Only the range of lit faces is sent; the shader's sum wraps around as this difference does.
		f.uniforms.faceLights = f.here() - uint32(l.firstFace)
		f.words = append(f.words, l.faceLists[l.firstFace:l.lastFace+1]...)
	}
}
