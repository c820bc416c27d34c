//go:build cgo && !headless && linux

package main

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
)

// stillView shows a view in which nothing moves.
const stillView = "+set vid_size 160x120 +set vid_maxfps 30 +set scr_draw2d 0 +set r_filter nearest +explore arena"

// expectRenderer waits until the display shows the view, and as one renderer draws it rather than the other.
func (r *running) expectRenderer(wanted renderpath.Renderer, size image.Point, shooter *user) {
	r.t.Helper()
	eye, angles := r.view()
	commas := func(v mgl32.Vec3) string { return fmt.Sprintf("%v,%v,%v", v[0], v[1], v[2]) }
	shot := func(kind renderpath.Renderer) *image.NRGBA {
		return shooter.shot("--renderer", string(kind), "--size", bench.SizeName(size), "--pos", commas(eye), "--angles", commas(angles), "+set", "r_filter", "nearest")
	}
	want, other := shot(renderpath.Vulkan), shot(renderpath.Software)
	if wanted == renderpath.Software {
		want, other = other, want
	}
	eventually(r.t, fmt.Sprint("the window shows the view at ", size, " in ", wanted), func() bool {
		shown := r.onScreen(size)
		return bench.PSNR(shown, want) > max(35, bench.PSNR(shown, other))
	})
}

func TestTheRendererChangesWhilePlayingAndIsKept(t *testing.T) {
	u := newDesktopUser(t)
	r := u.play(strings.Fields("--validate " + stillView)...)
	r.expectRenderer(renderpath.Vulkan, image.Pt(160, 120), u)
	r.enter("r_renderer software; vid_size 200x100")
	r.expectRenderer(renderpath.Software, image.Pt(200, 100), u)
	r.enter("r_renderer vulkan; vid_size 120x90")
	r.expectRenderer(renderpath.Vulkan, image.Pt(120, 90), u)
	r.enter("r_renderer software")
	u.xdotool("windowminimize", "--sync", r.window, "windowactivate", "--sync", r.window, "windowsize", r.window, "151", "99")
	r.expectRenderer(renderpath.Software, image.Pt(151, 99), u)
	r.enter("quit")
	r.end()
	if saved, _ := os.ReadFile(u.path(".config/q2vk/q2vk.cfg")); !strings.Contains(string(saved), `r_renderer "software"`) {
		t.Errorf("the config has:\n%s", saved)
	}
}

func TestWithoutVulkanTheWindowIsDrawnInSoftware(t *testing.T) {
	u := newDesktopUser(t)
	shooter := *u
	u.loseLoader()
	r := u.play(strings.Fields(stillView)...)
	r.expectRenderer(renderpath.Software, image.Pt(160, 120), &shooter)
	r.enter("r_renderer software; wait 2; r_renderer vulkan; wait 2; vid_size 120x90")
	r.expectRenderer(renderpath.Software, image.Pt(120, 90), &shooter)
	r.enter("quit")
	r.end()
	saved, _ := os.ReadFile(u.path(".config/q2vk/q2vk.cfg"))
	if strings.Count(r.stderr.String(), fallbackWarning) != 1 || strings.Contains(string(saved), "software") || strings.Contains(string(saved), "novulkan") {
		t.Errorf("it said:\n%s\nand saved:\n%s", &r.stderr, saved)
	}
}
