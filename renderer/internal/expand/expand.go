// Package expand turns a scene's swarm into ordinary entities and particles, for a renderer that
// does not move it on a device.
package expand

import "github.com/q2vk/q2vk/renderer"

// Expander holds an expanded scene. Its memory is reused.
type Expander struct{ scene renderer.Scene }

// Expand returns a scene that shows the same and has no swarm. It lasts until the next call.
func (e *Expander) Expand(scene *renderer.Scene) *renderer.Scene {
	if scene.Swarm == nil {
		return scene
	}
	entities, particles := append(e.scene.Entities[:0], scene.Entities...), append(e.scene.Particles[:0], scene.Particles...)
	e.scene = *scene
	e.scene.Swarm, e.scene.Entities, e.scene.Particles = nil, entities, particles
	scene.Swarm.AddTo(&e.scene)
	return &e.scene
}
