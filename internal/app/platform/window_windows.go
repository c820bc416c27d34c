//go:build cgo && !headless

package platform

/*
#include <stdint.h>
#include <windows.h>

static void drop_topmost(uintptr_t handle) {
	HWND window = (HWND)handle;
	if (GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_TOPMOST)
		SetWindowPos(window, HWND_NOTOPMOST, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE);
}
*/
import "C"

import "unsafe"

// setIcon is left to GLFW, which takes the program's GLFW_ICON resource.
func (*Window) setIcon() {}

// stayCoverable undoes GLFW's making a fullscreen window topmost, which would hide
// whatever Alt+Tab switches to.
func (w *Window) stayCoverable() {
	if w.fullscreen {
		C.drop_topmost(C.uintptr_t(uintptr(unsafe.Pointer(w.handle.GetWin32Window()))))
	}
}
