//go:build cgo && !headless

package platform

import (
	"fmt"
	"image"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Monitors names the monitors, such as "1: DP-1", with the primary one first.
func (w *Window) Monitors() []string {
	if w.monitors == nil {
		for i, monitor := range glfw.GetMonitors() {
			w.monitors = append(w.monitors, fmt.Sprintf("%d: %s", i+1, monitor.GetName()))
		}
	}
	return w.monitors
}

// ChooseMonitor moves the window to a monitor, and has fullscreen use that one. With 0,
// or a number that no monitor has, fullscreen uses the one that the window is on.
func (w *Window) ChooseMonitor(number int) error {
	w.monitor = number
	monitor, area := monitorNumbered(number)
	switch {
	case number == 0:
	case monitor == nil:
		return fmt.Errorf("there is no monitor %d, only %s", number, strings.Join(w.Monitors(), ", "))
	case w.fullscreen:
		w.windowed = centred(w.Size(), area)
		w.restore()
		w.fill(monitor)
	default:
		w.centreIn(area)
	}
	return nil
}

func (w *Window) centreIn(area image.Rectangle) {
	corner := centred(w.Size(), area).Min
	w.handle.SetPos(corner.X, corner.Y)
}

// centred places a size in the middle of an area. If it is too large, its top left corner stays in.
func centred(size image.Point, area image.Rectangle) image.Rectangle {
	margin := area.Size().Sub(size).Div(2)
	return image.Rectangle{Max: size}.Add(area.Min).Add(image.Pt(max(0, margin.X), max(0, margin.Y)))
}

// SetFullscreen fills a monitor, in its present video mode.
func (w *Window) SetFullscreen(fullscreen bool) {
	if fullscreen == w.fullscreen {
		return
	}
	w.fullscreen = fullscreen
	if !fullscreen {
		w.restore()
		return
	}
	w.windowed = w.bounds()
	if chosen, area := monitorNumbered(w.monitor); chosen != nil {
		w.centreIn(area)
		w.fill(chosen)
	} else {
		w.fill(monitorUnder(w.windowed))
	}
}

func (w *Window) restore() {
	w.handle.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), glfw.DontCare)
}

// fill needs the window to be on the monitor already: some window managers fill no other.
func (w *Window) fill(monitor *glfw.Monitor) {
	if mode := modeOf(monitor); mode.Width > 0 {
		w.handle.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

// RefreshRate is the hertz of the monitor that shows most of the window, or 0 if that
// is unknown. It asks the desktop only after the window or the monitors have changed.
func (w *Window) RefreshRate() int {
	if !w.hertzKnown {
		w.hertz, w.hertzKnown = max(0, modeOf(monitorUnder(w.bounds())).RefreshRate), true
	}
	return w.hertz
}

// bounds is the window's place on the desktop.
func (w *Window) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(w.handle.GetSize())}.Add(image.Pt(w.handle.GetPos()))
}

// modeOf is zero for no monitor, or for one that is going away.
func modeOf(monitor *glfw.Monitor) glfw.VidMode {
	if monitor != nil {
		if mode := monitor.GetVideoMode(); mode != nil {
			return *mode
		}
	}
	return glfw.VidMode{}
}

func areaOf(monitor *glfw.Monitor) image.Rectangle {
	mode := modeOf(monitor)
	return image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos()))
}

func monitorNumbered(number int) (*glfw.Monitor, image.Rectangle) {
	if all := glfw.GetMonitors(); number >= 1 && number <= len(all) {
		return all[number-1], areaOf(all[number-1])
	}
	return nil, image.Rectangle{}
}

// monitorUnder returns the monitor that shows most of an area.
func monitorUnder(area image.Rectangle) (best *glfw.Monitor) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		shown := areaOf(monitor).Intersect(area)
		if pixels := shown.Dx() * shown.Dy(); pixels > most {
			best, most = monitor, pixels
		}
	}
	return best
}
