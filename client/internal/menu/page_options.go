package menu

import (
	"image"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
)

// withDefaults ends a page of settings with a way to undo them all.
func (m *Menu) withDefaults(items ...item) func() []item {
	restore := func() {
		for _, row := range items {
			if v := m.Console.Lookup(row.variable); v != nil {
				m.variable(v.Name()).set(v.Default())
			}
		}
	}
	ask := confirmation("Restore defaults", "Every setting of that page goes back to how it came.", "Restore them", restore)
	return fixed(append(items, link("Restore defaults…", "", ask))...)
}

func soundPage(m *Menu) page {
	v := m.variable
	return page{title: "Sound", items: m.withDefaults(
		slide("Effects", v(cvar.SVolume), 0, 1, 0.05, percent).withHelp("The volume of all but the music."),
		slide("Music", v(cvar.OggVolume), 0, 1, 0.05, percent).withHelp("The soundtrack is read from the Ogg files in music/."),
		onOff("Footsteps", v(cvar.ClFootsteps)),
		onOff("Muffle under water", v(cvar.SUnderwater)),
		onOff("Mute in background", v(cvar.SMuteUnfocused)),
		choose("Buffer", v(cvar.SoundBuffer), amounts("", "%d ms", 20, 30, 40, 60, 100, 200)[1:]...).withHelp("Raise it if sound crackles, and lower it if sound lags."),
	)}
}

func mousePage(m *Menu) page {
	v := m.variable
	return page{title: "Mouse", items: m.withDefaults(
		slide("Sensitivity", v(cvar.Sensitivity), 0.1, 15, 0.1, plainNumber).withHelp("On Quake's scale, so a number from another Quake feels the same."),
		onOff("Invert", v(cvar.MPitch).negative()).withHelp("Pushing the mouse forward looks down."),
		onOff("Free look", v(cvar.Freelook)).withHelp("The mouse looks up and down. Otherwise it walks."),
		onOff("Always run", v(cvar.ClRun)).withHelp("The run key then walks."),
		link("Keys and buttons…", "", keysPage),
	)}
}

func padPage(m *Menu) page {
	const (
		deadZone = "How far the stick tilts before it counts. Raise it if you drift."
		curve    = "1 is straight. More gives finer control near the middle."
	)
	v := m.variable
	return page{title: "Gamepad", items: m.withDefaults(
		link("Buttons…", "What each button does.", buttonsPage),
		heading("Right stick: look"),
		slide("Turning speed", v(cvar.JoyYawSpeed), 60, 720, 20, degrees).withHelp("A second, at full tilt."),
		slide("Vertical speed", v(cvar.JoyPitchSpeed).magnitude(), 30, 480, 10, degrees).withHelp("A second, at full tilt."),
		onOff("Invert", v(cvar.JoyPitchSpeed).negative()).withHelp("Pushing the stick forward looks down."),
		slide("Look dead zone", v(cvar.JoyRightDeadZone), 0, 0.9, 0.02, percent).withHelp(deadZone),
		slide("Look curve", v(cvar.JoyRightExpo), 1, 4, 0.25, plainNumber).withHelp(curve),
		heading("Left stick: move"),
		slide("Move dead zone", v(cvar.JoyLeftDeadZone), 0, 0.9, 0.02, percent).withHelp(deadZone),
		slide("Move curve", v(cvar.JoyLeftExpo), 1, 4, 0.25, plainNumber).withHelp(curve),
	)}
}

func viewPage(m *Menu) page {
	v := m.variable
	return page{title: "View and HUD", clear: true, items: m.withDefaults(
		slide("Field of view", v(cvar.FOV), 60, 130, 5, degrees),
		choose("Crosshair", v(cvar.Crosshair), counted("None", "Cross", "Dot", "Angle")...).withHelp("").beside(m.drawCrosshair),
		slide("Message time", v(cvar.ConNotifyTime), 0, 10, 1, func(n float64) string { return plainNumber(n) + " s" }),
		onOff("Match HUD", v(hudinfo.WantsHUD)),
		onOff("Flag marker", v("scr_flagmarker")),
		onOff("Follow in first person", v(hudinfo.WantsFirstPerson)),
		heading("Weapon"),
		onOff("Show the weapon", v(cvar.ClGun)),
		choose("Weapon hand", v(cvar.Hand), hands...).withHelp("A hidden weapon fires from the middle of the view."),
		slide("Weapon's field of view", v(cvar.ClGunFOV), 60, 120, 5, degrees),
		heading("Effects"),
		onOff("View sway", v(cvar.ClKickAngles)),
		onOff("Colour flashes", v(cvar.ClBlend)),
		onOff("Particles", v(cvar.ClParticles)),
		onOff("Dynamic lights", v(cvar.ClLights)),
	)}
}

func (m *Menu) drawCrosshair(p *paint.Painter, box image.Rectangle) {
	box, _ = cutTop(box, 96)
	box, _ = cutLeft(box, 96)
	p.PixelArt(drawPlate(p, box), m.Store().Skin("pics/ch"+m.variable(cvar.Crosshair).get()+".pcx"))
}
