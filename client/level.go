package client

import (
	"errors"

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
			c.audio.playSound("misc/talk.wav")
		}
	case *protocol.ConfigString:
		if m.Index == protocol.ConfigMusic && c.stage.Set() != nil {
			c.audio.playMusic(m.Value)
		}
	}
}

// loadLevel loads all that the stage's config strings name.
func (c *Client) loadLevel() error {
	path, title := c.stage.Config(protocol.ConfigMap), c.stage.Config(protocol.ConfigLevelName)
	if path == "" {
		return errors.New("no map is named")
	}
	c.level.checkMod(c.stage.Server().GameDir)
	_, watching := c.session.(*playback)
	// A server on the network may have sent files that the level lacked.
	if !c.link.onNetwork() && c.level.canKeep(path, c.stage.Config(protocol.ConfigMapChecksum), watching) {
		c.stage.Dress(c.level.current, noProgress)
	} else {
		progress := c.screen.loadingScreen(title, path)
		if err := c.level.load(path, progress); err != nil {
			return err
		}
		c.stage.Dress(c.level.current, progress)
	}
	c.audio.playMusic(c.stage.Config(protocol.ConfigMusic))
	c.log.Dismiss()
	return nil
}

// followRetexturing swaps the pictures in place when the variables ask for others.
func (c *Client) followRetexturing() {
	flying, inFlight := c.session.(*flight)
	if c.level.store.Originals() == c.vars.originals() || !inFlight && !c.stage.Ready() {
		return
	}
	switch err := c.level.load(c.level.current.Path, noProgress); {
	case err != nil:
		c.fail(err)
	case inFlight:
		flying.scenery = stage.NewScenery(c.level.current)
	default:
		c.stage.Dress(c.level.current, noProgress)
	}
}

func noProgress(string, float32) {}
