package client

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/script"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/protocol"
)

// scripting is what the player's config has asked to happen by itself.
type scripting struct {
	listeners *script.Listeners
	readouts  *script.Readouts
	places    places

	onBegin, onChange, onLeave *console.Var
	connected, inLevel         bool
	enteredAt                  time.Duration
	started                    time.Time // by the wall clock; zero until a macro needs it
}

func (c *Client) declareScripting() {
	con := c.console
	c.scripts = scripting{
		listeners: script.NewListeners(con), readouts: script.NewReadouts(con),
		onBegin:  con.Var("cl_beginmapcmd", "", 0, "Commands to run as you enter each level of a game."),
		onChange: con.Var("cl_changemapcmd", "", 0, "Commands to run when the server changes level."),
		onLeave:  con.Var("cl_disconnectcmd", "", 0, "Commands to run when you have left a server."),
	}
	c.declareMacros()
	c.declarePlaces()
	c.declareUnused()
	c.oneArgument("condump", "NAME", "Save the console's text in the condumps folder.", c.dumpConsole).Yield()
}

// followScripts runs the commands for entering and leaving.
func (c *Client) followScripts() {
	s := &c.scripts
	game, connected := c.session.(*live)
	switch inLevel := connected && game.inLevel(); {
	case inLevel && !s.inLevel:
		s.connected, s.inLevel, s.enteredAt = true, true, c.now
		c.console.Append(s.onBegin.String())
		s.listeners.Hear("#cl_enterlevel")
	case !connected && s.connected:
		s.connected, s.inLevel = false, false
		c.console.Append(s.onLeave.String())
	case !inLevel:
		c.leaveLevel()
	}
	s.readouts.Update(c.uptime)
}

func (c *Client) leaveLevel() {
	if s := &c.scripts; s.inLevel {
		s.inLevel = false
		c.console.Append(s.onChange.String())
		s.listeners.Hear("#cl_changelevel")
	}
}

// overhear offers a message to the triggers, and reports whether the player wants it hidden.
func (c *Client) overhear(message protocol.Message) (hidden bool) {
	_, connected := c.session.(*live)
	switch m := message.(type) {
	case *protocol.ServerData:
		c.leaveLevel()
	case *protocol.Print:
		if m.Level == protocol.PrintChat {
			return c.scripts.listeners.Ignores(m.Text)
		}
		if connected {
			c.scripts.listeners.Hear(m.Text)
		}
	case *protocol.CenterPrint:
		if connected {
			c.scripts.listeners.Hear(m.Text)
		}
	}
	return false
}

func (c *Client) dumpConsole(name string) error {
	var text strings.Builder
	for line, end := c.console.Scrollback(); line < end; line++ {
		text.WriteString(c.console.Line(line) + "\n")
	}
	return c.writeUserFile("condumps", withExtension(name, ".txt"), text.String())
}

func (c *Client) writeUserFile(folder, name, content string) error {
	switch {
	case c.config.Home == "":
		return errors.New("there is no folder to write to")
	case !filepath.IsLocal(name):
		return fmt.Errorf("will not write %s; give a plain name", name)
	}
	path := filepath.Join(c.config.Home, folder, name)
	if err := atomicfile.WriteBytes(path, []byte(content)); err != nil {
		return err
	}
	c.console.Printf("Wrote %s\n", path)
	return nil
}
