package host

import (
	"image"
	"testing"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/test/servertest"
)

// FuzzCommands reaches the parsers of every command and variable. The engine has no
// network and no home, so a command can open no socket and write no file.
func FuzzCommands(f *testing.F) {
	for _, script := range []string{
		`bind SEMICOLON "+attack"; unbind 0x41`, "vid_size 800x600; r_scale 0.5; fov 120; crosshair 2", "ban 10.0.0.0/8; unban ::1; kick 1",
		`gamemap "*a.cin+hall$start"`, "sv_tick 20; maxclients 3; coop 1; map hall", "menu_video; netgraph 1; net_lag 50; timescale 2",
	} {
		f.Add(script)
	}
	files := servertest.Hall().Files("hall") // and no art, which would take most of the time
	f.Fuzz(func(t *testing.T, script string) {
		c := console.New(nil)
		h := New(Config{Console: c, Files: files, Game: game.New(c), Client: true})
		h.Resize(image.Pt(320, 240))
		execute(t, h, "map hall")
		_ = c.Execute(script) // most are nonsense
		for range 4 {
			h.Step(50 * time.Millisecond)
			h.Client.Scene()
		}
		if size, _ := h.WindowMode(); min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSize {
			t.Errorf("the window is to be %v", size)
		}
		if err := h.Close(); err != nil {
			t.Error(err)
		}
	})
}
