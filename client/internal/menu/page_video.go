package menu

import (
	"cmp"
	"strings"

	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
)

func windowSizes() (options []option) {
	for size := range strings.FieldsSeq(`640x480 800x600 1024x768 1280x720 1280x800 1366x768 1600x900 1920x1080 1920x1200
		2560x1080 2560x1440 3440x1440 3840x2160`) {
		options = append(options, option{value: size, label: strings.Replace(size, "x", " × ", 1)})
	}
	return options
}

func renderPaths() (options []option) {
	for _, path := range renderpath.All() {
		options = append(options, option{value: path.Name, label: path.Label})
	}
	return options
}

// needsVulkan is why a row cannot be used with the software renderer.
const needsVulkan = "This needs the Vulkan renderer."

func (m *Menu) chooseRenderer() item {
	vulkan := "Vulkan"
	if m.variable(cvar.NoVulkan).on() {
		vulkan = "Vulkan (missing)"
	}
	return choose("Renderer", m.variable(cvar.RRenderer), labelled(string(renderpath.Vulkan), vulkan, string(renderpath.Software), "Software")...).
		withHelp("Vulkan draws with the graphics card. Software needs none, and stands in where Vulkan is missing.")
}

func videoPage(m *Menu) page {
	return page{title: "Video", clear: true, items: func() []item { return m.withDefaults(m.videoItems()...)() }}
}

func (m *Menu) videoItems() []item {
	v, software := m.variable, renderpath.InSoftware(m.Console)
	syncHelp := "On waits for the display. Adaptive tears only when a frame is late. Mailbox neither waits nor tears."
	if software {
		syncHelp = "In software, On and Adaptive draw at the display's rate, and the others without it. Any may tear."
	}
	scales := append(labelled("-1", "Automatic"), amounts("", "%d×", 1, 2, 3, 4, 6, 8)[1:]...)
	monitors := counted(strings.Split("Automatic, "+cmp.Or(v(cvar.Monitors).get(), "1"), ", ")...)
	return []item{
		heading("Window"),
		choose("Resolution", v(cvar.WindowSize), windowSizes()...).withHelp("The size of the window. Full screen has the desktop's, and the render scale lowers that."),
		onOff("Full screen", v(cvar.Fullscreen)).withHelp("Alt+Enter switches this at any time."),
		choose("Monitor", v(cvar.Monitor), monitors...).withHelp("Automatic is the one that the window is on."),
		choose("Vertical sync", v(cvar.RVSync), counted("Off", "On", "Adaptive", "Mailbox")...).
			withHelp(syncHelp),
		choose("Frame limit", v(cvar.MaxFPS), amounts("None", "%d a second", 30, 60, 75, 120, 144, 165, 240, 250, 360, 500, 1000)...).
			withHelp("The most frames that are drawn. The game plays the same at any rate."),
		heading("Picture"),
		m.chooseRenderer(),
		choose("Render path", v(cvar.RPath), renderPaths()...).
			withHelp("How the level is drawn. Each gives the same picture; the benchmark under Extras shows which is fastest here.").
			unless(software, needsVulkan),
		m.chooseLook(),
		link("Light and effects…", "The quality of the enhanced and traced looks, and each of their effects.", effectsPage).unless(software, needsVulkan),
		slide("Brightness", v(cvar.RGamma), 0.5, 3, 0.05, plainNumber).withHelp("The gamma. Raise it if dark corners are too dark."),
		slide("Render scale", v(cvar.RScale), 0.25, 2, 0.05, percent).withHelp("The view's resolution. Lower is faster, and higher is smoother."),
		choose("Anti-aliasing", v(cvar.RMSAASamples), amounts("Off", "%d× MSAA", 2, 4, 8)...).withHelp("Smooths the edges of things, in the classic and modern looks.").
			unless(software, needsVulkan),
		choose("Texture filter", v(cvar.RFilter), labelled("trilinear", "Trilinear", "bilinear", "Bilinear", "nearest", "Nearest")...).withHelp("Nearest keeps the texels square."),
		choose("Anisotropic filter", v(cvar.RAnisotropic), amounts("Off", "%d×", 2, 4, 8, 16)...).withHelp("Sharpens floors and walls that are seen at a slant.").
			unless(software, needsVulkan),
		onOff("Replacement textures", v(cvar.RRetexturing)),
		onOff("Shadows", v(cvar.RShadows)),
		heading("Text"),
		choose("HUD size", v(cvar.RHUDScale), scales...).withHelp("The size of the status bar and the scores."),
		choose("Console size", v(cvar.RConsoleScale), scales...).withHelp("The size of the console's text and of messages."),
		heading("Inspect"),
		onOff("Frame rate", v(cvar.ClShowFPS)),
		onOff("Frame statistics", v(cvar.RSpeeds)),
		onOff("Wireframe", v(cvar.RWireframe)).unless(software && !v(cvar.RWireframe).on(), needsVulkan),
		onOff("Light only", v(cvar.RLightmap)),
		onOff("Freeze culling", v(cvar.RLockPVS)),
	}
}
