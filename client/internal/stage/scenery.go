package stage

import (
	"time"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/mesh"
)

// Scenery is a level as its file has it, with no game to move anything.
type Scenery struct {
	set     *Set
	sky     renderer.Sky
	styles  [256]float32
	brushes []renderer.Brush
}

// NewScenery puts a level's brush models where they start.
func NewScenery(set *Set) *Scenery {
	s := &Scenery{set: set, styles: set.Level.StartStyles()}
	if len(set.Level.Entities) > 0 {
		s.sky = turningSky(set.Level.Entities[0].Get("skyrotate"), set.Level.Entities[0].Get("skyaxis"))
	}
	s.sky.Sides = mesh.LevelSky(set.Level, set.Store.Library())
	for _, p := range set.Level.Placements() {
		if !p.Hidden && p.Model != 0 {
			s.brushes = append(s.brushes, renderer.Brush{Model: p.Model, Origin: p.Origin, Angles: p.Angles, Alpha: 1})
		}
	}
	return s
}

// Draw adds the level to a scene.
func (s *Scenery) Draw(scene *renderer.Scene, now time.Duration) {
	scene.Assets, scene.World, scene.Sky = &s.set.Assets, s.set.Mesh, s.sky
	scene.Time, scene.Styles = now, s.styles
	scene.Brushes = append(scene.Brushes, s.brushes...)
}
