package renderpath

import (
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// Renderer is a value of r_renderer.
type Renderer string

// The renderers.
const (
	Vulkan   Renderer = "vulkan"
	Software Renderer = "software"
)

// SoftwarePath is the one path of the software renderer. It is no value of r_path.
var SoftwarePath = Path{Name: "software", Summary: "Draws spans on the CPU, without Vulkan, from a cache of lit surfaces."}

// Wanted is the renderer that the user has chosen.
func Wanted(c *console.Console) Renderer {
	if strings.EqualFold(cvar.String(c, cvar.RRenderer), string(Software)) {
		return Software
	}
	return Vulkan
}

// InSoftware reports whether the software renderer draws, by choice or for want of Vulkan.
func InSoftware(c *console.Console) bool {
	return Wanted(c) == Software || cvar.Bool(c, cvar.NoVulkan)
}
