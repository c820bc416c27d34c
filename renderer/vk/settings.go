//go:build cgo

package vk

import (
	"fmt"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/world/mesh"
)

// Configure applies settings at once. On an error the old ones stay. Anisotropy and
// samples are lowered to what the device has, scale is kept from 0.1 to 4, and gamma
// from 0.25 to 4. What the new settings need is compiled and uploaded here, not in a later frame.
func (r *Renderer) Configure(settings renderer.Settings) error {
	if err := r.usable(); err != nil {
		return err
	}
	now, err := r.resolve(settings)
	if err != nil || now == r.settings {
		return err
	}
	var world *mesh.Mesh
	if r.level != nil {
		world = r.level.mesh
	}
	kind, err := choosePath(&now, &r.device.Adapter, world)
	if err != nil {
		return err
	}
	was, list, skies := r.settings, r.assets.listed, r.assets.skies
	r.settings = now
	r.device.Idle()
	resampled := now.Filter != was.Filter || now.Anisotropy != was.Anisotropy || now.Picmip != was.Picmip || usesMaterials(&now) != usesMaterials(&was)
	if resampled || r.level != nil && kind != r.level.kind || now.Look != was.Look || now.LightOnly != was.LightOnly {
		r.dropLevel()
	}
	if resampled {
		r.assets.configure(now)
	}
	r.screen.configure(now)
	r.pipelines.configure(now, r.screen)
	if r.screen.resources != nil {
		r.plan()
	}
	err = r.load(world, list)
	for sides := range skies {
		r.assets.skySet(&renderer.Sky{Sides: sides})
	}
	return err
}

// resolve checks settings and fills in their defaults.
func (r *Renderer) resolve(s renderer.Settings) (renderer.Settings, error) {
	adapter := &r.device.Adapter
	if s.Path == "" {
		s.Path = renderer.AutoPath
	}
	if _, err := choosePath(&s, adapter, nil); err != nil {
		return s, err
	}
	if s.Wireframe && !adapter.Limits.Wireframe {
		return s, fmt.Errorf("wireframe: %w", renderer.ErrUnsupported)
	}
	if s.Look > renderer.Traced || s.Quality > renderer.HighQuality || s.Filter > renderer.Nearest || s.Present > renderer.Adaptive {
		return s, fmt.Errorf("unknown look %d, quality %d, filter %d or present mode %d", s.Look, s.Quality, s.Filter, s.Present)
	}
	r.fallBackFromTraced(&s)
	switch {
	case !look.Of(&s).Deferred:
		s.Samples, s.Quality, s.Disabled, s.LightOnly = adapter.ChooseSamples(s.Samples), 0, 0, false
	case s.LightOnly:
		s.Samples, s.Disabled = 1, s.Disabled|^renderer.EffectShadows
	default:
		s.Samples = 1
	}
	s.Anisotropy = max(s.Anisotropy, 1)
	s.Scale, s.Gamma = look.Factors(&s)
	return s, nil
}

func usesMaterials(s *renderer.Settings) bool {
	return look.Of(s).Deferred && s.Disabled&renderer.EffectMaterials == 0
}
