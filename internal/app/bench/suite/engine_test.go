//go:build cgo

package suite

import (
	"image"
	"testing"

	"github.com/q2vk/q2vk/renderer/vk"
)

// BenchmarkFull draws the frames of the full suite on the gpu path. On a driver that does no work,
// such as Khronos's mock, its time is the engine's.
func BenchmarkFull(b *testing.B) {
	s, err := Named("full", image.Point{})
	if err != nil {
		b.Fatal(err)
	}
	for _, w := range s.workloads() {
		b.Run(w.name, func(b *testing.B) { benchmarkWorkload(b, &w, s.Size) })
	}
}

func benchmarkWorkload(b *testing.B, w *workload, size image.Point) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	w.settings.Path = "gpu"
	device, err := vk.New(vk.Options{Size: size, Settings: w.settings})
	must(err)
	defer func() { must(device.Close()) }()
	content, err := w.load()
	must(err)
	must(content.resize(device, size))
	draw := func(number int) {
		scene, err := content.Frame(number % content.Frames)
		must(err)
		stats, err := device.Draw(scene)
		must(err)
		if stats.Look != w.settings.Look {
			b.Skipf("the device lacks the %v look", w.settings.Look)
		}
	}
	draw(0)
	for number := 1; b.Loop(); number++ {
		if number%content.Frames == 0 {
			b.StopTimer() // the suite does not time a demo's rewinding either
			draw(number)
			b.StartTimer()
			number++
		}
		draw(number)
	}
}
