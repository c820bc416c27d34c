package soft

import (
	"fmt"
	"math"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/look"
)

// Configure applies settings at once. On an error the old ones stay. The enhanced and traced
// looks are drawn as modern, and the path, anisotropy, samples and present mode are ignored.
// Scale is kept from 0.1 to 4, and gamma from 0.25 to 4.
func (r *Renderer) Configure(s renderer.Settings) error {
	switch {
	case r.frame == nil:
		return errClosed
	case s.Wireframe:
		return fmt.Errorf("wireframe: %w", renderer.ErrUnsupported)
	case s.Look > renderer.Traced || s.Filter > renderer.Nearest:
		return fmt.Errorf("unknown look %d or filter %d", s.Look, s.Filter)
	}
	if look.Of(&s).Deferred {
		if r.warn != nil && !r.warned {
			r.warn(fmt.Sprintf("the %v look needs Vulkan, so the software renderer draws the modern one", s.Look))
		}
		s.Look, r.warned = renderer.Modern, true
	}
	s.Picmip = min(max(s.Picmip, 0), 31)
	s.Scale, s.Gamma = look.Factors(&s)
	r.frame.configure(s)
	return nil
}

func (f *frame) configure(now renderer.Settings) {
	was := f.settings
	f.settings, f.look = now, look.Of(&now)
	if now.Look != was.Look || now.Filter != was.Filter || now.LightmapOnly != was.LightmapOnly {
		f.level, f.assets = nil, nil
	}
	for i := range f.gamma {
		f.gamma[i] = uint8(255*math.Pow(float64(i)/255, 1/float64(now.Gamma)) + 0.5)
	}
}
