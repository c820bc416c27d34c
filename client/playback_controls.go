package client

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/client/internal/demo"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
)

func (c *Client) declareDemoCommands() {
	names := func() []string {
		list := func(extension string) []string { return console.FileNames(c.config.Files, "demos", extension) }
		return slices.Concat(list(".dm2"), list(".mvd2"), list(".gz"))
	}
	c.declareSpectatorCommands()
	oneArgument(c.console, "demomap", "DEMO", "Play a demo from demos/.", c.playDemoFile).Completes(names)
	oneArgument(c.console, "demo", "DEMO", "The same as demomap.", c.playDemoFile).Completes(names)
	oneArgument(c.console, "seek", "TIME", "Go to a time in the demo: 90, 1:30, 50%, +10 or -10.", func(text string) error {
		p, ok := c.session.(*playback)
		if !ok {
			return errNoDemo
		}
		target, err := parseSeek(text, p.position, p.player.Length())
		if err == nil {
			err = c.SeekDemo(target)
			p.showTimeline()
		}
		return err
	})
}

func (c *Client) playDemoFile(name string) error {
	files := asset.Stack(c.config.Files) // which is case-blind
	path := demo.Find(files, name)
	content, err := demo.ReadFile(files, path)
	if err != nil {
		return err
	}
	return c.PlayDemo(path, content)
}

func parseSeek(text string, position, length time.Duration) (time.Duration, error) {
	amount, percent := strings.CutSuffix(strings.TrimLeft(text, "+-"), "%")
	seconds := 0.0
	for part := range strings.SplitSeq(amount, ":") {
		n, err := strconv.ParseFloat(part, 64)
		seconds = 60*seconds + n
		if err != nil || !(n >= 0 && seconds < 1e9) {
			return 0, fmt.Errorf("%q is not a time such as 90, 1:30, 50%%, +10 or -10", text)
		}
	}
	if percent {
		seconds = min(seconds, 100) / 100 * length.Seconds()
	}
	span := time.Duration(seconds * float64(time.Second))
	switch text[0] {
	case '+':
		return position + span, nil
	case '-':
		return position - span, nil
	}
	return span, nil
}

// press gives a demo the keys of a video player, since moving means nothing in one.
func (p *playback) press(key event.Key) bool {
	switch key {
	case event.KeySpace, event.PadSouth:
		p.console.Append("pause")
	case event.KeyLeft, event.PadLeft:
		p.console.Append("seek -5")
	case event.KeyRight, event.PadRight:
		p.console.Append("seek +5")
	case event.KeyHome:
		p.console.Append("seek 0")
	case event.KeyUp, event.PadUp:
		p.vars.timescale.SetFloat(min(p.speed()*2, 16))
	case event.KeyDown, event.PadDown:
		p.vars.timescale.SetFloat(max(p.speed()/2, 0.125))
	case ']', event.Mouse1, event.PadRightShoulder:
		p.console.Append("demofollow next")
	case '[', event.Mouse2, event.PadLeftShoulder:
		p.console.Append("demofollow previous")
	case 'f', event.PadNorth:
		p.console.Append("demofly")
	case event.KeyTab, event.PadWest:
		p.console.Append("demoscores")
		return true
	default:
		return false
	}
	p.showTimeline()
	return true
}

func (p *playback) showTimeline() { p.barUntil = p.uptime + 2*time.Second }

func (p *playback) drawTimeline() {
	on := p.screen.beginCanvas(p.vars.hudScale)
	bar := image.Rect(16, on.Size.Y-40, on.Size.X-16, on.Size.Y-37)
	on.Fill(image.Rect(bar.Min.X-6, bar.Min.Y-18, bar.Max.X+6, bar.Max.Y+6), color.NRGBA{A: 170})
	on.Fill(bar, color.NRGBA{90, 90, 96, 255})
	pen := writeTime(on.Pen(bar.Min.X, bar.Min.Y-12), p.position).Text(" / ")
	pen = writeTime(pen, p.player.Length()).Skip(2).Alt(true)
	switch {
	case p.ended:
		pen.Text("the end; Home plays again")
	case p.speed() != 1:
		pen.Text("speed ").Float(float64(p.speed()), 0, 2)
	}
	p.drawKeys(on, bar)
	bar.Max.X = bar.Min.X + int(float64(bar.Dx())*p.position.Seconds()/max(p.player.Length().Seconds(), 0.001))
	on.Fill(bar, accent)
}

func writeTime(pen canvas.Pen, d time.Duration) canvas.Pen {
	seconds := int(d / time.Second)
	return pen.Int(seconds/60, 0).Glyph(':').Int(seconds%60/10, 0).Int(seconds%10, 0)
}
