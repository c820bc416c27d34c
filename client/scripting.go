package client

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/client/internal/script"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/protocol"
)

// scripting is what the player's config has asked to happen by itself.
type scripting struct {
	console *console.Console
	replica *replica.Replica
	link    *connection
	level   *levelLoader
	recall  func(look func() []string) []string // may be nil
	files   userFiles

	listeners *script.Listeners
	readouts  *script.Readouts
	places    places

	onBegin, onChange, onLeave *console.Var
	session                    *session
	now                        *time.Duration
	connected, inLevel         bool
	enteredAt                  time.Duration
	started                    time.Time // by the wall clock; zero until a macro needs it
}

func newScripting(c *Client) *scripting {
	con := c.console
	s := &scripting{
		console: con, replica: c.replica, link: &c.link, level: &c.level, recall: c.config.Recall, files: userFiles{con, c.config.Home},
		listeners: script.NewListeners(con), readouts: script.NewReadouts(con), session: &c.session, now: &c.now,
		onBegin:  con.Var("cl_beginmapcmd", "", 0, "Commands to run as you enter each level of a game."),
		onChange: con.Var("cl_changemapcmd", "", 0, "Commands to run when the server changes level."),
		onLeave:  con.Var("cl_disconnectcmd", "", 0, "Commands to run when you have left a server."),
	}
	s.places = places{console: con, level: s.level, status: c.Status, currentMap: s.mapName}
	s.places.declare()
	s.declareMacros(&c.meter, c.vars.commandRate)
	s.declareUnused(c.input.bindings)
	s.declareWeaponCycles()
	oneArgument(con, "condump", "NAME", "Save the console's text in the condumps folder.", s.dumpConsole).Yield()
	return s
}

// follow runs the commands for entering and leaving.
func (s *scripting) follow(uptime time.Duration) {
	game, connected := (*s.session).(*live)
	switch inLevel := connected && game.inLevel(); {
	case inLevel && !s.inLevel:
		s.connected, s.inLevel, s.enteredAt = true, true, *s.now
		s.console.Append(s.onBegin.String())
		s.listeners.Hear("#cl_enterlevel")
	case !connected && s.connected:
		s.connected, s.inLevel = false, false
		s.console.Append(s.onLeave.String())
	case !inLevel:
		s.leaveLevel()
	}
	s.readouts.Update(uptime)
}

func (s *scripting) leaveLevel() {
	if s.inLevel {
		s.inLevel = false
		s.console.Append(s.onChange.String())
		s.listeners.Hear("#cl_changelevel")
	}
}

// overhear offers a message to the triggers, and reports whether the player wants it hidden.
func (s *scripting) overhear(message protocol.Message) (hidden bool) {
	_, connected := (*s.session).(*live)
	switch m := message.(type) {
	case *protocol.ServerData:
		s.leaveLevel()
	case *protocol.Print:
		if m.Level == protocol.PrintChat {
			return s.listeners.Ignores(m.Text)
		}
		if connected {
			s.listeners.Hear(m.Text)
		}
	case *protocol.CenterPrint:
		if connected {
			s.listeners.Hear(m.Text)
		}
	}
	return false
}

func (s *scripting) dumpConsole(name string) error {
	var text strings.Builder
	for line, end := s.console.Scrollback(); line < end; line++ {
		text.WriteString(s.console.Line(line) + "\n")
	}
	return s.files.write("condumps", withExtension(name, ".txt"), text.String())
}

// userFiles writes what the player asks for into the game folder.
type userFiles struct {
	console *console.Console
	home    string
}

func (u userFiles) write(folder, name, content string) error {
	switch {
	case u.home == "":
		return errors.New("there is no folder to write to")
	case !filepath.IsLocal(name):
		return fmt.Errorf("will not write %s; give a plain name", name)
	}
	path := filepath.Join(u.home, folder, name)
	if err := atomicfile.WriteBytes(path, []byte(content)); err != nil {
		return err
	}
	u.console.Printf("Wrote %s\n", path)
	return nil
}
