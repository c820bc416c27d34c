//go:build cgo

package vk

import (
	"flag"
	"io/fs"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/test/soak"
	"github.com/q2vk/q2vk/internal/test/testenv"
)

var levelLoads = flag.Int("loads", 4, "how many levels to load and draw")

// rotation is the built-in level under two names or, in a long run, with the demo's
// levels. After each lap of loads, what is loaded is the same.
func rotation(t *testing.T) (files fs.FS, levels []string, lap int) {
	if *levelLoads >= 128 && os.Getenv(testenv.Variable) != "" {
		return asset.Stack(os.DirFS(testenv.Data(t, "demo/baseq2")), builtin.FS()), []string{"demo1", "demo2", "demo3", "arena"}, 4
	}
	arena, err := fs.ReadFile(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	return asset.Stack(fstest.MapFS{"maps/annex.bsp": {Data: arena}}, builtin.FS()), []string{"arena", "annex"}, 1
}

func TestLevelLoadsStayFlat(t *testing.T) {
	files, levels, lap := rotation(t)
	r, c := openSmall(t), console.New(nil)
	h := host.New(host.Config{Console: c, Files: files, Game: game.New(c), Client: true})
	h.Resize(r.screen.offscreenSize)
	var ledger soak.Ledger
	for load := range *levelLoads {
		level := levels[load%len(levels)]
		if err := c.Execute("map " + level + "; +attack; +left"); err != nil {
			t.Fatal(err)
		}
		for range 5 {
			h.Step(100 * time.Millisecond)
		}
		for _, path := range r.RunnablePaths() {
			h.Step(100 * time.Millisecond)
			settings := h.Client.Settings()
			settings.Path = path
			if err := r.Configure(settings); err != nil {
				t.Fatal(err)
			}
			stats, err := r.Draw(h.Client.Scene())
			if status := h.Client.Status(); err != nil || status.State != client.Playing || status.Level != level || stats.Triangles == 0 {
				t.Fatalf("load %d, of %s: %v in %s, %d triangles, %v", load, level, status.State, status.Level, stats.Triangles, err)
			}
		}
		if (load+1)%lap == 0 {
			ledger.NoteProcess()
			ledger.Note("Vulkan objects", r.device.Objects())
			t.Logf("%d loads: %s", load+1, ledger.Latest())
		}
	}
	if err := ledger.Check(); err != nil {
		t.Error(err)
	}
}
