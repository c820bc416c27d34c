package host

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/renderer"
)

const loadingFrame = 100 * time.Millisecond

// Attach gives the host a screen to draw on.
func (h *Host) Attach(screen *Screen) { h.screen = screen }

// Draw draws the client's frame.
func (h *Host) Draw() error {
	stats, err := h.draw()
	h.Client.SetStats(stats)
	return err
}

func (h *Host) draw() (renderer.Stats, error) {
	if h.drawErr == nil {
		h.drawErr = h.followRenderer()
	}
	if h.drawErr == nil {
		h.drawErr = h.reportRenderer()
	}
	if h.drawErr != nil {
		return renderer.Stats{}, h.drawErr
	}
	return h.screen.Draw(h.photo.frame(h.Client.Scene()), h.Client.Settings())
}

// drawLoading shows progress while the client is too busy to return to the main loop.
// It skips the steps that pass quickly, because each frame may wait for the display.
func (h *Host) drawLoading(scene *renderer.Scene) {
	if h.screen != nil && h.drawErr == nil && clock.Since(h.loadingDrawn) >= loadingFrame {
		_, h.drawErr = h.screen.Draw(scene, h.screen.asked)
		h.loadingDrawn = clock.Now()
	}
}

// Picture draws the client's frame and reads it back.
func (h *Host) Picture() (*image.NRGBA, error) {
	if h.screen == nil {
		return nil, errors.New("nothing is being drawn yet")
	}
	if err := h.followRenderer(); err != nil {
		h.drawErr = err
		return nil, err
	}
	return h.screen.Picture(h.photo.shown(h.Client.Scene()), h.Client.Settings())
}

// thumbnail is the player's view without the HUD, menu or console, or nil.
func (h *Host) thumbnail() image.Image {
	if h.screen == nil || h.Client == nil {
		return nil
	}
	scene := *h.Client.Scene()
	scene.Overlay = nil
	picture, err := h.screen.Picture(&scene, h.Client.Settings())
	if err != nil {
		return nil
	}
	return picture
}

// WritePNG saves a picture.
func WritePNG(path string, picture image.Image) error { return atomicfile.Write(path, asPNG(picture)) }

func asPNG(picture image.Image) func(io.Writer) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return func(w io.Writer) error { return encoder.Encode(w, picture) }
}

func (h *Host) screenshot(args []string) error {
	if h.config.Home == "" {
		return nil // as in a replay, which leaves the user's files alone
	}
	path, err := h.writeScreenshot(filepath.Join(h.config.Home, "screenshots"), args)
	if err != nil {
		return fmt.Errorf("screenshot: %w", err)
	}
	h.Console.Printf("Wrote %s\n", path)
	return nil
}

func (h *Host) writeScreenshot(dir string, args []string) (path string, err error) {
	picture, err := h.Picture()
	h.photo = photoMode{}
	if err != nil {
		return "", err
	}
	// Yamagi's command takes a format, which is no name.
	if len(args) == 0 || slices.Contains([]string{"png", "jpg", "tga", "bmp"}, args[0]) {
		numbered := func(number int) string { return filepath.Join(dir, fmt.Sprintf("q2vk-%04d.png", number)) }
		return atomicfile.WriteNew(numbered, asPNG(picture))
	}
	name := strings.TrimSuffix(args[0], ".png") + ".png"
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("%q is not a plain name", name)
	}
	path = filepath.Join(dir, name)
	return path, WritePNG(path, picture)
}
