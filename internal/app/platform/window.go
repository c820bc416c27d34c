//go:build cgo && !headless

package platform

import (
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"runtime"
	"strings"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/q2vk/q2vk/event"
)

// ErrNoDisplay is wrapped by the error when there is no desktop to open a window on.
var ErrNoDisplay = errors.New("no display")

// Window systems insist on being called from the program's first thread.
func init() { runtime.LockOSThread() }

// Window is the program's one window. Only the main goroutine may use it.
type Window struct {
	handle      *glfw.Window
	title       string
	queue       *event.Queue
	framebuffer *framebuffer // nil until Pixels is called
	mouse       mouse
	pad         gamepad
	windowed    image.Rectangle // where it was before it filled the screen
	pixels      image.Point     // of the framebuffer
	monitors    []string        // their names; nil until asked for
	monitor     int             // that is chosen, from 1; 0 for wherever the window is
	hertz       int             // of the monitor that it is on
	hertzKnown  bool
	hadSurface  bool
	minimized   bool
	fullscreen  bool
}

// OpenWindow opens a window whose input goes to a queue.
func OpenWindow(title string, size image.Point, fullscreen bool, queue *event.Queue) (*Window, error) {
	if complaint, err := catchComplaints(glfw.Init); err != nil || !initialized() {
		advice := "start q2vk from a desktop"
		if os.Getenv("WAYLAND_DISPLAY") != "" || os.Getenv("XDG_SESSION_TYPE") == "wayland" {
			advice = "under Wayland, XWayland is needed; install or enable it"
		}
		return nil, fmt.Errorf("%w (%s): %s, or use q2vk shot, bench or serve, which need no display", ErrNoDisplay, complaint, advice)
	}
	w := &Window{title: title, queue: queue}
	if err := w.create(size); err != nil {
		glfw.Terminate()
		return nil, err
	}
	w.SetFullscreen(fullscreen)
	return w, nil
}

func (w *Window) create(size image.Point) error {
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.AutoIconify, glfw.False) // the focus may only have gone to another monitor
	glfw.WindowHintString(glfw.X11ClassName, "q2vk")
	glfw.WindowHintString(glfw.X11InstanceName, "q2vk")
	var made *glfw.Window
	complaint, _ := catchComplaints(func() (err error) {
		made, err = glfw.CreateWindow(size.X, size.Y, w.title, nil, nil)
		return err
	})
	if made == nil {
		return fmt.Errorf("cannot open a window of %dx%d: %s", size.X, size.Y, complaint)
	}
	w.handle = made
	w.setIcon()
	w.listen()
	return nil
}

// catchComplaints returns what went wrong in a call, as a line of text. The binding
// logs the window system's errors and then reports success.
func catchComplaints(call func() error) (complaint string, err error) {
	var text strings.Builder
	output, flags := log.Writer(), log.Flags()
	log.SetOutput(&text)
	log.SetFlags(0)
	defer log.SetOutput(output)
	defer log.SetFlags(flags)
	err = call()
	if err != nil {
		text.WriteString(err.Error())
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(text.String(), "PlatformError:", "")), " "), err
}

// initialized finds out whether Init worked, which only a later call's panic tells.
func initialized() (ok bool) {
	defer func() { ok = recover() == nil }()
	glfw.DefaultWindowHints()
	return true
}

// Close closes the window. Whatever draws to it must be closed first.
func (w *Window) Close() error {
	w.closeFramebuffer()
	w.handle.Destroy()
	glfw.Terminate()
	return nil
}

// Poll queues the input that has arrived. If there is none, it waits up to timeout.
func (w *Window) Poll(timeout time.Duration) {
	if timeout > 0 {
		glfw.WaitEventsTimeout(timeout.Seconds())
	} else {
		glfw.PollEvents()
	}
	w.stayCoverable()
	w.mouse.entering = false
	w.pad.poll(w.queue)
}

// Minimized reports whether nobody can see the window.
func (w *Window) Minimized() bool { return w.minimized }

// Size is in the desktop's units. In fullscreen it is what the window will go back to.
func (w *Window) Size() image.Point {
	if w.fullscreen {
		return w.windowed.Size()
	}
	return image.Pt(w.handle.GetSize())
}

// SetSize changes [Window.Size].
func (w *Window) SetSize(size image.Point) {
	if w.fullscreen {
		w.windowed.Max = w.windowed.Min.Add(size)
	} else {
		w.handle.SetSize(size.X, size.Y)
	}
}

// FramebufferSize is in pixels, which on a scaled display are not the window's units.
func (w *Window) FramebufferSize() image.Point { return w.pixels }

// InstanceExtensions names what a Vulkan instance needs to draw to the window.
func (w *Window) InstanceExtensions() []string {
	extensions := w.handle.GetRequiredInstanceExtensions()
	discardError()
	return extensions
}

// CreateSurface makes the window's VkSurfaceKHR.
func (w *Window) CreateSurface(instance unsafe.Pointer) (uint64, error) {
	w.closeFramebuffer()
	address, err := w.handle.CreateWindowSurface((*byte)(instance), nil)
	if err != nil {
		discardError()
		return 0, err
	}
	w.hadSurface = true
	// The binding returns the address of a variable that nothing keeps alive.
	return **(**uint64)(unsafe.Pointer(&address)), nil
}

// discardError clears an error that the binding has not collected, and would panic
// over in the next call. Init does nothing else once it has succeeded.
func discardError() { _, _ = catchComplaints(glfw.Init) }
