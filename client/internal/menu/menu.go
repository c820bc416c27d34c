// Package menu is the game's menus. Each page_ file declares pages as lists of items
// over a few widgets, which read and set console variables and call commands.
//
// What the menu does depends only on the events that it has handled and on
// [Config.Recall], never on what has been drawn, so a journal replays it.
package menu

import (
	"image"
	"io/fs"
	"time"

	"github.com/q2vk/q2vk/client/internal/input"
	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/client/internal/menu/browser"
	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/match"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

// Situation is what lies under the menu.
type Situation uint8

// The situations.
const (
	Idle     Situation = iota
	Viewing            // a demo, or a level in free flight
	Campaign           // a local game that can be saved
	Match              // a local deathmatch
	Visiting           // another computer's game
)

// Config is what the menu needs of the client. Only Home may be left out.
type Config struct {
	Console  *console.Console
	Bindings *input.Bindings
	Files    fs.FS
	Home     string
	Sender   event.Sender
	Mods     func() []string
	// Recall runs a look at the user's folders, or repeats what a journal says it found.
	Recall     func(list func() []string) []string
	Situation  func() Situation
	Store      func() *media.Store
	Play       func(sound string)
	StartMatch func(match.Options) error
	// Lineup reports whether the player is in a game of the built-in teams. TeamOffered reports
	// whether its server asks which to join, and nothing else has the input.
	Lineup      func() (teams.Lineup, bool)
	TeamOffered func() bool
	// Opening is called before the menu takes the input.
	Opening func()
}

// Menu is a stack of pages, of which the top one is shown.
type Menu struct {
	Config
	vars      variables
	stack     []*view
	screen    paint.Screen
	now       time.Duration
	situation Situation // that the items were made for
	notice    notice

	mode    mode // nil while the input moves among the items
	pointer pointer
	held    heldDirection
	usesPad bool

	welcomeDue bool
	teamAsked  bool // since the server last offered the choice

	servers *serverList

	// These are only drawn.
	painter       paint.Painter
	reminder      reminder
	modelPreview  modelPreview
	previewLoader previewLoader
	demoLoader    demoLoader
	benchmark     Result
}

// A mode has all of the input for a while, as when a key is to be bound.
type mode interface {
	handle(m *Menu, e event.Event)
	hints(pad bool) []hint
}

// A notice takes the place of the help text until the focus moves.
type notice struct {
	text    string
	problem bool
}

// The sounds of the menu.
const (
	soundEnter = "misc/menu1.wav"
	soundMove  = "misc/menu2.wav"
	soundBack  = "misc/menu3.wav"
)

// New returns a closed menu, and adds its commands and variables to the console.
func New(config Config) *Menu {
	m := &Menu{Config: config, screen: paint.NewScreen(image.Pt(640, 480))}
	m.servers = &serverList{menu: m, browser: browser.New(config.Sender)}
	m.declareCommands()
	m.declareVariables()
	return m
}

// IsOpen reports whether the menu is shown and takes the input.
func (m *Menu) IsOpen() bool { return len(m.stack) > 0 }

// Open shows the main menu.
func (m *Menu) Open() { m.openAt(mainPage) }

func (m *Menu) openAt(build pageBuilder) {
	m.Close()
	m.Opening()
	m.push(build)
}

// Close hides the menu.
func (m *Menu) Close() {
	m.stack, m.mode, m.notice, m.held, m.pointer = nil, nil, notice{}, heldDirection{}, pointer{at: m.pointer.at}
}

// Resize takes the size of the picture, in pixels.
func (m *Menu) Resize(pixels image.Point) {
	m.screen = paint.NewScreen(pixels)
	if m.IsOpen() {
		m.top().reveal(m.layout())
	}
}

// Advance lets time pass.
func (m *Menu) Advance(elapsed time.Duration) {
	m.now += elapsed
	m.servers.browser.Advance(m.now)
	m.followWelcome()
	m.followTeams()
	if !m.IsOpen() {
		return
	}
	if m.situation != m.Situation() {
		m.refresh()
	}
	if panel := m.top().panel; panel != nil {
		panel.update()
	}
	m.modelPreview.advance(elapsed)
	m.previewLoader.collect()
	m.demoLoader.collect()
	m.repeatHeld()
}

// Moving reports whether the menu changes with no input, and so needs drawing.
func (m *Menu) Moving() bool {
	waiting := m.servers.browser.Searching() || m.previewLoader.pending != nil || m.demoLoader.pending != nil
	_, counting := m.mode.(*countdown)
	return m.IsOpen() && (counting || m.held.action != none || waiting || m.top().player != nil && m.modelPreview.turning())
}

// Report shows why something has failed. Nil shows nothing.
func (m *Menu) Report(err error) {
	if err != nil {
		m.notice = notice{err.Error(), true}
	}
}

// Receive takes a packet or a reply from the web, which may answer a search for servers.
func (m *Menu) Receive(e event.Event) { m.servers.browser.Receive(e) }

func (m *Menu) top() *view { return m.stack[len(m.stack)-1] }

func (m *Menu) push(build pageBuilder) {
	m.stack, m.notice = append(m.stack, &view{page: build(m)}), notice{}
	m.refresh()
	m.top().focusFirst()
	m.top().reveal(m.layout())
}

// back leaves the top page. With nothing under the menu, the main page is the last.
func (m *Menu) back() {
	m.stack, m.notice = m.stack[:len(m.stack)-1], notice{}
	switch {
	case m.IsOpen():
		m.refresh()
	case m.Situation() == Idle:
		m.push(mainPage)
	default:
		m.Close()
	}
}

// replace builds the top page anew, after a change to what it lists.
func (m *Menu) replace(build pageBuilder) {
	m.top().page = build(m)
	m.refresh()
}

// refresh makes the top page's items again, since any action may change which it has.
func (m *Menu) refresh() {
	if m.IsOpen() {
		m.situation = m.Situation()
		m.top().list(m.layout())
	}
}

// call runs a command, whose words stay words, and reports whether it worked.
func (m *Menu) call(words ...string) bool {
	err := m.Console.Call(words...)
	m.Report(err)
	return err == nil
}

// launch is call for a command that starts something, which the menu then gives way to.
func (m *Menu) launch(words ...string) {
	if m.call(words...) {
		m.Close()
	}
}
