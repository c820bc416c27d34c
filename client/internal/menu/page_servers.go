package menu

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/menu/browser"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// browserVariables are what the server browser remembers between runs.
type browserVariables struct {
	masters, lanAddress, source, sort, hideEmpty, hideFull, hideLocked *console.Var
}

func declareBrowserVariables(c *console.Console) browserVariables {
	kept := func(name, initial, help string) *console.Var { return c.Var(name, initial, console.Archive, help) }
	return browserVariables{
		masters: kept("cl_masters", "+http://q2servers.com/?raw=2",
			"Where the server browser gets its lists, with spaces between: a URL for text, +URL for binary, HOST[:PORT] for a UDP master."),
		lanAddress: kept("net_lanaddress", "255.255.255.255", "Where the server browser searches the LAN, as ADDRESS or ADDRESS:PORT."),
		source:     kept("browser_source", "all", "What the server browser lists: all, internet, lan or favourites."),
		sort:       kept("browser_sort", "players", "What servers are sorted by: name, mod, map, players or ping. A minus before it reverses that."),
		hideEmpty:  kept("browser_hide_empty", "0", "The server browser leaves out servers with no players."),
		hideFull:   kept("browser_hide_full", "0", "The server browser leaves out servers with no free slot."),
		hideLocked: kept("browser_hide_locked", "0", "The server browser leaves out servers that need a password or an anticheat module."),
	}
}

// A source is one of the browser's tabs.
type source struct {
	name, label, help string
	sources           browser.Sources
}

var sources = []source{
	{"all", "All", "Servers from the master lists, your own network and your favourites.", browser.Everywhere},
	{"internet", "Internet", "Servers that the masters in cl_masters list.", browser.Internet},
	{"lan", "LAN", "Servers on your own network.", browser.LAN},
	{"favourites", "Favourites", "The servers that you have marked.", browser.Favourites},
}

func findSource(name string) int {
	return slices.IndexFunc(sources, func(s source) bool { return strings.EqualFold(s.name, name) })
}

// openServers is the command menu_servers.
func (m *Menu) openServers(args []string) error {
	if len(args) > 1 || len(args) == 1 && findSource(args[0]) < 0 {
		return errors.New("usage: menu_servers [all|internet|lan|favourites]")
	}
	m.openAt(serversPage)
	if len(args) == 1 {
		m.vars.browser.source.Set(strings.ToLower(args[0]))
		m.servers.search()
	}
	return nil
}

func serversPage(m *Menu) page {
	m.servers.open()
	return page{title: "Find a game", items: fixed(), panel: m.servers}
}

// serverList is the server browser's page. It outlasts the menu, so that the player who
// comes back from a server finds the list as it was.
type serverList struct {
	menu    *Menu
	browser *browser.Browser
	text    string // that the list is filtered by

	// rows and hidden follow from choice and the browser at listed changes.
	rows   []*browser.Server
	hidden int
	choice browser.Choice
	listed uint64

	focus       zone
	place       int             // among the controls of the focused zone
	selected    *browser.Server // nil stands for the top row, whichever that is
	first       int             // the top row in sight
	firstPlayer int
	clicked     *browser.Server
	clickedAt   time.Duration

	password typedPassword
}

// A typedPassword is one that the player has given for a server in the list.
type typedPassword struct{ server, text string }

// A zone is a band of the page that can have the focus. Up and down go between them.
type zone uint8

const (
	toolbarZone zone = iota
	filterZone
	headerZone
	tableZone
	actionZone
	zoneCount
)

// A part is something on the page that can be pressed, other than a server's row.
type part struct {
	zone        zone
	box         image.Rectangle
	label, help string
	on          bool // it is the chosen one, or ticked
	look        partLook
	press       func()
}

type partLook uint8

const (
	plainButton partLook = iota
	mainButton
	tab
	tickBox
	columnTitle
)

func (s *serverList) open() {
	s.browser.SetFavourites(s.menu.favouriteNames())
	s.update()
	s.focus, s.place = toolbarZone, 0
	if s.browser.Searched != 0 && len(s.rows) > 0 {
		s.focus = tableZone
	}
}

func (s *serverList) source() source {
	return sources[max(findSource(s.menu.vars.browser.source.String()), 0)]
}

// update lists the servers again, if they or the choice have changed.
func (s *serverList) update() {
	v := &s.menu.vars.browser
	sort, reversed := strings.CutPrefix(strings.ToLower(v.sort.String()), "-")
	choice := browser.Choice{
		Sources: s.source().sources, HideEmpty: v.hideEmpty.Bool(), HideFull: v.hideFull.Bool(), HideLocked: v.hideLocked.Bool(),
		Text: s.text, Sort: browser.Column(sort), Reversed: reversed,
	}
	if choice == s.choice && s.listed == s.browser.Changes {
		return
	}
	if choice != s.choice {
		s.selected, s.first, s.firstPlayer = nil, 0, 0
	}
	s.choice, s.listed = choice, s.browser.Changes
	s.rows, s.hidden = s.browser.List(choice)
	if !slices.Contains(s.rows, s.selected) {
		s.selected = nil
	}
}

