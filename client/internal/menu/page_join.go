package menu

import (
	"errors"
	"slices"
	"strconv"

	"github.com/q2vk/q2vk/internal/engine/cvar"
)

const (
	favouriteCount = 16
	longestAddress = 255
)

func (m *Menu) favourites() (all []setting) {
	for _, v := range m.vars.favourites {
		all = append(all, m.settingOf(v))
	}
	return all
}

func (m *Menu) favouriteNames() (names []string) {
	for _, v := range m.vars.favourites {
		if v.String() != "" {
			names = append(names, v.String())
		}
	}
	return names
}

func (m *Menu) removeFavourite(address string) {
	for _, v := range m.vars.favourites {
		if v.String() == address {
			v.Set("")
		}
	}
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
			m.favouriteItems(),
			[]item{heading("Other servers"), link("Find a game…", "List the servers on the Internet and on your own network.", serversPage)},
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
		onOff("From web servers", m.variable("cl_http_downloads")).withHelp("Download from the web server that a game's server names, which is much faster."),
		text("Master servers", m.settingOf(m.vars.browser.masters), 1000, "none").withHelp("Where the server browser gets its lists: web addresses or hosts, with spaces between."),
		choose("Bandwidth", m.variable(cvar.Rate), labelled("8000", "8 kB/s", "25000", "25 kB/s", "100000", "100 kB/s", "250000", "250 kB/s")...),
		choose("Commands a second", m.variable(cvar.ClCommandRate), labelled("30", "30", "60", "60", "90", "90", "125", "125")...),
		onOff("Prediction", m.variable(cvar.ClPredict)),
		onOff("Network graph", m.variable(cvar.NetGraph)),
	)}
}
