//go:build cgo && !headless && linux

package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// patience bounds every wait. It is only ever used up by a test that fails.
const patience = 90 * time.Second

// eventually waits until something is so.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// background starts a process that ends with the test.
func (u *user) background(command *exec.Cmd) {
	u.t.Helper()
	command.Dir, command.Env = u.home, u.environment
	if err := command.Start(); err != nil {
		u.t.Fatal(err)
	}
	u.t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM)
		_ = command.Wait()
	})
}

// bareWindows has the window manager put every window in the corner, with no frame,
// and close it on Alt+F4.
const bareWindows = `<openbox_config xmlns="http://openbox.org/3.4/rc"><applications><application class="*">
<decor>no</decor><position force="yes"><x>0</x><y>0</y></position></application></applications>
<theme><keepBorder>no</keepBorder></theme><keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard></openbox_config>`

// newDesktopUser has a virtual display with a window manager.
func newDesktopUser(t *testing.T) *user { return newUserWithDisplay(t, "640x480") }

func newUserWithDisplay(t *testing.T, size string) *user {
	for _, tool := range []string{"Xvfb", "openbox", "xdotool", "xprop"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is not installed; scripts/test installs it", tool)
		}
	}
	u := newUser(t)
	// -r: on a busy computer, a key that xdotool is slow to let go of would repeat.
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", size+"x24", "-nolisten", "tcp", "-noreset", "-r", "-fbdir", u.home)
	announced, _ := server.StdoutPipe()
	u.background(server)
	var display int
	if _, err := fmt.Fscanln(announced, &display); err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	u.environment = append(u.environment, fmt.Sprint("DISPLAY=:", display))
	u.background(exec.Command("openbox", "--config-file", u.write("openbox.xml", []byte(bareWindows)), "--startup", "touch ready"))
	eventually(t, "the window manager runs", func() bool {
		_, err := os.Stat(u.path("ready"))
		return err == nil
	})
	return u
}

// xdotool returns nothing if it fails.
func (u *user) xdotool(args ...string) string {
	command := exec.CommandContext(u.t.Context(), "xdotool", args...)
	command.Env = u.environment
	output, _ := command.Output()
	return strings.TrimSpace(string(output))
}

// onScreen reads the corner of the display, which Xvfb keeps in a file in xwd's format.
func (u *user) onScreen(size image.Point) *image.NRGBA {
	u.t.Helper()
	dump, err := os.ReadFile(u.path("Xvfb_screen0"))
	if err != nil {
		u.t.Fatal(err)
	}
	field := func(index int) int { return int(binary.BigEndian.Uint32(dump[4*index:])) }
	headerSize, stride, paletteSize := field(0), field(12), 12*field(19)
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			pixel := dump[headerSize+paletteSize+y*stride+4*x:]
			picture.SetNRGBA(x, y, color.NRGBA{pixel[2], pixel[1], pixel[0], 255})
		}
	}
	return picture
}

// running is q2vk in a window.
type running struct {
	*user
	process *exec.Cmd
	window  string
	stderr  strings.Builder

	mutex sync.Mutex
	lines []string // of standard output
	taken int      // of them, by await
	ended chan struct{}
}

// play starts q2vk, with F8 bound to viewpos, and waits until it answers.
func (u *user) play(args ...string) *running {
	u.t.Helper()
	r := &running{user: u, process: u.command(append(args, "+bind", "F8", "viewpos")...), ended: make(chan struct{})}
	r.process.Stderr = &r.stderr
	r.process.Cancel = func() error { return r.process.Process.Signal(syscall.SIGQUIT) } // shows where it is stuck
	output, _ := r.process.StdoutPipe()
	u.t.Cleanup(func() {
		if u.t.Failed() {
			<-r.ended
			u.t.Logf("q2vk said:\n%s\n%.4000s", strings.Join(r.lines, "\n"), &r.stderr)
		}
	})
	u.background(r.process)
	go func() {
		defer close(r.ended)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			r.mutex.Lock()
			r.lines = append(r.lines, lines.Text())
			r.mutex.Unlock()
		}
	}()
	r.await("Settings are kept in ")
	eventually(u.t, "the window has the focus", func() bool {
		r.window = u.xdotool("getactivewindow")
		return r.window != ""
	})
	return r
}

// await returns the rest of the next line of the console that starts with a prefix.
func (r *running) await(prefix string) (rest string) {
	r.t.Helper()
	eventually(r.t, "the console says "+prefix, func() (found bool) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		for ; r.taken < len(r.lines) && !found; r.taken++ {
			rest, found = strings.CutPrefix(r.lines[r.taken], prefix)
		}
		select {
		case <-r.ended:
			if !found {
				r.t.Fatalf("q2vk ended before it said %q", prefix)
			}
		default:
		}
		return found
	})
	return rest
}

// enter types a line into the drop-down console, and closes that again.
func (r *running) enter(line string) {
	r.xdotool("key", "grave", "type", line+"; echo entered")
	r.xdotool("key", "Return")
	r.await("entered")
	r.xdotool("key", "grave")
}

// view asks where the eye is and how it is turned.
func (r *running) view() (eye, angles mgl32.Vec3) {
	r.t.Helper()
	r.xdotool("key", "F8")
	if _, err := fmt.Sscanf(r.await("--pos="), "%f,%f,%f --angles=%f,%f,%f", &eye[0], &eye[1], &eye[2], &angles[0], &angles[1], &angles[2]); err != nil {
		r.t.Fatal(err)
	}
	return eye, angles
}

// end checks that q2vk stops cleanly, once it has been asked to.
func (r *running) end() {
	r.t.Helper()
	select {
	case <-r.ended:
	case <-time.After(patience):
		r.t.Fatal("q2vk did not stop")
	}
	if err := r.process.Wait(); err != nil {
		r.t.Fatal(err)
	}
}
