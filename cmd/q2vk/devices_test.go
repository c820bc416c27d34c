//go:build cgo && !headless && linux

package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var smallWindow = strings.Fields("+set vid_size 160x120 +set vid_maxfps 20 +set r_scale 0.25 +explore arena")

// warnings quits, and returns the lines of standard error that have a word.
func (r *running) warnings(word string) []string {
	r.t.Helper()
	r.xdotool("key", "alt+F4")
	r.end()
	return slices.DeleteFunc(strings.Split(r.stderr.String(), "\n"), func(line string) bool { return !strings.Contains(line, word) })
}

func (r *running) property(name string) string {
	command := exec.CommandContext(r.t.Context(), "xprop", "-id", r.window, name)
	command.Env = r.environment
	output, _ := command.Output()
	return string(output)
}

func TestGamepadsThatGLFWDoesNotKnow(t *testing.T) {
	const guid, file = "03000000341200007856000001000000", ".config/q2vk/gamecontrollerdb.txt"
	u := newDesktopUser(t)
	if output, err := exec.Command("cc", "-shared", "-fPIC", "-o", u.path("pad.so"), "testdata/gamepad.c").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	u.write("input/event0", nil)
	u.write("press", nil)
	u.environment = append(u.environment, "LD_PRELOAD="+u.path("pad.so"))
	args := append([]string{"+bind", "BTN_SOUTH", "echo south", "+bind", "BTN_WEST", "echo west"}, smallWindow...)
	if got := u.play(args...).warnings("gamepad"); len(got) != 1 || !strings.Contains(got[0], `"Test Pad"`) || !strings.Contains(got[0], guid+" to "+u.path(file)) {
		t.Errorf("with no mapping: %q", got)
	}

	u.write(file, []byte("\ufeff"+guid+",Pad,a:b2,\r\nbad\r\n"))
	r := u.play(args...)
	r.await("south")
	if got := r.warnings("gamepad"); len(got) != 1 || !strings.Contains(got[0], file+":2: ") {
		t.Errorf("with a bad line: %q", got)
	}

	u.environment = append(u.environment, "SDL_GAMECONTROLLERCONFIG=0300beef"+guid[8:]+",Pad,x:b2,platform:Linux,")
	u.play(args...).await("west")
}

func TestFullscreenStaysWhenTheFocusLeaves(t *testing.T) {
	u := newDesktopUser(t)
	other := u.play(smallWindow...)
	r := u.play(append([]string{"+set", "vid_fullscreen", "1", "+set", "vid_monitor", "3"}, smallWindow...)...)
	eventually(t, "the second window has the focus", func() bool {
		r.window = u.xdotool("getactivewindow")
		return r.window != "" && r.window != other.window
	})
	r.expectSize(640, 480)
	if icon := r.property("_NET_WM_ICON"); !strings.Contains(icon, "128 x 128") {
		t.Errorf("the icon is %.80q", icon)
	}
	u.xdotool("windowactivate", "--sync", other.window)
	for range 2 { // by the second answer, it has acted on the loss of focus
		u.xdotool("key", "--window", r.window, "F8")
		r.await("--pos=")
	}
	if state := r.property("_NET_WM_STATE"); !strings.Contains(state, "FULLSCREEN") || strings.Contains(state, "HIDDEN") {
		t.Errorf("the window has %s", state)
	}
	u.xdotool("windowactivate", "--sync", r.window)
	if got := r.warnings("vid_monitor"); len(got) != 1 || !strings.Contains(got[0], "no monitor 3, only 1: ") {
		t.Errorf("about the monitor: %q", got)
	}
}

func TestSndRestartOpensTheDeviceAgain(t *testing.T) {
	u := newDesktopUser(t)
	card := `pcm.default { type file file "|touch opened; cat >/dev/null" slave.pcm.type null }`
	u.environment = append(u.environment, "ALSA_CONFIG_PATH="+u.write("asound.conf", []byte(card)))
	r := u.play(smallWindow...)
	for _, line := range []string{"snd_restart", "s_buffer 0.1", "echo"} {
		eventually(t, "the device is opened before "+line, func() bool { return os.Remove(u.path("opened")) == nil })
		r.enter(line)
	}
	if got := r.warnings("warning"); len(got) != 1 || !strings.Contains(got[0], "s_buffer") {
		t.Errorf("got %q", got)
	}
}

func TestWaylandAloneAsksForXWayland(t *testing.T) {
	u := newUser(t)
	u.environment = append(u.environment, "WAYLAND_DISPLAY=wayland-0")
	u.refused(statusFailed, "", "XWayland is needed")
}
