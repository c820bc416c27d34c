package menu

import (
	"image"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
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
		slide("Effects", v("s_volume"), 0, 1, 0.05, percent).saying("The volume of all but the music."),
		slide("Music", v("ogg_volume"), 0, 1, 0.05, percent).saying("The soundtrack is read from the Ogg files in music/."),
		onOff("Footsteps", v("cl_footsteps")),
		onOff("Muffle under water", v("s_underwater")),
		onOff("Mute in background", v("s_muteunfocused")),
		choose("Buffer", v("s_buffer"), amounts("", "%d ms", 20, 30, 40, 60, 100, 200)[1:]...).saying("Raise it if sound crackles, and lower it if sound lags."),
	)}
}

func mousePage(m *Menu) page {
	v := m.variable
	return page{title: "Mouse", items: m.withDefaults(
		slide("Sensitivity", v("sensitivity"), 0.1, 15, 0.1, plainNumber).saying("On Quake's scale, so a number from another Quake feels the same."),
		onOff("Invert", v("m_pitch").negative()).saying("Pushing the mouse forward looks down."),
		onOff("Free look", v("freelook")).saying("The mouse looks up and down. Otherwise it walks."),
		onOff("Always run", v("cl_run")).saying("The run key then walks."),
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
		slide("Turning speed", v("joy_yawspeed"), 60, 720, 20, degrees).saying("A second, at full tilt."),
		slide("Vertical speed", v("joy_pitchspeed").magnitude(), 30, 480, 10, degrees).saying("A second, at full tilt."),
		onOff("Invert", v("joy_pitchspeed").negative()).saying("Pushing the stick forward looks down."),
		slide("Look dead zone", v("joy_right_deadzone"), 0, 0.9, 0.02, percent).saying(deadZone),
		slide("Look curve", v("joy_right_expo"), 1, 4, 0.25, plainNumber).saying(curve),
		heading("Left stick: move"),
		slide("Move dead zone", v("joy_left_deadzone"), 0, 0.9, 0.02, percent).saying(deadZone),
		slide("Move curve", v("joy_left_expo"), 1, 4, 0.25, plainNumber).saying(curve),
	)}
}

func viewPage(m *Menu) page {
	v := m.variable
	return page{title: "View and HUD", clear: true, items: m.withDefaults(
		slide("Field of view", v("fov"), 60, 130, 5, degrees),
		choose("Crosshair", v("crosshair"), counted("None", "Cross", "Dot", "Angle")...).saying("").beside(m.drawCrosshair),
		slide("Message time", v("con_notifytime"), 0, 10, 1, func(n float64) string { return plainNumber(n) + " s" }),
		heading("Weapon"),
		onOff("Show the weapon", v("cl_gun")),
		choose("Weapon hand", v("hand"), hands...).saying("A hidden weapon fires from the middle of the view."),
		slide("Weapon's field of view", v("cl_gunfov"), 60, 120, 5, degrees),
		heading("Effects"),
		onOff("View sway", v("cl_kickangles")),
		onOff("Colour flashes", v("cl_blend")),
		onOff("Particles", v("cl_particles")),
		onOff("Dynamic lights", v("cl_lights")),
	)}
}

func (m *Menu) drawCrosshair(p *paint.Painter, box image.Rectangle) {
	box, _ = cutTop(box, 96)
	box, _ = cutLeft(box, 96)
	p.PixelArt(drawPlate(p, box), m.Store().Skin("pics/ch"+m.variable("crosshair").get()+".pcx"))
}
