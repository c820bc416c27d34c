//go:build cgo

package vk_test

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"github.com/q2vk/q2vk/internal/test/demoscenes"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
)

func TestPathsAgreeAlongTheDemo(t *testing.T) {
	r := open(t, 400, 300, classic)
	for i, drawn := range samePictureOnEveryPath(t, r, classic, demoscenes.Record(t, r.Size(), 16)...) {
		keep(t, fmt.Sprintf("%02d", i), drawn)
	}
}

// BenchmarkDemo draws recorded frames of id's demo offscreen, without the client's share.
func BenchmarkDemo(b *testing.B) {
	for _, size := range []image.Point{{320, 240}, {1280, 720}} {
		scenes := demoscenes.Record(b, size, 1)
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
	scenes := demoscenes.Record(b, size, 8)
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
