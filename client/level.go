package client

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/client/internal/hud"
	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/client/internal/prompt"
	"github.com/q2vk/q2vk/client/internal/stage"
	"github.com/q2vk/q2vk/protocol"
)

// show passes a server's or a demo's message to the parts that display it.
func (c *Client) show(message protocol.Message) {
	c.stage.Message(message)
	c.hud.Message(message)
	switch m := message.(type) {
	case *protocol.Print:
		if c.stage.Presence == stage.Skipped {
			return
		}
		c.log.Print(m.Text, m.Level == protocol.PrintChat)
		if m.Level == protocol.PrintChat && c.stage.Presence == stage.Live {
			c.playSound("misc/talk.wav")
		}
	case *protocol.ConfigString:
		if m.Index == protocol.ConfigMusic && c.stage.Set() != nil {
			c.playMusic(m.Value)
		}
	}
}

// loadLevel loads all that the stage's config strings name.
func (c *Client) loadLevel() error {
	path, title := c.stage.Config(protocol.ConfigMap), c.stage.Config(protocol.ConfigLevelName)
	if path == "" {
		return errors.New("no map is named")
	}
	c.checkMod()
	if c.canKeepSet(path) {
		c.stage.Dress(c.set, noProgress)
	} else {
		progress := c.loadingScreen(title, path)
		if err := c.loadSet(path, progress); err != nil {
			return err
		}
		c.stage.Dress(c.set, progress)
	}
	c.playMusic(c.stage.Config(protocol.ConfigMusic))
	c.log.Dismiss()
	return nil
}

// checkMod explains beforehand why files of another mod's server or demo may be missing.
func (c *Client) checkMod() {
	mod, loaded := c.stage.Server().GameDir, c.console.Lookup("game")
	if mod != "" && !strings.EqualFold(mod, "baseq2") && (loaded == nil || !strings.EqualFold(mod, loaded.String())) {
		c.warn(fmt.Sprintf("this game is of the mod %[1]s; to use its files, start q2vk with --game %[1]s", mod))
	}
}

// canKeepSet reports whether the last level loaded is the one wanted. A mapper may
// have compiled it anew, and a server may have sent files that it lacked.
func (c *Client) canKeepSet(path string) bool {
	if c.set == nil || c.set.Path != path || c.set.Store.Originals() != c.vars.originals() || c.onNetwork() {
		return false
	}
	_, watching := c.session.(*playback)
	checksum, _ := strconv.ParseInt(c.stage.Config(protocol.ConfigMapChecksum), 10, 64)
	return watching || uint32(checksum) == c.set.Level.Checksum
}

// loadSet starts a new store too, so that memory holds one level's assets at a time.
func (c *Client) loadSet(path string, progress stage.Progress) error {
	set, err := stage.LoadSet(media.New(c.config.Files, c.vars.originals(), c.warn), path, progress)
	if err != nil {
		return err
	}
	for _, warning := range set.Level.Warnings {
		c.warn(warning)
	}
	c.set, c.store = set, set.Store
	c.store.PreloadPictures(hud.Pictures())
	return nil
}

// followRetexturing swaps the pictures in place when the variables ask for others.
func (c *Client) followRetexturing() {
	flying, inFlight := c.session.(*flight)
	if c.store.Originals() == c.vars.originals() || !inFlight && !c.stage.Ready() {
		return
	}
	switch err := c.loadSet(c.set.Path, noProgress); {
	case err != nil:
		c.fail(err)
	case inFlight:
		flying.scenery = stage.NewScenery(c.set)
	default:
		c.stage.Dress(c.set, noProgress)
	}
}

func noProgress(string, float32) {}

func (c *Client) loadingScreen(title, path string) stage.Progress {
	if title == "" {
		title = path
	}
	return func(part string, done float32) {
		if c.config.Redraw != nil {
			c.resetScene()
			c.drawProgress(title, "Loading "+part, done)
			c.config.Redraw(&c.scene)
		}
	}
}

// drawProgress fills the screen with a title, what is going on, and a bar.
func (c *Client) drawProgress(title, doing string, done float32) {
	on := c.beginCanvas(c.vars.hudScale)
	prompt.Backdrop(on, on.Bounds())
	middle := on.Size.Div(2)
	on.Fill(image.Rect(0, middle.Y-36, on.Bounds().Max.X, middle.Y+36), color.NRGBA{A: 190})
	centre := func(text string, y int, alt bool) {
		line, _ := canvas.Wrap(text, on.Size.X/canvas.Cell)
		on.Pen(middle.X-len(line)*canvas.Cell/2, middle.Y+y).Alt(alt).Text(line)
	}
	centre(title, -22, false)
	centre(doing, 14, true)
	bar := image.Rect(-128, -2, 128, 2).Add(middle)
	on.Fill(bar, color.NRGBA{70, 70, 76, 255})
	bar.Max.X = bar.Min.X + int(clamp(done, 0, 1)*float32(bar.Dx()))
	on.Fill(bar, accent)
}

var accent = color.NRGBA{230, 140, 50, 255}
