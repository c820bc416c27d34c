package soft_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/q2vk/q2vk/internal/test/demoscenes"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/soft"
)

// BenchmarkDemo draws recorded frames of id's demo offscreen, without the client's share. Use -cpu for the threads.
func BenchmarkDemo(b *testing.B) {
	filters := [...]string{renderer.Trilinear: "trilinear", renderer.Bilinear: "bilinear", renderer.Nearest: "nearest"}
	for _, size := range []image.Point{{320, 240}, {1280, 720}} {
		scenes := demoscenes.Record(b, size, 1)
		for filter, name := range filters {
			for _, loops := range []string{"fastest", "plain"} {
				b.Run(fmt.Sprintf("%dx%d/%s/%s", size.X, size.Y, name, loops), func(b *testing.B) {
					r := open(b, soft.Options{Size: size, Settings: renderer.Settings{Look: renderer.Classic, Filter: renderer.Filter(filter), TimePasses: true}})
					if loops == "plain" {
						r.UsePlainGo()
					}
					benchmarkScenes(b, r, scenes)
				})
			}
		}
	}
}

func benchmarkScenes(b *testing.B, r *soft.Renderer, scenes []*renderer.Scene) {
	picture(b, r, scenes[0])
	var total renderer.Timings
	b.ReportAllocs()
	for frame := 0; b.Loop(); frame++ {
		stats, err := r.Draw(scenes[frame%len(scenes)])
		if err != nil {
			b.Fatal(err)
		}
		for stage, length := range stats.Timings.All() {
			total.Add(stage, length)
		}
	}
	for stage, length := range total.All() {
		b.ReportMetric(float64(length.Microseconds())/float64(b.N), stage+"-µs/op")
	}
}
