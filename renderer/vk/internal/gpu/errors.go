//go:build cgo

package gpu

import (
	"errors"
	"fmt"

	vk "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer"
)

// ErrLost is wrapped by the error of a device that has been reset or unplugged.
var ErrLost = errors.New("the graphics device was lost")

const installAdvice = "install your graphics card's Vulkan driver (on Debian and Ubuntu: libvulkan1 and mesa-vulkan-drivers)"

// failure describes a failed call, and is nil for any kind of success.
func failure(action string, result vk.Result) error {
	switch {
	case result >= vk.Success:
		return nil
	case result == vk.ErrorDeviceLost:
		return fmt.Errorf("cannot %s: %w", action, ErrLost)
	case result == vk.ErrorOutOfDeviceMemory, result == vk.ErrorOutOfHostMemory:
		return fmt.Errorf("cannot %s: %w; lower the resolution, MSAA or render scale", action, renderer.ErrOutOfMemory)
	default:
		return fmt.Errorf("cannot %s: %w (Vulkan result %d)", action, vk.Error(result), result)
	}
}
