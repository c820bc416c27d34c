package client

import (
	"github.com/q2vk/q2vk/client/internal/link"
	"github.com/q2vk/q2vk/console"
)

// connection is the link to a server, which may be the one in this program.
type connection struct {
	*link.Link
	console *console.Console
	mods    func() []string // that can be opened; may be nil
}

func (c connection) onNetwork() bool { return c.State() != link.Idle && c.Server().IsValid() }

func (c connection) onLocalServer() bool { return c.State() != link.Idle && !c.onNetwork() }

// stopLocalServer ends the game that the player is leaving, as Quake 2 does.
func (c connection) stopLocalServer() {
	if c.onLocalServer() {
		c.Disconnect()
		c.killServer()
	}
}

func (c connection) killServer() {
	_ = c.console.Call("killserver") // with no server in the program, there is none to stop
}
