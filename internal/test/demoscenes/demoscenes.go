// Package demoscenes records the frames of id's demo, for renderers' tests and benchmarks.
package demoscenes

import (
	"image"
	"io"
	"path/filepath"
	"slices"
	"testing"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/renderer"
)

// Play starts the demo in a client with the classic look.
func Play(t testing.TB, size image.Point) *client.Client {
	t.Helper()
	files, err := asset.Open(asset.SearchPath{Dirs: []string{filepath.Join(testenv.Data(t, "demo"), "baseq2")}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	variables := console.New(io.Discard)
	c := client.New(client.Config{Console: variables, Files: files})
	c.Handle(event.Event{Kind: event.Resize, X: float32(size.X), Y: float32(size.Y)})
	if err := variables.Execute("r_look classic; demomap q2demo1.dm2"); err != nil {
		t.Fatal(err)
	}
	return c
}

// Copy keeps a scene past the client's next step.
func Copy(s *renderer.Scene) *renderer.Scene {
	c := *s
	c.Areas, c.Brushes, c.Entities = slices.Clone(s.Areas), slices.Clone(s.Brushes), slices.Clone(s.Entities)
	c.Beams, c.Lines, c.Lights = slices.Clone(s.Beams), slices.Clone(s.Lines), slices.Clone(s.Lights)
	c.Particles, c.Overlay = slices.Clone(s.Particles), slices.Clone(s.Overlay)
	return &c
}

// Record returns one in every so many of the demo's frames.
func Record(t testing.TB, size image.Point, every int) (scenes []*renderer.Scene) {
	t.Helper()
	c := Play(t, size)
	for frame := 0; c.StepDemo(); frame++ {
		if scene := c.Scene(); frame%every == 0 {
			scenes = append(scenes, Copy(scene))
		}
	}
	if len(scenes) < 600/every {
		t.Fatalf("only %d scenes: %v", len(scenes), c.Status().Err)
	}
	return scenes
}
