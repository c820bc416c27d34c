package client

import (
	"errors"
	"path"
	"strings"

	"github.com/q2vk/q2vk/console"
)

func (c *Client) declareCommands() {
	simple := func(name, help string, run func()) {
		c.console.Command(name, help, func([]string) error {
			run()
			return nil
		})
	}
	simple("toggleconsole", "Open or close the console.", c.input.toggleConsole)
	simple("togglemenu", "Do what Escape does.", c.escape)
	simple("messagemode", "Type a message to everyone.", func() { c.openChat("say") })
	simple("messagemode2", "Type a message to your team.", func() { c.openChat("say_team") })
	simple("disconnect", "Leave the server, the demo or the level.", func() {
		c.link.stopLocalServer()
		c.begin(nil)
	})
	simple("sizeup", "Make the HUD larger.", func() { c.screen.resizeHUD(1) })
	simple("sizedown", "Make the HUD smaller.", func() { c.screen.resizeHUD(-1) })
	simple("stopsound", "Cut off the sounds that are playing.", c.audio.mixer.Stop)
	simple("viewpos", "Print where the eye is and how it is turned, as q2vk shot takes them.", func() {
		at, turned := c.Status().View.Origin, c.Status().View.Angles
		c.console.Printf("--pos=%g,%g,%g --angles=%g,%g,%g\n", at[0], at[1], at[2], turned[0], turned[1], turned[2])
	})
	c.console.Command("pause", "Stop or resume a demo or a local game.", func([]string) error {
		if c.link.onNetwork() {
			return errors.New("a network game cannot be paused")
		}
		c.vars.paused.SetBool(!c.vars.paused.Bool())
		return nil
	})

	oneArgument(c.console, "connect", "HOST[:PORT]", "Join a server.", c.connect)
	oneArgument(c.console, "play", "SOUND", "Play a sound, such as misc/talk.wav.", func(name string) error {
		c.audio.playSound(withExtension(name, ".wav"))
		return nil
	})
	oneArgument(c.console, "music", "TRACK", "Play a track from music/, by number or name. 0 stops it.", c.audio.changeTrack)
	oneArgument(c.console, "explore", "MAP", "Fly or walk through a level of any family, with no game.", func(name string) error {
		return c.Explore(inFolder("maps/", name, ".bsp"))
	}).Completes(func() []string { return console.FileNames(c.config.Files, "maps", ".bsp") })
	c.console.Command("walk", "While exploring, change between flying and walking, as V does.", func([]string) error {
		if f, exploring := c.session.(*flight); exploring {
			return f.toggleWalking()
		}
		return errors.New("walk is for a level that was opened with explore")
	}).Yield()
}

func oneArgument(c *console.Console, name, argument, help string, run func(string) error) *console.Command {
	return c.Command(name, argument+": "+help, func(args []string) error {
		if len(args) != 1 {
			return errors.New("usage: " + name + " " + argument)
		}
		return run(args[0])
	})
}

func withExtension(name, extension string) string {
	if strings.EqualFold(path.Ext(name), extension) {
		return name
	}
	return name + extension
}

// inFolder returns the path of a file, named with or without its folder and extension.
func inFolder(folder, name, extension string) string {
	return folder + strings.TrimPrefix(withExtension(name, extension), folder)
}

func (c *Client) openChat(command string) {
	if _, connected := c.session.(*live); connected {
		c.input.releaseAll()
		c.input.closeLayers()
		c.input.chat.Open(command)
	}
}
