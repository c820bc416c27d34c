package client

import (
	"errors"

	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/protocol"
)

// show passes a server's or a demo's message to the parts that display it.
func (c *Client) show(message protocol.Message) {
	if c.scripts.overhear(message) {
		return
	}
	c.replica.Message(message)
	c.hud.Message(message)
	c.matchHUD.Message(message)
	switch m := message.(type) {
	case *protocol.Print:
		if c.replica.Output == replica.Skipped {
			return
		}
		if m.Level == protocol.PrintMedium && c.matchHUD.Active() {
			c.log.PrintUnseen(m.Text) // an obituary, which the kill feed shows
			return
		}
		c.log.Print(m.Text, m.Level == protocol.PrintChat)
		if m.Level == protocol.PrintChat && c.replica.Output == replica.Live {
			c.audio.playSound("misc/talk.wav")
		}
	case *protocol.ConfigString:
		if m.Index == protocol.ConfigMusic && c.replica.Loaded() != nil {
			c.audio.playMusic(m.Value)
		}
	}
}

// loadLevel loads all that the replica's config strings name.
func (c *Client) loadLevel() error {
	path, title := c.replica.Config(protocol.ConfigMap), c.replica.Config(protocol.ConfigLevelName)
	if path == "" {
		return errors.New("no map is named")
	}
	c.level.use(c.link.folderFor(c.replica.Server().GameDir, c.session, c.level.warn))
	_, watching := c.session.(*playback)
	// A server on the network may have sent files that the level lacked.
	if !c.link.onNetwork() && c.level.canKeep(path, c.replica.Config(protocol.ConfigMapChecksum), watching) {
		c.replica.Precache(c.level.current, noProgress)
	} else {
		progress := c.screen.loadingScreen(title, path)
		if err := c.level.load(path, progress); err != nil {
			return err
		}
		c.replica.Precache(c.level.current, progress)
	}
	c.audio.playMusic(c.replica.Config(protocol.ConfigMusic))
	c.log.Dismiss()
	return nil
}

// followRetexturing swaps the pictures and lightmaps in place when the variables ask for others.
func (c *Client) followRetexturing() {
	flying, inFlight := c.session.(*flight)
	if !inFlight && !c.replica.Ready() || c.level.isAsAsked() {
		return
	}
	switch err := c.level.load(c.level.current.Path, noProgress); {
	case err != nil:
		c.fail(err)
	case inFlight:
		flying.static = replica.NewStaticLevel(c.level.current)
	default:
		c.replica.Precache(c.level.current, noProgress)
	}
}

func noProgress(string, float32) {}
