package host

import (
	"errors"
	"fmt"
	"image"

	"github.com/q2vk/q2vk/renderer"
)

// maxFailures is how many renderers in a row may fail before they have drawn for a
// while, steadyFrames, until the fault is taken to be lasting.
const (
	maxFailures  = 3
	steadyFrames = 100
)

// Screen draws scenes, and outlives its renderer: when that fails, as when the device
// is lost, it makes another, which uploads everything again.
type Screen struct {
	open func(renderer.Settings) (renderer.Renderer, error)
	warn func(message string)

	renderer         renderer.Renderer // nil once none could be made
	asked, applied   renderer.Settings
	failures, frames int
}

// OpenScreen makes the first renderer. Settings that the device refuses are a
// warning, so that a bad config cannot keep the game from starting.
func OpenScreen(open func(renderer.Settings) (renderer.Renderer, error), settings renderer.Settings, warn func(message string)) (*Screen, error) {
	s := &Screen{open: open, warn: warn, asked: settings, applied: settings}
	var err error
	s.renderer, err = open(settings)
	if err == nil {
		return s, nil
	}
	s.applied = renderer.Settings{}
	if settings == s.applied {
		return nil, err
	}
	var plainErr error
	s.renderer, plainErr = open(s.applied)
	if plainErr != nil {
		return nil, plainErr
	}
	warn(fmt.Sprintf("drawing with the default settings: %v", err))
	return s, nil
}

// Draw draws a frame with some settings. An error means that drawing cannot go on.
func (s *Screen) Draw(scene *renderer.Scene, settings renderer.Settings) (renderer.Stats, error) {
	s.configure(settings)
	stats, err := s.renderer.Draw(scene)
	if err == nil {
		s.frames++
		if s.frames == steadyFrames {
			s.failures = 0
		}
		return stats, nil
	}
	if !FallBack(&s.applied, err, s.warn) {
		s.failures++
		if s.failures >= maxFailures {
			return stats, err
		}
		s.warn(fmt.Sprintf("starting the renderer again: %v", err))
	}
	_ = s.Close() // a lost device is expected to complain
	s.frames = 0
	fresh, openErr := s.open(s.applied)
	if openErr != nil {
		return stats, fmt.Errorf("%w, and then: %w", err, openErr)
	}
	s.renderer = fresh
	return renderer.Stats{Skipped: true}, nil
}

// FallBack takes the next simpler look if an error says that the device is full, and reports whether it did.
func FallBack(settings *renderer.Settings, err error, warn func(message string)) bool {
	simpler, ok := map[renderer.Look]renderer.Look{renderer.Traced: renderer.Enhanced, renderer.Enhanced: renderer.Modern}[settings.Look]
	if !ok || !errors.Is(err, renderer.ErrOutOfMemory) {
		return false
	}
	warn(fmt.Sprintf("taking the %v look, since the %v one does not fit: %v", simpler, settings.Look, err))
	settings.Look = simpler
	return true
}

// Picture draws a frame and reads it back.
func (s *Screen) Picture(scene *renderer.Scene, settings renderer.Settings) (*image.NRGBA, error) {
	if s.renderer == nil {
		return nil, errors.New("there is no renderer")
	}
	s.configure(settings)
	return s.renderer.Picture(scene)
}

// awaitFrame returns when the renderer, if it can tell, is ready for another frame.
func (s *Screen) awaitFrame() {
	if paced, ok := s.renderer.(interface{ AwaitFrame() }); ok {
		paced.AwaitFrame()
	}
}

// followsDisplay reports whether the display sets the pace of frames.
func (s *Screen) followsDisplay() bool {
	return s.applied.Present == renderer.VSync || s.applied.Present == renderer.Adaptive
}

func (s *Screen) configure(settings renderer.Settings) {
	if settings == s.asked {
		return
	}
	s.asked = settings
	// A full device also fails the next frame, which falls back from the new look.
	if err := s.renderer.Configure(settings); err != nil && !errors.Is(err, renderer.ErrOutOfMemory) {
		s.warn(fmt.Sprintf("keeping the video settings as they were: %v", err))
	} else {
		s.applied = settings
	}
}

// Lend lets a function have the renderer, and then puts the settings back.
func (s *Screen) Lend(use func(renderer.Renderer) error) error {
	if s.renderer == nil {
		return errors.New("there is no renderer")
	}
	return errors.Join(use(s.renderer), s.renderer.Configure(s.applied))
}

// Close closes the renderer.
func (s *Screen) Close() error {
	closing := s.renderer
	s.renderer = nil
	if closing == nil {
		return nil
	}
	return closing.Close()
}
