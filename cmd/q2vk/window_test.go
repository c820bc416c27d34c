//go:build cgo && !headless && linux

package main

import (
	"fmt"
	"image"
	"math"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/app/bench"
)

// atTheStairs replaces the arena's entities with a start at the foot of its stairs.
const atTheStairs = `{ "classname" "worldspawn" } { "classname" "info_player_start" "origin" "-580 0 24" "angle" "180" }`

// expectView waits until the display shows what shot draws from the player's eye.
func (r *running) expectView(size image.Point) {
	r.t.Helper()
	eye, angles := r.view()
	commas := func(v mgl32.Vec3) string { return fmt.Sprintf("%v,%v,%v", v[0], v[1], v[2]) }
	want := r.shot("--size", fmt.Sprintf("%dx%d", size.X, size.Y), "--pos", commas(eye), "--angles", commas(angles))
	if colorsIn(want) < 200 {
		r.t.Fatalf("there is nothing to compare from %v", eye)
	}
	// Flickering lights keep the two from being identical.
	eventually(r.t, fmt.Sprint("the window shows the view at ", size), func() bool { return bench.PSNR(r.onScreen(size), want) > 35 })
}

func (r *running) expectSize(width, height int) {
	r.t.Helper()
	want := fmt.Sprintf("Geometry: %dx%d", width, height)
	eventually(r.t, want, func() bool { return strings.HasSuffix(r.xdotool("getwindowgeometry", r.window), want) })
}

func TestWalkUpTheStairsInARealWindow(t *testing.T) {
	u := newDesktopUser(t)
	u.write(".local/share/q2vk/baseq2/maps/arena.ent", []byte(atTheStairs))
	r := u.play(strings.Fields("--validate +set vid_size 160x120 +set vid_maxfps 30 +set scr_draw2d 0 +set cl_gun 0 +map arena")...)
	const eyeHeight, landing = 22, 216
	var eye mgl32.Vec3
	eventually(t, "the player stands at the start", func() bool {
		eye, _ = r.view()
		return eye.Sub(mgl32.Vec3{-580, 0, 24 + eyeHeight}).Len() < 1
	})
	r.expectView(image.Pt(160, 120))

	u.xdotool("keydown", "w")
	eventually(t, "the player is up the stairs", func() bool {
		eye, _ = r.view()
		return eye[0] < -950
	})
	u.xdotool("keyup", "w")
	eventually(t, "the player rests on the landing", func() bool {
		before := eye
		eye, _ = r.view()
		return eye == before && math.Abs(float64(eye[2]-landing-eyeHeight)) < 1
	})

	const counts, degreesPerCount = 2000, 3 * 0.022
	u.xdotool("mousemove_relative", fmt.Sprint(counts), "0")
	eventually(t, "the mouse has turned the view by Quake's scale", func() bool {
		_, angles := r.view()
		return math.Abs(float64(angles[1]-(180-counts*degreesPerCount))) < 0.1
	})

	u.xdotool("windowsize", r.window, "300", "160")
	r.expectView(image.Pt(300, 160))
	u.xdotool("windowminimize", "--sync", r.window, "windowactivate", "--sync", r.window, "windowsize", r.window, "200", "180")
	r.expectView(image.Pt(200, 180))
	r.enter("quit")
	r.end()
}

func TestSettingsOutliveTheProcess(t *testing.T) {
	u := newDesktopUser(t)
	r := u.play("+set", "vid_size", "160x120", "+set", "vid_maxfps", "20")
	r.enter("status")
	r.enter(`bind j "echo rebound"; vid_size 240x180; r_path sorted`)
	r.expectSize(240, 180)
	u.xdotool("key", "alt+Return")
	r.expectSize(640, 480)
	u.xdotool("key", "alt+Return")
	r.expectSize(240, 180)
	eventually(t, "the config is saved", func() bool {
		saved, _ := os.ReadFile(u.path(".config/q2vk/q2vk.cfg"))
		return strings.Contains(string(saved), `vid_size "240x180"`) && !strings.Contains(string(saved), "vid_fullscreen")
	})
	if err := r.process.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	<-r.ended

	r = u.play("+bind", "k", "r_path")
	r.expectSize(240, 180)
	u.xdotool("key", "j", "k")
	r.await("rebound")
	r.await(`r_path is "sorted"`)
	if err := r.process.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	r.end()
	if strings.Count(r.stderr.String(), "\n") != 1 || !strings.Contains(r.stderr.String(), "no audio device") {
		t.Errorf("want one warning about sound, and got:\n%s", &r.stderr)
	}
}

func TestChangingTheModKeepsTheWindow(t *testing.T) {
	u := newDesktopUser(t)
	u.write(".local/share/q2vk/tiny/autoexec.cfg", []byte("echo tiny is loaded"))
	r := u.play("+set", "vid_size", "160x120", "+set", "vid_maxfps", "20", "+explore", "arena")
	r.enter("game absent")
	r.await(`mod "absent"`)
	r.enter("game tiny")
	r.await("tiny is loaded")
	r.await("Settings are kept in ")
	if window := u.xdotool("getactivewindow"); window != r.window {
		t.Errorf("the window was %s, and is %s", r.window, window)
	}
	u.xdotool("key", "alt+F4")
	r.end()
}

func TestBenchInAWindow(t *testing.T) {
	var report bench.Report
	newDesktopUser(t).readJSON(&report, strings.Fields("bench --window --size 96x64 --frames 4 --runs 1 --paths auto --validate")...)
	if report.PresentMode == "offscreen" || report.PresentMode == "vsync" || report.Size != "96x64" || report.Results[0].Draws.Mean == 0 {
		t.Errorf("%+v", report)
	}
}
