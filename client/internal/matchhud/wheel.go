package matchhud

import (
	"image"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
)

// Wheel picks a weapon by a direction. Each weapon keeps its place, carried or not.
type Wheel struct {
	open    bool
	pointer mgl32.Vec2 // right and down, within the unit circle
	arsenal hudinfo.Arsenal
	text    source
	shots   [len(hudinfo.Weapons)]string
}

const (
	sector = 2 * math.Pi / float64(len(hudinfo.Weapons))
	// wheelTravel is the mouse's counts from the middle to the rim.
	wheelTravel = 120
	deadZone    = 0.35
)

// IsOpen reports whether the wheel is shown, and takes the mouse and the right stick.
func (w *Wheel) IsOpen() bool { return w.open }

// OpenWheel shows the wheel, if the server says which weapons there are and the player has any.
func (h *HUD) OpenWheel() {
	h.readStatus(h.Level)
	h.Wheel = Wheel{}
	h.Wheel.open = h.ours && h.Wheel.read(h.Level)
}

// CloseWheel hides the wheel, and returns the name of the weapon to take up, if any.
func (h *HUD) CloseWheel() (name string) {
	w := &h.Wheel
	if w.open && w.read(h.Level) {
		if weapon := w.pointed(); w.usable(weapon) && weapon != w.arsenal.Held {
			name = hudinfo.Weapons[weapon].Name
		}
	}
	w.open = false
	return name
}

// Move follows the mouse.
func (w *Wheel) Move(x, y float32) {
	w.pointer = w.pointer.Add(mgl32.Vec2{x, y}.Mul(1.0 / wheelTravel))
	w.pointer = w.pointer.Mul(1 / max(w.pointer.Len(), 1))
}

// Tilt follows a stick. The choice stays when the stick springs back.
func (w *Wheel) Tilt(right, down float32) {
	if tilt := (mgl32.Vec2{right, down}); tilt.Len() > 2*deadZone {
		w.pointer = tilt.Normalize()
	}
}

// read reports whether the player holds a weapon.
func (w *Wheel) read(level Level) bool {
	if text := level.Config(hudinfo.ArsenalConfig); w.text.changed(text) {
		arsenal, ok := hudinfo.ParseArsenal(text)
		if !ok {
			arsenal.Held = hudinfo.NoWeapon
		}
		w.arsenal = arsenal
		for i, shots := range arsenal.Shots {
			w.shots[i] = ""
			if shots >= 0 {
				w.shots[i] = strconv.Itoa(shots)
			}
		}
	}
	return w.text != "" && w.arsenal.Held != hudinfo.NoWeapon
}

func (w *Wheel) pointed() hudinfo.Weapon {
	if !(w.pointer.Len() >= deadZone) {
		return w.arsenal.Held
	}
	angle := math.Atan2(float64(w.pointer[0]), float64(-w.pointer[1])) + 2*math.Pi
	return hudinfo.Weapon(int(math.Round(angle/sector)) % len(hudinfo.Weapons))
}

func (w *Wheel) usable(weapon hudinfo.Weapon) bool {
	return w.arsenal.Shots[weapon] > 0 || w.arsenal.Shots[weapon] == hudinfo.Endless
}

func (h *HUD) drawWheel() {
	const ring, slot = 122, 29
	p, w, disc := &h.painter, &h.Wheel, h.shapes.get().disc
	if !w.read(h.Level) {
		return
	}
	middle, pointed := p.Size.Div(2), w.pointed()
	p.Stretch(square(middle, ring+slot+10), disc, plate)
	for weapon := range hudinfo.NoWeapon {
		at, tint := around(middle, ring, float64(weapon)*sector), paint.White
		if weapon == pointed {
			p.Stretch(square(at, slot+3), disc, accent)
			p.Stretch(square(at, slot), disc, ground)
		}
		if w.arsenal.Shots[weapon] == hudinfo.Missing {
			p.Stretch(square(at, 3), disc, groove)
			continue
		}
		style := smallText.At(paint.Centre).In(bright)
		if !w.usable(weapon) {
			tint, style.Color = faded(tint, 0.3), alarm
		}
		p.Stretch(square(at, slot), disc, faded(groove, 0.6))
		h.drawIcon(square(at.Sub(image.Pt(0, 5)), 16), h.Picture(hudinfo.Weapons[weapon].Icon), tint)
		p.Text(box(at.X-slot, at.Y+11, 2*slot, 14), w.shots[weapon], style)
	}
	style, reach := largeText, w.pointer.Mul(ring-slot-10)
	if !w.usable(pointed) {
		style.Color = faded(muted, 0.5)
	}
	p.Stretch(square(middle.Add(image.Pt(int(reach[0]), int(reach[1]))), 4), disc, accent)
	p.Text(box(middle.X-ring+slot, middle.Y-32, 2*(ring-slot), 24), hudinfo.Weapons[pointed].Name, style)
}
