package soft

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"unsafe"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
)

// Options are the choices that last for a renderer's life.
type Options struct {
	Window   Window      // nil draws offscreen
	Size     image.Point // of the offscreen picture
	Threads  int         // zero is one for each processor
	Settings renderer.Settings
	Warn     func(message string) // may be nil
}

// Window is a place to show frames.
type Window interface {
	// FramebufferSize is the size in pixels, zero when minimised.
	FramebufferSize() image.Point
	// Pixels returns the memory for the next picture: rows from the top, of 0xXXRRGGBB.
	Pixels(size image.Point) ([]uint32, error)
	// Show shows what was drawn there.
	Show() error
}

const (
	mostSide    = 16384
	mostThreads = 32
)

// Renderer is a [renderer.Renderer] that needs no device.
type Renderer struct {
	window    Window
	size      image.Point
	offscreen []uint32
	warn      func(message string)
	warned    bool   // of a look that it lacks
	frame     *frame // nil once closed
}

var _ renderer.Renderer = (*Renderer)(nil)

// New starts a renderer's threads.
func New(options Options) (*Renderer, error) {
	threads := options.Threads
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	threads = min(threads, mostThreads)
	r := &Renderer{window: options.Window, warn: options.Warn, frame: newFrame(threads, span.Fastest())}
	err := r.Configure(options.Settings)
	if err == nil && r.window == nil {
		err = r.Resize(options.Size)
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

var errClosed = errors.New("the renderer is closed")

// Close ends the threads and frees everything.
func (r *Renderer) Close() error {
	if r.frame != nil {
		r.frame.pool.Close()
	}
	r.frame, r.offscreen = nil, nil
	return nil
}

// Finish has nothing to wait for, since Draw returns a finished frame.
func (r *Renderer) Finish() error {
	if r.frame == nil {
		return errClosed
	}
	return nil
}

// Size is the picture's size in pixels.
func (r *Renderer) Size() image.Point {
	if r.window != nil {
		return r.window.FramebufferSize()
	}
	return r.size
}

// Resize changes the size of an offscreen picture. A window's is followed by itself.
func (r *Renderer) Resize(size image.Point) error {
	if err := checkSize(size); err != nil {
		return err
	}
	r.size = size
	return r.Finish()
}

func checkSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > mostSide {
		return fmt.Errorf("cannot draw %dx%d in software: a picture has 1 to %d pixels a side", size.X, size.Y, mostSide)
	}
	return nil
}

// PresentMode is "immediate" in a window, which is never waited for, and otherwise "offscreen".
func (r *Renderer) PresentMode() string {
	if r.window != nil {
		return "immediate"
	}
	return "offscreen"
}

// Device describes the renderer as if it were one.
func (r *Renderer) Device() renderer.Device {
	device := renderer.Device{Name: "q2vk's software renderer", Kind: "software", Software: true}
	if f := r.frame; f != nil {
		device.Driver = fmt.Sprintf("%v, %d threads", f.loops, len(f.painters))
	}
	return device
}

// Draw draws a frame, and shows it if there is a window.
func (r *Renderer) Draw(scene *renderer.Scene) (renderer.Stats, error) {
	size := r.Size()
	if r.frame == nil {
		return renderer.Stats{}, errClosed
	}
	if r.window == nil {
		r.offscreen = resized(r.offscreen, size.X*size.Y)
		return r.frame.draw(scene, r.offscreen, size), nil
	}
	if min(size.X, size.Y) < 1 {
		return renderer.Stats{Skipped: true}, nil
	}
	if err := checkSize(size); err != nil {
		return renderer.Stats{}, err
	}
	pixels, err := r.window.Pixels(size)
	if err != nil {
		return renderer.Stats{}, err
	}
	stats := r.frame.draw(scene, pixels[:size.X*size.Y], size)
	return stats, r.window.Show()
}

// Picture draws a frame into a new image.
func (r *Renderer) Picture(scene *renderer.Scene) (*image.NRGBA, error) {
	size := r.Size()
	if err := errors.Join(r.Finish(), checkSize(size)); err != nil {
		return nil, err
	}
	pixels := make([]uint32, size.X*size.Y)
	r.frame.draw(scene, pixels, size)
	picture := &image.NRGBA{Pix: bytesOf(pixels), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	for i, pixel := range pixels {
		*(*[4]uint8)(picture.Pix[4*i:]) = [4]uint8{uint8(pixel >> 16), uint8(pixel >> 8), uint8(pixel), 255}
	}
	return picture, nil
}

func bytesOf(pixels []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(pixels))), 4*len(pixels))
}

// resized returns a slice of some length, whose contents may be old.
func resized[T any](slice []T, length int) []T {
	if length > cap(slice) {
		return make([]T, length)
	}
	return slice[:length]
}
