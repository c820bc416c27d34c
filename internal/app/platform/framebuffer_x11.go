//go:build cgo && !headless && linux && !wayland

package platform

/*
#cgo LDFLAGS: -lX11 -lXext
#include <stdlib.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XShm.h>

static int ignore_error(Display *display, XErrorEvent *error) { return 0; }

// try_attach survives a refusal, on which Xlib would end the program.
static void try_attach(Display *display, XShmSegmentInfo *segment) {
	XErrorHandler previous = XSetErrorHandler(ignore_error);
	XShmAttach(display, segment);
	XSync(display, False);
	XSetErrorHandler(previous);
}

static void await_completion(Display *display) {
	XEvent event;
	do XNextEvent(display, &event);
	while (event.type != XShmGetEventBase(display) + ShmCompletion);
}
*/
import "C"

import (
	"errors"
	"image"
	"math/bits"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/sys/unix"
)

// framebuffer shows pictures through MIT-SHM, in two segments by turns, so that the X
// server copies one while the next is drawn. Without it, they go through the socket.
type framebuffer struct {
	size    image.Point
	display *C.Display // its own, so that completions neither wake GLFW nor are eaten by it
	window  C.Window
	context C.GC
	format  pixelFormat
	header  *C.XImage
	buffers []buffer
	next    int // of buffers
	copying int // how many buffers the server has not said that it is done with
}

// buffer holds a picture, outside Go's heap since Xlib keeps pointers to it.
type buffer struct {
	segment *C.XShmSegmentInfo // nil if it is not shared
	memory  []byte
}

func newFramebuffer(w *Window, size image.Point) (*framebuffer, error) {
	display := C.XOpenDisplay(C.XDisplayString((*C.Display)(unsafe.Pointer(glfw.GetX11Display()))))
	if display == nil {
		return nil, errors.New("the X server refused a second connection")
	}
	f := &framebuffer{size: size, display: display, window: C.Window(w.handle.GetX11Window())}
	f.context = C.XCreateGC(display, f.window, 0, nil)
	if err := f.allocate(); err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *framebuffer) allocate() error {
	var window C.XWindowAttributes
	C.XGetWindowAttributes(f.display, f.window, &window)
	if window.visual.class != C.TrueColor || window.depth < 15 {
		return errors.New("the display has too few colours: it needs a depth of 15 bits or more")
	}
	f.header = C.XCreateImage(f.display, window.visual, C.uint(window.depth), C.ZPixmap, 0, nil, C.uint(f.size.X), C.uint(f.size.Y), 32, 0)
	if f.header == nil {
		return errors.New("out of memory")
	}
	f.header.byte_order = C.LSBFirst // Xlib swaps for a remote server that differs
	f.format = pixelFormat{
		masks: [3]uint32{uint32(f.header.red_mask), uint32(f.header.green_mask), uint32(f.header.blue_mask)},
		depth: int(f.header.depth), bytes: int(f.header.bits_per_pixel) / 8, stride: int(f.header.bytes_per_line),
	}
	bytes := 4 * f.size.X * f.size.Y
	for range 2 {
		if shared, ok := f.share(bytes); ok {
			f.buffers = append(f.buffers, shared)
		}
	}
	if len(f.buffers) == 0 {
		// One is enough, since XPutImage is done with it on returning.
		f.buffers = []buffer{{memory: unsafe.Slice((*byte)(C.malloc(C.size_t(bytes))), bytes)}}
	}
	return nil
}

