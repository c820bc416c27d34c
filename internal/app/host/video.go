package host

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// MaxSize limits each side of a window or picture, in pixels.
const MaxSize = 16384

// DefaultSize is that of a window or picture when nothing else is asked for.
var DefaultSize = image.Pt(1280, 720)

// ParseSize reads WIDTHxHEIGHT.
func ParseSize(text string) (image.Point, error) {
	first, second, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(text, "×", "x")), "x")
	width, widthErr := strconv.Atoi(strings.TrimSpace(first))
	height, heightErr := strconv.Atoi(strings.TrimSpace(second))
	if widthErr != nil || heightErr != nil || min(width, height) < 1 || max(width, height) > MaxSize {
		return image.Point{}, fmt.Errorf("%q is not a size such as 1280x720, with each side from 1 to %d", text, MaxSize)
	}
	return image.Pt(width, height), nil
}

// FormatSize is the opposite of [ParseSize].
func FormatSize(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }

// videoVars are the variables that describe the window.
type videoVars struct {
	size, fullscreen, maxFPS *console.Var
	monitor, monitors        *console.Var
}

func declareVideo(c *console.Console) videoVars {
	return videoVars{
		size:       c.Var(cvar.WindowSize, FormatSize(DefaultSize), console.Archive, "The window's size, as WIDTHxHEIGHT. It follows the window when that is dragged."),
		fullscreen: c.Var(cvar.Fullscreen, "0", console.Archive, "1 fills the monitor, at the desktop's resolution. Alt+Enter switches it."),
		monitor:    c.Var(cvar.Monitor, "0", console.Archive, "The monitor to use, by its number in monitors; 0 for the one that the window is on."),
		monitors:   c.Var(cvar.Monitors, "", 0, "Lists the monitors, for vid_monitor."),
		maxFPS:     c.Var(cvar.MaxFPS, "250", console.Archive, "The most frames to draw in a second; 0 for no limit."),
	}
}

// WindowMode is the window that the variables ask for.
func (h *Host) WindowMode() (size image.Point, fullscreen bool) {
	size, err := ParseSize(h.video.size.String())
	if err != nil {
		h.warn("vid_size: " + err.Error())
		size = DefaultSize
		h.video.size.Set(FormatSize(size))
	}
	return size, h.video.fullscreen.Bool()
}

// Monitor is the number of the monitor that the user has chosen, or 0.
func (h *Host) Monitor() int { return h.video.monitor.Int() }

// ListMonitors tells the user and the menu what there is to choose from.
func (h *Host) ListMonitors(names []string) error {
	list := strings.Join(names, ", ")
	if list == h.video.monitors.String() {
		return nil
	}
	return h.Call("set", cvar.Monitors, list) // a journal needs it, to replay the menu
}
