// Package client is the player's side of the engine. Events and a server's or a demo's
// messages go in; commands, a [renderer.Scene] and sound come out. It opens no window,
// device or socket and reads no clock, so the same events always give the same game.
//
// A program passes every event to [Client.Handle], runs the console and ends each
// frame with a Clock event, and then draws [Client.Scene] with [Client.Settings].
package client

import (
	"image"
	"io/fs"
	"net/netip"
	"strings"
	"time"
	"unicode"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/client/internal/hud"
	"github.com/q2vk/q2vk/client/internal/input"
	"github.com/q2vk/q2vk/client/internal/link"
	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/client/internal/menu"
	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/client/internal/prompt"
	"github.com/q2vk/q2vk/client/internal/stage"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/renderer"
)

// SampleRate is the number of stereo frames in a second of [Client.Mix].
const SampleRate = mixer.Rate

// Config is what a client is made from. Console and Files are required.
type Config struct {
	Console *console.Console
	Files   fs.FS
	// Sender carries packets to servers. Without one, only demos and free flight work.
	Sender event.Sender
	// Home is the user's game directory. Without one, nothing is downloaded or recorded.
	Home string
	// Resolve looks up a server's name. Without it, servers are named by address.
	Resolve func(host string) (netip.Addr, error)
	// Mods, if not nil, lists the values of the variable "game" for the menu.
	Mods func() []string
	// Recall, if not nil, runs each of the menus' looks at the user's folders, so that a
	// journal can record what they find and a replay can answer in their place.
	Recall func(list func() []string) []string
	// Warn hears once of each file that is missing or broken. The default is the console.
	Warn func(message string)
	// Redraw, if not nil, shows the loading screen while a level keeps the client busy.
	Redraw func(*renderer.Scene)
}

// Client is one player's view of the game. One goroutine uses it at a time, except
// that [Client.Mix] may be called from another.
type Client struct {
	config  Config
	console *console.Console
	vars    variables
	warned  map[string]bool

	now     time.Duration // of the latest Clock event
	uptime  time.Duration // which also runs while a demo is stepped through
	size    image.Point
	focused bool

	bindings  *input.Bindings
	controls  *input.Controls
	swallowed bool // the key that is down has done its work, and must not also type

	mixer      mixer.Mixer
	jukebox    jukebox
	store      *media.Store
	set        *stage.Set // the last level loaded
	stage      *stage.Stage
	link       *link.Link
	session    session // nil when idle
	camera     *Camera // nil, or cameraCopy
	cameraCopy Camera
	problem    error

	scene       renderer.Scene
	movieSerial uint64
	canvas      canvas.Canvas
	hud         *hud.HUD
	meter       hud.Meter
	log         *prompt.Log
	dropDown    *prompt.DropDown
	chat        prompt.Chat
	menu        *menu.Menu
}

// A session is what the client is doing: playing, showing a demo or flying.
type session interface {
	// advance is called once for each Clock event.
	advance(elapsed time.Duration)
	// view returns the camera, with the field of view of a 4:3 screen, unless there is
	// nothing to look at yet.
	view() (view renderer.View, ready bool)
	// draw fills in a scene whose view is set, if there is one, and the overlay.
	draw(scene *renderer.Scene)
	paused() bool
	// press may take a key before the bindings do.
	press(key event.Key) (taken bool)
}

// New returns an idle client, and adds its commands and variables to the console.
func New(config Config) *Client {
	if config.Sender == nil {
		config.Sender = nowhere{}
	}
	con := config.Console
	c := &Client{config: config, console: con, warned: map[string]bool{}, size: image.Pt(640, 480), focused: true}
	c.vars = declareVariables(con)
	c.bindings, c.controls = input.NewBindings(con), input.NewControls(con)
	c.store = media.New(config.Files, c.vars.originals(), c.warn)
	c.stage = stage.New(&c.mixer)
	c.link = link.New(link.Config{
		Console: con, Files: config.Files, Sender: config.Sender, Listener: listener{c}, Home: config.Home, Resolve: config.Resolve,
	})
	c.hud, c.log = hud.New(con, c.stage, c.bindings), prompt.NewLog(con)
	c.dropDown, c.chat.Send = prompt.NewDropDown(con, c.log), c.link.Forward
	c.menu = c.newMenu()
	c.declareCommands()
	c.declareDemoCommands()
	c.declareGameCommands()
	con.Forward(c.link.Forward)
	return c
}

type nowhere struct{}

func (nowhere) Send(netip.AddrPort, []byte) {}

func (c *Client) warn(message string) {
	const mostWarnings = 4096
	if c.warned[message] || len(c.warned) >= mostWarnings {
		return
	}
	c.warned[message] = true
	// File names come from servers and demos, and must not steer a terminal.
	message = strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, message)
	if c.config.Warn != nil {
		c.config.Warn(message)
	} else {
		c.log.Print(message+"\n", false)
	}
}

// Handle takes the next event. A Clock event runs all that is due.
func (c *Client) Handle(e event.Event) {
	c.link.Handle(e)
	switch e.Kind {
	case event.Clock:
		elapsed := max(e.Time-c.now, 0)
		c.now += elapsed
		c.advance(elapsed)
	case event.Resize:
		if e.X >= 1 && e.Y >= 1 {
			c.size = image.Pt(int(e.X), int(e.Y))
			c.menu.Resize(c.size)
		}
	case event.ClientPacket:
		c.menu.Receive(e)
	default:
		c.handleInput(e)
	}
}

func (c *Client) advance(elapsed time.Duration) {
	c.uptime += elapsed
	c.followLink()
	c.followRetexturing()
	if c.session != nil {
		c.session.advance(elapsed)
	} else {
		c.showIdleScreen()
	}
	c.menu.Advance(elapsed)
	c.dropDown.Advance(elapsed, c.session == nil)
	c.log.Update(c.uptime)
	c.listen()
}

// begin ends what the client was doing, and starts on something else or on nothing.
func (c *Client) begin(next session) {
	if _, connected := next.(*live); !connected {
		c.link.Disconnect()
	}
	if last, connected := c.session.(*live); connected {
		last.leave()
	}
	if next != nil {
		c.dropDown.SetOpen(false)
		c.menu.Close()
	}
	c.session, c.problem = next, nil
	c.vars.paused.SetBool(false)
	c.stage.Presence = stage.Live
	c.stage.Clear()
	c.chat.Close()
	c.playMusic("")
}

// fail returns to idling, and says why.
func (c *Client) fail(err error) {
	c.begin(nil)
	c.problem = err
	c.menu.Report(err)
	c.log.Print(err.Error()+"\n", true)
}

// Close leaves the server and ends any recording. The client is then idle.
func (c *Client) Close() { c.begin(nil) }
