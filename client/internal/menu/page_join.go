package menu

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/client/internal/menu/browser"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

const (
	favouriteCount = 9
	longestAddress = 255
)

func (m *Menu) favourites() (all []setting) {
	for _, v := range m.vars.favourites {
		all = append(all, m.settingOf(v))
	}
	return all
}

func joinPage(m *Menu) page {
	address := m.settingOf(m.vars.address)
	return page{title: "Join a game", items: func() []item {
		const needed = "Type an address first."
		empty := address.get() == ""
		return slices.Concat(
			[]item{
				text("Address", address, longestAddress, "host or host:port").withHelp("A name or a number, with :PORT unless that is 27910."),
				do("Join", "Connect to this address.", func() { m.launch("connect", address.get()) }).unless(empty, needed),
				do("Add to favourites", "", func() { m.addFavourite(address.get()) }).unless(empty, needed),
				password("Password", m.variable(cvar.Password)).withHelp("Only if the server asks for one. It is never saved."),
				onOff("Only watch", m.variable(cvar.Spectator)).withHelp("Join as a spectator."),
			},
			m.favouriteItems(), m.searchItems(),
		)
	}}
}

func (m *Menu) addFavourite(address string) {
	all := m.favourites()
	holding := func(text string) func(setting) bool { return func(s setting) bool { return s.get() == text } }
	if slices.ContainsFunc(all, holding(address)) {
		return
	}
	if free := slices.IndexFunc(all, holding("")); free >= 0 {
		all[free].set(address)
	} else {
		m.Report(errors.New("there is no room for another favourite: remove one first"))
	}
}

func (m *Menu) favouriteItems() []item {
	items := []item{heading("Favourites")}
	for _, favourite := range m.favourites() {
		if address := favourite.get(); address != "" {
			row := entry(address, "", "Join this server.", func() { m.launch("connect", address) })
			row.remove = func() { favourite.set("") }
			items = append(items, row)
		}
	}
	return append(items, link("Edit favourites…", "", addressBookPage))
}

func (m *Menu) searchItems() []item {
	state := ""
	if m.searching {
		state = "searching…"
	} else if m.browser.Asked {
		state = strconv.Itoa(len(m.browser.Servers)) + " found"
	}
	items := []item{
		heading("Your network"),
		entry("Search for games", state, "Ask the computers on your own network. Nothing is sent until you do this.", m.search),
	}
	for _, server := range m.browser.Servers {
		address := server.Address.String()
		detail := fmt.Sprintf("%s  %d/%d", server.Map, len(server.Players), server.Slots)
		items = append(items, entry(cmp.Or(server.Name, address), detail, "Join "+address+".", func() {
			m.settingOf(m.vars.address).set(address)
			m.launch("connect", address)
		}).beside(serverAside(server)))
	}
	return items
}

func (m *Menu) search() {
	address, err := protocol.ParseAddress(m.vars.lanAddress.String(), protocol.DefaultPort, m.Resolve)
	if err != nil {
		m.Report(fmt.Errorf("net_lanaddress: %w", err))
		return
	}
	m.browser.Search(m.Sender, []netip.AddrPort{address}, m.now)
}

func serverAside(s browser.Server) aside {
	lines := []string{s.Address.String(), fmt.Sprintf("%s, %d ms away", s.Map, s.Ping.Milliseconds())}
	if s.Mod != "" {
		lines = append(lines, "Mod: "+s.Mod)
	}
	if s.Locked {
		lines = append(lines, "Needs a password")
	}
	lines = append(lines, "", fmt.Sprintf("%d of %d players", len(s.Players), s.Slots))
	return card(s.Name, strings.Join(append(lines, s.Players...), "\n"))
}

func addressBookPage(m *Menu) page {
	var items []item
	for i, favourite := range m.favourites() {
		row := text("Server "+strconv.Itoa(i+1), favourite, longestAddress, "empty")
		row.remove = func() { favourite.set("") }
		items = append(items, row)
	}
	return page{title: "Favourites", items: fixed(items...)}
}

func networkPage(m *Menu) page {
	return page{title: "Network", items: fixed(
		onOff("Downloads", m.variable(cvar.AllowDownload)).withHelp("Fetch the maps, models and sounds that you lack, and share yours when hosting."),
		choose("Bandwidth", m.variable(cvar.Rate), labelled("8000", "8 kB/s", "25000", "25 kB/s", "100000", "100 kB/s", "250000", "250 kB/s")...),
		choose("Commands a second", m.variable(cvar.ClCommandRate), labelled("30", "30", "60", "60", "90", "90", "125", "125")...),
		onOff("Prediction", m.variable(cvar.ClPredict)),
		onOff("Network graph", m.variable(cvar.NetGraph)),
	)}
}
