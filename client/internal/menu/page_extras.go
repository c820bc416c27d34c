package menu

import (
	"cmp"
	"strings"

	"github.com/q2vk/q2vk/internal/engine/cvar"
)

func mapsPage(m *Menu) page {
	withBots := func(name string) { m.startQuickMatch(m.kindForMap(name), name) }
	ways := []func(name string){m.startAlone, withBots, func(name string) { m.launch("explore", name) }}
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

func modsPage(m *Menu) page {
	const base = "baseq2"
	game, mods := m.variable(cvar.Game), m.Recall(m.Mods)
	return page{title: "Mods", searchable: true, about: "A mod brings its own maps, pictures, sounds and rules. Changing ends the game.", items: func() (items []item) {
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
