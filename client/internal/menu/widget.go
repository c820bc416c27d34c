package menu

import (
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
)

// A widget is the working part of an item.
type widget interface {
	press(m *Menu)
	// draw fills the item's control box, in the style of its label.
	draw(m *Menu, box image.Rectangle, style paint.Style)
}

// A stepper answers left, with -1, and right, with 1.
type stepper interface{ step(by int) }

// A clickable cares where in its control box it is clicked.
type clickable interface {
	click(m *Menu, box image.Rectangle, at image.Point)
}

// A button does something. Its detail is shown at the right.
type button struct {
	run    func(m *Menu)
	detail string
}

func do(label, help string, run func()) item {
	return item{label: label, help: help, widget: button{run: func(*Menu) { run() }}}
}

func link(label, help string, to pageBuilder) item {
	return item{label: label, help: help, widget: button{run: func(m *Menu) { m.push(to) }}}
}

// entry is a button in a list of things.
func entry(label, detail, help string, run func()) item {
	return item{label: label, help: help, widget: button{func(*Menu) { run() }, detail}}
}

// confirmation asks before doing what cannot be undone.
func confirmation(title, about, yes string, run func()) pageBuilder {
	return func(m *Menu) page {
		agree := func() {
			m.back()
			run()
		}
		return page{title: title, about: about, large: true, items: fixed(do(yes, "", agree), do("Cancel", "", m.back))}
	}
}

func (b button) press(m *Menu) { b.run(m) }

func (b button) draw(m *Menu, box image.Rectangle, _ paint.Style) {
	m.painter.Text(box, b.detail, smallText.At(paint.Right))
}

// A toggle is a switch between two values.
type toggle struct {
	setting
	onValue, offValue string
}

func onOff(label string, s setting) item { return s.item(label, toggle{s, "1", "0"}) }

func (t toggle) isOn() bool { return t.on() == (t.onValue != "0") }

func (t toggle) press(*Menu) { t.step(1) }

func (t toggle) step(int) {
	if t.isOn() {
		t.set(t.offValue)
	} else {
		t.set(t.onValue)
	}
}

func (t toggle) draw(m *Menu, box image.Rectangle, style paint.Style) {
	words, track := cutLeft(box, box.Dx()-30)
	words.Max.X -= 8
	track = strip(track, 14)
	knob, onKnob := cutLeft(track, track.Dx()/2)
	word, trackColor, knobColor := "Off", groove, muted
	if t.isOn() {
		word, trackColor, knobColor, knob = "On", accent, ground, onKnob
	}
	m.painter.Text(words, word, style.At(paint.Right))
	m.painter.Fill(track, trackColor)
	m.painter.Fill(knob.Inset(2), knobColor)
}

// A slider sets a number within a range.
type slider struct {
	setting
	least, most, notch float64
	format             func(float64) string
}

func slide(label string, s setting, least, most, notch float64, format func(float64) string) item {
	return s.item(label, slider{s, least, most, notch, format})
}

func plainNumber(number float64) string { return strconv.FormatFloat(number, 'g', 4, 32) }
func percent(share float64) string      { return strconv.Itoa(int(math.Round(100*share))) + "%" }
func degrees(angle float64) string      { return plainNumber(angle) + "°" }

func (s slider) press(m *Menu) {
	if !m.usesPad {
		f := s.field()
		m.mode = f.edit(f.get())
	}
}

// field is the slider's number as text, in the units that it is shown in. What is typed
// may lie between the notches, unless those are whole numbers.
func (s slider) field() *field {
	scale := 1.0
	if s.format(1) == percent(1) {
		scale = 100
	}
	typed := s.setting
	typed.get = func() string { return plainNumber(s.number() * scale) }
	typed.set = func(text string) {
		number, err := strconv.ParseFloat(strings.TrimSuffix(strings.ReplaceAll(text, ",", "."), "%"), 32)
		if err != nil || math.IsNaN(number) {
			return
		}
		if s.notch >= 1 {
			number = math.Round(number)
		}
		s.setNumber(min(max(number/scale, s.least), s.most))
	}
	return &field{setting: typed, limit: 8}
}

func (s slider) step(by int) { s.moveTo(s.number() + float64(by)*s.notch) }

func (s slider) moveTo(number float64) {
	s.setNumber(min(max(math.Round(number/s.notch)*s.notch, s.least), s.most))
}

func (slider) parts(box image.Rectangle) (track, value image.Rectangle) {
	track, value = cutLeft(box, box.Dx()-46)
	return strip(track.Inset(4), 4), value
}

func (s slider) click(m *Menu, box image.Rectangle, at image.Point) {
	track, value := s.parts(box)
	if at.In(value) {
		s.press(m)
		return
	}
	m.pointer.drag = func(at image.Point) {
		s.moveTo(s.least + (s.most-s.least)*float64(at.X-track.Min.X)/float64(track.Dx()))
	}
	m.pointer.drag(at)
}

func (s slider) draw(m *Menu, box image.Rectangle, style paint.Style) {
	if e, typing := m.mode.(*editing); typing && style.Color == bright {
		e.field.draw(m, box, style)
		return
	}
	track, value := s.parts(box)
	share := min(max((s.number()-s.least)/(s.most-s.least), 0), 1)
	filled, _ := cutLeft(track, int(share*float64(track.Dx())))
	m.painter.Fill(track, groove)
	m.painter.Fill(filled, accent)
	m.painter.Fill(strip(image.Rect(filled.Max.X-3, box.Min.Y, filled.Max.X+3, box.Max.Y), 14), style.Color)
	m.painter.Text(value, s.format(s.number()), style.At(paint.Right))
}
