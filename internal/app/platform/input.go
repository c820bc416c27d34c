//go:build cgo && !headless

package platform

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/q2vk/q2vk/event"
)

type mouse struct {
	captured bool
	entering bool // the next position is where the pointer came in, which is no motion
	x, y     float64
	wheel    float64 // less than a notch, as touchpads report
}

// CaptureMouse hides the pointer and reports raw motion, or lets it go.
func (w *Window) CaptureMouse(capture bool) {
	if capture == w.mouse.captured {
		return
	}
	mode := glfw.CursorNormal
	if capture {
		mode = glfw.CursorDisabled
	}
	w.handle.SetInputMode(glfw.CursorMode, mode)
	w.mouse.captured = capture
	w.mouse.x, w.mouse.y = w.handle.GetCursorPos()
}

// listen turns the window's callbacks into events.
func (w *Window) listen() {
	if glfw.RawMouseMotionSupported() {
		w.handle.SetInputMode(glfw.RawMouseMotion, glfw.True)
	}
	w.handle.SetKeyCallback(w.onKey)
	w.handle.SetMouseButtonCallback(w.onMouseButton)
	w.handle.SetCursorPosCallback(w.onPointer)
	w.handle.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) { w.mouse.entering = entered })
	w.handle.SetScrollCallback(w.onWheel)
	w.handle.SetFramebufferSizeCallback(w.onResize)
	w.handle.SetCharCallback(func(_ *glfw.Window, char rune) { w.queue.Push(event.Event{Kind: event.Char, Rune: char}) })
	w.handle.SetCloseCallback(func(*glfw.Window) { w.queue.Push(event.Event{Kind: event.Quit}) })
	w.handle.SetIconifyCallback(func(_ *glfw.Window, iconified bool) { w.minimized = iconified })
	w.handle.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		w.hertzKnown = false // nothing reports a new video mode, but the user was elsewhere to set it
		w.queue.Push(event.Event{Kind: event.Focus, Down: focused})
	})
	w.handle.SetPosCallback(func(*glfw.Window, int, int) { w.hertzKnown = false })
	glfw.SetMonitorCallback(func(*glfw.Monitor, glfw.PeripheralEvent) { w.monitors, w.hertzKnown = nil, false })
	width, height := w.handle.GetFramebufferSize()
	w.onResize(w.handle, width, height)
}

func (w *Window) onResize(_ *glfw.Window, width, height int) {
	w.pixels, w.hertzKnown = image.Pt(width, height), false
	w.queue.Push(event.Event{Kind: event.Resize, X: float32(width), Y: float32(height)})
}

func (w *Window) onKey(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, held glfw.ModifierKey) {
	pastes := key == glfw.KeyV && held&(glfw.ModControl|glfw.ModSuper) != 0 || key == glfw.KeyInsert && held&glfw.ModShift != 0
	// In play, those keys keep their bindings.
	if pastes && action != glfw.Release && !w.mouse.captured {
		w.queue.Push(event.Event{Kind: event.Paste, Text: glfw.GetClipboardString()})
	} else if known := translateKey(key); known != event.KeyNone {
		w.queue.Push(event.Event{Kind: event.Button, Key: known, Down: action != glfw.Release, Repeat: action == glfw.Repeat})
	}
}

func (w *Window) onMouseButton(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
	if key := event.Mouse1 + event.Key(button); key <= event.Mouse5 {
		w.queue.Push(event.Event{Kind: event.Button, Key: key, Down: action == glfw.Press})
	}
}

func (w *Window) onPointer(_ *glfw.Window, x, y float64) {
	m := &w.mouse
	if !m.captured {
		pixelX, pixelY := toPixels(x, y, image.Pt(w.handle.GetSize()), w.pixels)
		w.queue.Push(event.Event{Kind: event.Pointer, X: pixelX, Y: pixelY})
	} else if !m.entering {
		w.queue.Push(event.Event{Kind: event.MouseMotion, X: float32(x - m.x), Y: float32(y - m.y)})
	}
	m.x, m.y, m.entering = x, y, false
}

// toPixels converts from a window's units, which a scaled display makes larger than pixels.
func toPixels(x, y float64, window, framebuffer image.Point) (pixelX, pixelY float32) {
	return float32(x * float64(framebuffer.X) / float64(max(1, window.X))),
		float32(y * float64(framebuffer.Y) / float64(max(1, window.Y)))
}

func (w *Window) onWheel(_ *glfw.Window, _, notches float64) {
	notch := func(key event.Key) {
		w.queue.Push(event.Event{Kind: event.Button, Key: key, Down: true})
		w.queue.Push(event.Event{Kind: event.Button, Key: key})
	}
	for w.mouse.wheel += notches; w.mouse.wheel >= 1; w.mouse.wheel-- {
		notch(event.WheelUp)
	}
	for ; w.mouse.wheel <= -1; w.mouse.wheel++ {
		notch(event.WheelDown)
	}
}

// translateKey names a key by its place, so WASD is the same shape on every layout.
func translateKey(key glfw.Key) event.Key {
	switch {
	case key >= glfw.KeyA && key <= glfw.KeyZ:
		return 'a' + event.Key(key-glfw.KeyA)
	case key >= glfw.KeySpace && key <= glfw.KeyGraveAccent:
		return event.Key(key)
	case key >= glfw.KeyF1 && key <= glfw.KeyF15:
		return event.KeyF1 + event.Key(key-glfw.KeyF1)
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		return event.Keypad0 + event.Key(key-glfw.KeyKP0)
	}
	return namedKeys[key]
}

var namedKeys = map[glfw.Key]event.Key{
	glfw.KeyEscape: event.KeyEscape, glfw.KeyEnter: event.KeyEnter, glfw.KeyTab: event.KeyTab,
	glfw.KeyBackspace: event.KeyBackspace, glfw.KeyInsert: event.KeyInsert, glfw.KeyDelete: event.KeyDelete,
	glfw.KeyRight: event.KeyRight, glfw.KeyLeft: event.KeyLeft, glfw.KeyDown: event.KeyDown, glfw.KeyUp: event.KeyUp,
	glfw.KeyPageUp: event.KeyPageUp, glfw.KeyPageDown: event.KeyPageDown, glfw.KeyHome: event.KeyHome, glfw.KeyEnd: event.KeyEnd,
	glfw.KeyCapsLock: event.KeyCapsLock, glfw.KeyScrollLock: event.KeyScrollLock, glfw.KeyNumLock: event.KeyNumLock,
	glfw.KeyPrintScreen: event.KeyPrint, glfw.KeyPause: event.KeyPause, glfw.KeyMenu: event.KeyMenu,
	glfw.KeyKPDecimal: event.KeypadPoint, glfw.KeyKPDivide: event.KeypadSlash, glfw.KeyKPMultiply: event.KeypadStar,
	glfw.KeyKPSubtract: event.KeypadMinus, glfw.KeyKPAdd: event.KeypadPlus, glfw.KeyKPEnter: event.KeypadEnter,
	glfw.KeyKPEqual:   event.KeypadEquals,
	glfw.KeyLeftShift: event.KeyShift, glfw.KeyLeftControl: event.KeyCtrl, glfw.KeyLeftAlt: event.KeyAlt, glfw.KeyLeftSuper: event.KeySuper,
	glfw.KeyRightShift: event.KeyShift, glfw.KeyRightControl: event.KeyCtrl, glfw.KeyRightAlt: event.KeyAlt, glfw.KeyRightSuper: event.KeySuper,
}
