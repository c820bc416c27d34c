package host

import (
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
)

// followRenderer changes to the renderer that r_renderer asks for.
func (h *Host) followRenderer() error {
	return h.screen.choose(renderpath.Wanted(h.Console), h.Client.Settings())
}

// reportRenderer tells the client and the menu if another draws than the one that was asked for.
// It goes through Call, since a journal needs that to replay them.
func (h *Host) reportRenderer() error {
	wanted, replaced := h.screen.wanted, h.screen.inUse != h.screen.wanted
	switch {
	case wanted == renderpath.Vulkan && replaced != cvar.Bool(h.Console, cvar.NoVulkan):
		return h.Call("set", cvar.NoVulkan, cvar.Digit(replaced))
	case wanted == renderpath.Software && replaced:
		return h.Call("set", cvar.RRenderer, string(renderpath.Vulkan))
	}
	return nil
}
