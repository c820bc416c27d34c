package host

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

// gpu makes renderers that draw nothing, and can be made to fail.
type gpu struct {
	opened, closed, drawn int
	failNext, skipNext    int // draws
	gone                  bool
	only                  renderpath.Renderer // if not empty, the one that can start
	tooLarge              []renderer.Look
	settings              renderer.Settings
	onDraw, onAwait       func()
	warnings              []string
}

var errLost = errors.New("device lost")

func (g *gpu) open(wanted renderpath.Renderer, settings renderer.Settings) (renderer.Renderer, renderpath.Renderer, error) {
	if g.gone {
		return nil, "", errors.New("no device")
	}
	if err := g.Configure(settings); err != nil {
		return nil, "", err
	}
	g.opened++
	return g, cmp.Or(g.only, wanted), nil
}

func (g *gpu) screen(t testing.TB, settings renderer.Settings) *Screen {
	t.Helper()
	screen, err := OpenScreen(g.open, renderpath.Vulkan, settings, func(message string) { g.warnings = append(g.warnings, message) })
	if err != nil {
		t.Fatal(err)
	}
	return screen
}

func (g *gpu) Configure(settings renderer.Settings) error {
	if settings.Samples > 4 {
		return renderer.ErrUnsupported
	}
	g.settings = settings
	return nil
}

func (g *gpu) Draw(*renderer.Scene) (renderer.Stats, error) {
	if g.failNext > 0 {
		g.failNext--
		return renderer.Stats{}, errLost
	}
	if slices.Contains(g.tooLarge, g.settings.Look) {
		return renderer.Stats{}, renderer.ErrOutOfMemory
	}
	if g.skipNext > 0 {
		g.skipNext--
		return renderer.Stats{Skipped: true}, nil
	}
	g.drawn++
	if g.onDraw != nil {
		g.onDraw()
	}
	return renderer.Stats{}, nil
}

func (g *gpu) AwaitFrame() {
	if g.onAwait != nil {
		g.onAwait()
	}
}

func (g *gpu) Picture(*renderer.Scene) (*image.NRGBA, error) {
	return image.NewNRGBA(image.Rectangle{Max: g.Size()}), nil
}

func (g *gpu) Finish() error     { return nil }
func (g *gpu) Size() image.Point { return image.Pt(8, 6) }
func (g *gpu) Close() error {
	g.closed++
	return nil
}

func TestLostDeviceIsReplacedAsOftenAsItRecovers(t *testing.T) {
	var g gpu
	settings := renderer.Settings{Samples: 4}
	screen := g.screen(t, settings)
	const losses = 2 * maxFailures
	for range losses {
		g.failNext, g.settings = 1, renderer.Settings{}
		for range steadyFrames + 1 {
			if _, err := screen.Draw(nil, settings); err != nil {
				t.Fatal(err)
			}
		}
	}
	if g.opened != losses+1 || g.closed != losses || g.drawn != losses*steadyFrames || g.settings != settings {
		t.Errorf("%+v", g)
	}
}

func TestLastingFaultEndsDrawing(t *testing.T) {
	for _, gone := range []bool{false, true} {
		var g gpu
		screen := g.screen(t, renderer.Settings{})
		g.failNext, g.gone = 100, gone
		var err error
		for i := 0; i < maxFailures && err == nil; i++ {
			_, err = screen.Draw(nil, renderer.Settings{})
		}
		if closeErr := screen.Close(); !errors.Is(err, errLost) || closeErr != nil || g.opened != g.closed {
			t.Errorf("got %v, with %+v", err, g)
		}
	}
}

func TestRefusedSettingsAreOneWarningEach(t *testing.T) {
	var g gpu
	screen := g.screen(t, renderer.Settings{Samples: 8})
	for _, samples := range []int{8, 8, 2, 16, 16} {
		if _, err := screen.Draw(nil, renderer.Settings{Samples: samples}); err != nil {
			t.Fatal(err)
		}
	}
	if g.settings.Samples != 2 || len(g.warnings) != 2 || !strings.Contains(g.warnings[1], "not supported") {
		t.Errorf("%+v", g)
	}
}

func TestFullDeviceFallsBackOneLookAtATime(t *testing.T) {
	g := gpu{tooLarge: []renderer.Look{renderer.Traced, renderer.Enhanced}}
	screen := g.screen(t, renderer.Settings{})
	for range 5 {
		if _, err := screen.Draw(nil, renderer.Settings{Look: renderer.Traced, Gamma: 2}); err != nil {
			t.Fatal(err)
		}
	}
	if g.settings != (renderer.Settings{Gamma: 2}) || g.drawn != 3 || len(g.warnings) != 2 || !strings.Contains(g.warnings[0], "taking the enhanced look") {
		t.Errorf("%+v", g)
	}
}
