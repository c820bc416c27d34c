package host

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/renderer"
)

const frame = time.Second / 125

// startGame has a player stand in a local game, which is drawn by a fake device.
func startGame(t testing.TB, files fs.FS, commands string) (*Host, *gpu) {
	t.Helper()
	c, g := console.New(nil), new(gpu)
	h := New(Config{Console: c, Files: files, Game: game.New(c), Client: true, Home: t.TempDir()})
	h.Attach(g.screen(t, renderer.Settings{}))
	h.Handle(event.Event{Kind: event.Seed, Seed: 1})
	execute(t, h, commands)
	pass(h, time.Second)
	if status := h.Client.Status(); status.State != client.Playing {
		t.Fatalf("the client is %v: %v", status.State, status.Err)
	}
	return h, g
}

func pass(h *Host, d time.Duration) {
	for end := h.Now() + d; h.Now() < end; {
		h.Step(frame)
	}
}

func press(h *Host, key event.Key, down bool) {
	h.Queue().Push(event.Event{Kind: event.Button, Key: key, Down: down})
}

func TestKeysMoveThePlayerWithNoPredictionMiss(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "map arena")
	start := h.Client.Status().Origin
	press(h, 's', true)
	pass(h, 300*time.Millisecond)
	press(h, 's', false)
	pass(h, time.Second)
	if end := h.Client.Status(); end.Origin.Sub(start).Len() < 32 || end.Misses != 0 {
		t.Errorf("moved from %v to %v, with %d misses", start, end.Origin, end.Misses)
	}
}

func TestScreenshotsAreNumberedAndStayInTheirFolder(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "map arena")
	execute(t, h, "screenshot; screenshot png; screenshot best")
	var names []string
	entries, _ := os.ReadDir(filepath.Join(h.config.Home, "screenshots"))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, []string{"best.png", "q2vk-0001.png", "q2vk-0002.png"}) || h.Console.Execute("screenshot ../out") == nil {
		t.Errorf("wrote %q", names)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	h, _ := startGame(t, builtin.FS(), "map arena; +forward; +left")
	second := func() {
		for range time.Second / frame {
			h.Step(frame)
			if h.Draw() != nil {
				t.Fatal("drawing failed")
			}
		}
	}
	second()
	if allocations := allocs.Count(5, second); allocations != 0 {
		t.Errorf("%v allocations in five seconds", allocations)
	}
}
