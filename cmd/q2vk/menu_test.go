//go:build cgo && !headless && linux

package main

import (
	"image"
	"path/filepath"
	"strings"
	"testing"
)

// keys taps keys, named as xdotool names them.
func (r *running) keys(names string) { r.xdotool(append([]string{"key"}, strings.Fields(names)...)...) }

// expectTitleRule waits until the display has, or has not, the orange line under a
// menu's title at 320x240.
func (r *running) expectTitleRule(shown bool) {
	r.t.Helper()
	eventually(r.t, "the menu has come or gone", func() bool {
		dot := r.onScreen(image.Pt(20, 30)).NRGBAAt(15, 29)
		return (dot.R > 220 && dot.G > 130 && dot.G < 160 && dot.B < 70) == shown
	})
}

func TestMenusInARealWindow(t *testing.T) {
	u := newUserWithDisplay(t, "800x600")
	u.write("quake2/baseq2/pak0.pak", []byte("PACK\x0c\x00\x00\x00\x00\x00\x00\x00")) // empty, but game data
	args := []string{"--basedir", u.path("quake2"), "+bind", "F7", "status; r_path; match_bots"}
	r := u.play(append(args, strings.Fields("+set vid_size 320x240 +set vid_maxfps 20 +set r_scale 0.25")...)...)
	r.expectTitleRule(true)

	r.keys("Return Down Down Down Left Left Home Return") // a quick match with one bot
	r.await("Player has arrived")
	r.expectTitleRule(true) // the welcome, since it is the first game
	r.keys("Return Return") // the second cuts the countdown short
	r.expectTitleRule(false)
	r.keys("F7")
	r.await("map: arena")
	r.await("  1 ")

	r.keys("Escape")
	r.expectTitleRule(true)
	u.xdotool("mousemove", "50", "115", "mousemove", "50", "120", "click", "1") // Options
	r.keys("Down Down Return End Up Return k Escape")                           // K takes screenshots
	r.keys("Home Return Down Down Down Down Down Down Right Right Home Right")  // the sorted path, at 640x480
	r.expectSize(640, 480)
	r.keys("Escape Escape End Return Return")
	r.end()

	r = u.play(args...)
	r.expectSize(640, 480)
	r.keys("Return Return")
	r.await("Player has arrived")
	r.keys("F7")
	r.await(`r_path is "sorted"`)
	r.await(`match_bots is "1"`)
	r.keys("k")
	if wrote := r.await("Wrote "); filepath.Ext(wrote) != ".png" {
		t.Errorf("K wrote %s", wrote)
	}
	r.keys("Escape End Return Return")
	r.end()
}

func TestBenchmarkFromTheMenuAndItsJournal(t *testing.T) {
	u := newDesktopUser(t)
	r := u.play(strings.Fields("--journal run.journal +set vid_size 96x72 +set r_path batched +bind F7 status +map arena +menu_benchmark")...)
	r.keys("End Right Home Return Return") // only the path in use; yes, end the game
	r.await("  batched ")
	if page := r.await("Wrote "); filepath.Ext(page) != ".html" {
		t.Errorf("it wrote %s", page)
	}
	r.keys("Escape Return Return") // the game draws again: a quick match
	r.keys("F7")
	r.await("map: arena")
	r.enter("quit")
	r.end()
	u.succeed("replay", "run.journal")
}
