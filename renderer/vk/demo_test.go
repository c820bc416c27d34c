//go:build cgo

package vk_test

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"testing"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
)

// playDemo starts id's demo in a client with the classic look.
func playDemo(t testing.TB, size image.Point) *client.Client {
	t.Helper()
	variables := console.New(io.Discard)
	c := client.New(client.Config{Console: variables, Files: dataFiles(t, testenv.Data(t, "demo"))})
	c.Handle(event.Event{Kind: event.Resize, X: float32(size.X), Y: float32(size.Y)})
	if err := variables.Execute("r_look classic; demomap q2demo1.dm2"); err != nil {
		t.Fatal(err)
	}
	return c
}

// copyOf keeps a scene past the client's next step.
func copyOf(s *renderer.Scene) *renderer.Scene {
	c := *s
	c.Areas, c.Brushes, c.Entities = slices.Clone(s.Areas), slices.Clone(s.Brushes), slices.Clone(s.Entities)
	c.Beams, c.Lines, c.Lights = slices.Clone(s.Beams), slices.Clone(s.Lines), slices.Clone(s.Lights)
	c.Particles, c.Overlay = slices.Clone(s.Particles), slices.Clone(s.Overlay)
	return &c
}

func demoScenes(t testing.TB, size image.Point, every int) (scenes []*renderer.Scene) {
	t.Helper()
	c := playDemo(t, size)
	for frame := 0; c.StepDemo(); frame++ {
		if scene := c.Scene(); frame%every == 0 {
			scenes = append(scenes, copyOf(scene))
		}
	}
	if len(scenes) < 600/every {
		t.Fatalf("only %d scenes: %v", len(scenes), c.Status().Err)
	}
	return scenes
}

func TestPathsAgreeAlongTheDemo(t *testing.T) {
	r := open(t, 400, 300, classic)
	for i, drawn := range samePictureOnEveryPath(t, r, classic, demoScenes(t, r.Size(), 16)...) {
		keep(t, fmt.Sprintf("%02d", i), drawn)
	}
}

// BenchmarkDemo draws recorded frames of id's demo offscreen, without the client's share.
func BenchmarkDemo(b *testing.B) {
	for _, size := range []image.Point{{320, 240}, {1280, 720}} {
		scenes := demoScenes(b, size, 1)
		for _, path := range vk.Paths() {
			b.Run(fmt.Sprintf("%dx%d/%s", size.X, size.Y, path), func(b *testing.B) {
				benchmarkScenes(b, size, renderer.Settings{Look: renderer.Classic, Path: path}, scenes)
			})
		}
	}
}

// BenchmarkLooks draws every eighth frame of the demo in each look and quality.
func BenchmarkLooks(b *testing.B) {
	size := image.Pt(640, 360)
	scenes := demoScenes(b, size, 8)
	for _, settings := range []renderer.Settings{
		{Look: renderer.Modern}, {Look: renderer.Enhanced, Quality: renderer.LowQuality},
		{Look: renderer.Enhanced}, {Look: renderer.Enhanced, Quality: renderer.HighQuality},
	} {
		b.Run(fmt.Sprintf("%v/%v", settings.Look, settings.Quality), func(b *testing.B) { benchmarkScenes(b, size, settings, scenes) })
	}
}

func benchmarkScenes(b *testing.B, size image.Point, settings renderer.Settings, scenes []*renderer.Scene) {
	r, err := vk.New(vk.Options{Size: size, Settings: settings})
	if errors.Is(err, renderer.ErrUnsupported) {
		b.Skip(err)
	} else if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = r.Close() }()
	var draws, triangles int
	draw := func(frame int) {
		stats, err := r.Draw(scenes[frame%len(scenes)])
		if err != nil {
			b.Fatal(err)
		}
		draws, triangles = draws+stats.Draws, triangles+stats.Triangles
	}
	for frame := 0; frame < len(scenes); frame += 8 {
		draw(frame)
	}
	draws, triangles = 0, 0
	b.ReportAllocs()
	for frame := 0; b.Loop(); frame++ {
		draw(frame)
	}
	b.ReportMetric(float64(draws)/float64(b.N), "draws/op")
	b.ReportMetric(float64(triangles)/float64(b.N), "triangles/op")
}
