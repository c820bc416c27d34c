//go:build cgo

package host

import (
	"image"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
)

// BenchmarkFrame is a whole frame of a player who runs in circles: input, server,
// client and a small picture on the real device.
func BenchmarkFrame(b *testing.B) {
	b.Run("arena with bots", func(b *testing.B) { benchmarkFrame(b, folders.Layout{}, "deathmatch 1; set bots 3; map arena") })
	for _, path := range []string{"sorted", "auto"} {
		b.Run("demo1 "+path, func(b *testing.B) {
			install, _ := folders.InstallAt(testenv.Data(b, "demo"))
			benchmarkFrame(b, folders.Layout{Install: install}, "r_path "+path+"; map demo1")
		})
	}
}

func benchmarkFrame(b *testing.B, layout folders.Layout, commands string) {
	search, err := layout.Open("", builtin.FS(), nil)
	if err != nil {
		b.Fatal(err)
	}
	h, _ := startGame(b, search.Files, commands+"; +forward; +left")
	size := image.Pt(320, 240)
	screen, err := OpenScreen(func(kind renderpath.Renderer, settings renderer.Settings) (renderer.Renderer, renderpath.Renderer, error) {
		made, err := vk.New(vk.Options{Size: size, Settings: settings})
		return made, kind, err
	}, renderpath.Vulkan, h.Client.Settings(), func(message string) { b.Error(message) })
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _, _ = screen.Close(), search.Close() })
	h.Resize(size)
	step := func() int {
		h.Step(frame)
		stats, err := screen.Draw(h.Client.Scene(), h.Client.Settings())
		if err != nil {
			b.Fatal(err)
		}
		return stats.Draws
	}
	for range 3 * time.Second / frame {
		step()
	}
	b.ReportAllocs()
	draws := 0
	for b.Loop() {
		draws += step()
	}
	b.ReportMetric(float64(draws)/float64(b.N), "draws/op")
}
