package host

import (
	"errors"
	"fmt"
	"image"

	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

// maxFailures is how many renderers in a row may fail before they have drawn for a
// while, steadyFrames, until the fault is taken to be lasting.
const (
	maxFailures  = 3
	steadyFrames = 100
)

// Opener makes a renderer, and says which it is: that is another if the wanted one cannot start.
type Opener func(wanted renderpath.Renderer, settings renderer.Settings) (renderer.Renderer, renderpath.Renderer, error)

// Screen draws scenes, and outlives its renderer: when that fails, as when the device is
// lost, or the user chooses the other, it makes a new one, which uploads everything again.
type Screen struct {
	open Opener
	warn func(message string)

	renderer         renderer.Renderer // nil once none could be made
	wanted, inUse    renderpath.Renderer
	asked, applied   renderer.Settings
	failures, frames int
	closeErr         error // of renderers that the user has changed from, such as what validation found
}

// OpenScreen makes the first renderer.
func OpenScreen(open Opener, wanted renderpath.Renderer, settings renderer.Settings, warn func(message string)) (*Screen, error) {
	s := &Screen{open: open, warn: warn, wanted: wanted}
	if err := s.start(settings); err != nil {
		return nil, err
	}
	return s, nil
}

// start makes a renderer. Settings that it refuses are a warning, so that a bad config cannot
// keep the game from starting.
func (s *Screen) start(settings renderer.Settings) error {
	s.asked, s.applied = settings, settings
	err := s.reopen()
	if err == nil || settings == (renderer.Settings{}) {
		return err
	}
	s.applied = renderer.Settings{}
	if err := s.reopen(); err != nil {
		return err
	}
	s.warn(fmt.Sprintf("drawing with the default settings: %v", err))
	return nil
}

func (s *Screen) reopen() error {
	fresh, kind, err := s.open(s.wanted, s.applied)
	if err == nil {
		s.renderer, s.inUse, s.frames = fresh, kind, 0
	}
	return err
}

// choose changes the renderer. The old one goes first, since a window takes only one at a time.
func (s *Screen) choose(wanted renderpath.Renderer, settings renderer.Settings) error {
	unchanged := wanted == s.wanted || wanted == s.inUse
	s.wanted = wanted
	if unchanged {
		return nil
	}
	s.closeErr, s.failures = errors.Join(s.closeErr, s.closeRenderer()), 0
	return s.start(settings)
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
	_ = s.closeRenderer() // a lost device is expected to complain
	if openErr := s.reopen(); openErr != nil {
		return stats, fmt.Errorf("%w, and then: %w", err, openErr)
	}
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
func (s *Screen) Close() error { return errors.Join(s.closeErr, s.closeRenderer()) }

func (s *Screen) closeRenderer() error {
	closing := s.renderer
	s.renderer = nil
	if closing == nil {
		return nil
	}
	return closing.Close()
}