// share returns memory that the X server can read, if there can be any.
func (f *framebuffer) share(bytes int) (buffer, bool) {
	if C.XShmQueryExtension(f.display) == C.False {
		return buffer{}, false
	}
	id, err := unix.SysvShmGet(unix.IPC_PRIVATE, bytes, unix.IPC_CREAT|0o600)
	if err != nil {
		return buffer{}, false
	}
	memory, err := unix.SysvShmAttach(id, 0, 0)
	// Removed at once, so that no crash can leak it. Linux still lets the server attach.
	_, _ = unix.SysvShmCtl(id, unix.IPC_RMID, nil)
	if err != nil {
		return buffer{}, false
	}
	segment := (*C.XShmSegmentInfo)(C.calloc(1, C.sizeof_XShmSegmentInfo))
	segment.shmid, segment.shmaddr, segment.readOnly = C.int(id), (*C.char)(unsafe.Pointer(&memory[0])), C.True
	C.try_attach(f.display, segment)
	// The count tells: a server on another machine or in another container may accept the id as one of its own.
	var status unix.SysvShmDesc
	if _, err := unix.SysvShmCtl(id, unix.IPC_STAT, &status); err != nil || status.Nattch < 2 {
		_ = unix.SysvShmDetach(memory) // it was attached just above
		C.free(unsafe.Pointer(segment))
		return buffer{}, false
	}
	return buffer{segment, memory}, true
}

func (f *framebuffer) pixels() []uint32 {
	// Completions come in order, so the oldest is that of the next buffer.
	for ; f.copying >= len(f.buffers); f.copying-- {
		C.await_completion(f.display)
	}
	return asPixels(f.buffers[f.next].memory)
}

func (f *framebuffer) show() {
	picture := &f.buffers[f.next]
	f.format.convert(picture.memory, f.size)
	f.header.data, f.header.obdata = (*C.char)(unsafe.Pointer(&picture.memory[0])), C.XPointer(unsafe.Pointer(picture.segment))
	width, height := C.uint(f.size.X), C.uint(f.size.Y)
	if picture.segment != nil {
		C.XShmPutImage(f.display, f.window, f.context, f.header, 0, 0, 0, 0, width, height, C.True)
		f.copying++
	} else {
		C.XSync(f.display, C.False) // or a slow link would queue pictures, and lag
		C.XPutImage(f.display, f.window, f.context, f.header, 0, 0, 0, 0, width, height)
	}
	C.XFlush(f.display)
	f.next = (f.next + 1) % len(f.buffers)
}

func (f *framebuffer) close() {
	for _, picture := range f.buffers {
		if picture.segment == nil {
			C.free(unsafe.Pointer(&picture.memory[0]))
			continue
		}
		C.XShmDetach(f.display, picture.segment)
		_ = unix.SysvShmDetach(picture.memory) // fails only for memory that is not attached
		C.free(unsafe.Pointer(picture.segment))
	}
	C.free(unsafe.Pointer(f.header))
	C.XFreeGC(f.display, f.context)
	C.XCloseDisplay(f.display) // waits for the copies
}

func asPixels(memory []byte) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(&memory[0])), len(memory)/4)
}

// pixelFormat is how the display wants its pixels.
type pixelFormat struct {
	masks  [3]uint32 // red, green and blue
	depth  int
	bytes  int // of a pixel: at most 4
	stride int // bytes of a row
}

// convert rewrites 0xXXRRGGBB pixels in place, for a display of 16 or 30 bits, say.
func (p *pixelFormat) convert(memory []byte, size image.Point) {
	if p.masks == [3]uint32{0xff0000, 0xff00, 0xff} && p.depth == 24 && p.bytes == 4 {
		return
	}
	var levels [3][256]uint32
	for channel, mask := range p.masks {
		shift := bits.TrailingZeros32(mask)
		for level := range uint32(256) {
			levels[channel][level] = (level*(mask>>shift) + 127) / 255 << shift
		}
	}
	opaque := uint32(1<<p.depth-1) &^ (p.masks[0] | p.masks[1] | p.masks[2])
	pixels := asPixels(memory)
	for y := range size.Y {
		row := memory[y*p.stride:]
		for x, from := range pixels[y*size.X:][:size.X] {
			to := opaque | levels[0][byte(from>>16)] | levels[1][byte(from>>8)] | levels[2][byte(from)]
			for i := range p.bytes {
				row[x*p.bytes+i] = byte(to >> (8 * i))
			}
		}
	}
}