// current is the selected server and its row, or nil if the list is empty.
func (s *serverList) current() (*browser.Server, int) {
	if len(s.rows) == 0 {
		return nil, 0
	}
	row := max(slices.Index(s.rows, s.selected), 0)
	return s.rows[row], row
}

func (s *serverList) search() {
	v, wanted := &s.menu.vars.browser, s.source().sources
	masters := strings.Fields(v.masters.String())
	s.browser.Search(wanted, masters, v.lanAddress.String())
	if wanted == browser.Internet && len(masters) == 0 {
		s.menu.Report(errors.New("no master server is set: name one in cl_masters"))
	}
	s.focus, s.selected, s.first = tableZone, nil, 0
}

func (s *serverList) searchOrStop() {
	if s.browser.Searching() {
		s.browser.Stop()
	} else {
		s.search()
	}
}

func (s *serverList) sortBy(column browser.Column) {
	if s.choice.Sort == column && !s.choice.Reversed {
		column = "-" + column
	}
	s.menu.vars.browser.sort.Set(string(column))
}

func (s *serverList) toggleFavourite(server *browser.Server) {
	if server.Favourite != "" {
		s.menu.removeFavourite(server.Favourite)
	} else {
		s.menu.addFavourite(server.Target())
	}
	s.browser.SetFavourites(s.menu.favouriteNames())
}

// join asks for a password first, if the server needs one.
func (s *serverList) join(server *browser.Server, watch bool) {
	m := s.menu
	spectator, secret := m.variable(cvar.Spectator), m.variable(cvar.Password)
	if s.password.server != server.Target() && s.password.text == secret.get() {
		secret.set("") // or this server would be sent the other's
	}
	connect := func() {
		m.vars.address.Set(server.Target())
		m.launch("connect", server.Target())
	}
	s.selected = server
	switch {
	case watch && server.LockedToWatch:
		spectator.set("")
		m.push(passwordPage(server, spectator, connect))
	case server.Locked && !watch:
		spectator.set("0")
		note := func(text string) { s.password = typedPassword{server.Target(), text} }
		m.push(passwordPage(server, secret.then(note), connect))
	default:
		spectator.set(cvar.Digit(watch))
		connect()
	}
}

func passwordPage(server *browser.Server, secret setting, connect func()) pageBuilder {
	return func(*Menu) page {
		return page{title: "Password", about: fmt.Sprintf("%s lets in only those who know it.", server.Title()), items: fixed(
			password("Password", secret).withHelp("It is never saved."),
			do("Join", "", connect),
		)}
	}
}

// parts lists what can be pressed, zone by zone and from left to right.
func (s *serverList) parts(l serversLayout) (parts []part) {
	v := &s.menu.vars.browser
	search := part{zone: toolbarZone, box: l.refresh, label: "Refresh", look: mainButton, press: s.searchOrStop,
		help: "Ask for the servers of this tab. Nothing is sent until you do."}
	if s.browser.Searching() {
		search.label, search.help, search.look = "Stop", "Keep the answers so far, and ask no more.", plainButton
	}
	parts = append(parts, search)
	for i, source := range sources {
		parts = append(parts, part{toolbarZone, l.tabs[i], source.label, source.help, source == s.source(), tab, func() { v.source.Set(source.name) }})
	}
	for i, filter := range [...]struct {
		label  string
		hidden *console.Var
	}{{"Hide empty", v.hideEmpty}, {"Hide full", v.hideFull}, {"Hide locked", v.hideLocked}} {
		on := filter.hidden.Bool()
		parts = append(parts, part{filterZone, l.filters[i], filter.label, filter.hidden.Help(), on, tickBox, func() { filter.hidden.SetBool(!on) }})
	}
	for i, c := range columns {
		parts = append(parts, part{headerZone, l.cell(l.header, i), c.label, "Sort by this column; again, to reverse the order.",
			c.sort == s.choice.Sort, columnTitle, func() { s.sortBy(c.sort) }})
	}
	if server, _ := s.current(); server != nil {
		parts = append(parts,
			part{actionZone, l.actions[0], "Join", "Play on this server.", false, mainButton, func() { s.join(server, false) }},
			part{actionZone, l.actions[1], "Watch", "Join as a spectator, if its mod has them.", false, plainButton, func() { s.join(server, true) }},
			part{actionZone, l.actions[2], "♥", "Add to your favourites, or take it off them.", server.Favourite != "", plainButton, func() { s.toggleFavourite(server) }})
	}
	return parts
}
