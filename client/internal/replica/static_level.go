package replica

import (
	"time"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/mesh"
)

// StaticLevel is a level as its file has it, with no game to move anything.
type StaticLevel struct {
	loaded  *LoadedLevel
	sky     renderer.Sky
	styles  [256]float32
	brushes []renderer.Brush
}

// NewStaticLevel puts a level's brush models where they start.
func NewStaticLevel(loaded *LoadedLevel) *StaticLevel {
	s := &StaticLevel{loaded: loaded, styles: loaded.Level.StartStyles()}
	if len(loaded.Level.Entities) > 0 {
		s.sky = turningSky(loaded.Level.Entities[0].Get("skyrotate"), loaded.Level.Entities[0].Get("skyaxis"))
	}
	s.sky.Sides = mesh.LevelSky(loaded.Level, loaded.Store.Library())
	for _, p := range loaded.Level.Placements() {
		if !p.Hidden && p.Model != 0 {
			s.brushes = append(s.brushes, renderer.Brush{Model: p.Model, Origin: p.Origin, Angles: p.Angles, Alpha: 1})
		}
	}
	return s
}

// Draw adds the level to a scene.
func (s *StaticLevel) Draw(scene *renderer.Scene, now time.Duration) {
	scene.Assets, scene.World, scene.Sky = &s.loaded.Assets, s.loaded.Mesh, s.sky
	scene.Time, scene.Styles = now, s.styles
	scene.Brushes = append(scene.Brushes, s.brushes...)
}
