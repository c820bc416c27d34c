//go:build cgo && !headless && !windows && (!linux || wayland)

package platform

import (
	"errors"
	"image"
)

type framebuffer struct{ size image.Point }

func newFramebuffer(*Window, image.Point) (*framebuffer, error) {
	return nil, errors.New("drawing to a window without Vulkan needs Windows, or X11 on Linux")
}

func (*framebuffer) pixels() []uint32 { return nil }
func (*framebuffer) show()            {}
func (*framebuffer) close()           {}
