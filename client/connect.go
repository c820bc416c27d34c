package client

import (
	"errors"
	"net/netip"

	"github.com/q2vk/q2vk/client/internal/link"
	"github.com/q2vk/q2vk/protocol"
)

// ConnectLocal joins the server at the other end of the in-memory link. A client that
// is already on it stays, and follows it to the next level by itself.
func (c *Client) ConnectLocal() {
	c.input.closeLayers()
	if !c.link.onLocalServer() {
		c.link.Connect(netip.AddrPort{})
		c.beginLive()
	}
}

// LocalServerFailed returns a player who is on the local server to the menu, which shows why.
func (c *Client) LocalServerFailed(err error) {
	if c.link.onLocalServer() {
		c.fail(err)
	}
}

func (c *Client) connect(name string) error {
	wasLocal := c.link.onLocalServer()
	if err := c.link.ConnectTo(name); err != nil {
		return err
	}
	if wasLocal {
		c.link.killServer()
	}
	c.beginLive()
	return nil
}

func (c *Client) beginLive() {
	game := &live{Client: c}
	if c.link.onNetwork() {
		game.address = c.link.Server().String()
	}
	c.begin(game)
}

// followLink notices a connection that the link has started by itself, as reconnect does.
func (c *Client) followLink() {
	if _, connected := c.session.(*live); !connected && c.link.State() != link.Idle {
		c.beginLive()
	}
}

// listener is the client as its link sees it, without exporting these methods.
type listener struct{ c *Client }

func (l listener) Message(message protocol.Message) {
	l.c.followLink()
	if game, ok := l.c.session.(*live); ok {
		game.message(message)
	}
}

func (l listener) LoadLevel() (uint32, error) {
	if err := l.c.loadLevel(); err != nil {
		return 0, err
	}
	return l.c.level.current.Level.Checksum, nil
}

func (l listener) Dropped(reason string) { l.c.fail(errors.New(reason)) }
