package menu

import (
	"strings"

	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
)

func (m *Menu) chooseLook() item {
	looks := labelled("classic", "Classic", "modern", "Modern", "enhanced", "Enhanced", "traced", "Ray traced")
	look := m.variable(cvar.RLook)
	if renderpath.InSoftware(m.Console) {
		drawn := look
		drawn.get = func() string {
			if strings.EqualFold(look.get(), "classic") {
				return "classic"
			}
			return "modern" // which stands in for the others
		}
		return choose("Look", drawn, looks[:2]...).withHelp("Classic is 1997. Modern is brighter. The enhanced and ray traced looks need the Vulkan renderer.")
	}
	return choose("Look", look, looks...).
		withHelp("Classic is 1997. Modern is brighter. Enhanced adds shadows, glow and reflections. Ray traced needs a card that can.")
}

func effectsPage(m *Menu) page {
	v := m.variable
	return page{title: "Light and effects", about: "These apply to the enhanced and ray traced looks.", clear: true, items: m.withDefaults(
		m.chooseLook(),
		choose("Quality", v(cvar.RQuality), labelled("low", "Low", "medium", "Medium", "high", "High")...).
			withHelp("Higher has more and sharper shadows, and finer reflections."),
		heading("Effects"),
		onOff("All effects", v(cvar.REffects)).withHelp("Off leaves the light and its shadows alone, to compare with the classic look."),
		onOff("Shadows", v(cvar.RCastShadows)),
		onOff("Materials", v(cvar.RMaterials)),
		onOff("Ambient occlusion", v(cvar.ROcclusion)),
		onOff("Bloom", v(cvar.RBloom)),
		onOff("Reflections", v(cvar.RReflections)),
		onOff("Fog", v(cvar.RFog)),
		onOff("Fire and smoke", v(cvar.RSmoke)),
		onOff("Marks on walls", v(cvar.RMarks)),
		onOff("Anti-aliasing", v(cvar.RAntialiasing)),
	)}
}
