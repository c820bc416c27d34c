package client

import (
	"image"
	"image/color"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/client/internal/prompt"
	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/renderer"
)

var accent = color.NRGBA{230, 140, 50, 255}

// screen is the frame that is being put together, with its 2D drawing.
type screen struct {
	vars   *variables
	level  *levelLoader // has the pictures
	redraw func(*renderer.Scene)
	size   image.Point
	scene  renderer.Scene
	canvas canvas.Canvas
}

// resetScene keeps the assets, so that a loading screen does not make the renderer
// drop those that the next frame may need again.
func (s *screen) resetScene() {
	assets := s.scene.Assets
	s.scene.Reset()
	s.scene.Assets = assets
}

func (s *screen) beginCanvas(scale *console.Var) *canvas.Canvas {
	s.canvas.Begin(&s.scene, s.size, s.level.store)
	s.canvas.SetScale(scale.Float())
	return &s.canvas
}

func (s *screen) resizeHUD(step float32) {
	s.beginCanvas(s.vars.hudScale)
	s.vars.hudScale.SetFloat(max(s.canvas.Scale()+step, 1))
}

func (s *screen) loadingScreen(title, path string) replica.Progress {
	if title == "" {
		title = path
	}
	return func(part string, done float32) {
		if s.redraw != nil {
			s.resetScene()
			s.drawProgress(title, "Loading "+part, done)
			s.redraw(&s.scene)
		}
	}
}

// drawProgress fills the screen with a title, what is going on, and a bar.
func (s *screen) drawProgress(title, doing string, done float32) {
	on := s.beginCanvas(s.vars.hudScale)
	prompt.Backdrop(on, on.Bounds())
	middle := on.Size.Div(2)
	on.Fill(image.Rect(0, middle.Y-36, on.Bounds().Max.X, middle.Y+36), color.NRGBA{A: 190})
	centre := func(text string, y int, alt bool) {
		line, _ := canvas.Wrap(text, on.Size.X/canvas.Cell)
		on.Pen(middle.X-len(line)*canvas.Cell/2, middle.Y+y).Alt(alt).Text(line)
	}
	centre(title, -22, false)
	centre(doing, 14, true)
	bar := image.Rect(-128, -2, 128, 2).Add(middle)
	on.Fill(bar, color.NRGBA{70, 70, 76, 255})
	bar.Max.X = bar.Min.X + int(clamp(done, 0, 1)*float32(bar.Dx()))
	on.Fill(bar, accent)
}
