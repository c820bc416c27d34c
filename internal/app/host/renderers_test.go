package host

import (
	"testing"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
)

func TestTheVariablesSayWhichRendererDraws(t *testing.T) {
	h, g := startGame(t, builtin.FS(), "map arena")
	for _, step := range []struct {
		only          renderpath.Renderer
		line          string
		opens         int
		inUse, chosen renderpath.Renderer
		withoutVulkan bool
	}{
		{"", "r_renderer SOFTWARE", 1, renderpath.Software, renderpath.Software, false},
		{renderpath.Software, "r_renderer vulkan", 1, renderpath.Software, renderpath.Vulkan, true},
		{renderpath.Software, "r_renderer software", 0, renderpath.Software, renderpath.Software, true},
		{"", "r_renderer nonsense", 1, renderpath.Vulkan, renderpath.Vulkan, false},
		{renderpath.Vulkan, "r_renderer software", 1, renderpath.Vulkan, renderpath.Vulkan, false},
	} {
		g.only, g.opened, g.closed = step.only, 0, 0
		execute(t, h, step.line)
		for range 3 {
			if err := h.Draw(); err != nil {
				t.Fatal(err)
			}
		}
		if g.opened != step.opens || g.closed != step.opens || h.screen.inUse != step.inUse ||
			renderpath.Wanted(h.Console) != step.chosen || cvar.Bool(h.Console, cvar.NoVulkan) != step.withoutVulkan {
			t.Errorf("%+v: opened %d, closed %d, and %s draws for %s", step, g.opened, g.closed, h.screen.inUse, renderpath.Wanted(h.Console))
		}
	}
}

func TestSoftwareFramesKeepToTheDisplaysRateUnderVSync(t *testing.T) {
	atDesk(t, func(d *windowedGame) {
		execute(t, d.Host, "r_renderer software")
		d.second()
		d.expectFrames("with no rate known", 59, 61)
		d.window.hertz = 144
		for line, want := range map[string]int{
			"r_vsync 1; vid_maxfps 0": 144, "r_vsync 2; vid_maxfps 500": 144, "r_vsync 1; vid_maxfps 90": 90, "r_vsync 0; vid_maxfps 500": 500,
		} {
			execute(t, d.Host, line)
			d.expectFrames(line, want-3, want+2)
		}
	})
}
