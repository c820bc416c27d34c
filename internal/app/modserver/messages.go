// Package modserver runs a player's server in a child process, together with a mod's code.
//
// The child is in step with its parent: it is sent each event and command that an ordinary
// server would be handed, and answers with what that server did. So time, sockets and the
// console stay with the parent, and whatever the mod does ends only the child.
package modserver

import (
	"image"
	"net/netip"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/child"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gamecode"
)

// Role is that of a child that is to call [Serve].
const Role child.Role = "player-server"

// setup is the first thing that a child is sent. Both ends are the same program, so nothing has a version.
type setup struct {
	Code       gamecode.Code
	Layout     folders.Layout
	File       string // a map on disk, which is on the search path
	Home       string
	NoAutosave bool
}

// request has a child take some variables, and then handle an event or run a command.
type request struct {
	Variables []variable
	Event     event.Event
	Command   []string
}

// reply is what a request led to. One with a Question is not the last: the child waits for an [answer].
type reply struct {
	Question *question

	Variables []variable
	Packets   []packet
	Output    []byte
	Bans      []string // after a command
	Running   bool
	Started   bool // a new game has begun
	NextClock time.Duration
	Error     string // of the command
	Failure   string // of the mod, after which the child ends
}

type packet struct {
	To   netip.AddrPort
	Data []byte
}

// question is for one of the functions of a [server.Config], by the field that is set.
type question struct {
	Picture     bool
	Resolve     string
	DownloadURL netip.AddrPort
}

type answer struct {
	Picture *image.RGBA
	Address netip.Addr
	Text    string // the URL, or why there is no address
}

type variable struct {
	Name, Value, Pending string
	Default, Help        string // empty unless it has been declared
	Flags                console.Flags
}

// mirror keeps one end's variables the same as the other's.
type mirror struct {
	console  *console.Console
	changed  map[*console.Var]bool
	applying bool
}

func newMirror(c *console.Console) *mirror {
	m := &mirror{console: c, changed: map[*console.Var]bool{}}
	c.Watch(func(v *console.Var) {
		if !m.applying {
			m.changed[v] = true
		}
	})
	return m
}

// take returns those of the changes that pass a test, and forgets them all.
func (m *mirror) take(shared func(*console.Var) bool) (changes []variable) {
	for v := range m.changed {
		if shared(v) {
			changes = append(changes, variable{v.Name(), v.String(), v.Pending(), v.Default(), v.Help(), v.Flags()})
		}
	}
	clear(m.changed)
	return changes
}

// apply makes those of the other end's changes that pass a test.
func (m *mirror) apply(changes []variable, shared func(*console.Var) bool) {
	m.applying = true
	for _, change := range changes {
		v := m.console.Lookup(change.Name)
		if v != nil && !shared(v) {
			continue
		}
		if change.Help != "" && (v == nil || v.Help() == "" || v.Help() == change.Help) {
			v = m.console.Var(change.Name, change.Default, change.Flags, change.Help)
		}
		if v != nil {
			v.Set(change.Value)
		}
		if v == nil || change.Pending != change.Value {
			_ = m.console.Set(change.Name, change.Pending) // the other end has accepted it
		}
		if change.Help == "" && change.Flags&console.Serverinfo != 0 {
			_ = m.console.Call("set", change.Name, change.Pending, "s")
		}
	}
	m.applying = false
}
