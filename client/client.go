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
	"time"

	"github.com/q2vk/q2vk/client/internal/hud"
	"github.com/q2vk/q2vk/client/internal/input"
	"github.com/q2vk/q2vk/client/internal/link"
	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/client/internal/prompt"
	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/protocol"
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
	// OpenMod, if not nil, gives the files and the Home of a mod, which need not exist yet;
	// "" is Quake 2 itself. The client plays with them while it is on that mod's server.
	OpenMod func(mod string) (files fs.FS, home string, err error)
	// Recall, if not nil, runs each of the client's looks at the user's folders, so that a
	// journal can record what they find and a replay can answer in their place.
	Recall func(list func() []string) []string
	// Warn hears once of each file that is missing or broken. The default is the console.
	Warn func(message string)
	// Redraw, if not nil, shows the loading screen while a level keeps the client busy.
	Redraw func(*renderer.Scene)
	// StartMatch starts a game that the menus ask for. The default sets the variables of a
	// server on the same console, and calls its map command.
	StartMatch func(Match) error
	// PackModels saves memory with a renderer that reads a scene's models and skins through
	// their Unpacked methods, as this module's renderers do.
	PackModels bool
	// Silent loads no sounds, for a client that nobody will hear.
	Silent bool
}

// Client is one player's view of the game. One goroutine uses it at a time, except
// that [Client.Mix] may be called from another.
type Client struct {
	config  Config
	console *console.Console
	vars    variables

	now    time.Duration // of the latest Clock event
	uptime time.Duration // which also runs while a demo is stepped through

	warnings warnings
	input    userInput
	audio    audio
	level    levelLoader
	screen   screen
	link     connection
	replica  *replica.Replica
	hud      *hud.HUD
	matchHUD matchScreen
	meter    hud.Meter
	log      *prompt.Log
	scripts  *scripting

	session     session // nil when idle
	problem     error
	camera      *Camera // nil, or cameraCopy
	cameraCopy  Camera
	movieSerial uint64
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
		config.Sender = nullSender{}
	}
	con := config.Console
	c := &Client{config: config, console: con, vars: declareVariables(con)}
	c.warnings = warnings{report: config.Warn, seen: map[string]bool{}}
	if config.Warn == nil {
		c.warnings.report = func(message string) { c.log.Print(message+"\n", false) }
	}
	c.input = userInput{bindings: input.NewBindings(con), controls: input.NewControls(con), escape: c.escape, focused: true}
	c.level = levelLoader{console: con, folder: download.Folder{Files: config.Files, Home: config.Home}, vars: &c.vars, warn: c.warnings.warn}
	c.level.options = media.Options{PackModels: config.PackModels, Silent: config.Silent}
	c.level.store = c.level.newStore(config.Files)
	c.audio = audio{vars: &c.vars, level: &c.level}
	c.screen = screen{vars: &c.vars, level: &c.level, redraw: config.Redraw, size: image.Pt(640, 480)}
	c.replica = replica.New(&c.audio.mixer)
	c.link.console = con
	if config.OpenMod != nil {
		c.link.mods = config.Mods
	}
	c.link.Link = link.New(link.Config{
		Console: con, Files: config.Files, Sender: config.Sender, Listener: listener{c}, Home: config.Home, Resolve: config.Resolve,
		OpenMod: config.OpenMod, Recall: config.Recall, IsGameCommand: func(name string) bool { return gameCommands[name] != "" },
	})
	c.hud, c.log = hud.New(con, c.replica, c.input.bindings), prompt.NewLog(con)
	c.input.dropDown, c.input.chat.Send = prompt.NewDropDown(con, c.log), c.link.Forward
	c.input.menu, c.matchHUD = c.newMenu(), newMatchScreen(c)
	c.declareCommands()
	c.declareDemoCommands()
	c.declareGameCommands()
	c.scripts = newScripting(c)
	con.Forward(commandFilter{&c.link, c.replica, c.vars.gameCommands}.forward)
	return c
}

type nullSender struct{}

func (nullSender) Send(netip.AddrPort, []byte) {}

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
			c.screen.size = image.Pt(int(e.X), int(e.Y))
			c.input.menu.Resize(c.screen.size)
		}
	case event.ClientPacket, event.Fetched:
		c.input.menu.Receive(e)
	default:
		if !c.matchHUD.handle(e, c.session) {
			c.input.handle(e, c.session, c.WantsMouse())
		}
	}
}

func (c *Client) advance(elapsed time.Duration) {
	c.uptime += elapsed
	c.followLink()
	c.input.followDownloads(&c.link, c.replica.Config(protocol.ConfigLevelName))
	c.followRetexturing()
	if c.session != nil {
		c.session.advance(elapsed)
	} else {
		c.input.showIdleScreen(c.problem)
	}
	c.scripts.follow(c.uptime)
	c.input.menu.Advance(elapsed)
	c.input.dropDown.Advance(elapsed, c.session == nil)
	c.log.Update(c.uptime)
	view, ready := c.view()
	c.audio.listen(c.replica, view, ready, c.input.focused, c.frozen())
}

// begin ends what the client was doing, and starts on something else or on nothing.
func (c *Client) begin(next session) {
	if _, connected := next.(*live); !connected {
		c.link.Disconnect()
		c.level.use(c.link.Folder())
	}
	if last, connected := c.session.(*live); connected {
		last.leave()
	}
	if next != nil {
		c.input.closeLayers()
	}
	c.session, c.problem = next, nil
	c.vars.paused.SetBool(false)
	c.replica.Output = replica.Live
	c.replica.Clear()
	c.input.chat.Close()
	c.audio.playMusic("")
}

// fail returns to idling, and says why.
func (c *Client) fail(err error) {
	c.begin(nil)
	c.problem = err
	c.input.menu.Report(err)
	c.log.Print(err.Error()+"\n", true)
}

// Close leaves the server and ends any recording. The client is then idle.
func (c *Client) Close() { c.begin(nil) }
