package menu

import (
	"cmp"
	"strings"

	"github.com/q2vk/q2vk/client/internal/menu/catalog"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

func mapsPage(m *Menu) page {
	ways := []func(name string){m.startAlone, m.startQuickMatch, func(name string) { m.launch("explore", name) }}
	way := "0"
	items := []item{
		choose("Start as", local(&way), counted("Single player", "Match with bots", "Free flight")...).
			withHelp("The maps of other games than Quake 2 can only be flown through."),
		heading("Maps"),
	}
	for _, level := range m.mapOptions() {
		items = append(items, entry(level.label, level.detail, "Type a letter to jump to it.", func() { ways[leadingNumber(way)](level.value) }).beside(level.aside))
	}
	return page{title: "Maps", searchable: true, items: fixed(items...)}
}

func (m *Menu) demoNames() []string {
	return m.Recall(func() []string { return catalog.Names(m.Files, "demos", ".dm2", ".dm2.gz") })
}

func demosPage(m *Menu) page {
	p := page{title: "Demos", searchable: true}
	var items []item
	for _, name := range m.demoNames() {
		items = append(items, do(name, "While it plays, Space pauses and the arrow keys seek.", func() { m.launch("demomap", name+".dm2") }))
	}
	p.items = fixed(items...)
	if len(items) == 0 {
		p.about = "There are no demos yet. To make one, type record NAME into the console during a game."
	}
	return p
}

func modsPage(m *Menu) page {
	const base = "baseq2"
	game, mods := m.variable(cvar.Game), m.Recall(m.Mods)
	return page{title: "Mods", searchable: true, about: "A mod's maps, pictures and sounds are loaded, but not its code. Changing ends the game.", items: func() (items []item) {
		for _, name := range mods {
			if strings.EqualFold(name, cmp.Or(game.get(), base)) {
				items = append(items, entry(name, "loaded", "", func() {}))
			} else {
				items = append(items, do(name, "", func() { game.set(name) }))
			}
		}
		return items
	}}
}
