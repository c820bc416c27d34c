//go:build cgo && !headless

package platform

/*
#cgo LDFLAGS: -lgdi32
#include <stdint.h>
#include <windows.h>

typedef struct {
	HDC context;
	HBITMAP bitmap;
	void *pixels;
} section;

static section make_section(int width, int height) {
	BITMAPINFO info = {{sizeof(BITMAPINFOHEADER), width, -height, 1, 32, BI_RGB}};
	section made = {CreateCompatibleDC(NULL)};
	made.bitmap = CreateDIBSection(made.context, &info, DIB_RGB_COLORS, &made.pixels, NULL, 0);
	SelectObject(made.context, made.bitmap);
	return made;
}

// show_section reports no failure: a locked desktop refuses drawing, and that will pass.
static void show_section(section *from, uintptr_t window, int width, int height) {
	HDC to = GetDC((HWND)window);
	BitBlt(to, 0, 0, width, height, from->context, 0, 0, SRCCOPY);
	GdiFlush();
	ReleaseDC((HWND)window, to);
}

static void free_section(section *made) {
	DeleteDC(made->context);
	DeleteObject(made->bitmap);
}
*/
import "C"

import (
	"errors"
	"image"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/q2vk/q2vk/event"
)

// framebuffer shows pictures from a DIB section.
type framebuffer struct {
	size    image.Point
	window  C.uintptr_t
	section C.section
}

func newFramebuffer(w *Window, size image.Point) (*framebuffer, error) {
	if w.hadSurface {
		if err := w.replace(); err != nil {
			return nil, err
		}
	}
	f := &framebuffer{size: size, window: C.uintptr_t(uintptr(unsafe.Pointer(w.handle.GetWin32Window())))}
	f.section = C.make_section(C.int(size.X), C.int(size.Y))
	if f.section.context == nil || f.section.pixels == nil {
		f.close()
		return nil, errors.New("out of memory")
	}
	return f, nil
}

func (f *framebuffer) pixels() []uint32 {
	return unsafe.Slice((*uint32)(f.section.pixels), f.size.X*f.size.Y)
}

func (f *framebuffer) show() { C.show_section(&f.section, f.window, C.int(f.size.X), C.int(f.size.Y)) }

func (f *framebuffer) close() { C.free_section(&f.section) }

// replace puts a new window in this one's place. A Vulkan driver may present through
// DXGI's flip model, after which GDI never again shows in that window.
func (w *Window) replace() error {
	old, fullscreen, captured := w.handle, w.fullscreen, w.mouse.captured
	w.CaptureMouse(false)
	w.SetFullscreen(false)
	bounds, maximized := w.bounds(), old.GetAttrib(glfw.Maximized) == glfw.True
	glfw.WindowHint(glfw.Visible, glfw.False)
	if err := w.create(bounds.Size()); err != nil {
		return err
	}
	w.hadSurface = false
	old.Destroy()
	w.queue.Push(event.Event{Kind: event.Focus}) // the new window will not report the release of keys now held
	w.handle.SetPos(bounds.Min.X, bounds.Min.Y)
	w.handle.Show()
	if maximized {
		w.handle.Maximize()
	}
	w.SetFullscreen(fullscreen)
	w.CaptureMouse(captured)
	return nil
}
