package menu

import (
	"image"
	"slices"
	"sync"

	"github.com/q2vk/q2vk/client/internal/menu/catalog"
	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

const (
	mainTitle  = "q2vk"
	builtInMap = "arena"
	noCampaign = "The campaign needs Quake 2's own data. Install the game or its free demo, or name its folder with Find Quake 2 or --basedir."
)

func mainPage(m *Menu) page {
	campaign, saves := catalog.Campaign(m.Files), sync.OnceValue(m.saves)
	return page{title: mainTitle, large: true, aside: m.drawEmblem, items: func() []item {
		first := []item{do("Resume", "", m.resume)}
		if m.situation == Idle {
			first = m.continueItem(saves())
		}
		_, inTeams := m.Lineup()
		return slices.Concat(
			first,
			only(inTeams, link("Team", "Join a team, change sides or watch.", teamPage)),
			[]item{
				link("New game", "Start the campaign.", newGamePage).unless(campaign == "", noCampaign),
				link("Quick match", "Deathmatch, team deathmatch or capture the flag, against bots.", quickMatchPage),
				link("Load game", "Go on with a saved game.", loadPage),
			},
			only(m.situation == Campaign, link("Save game", "Keep this game for later.", savePage)),
			[]item{
				link("Multiplayer", "Join or host a game, and choose your name and looks.", multiplayerPage),
				link("Options", "Video, sound and controls.", optionsPage),
				link("Extras", "Maps, demos, mods and the benchmark.", extrasPage),
			},
			only(campaign == "" && m.Console.LookupCommand(basedirCommand) != nil, link("Find Quake 2", "Choose the folder that it is installed in.", folderPage)),
			only(m.situation != Idle, m.leaveItem()),
			[]item{link("Quit", "", quitPage)},
		)
	}}
}

// resume returns to the game, by way of the welcome's countdown if it has not yet begun.
func (m *Menu) resume() {
	if welcome := m.stack[0]; welcome.arrival && m.Situation() == Match {
		m.stack = m.stack[:1]
		welcome.onBack()
		return
	}
	m.Close()
}

// drawEmblem fills the space where there is no view: with id's plaque and logo if the
// data has them, and otherwise with the plan of the built-in level.
func (m *Menu) drawEmblem(p *paint.Painter, box image.Rectangle) {
	plaque, logo := m.Store().Skin("pics/m_main_plaque.pcx"), m.Store().Skin("pics/m_main_logo.pcx")
	switch {
	case m.situation != Idle:
	case plaque != nil && logo != nil:
		top, bottom := cutTop(box.Inset(-16), (box.Dy()+32)*plaque.Height/(plaque.Height+logo.Height))
		p.PixelArt(top, plaque)
		p.PixelArt(bottom, logo)
	default:
		m.drawPlan(p, strip(box, min(box.Dx(), box.Dy())), builtInMap)
	}
}

func (m *Menu) leaveItem() item {
	const help = "End what is running, and stay in the menu."
	leave := func() {
		m.variable(cvar.Listen).set("0")
		m.call("disconnect")
	}
	if m.situation == Campaign {
		return link("Leave game", help, confirmation("Leave game", unsaved, "Leave", leave))
	}
	return do("Leave game", help, leave)
}

const unsaved = "What you have played since the last save will be lost."

func quitPage(m *Menu) page {
	about := "Your settings are kept."
	if m.Situation() == Campaign {
		about = unsaved
	}
	return confirmation("Quit", about, "Quit q2vk", func() { m.call("quit") })(m)
}

func multiplayerPage(*Menu) page {
	return page{title: "Multiplayer", large: true, items: fixed(
		link("Find a game", "Browse the servers on the Internet and on your own network.", serversPage),
		link("Join a game", "By address, or from your favourites.", joinPage),
		link("Host a game", "Start a match or a co-operative game that others can join.", hostPage),
		link("Player", "Your name and looks.", playerPage),
		link("Network", "Downloads and the connection.", networkPage),
	)}
}

func optionsPage(*Menu) page {
	return page{title: "Options", large: true, items: fixed(
		link("Video", "The window, the render path and the picture.", videoPage),
		link("Sound", "Volume and music.", soundPage),
		link("Keys", "What the keyboard and the mouse's buttons do.", keysPage),
		link("Mouse", "How the view turns and the player moves.", mousePage),
		link("Gamepad", "Sticks and buttons.", padPage),
		link("View and HUD", "The crosshair, the weapon and the effects.", viewPage),
		link("Player", "Your name and looks.", playerPage),
		item{label: "Console", help: "Type commands. The ` key opens it at any time.", widget: button{run: func(m *Menu) { m.call("toggleconsole") }}},
	)}
}

func extrasPage(*Menu) page {
	return page{title: "Extras", large: true, items: fixed(
		link("Maps", "Play any map, or fly through it.", mapsPage),
		link("Demos", "Watch a recorded game.", demosPage),
		link("Mods", "Load another game folder's data.", modsPage),
		link("Benchmark", "Time the render paths on this computer.", benchmarkPage),
		link("Credits", "", creditsPage),
	)}
}

func creditsPage(m *Menu) page {
	credit := func(what, who string) item { return entry(what, who, "", func() {}) }
	return page{title: "Credits", about: "q2vk is free software under the GNU GPL, version 2 or later.", aside: m.drawEmblem, items: fixed(
		credit("Release", m.variable(cvar.Version).get()),
		heading("The game"),
		credit("Quake II", "id Software, 1997"),
		heading("Engines learnt from"),
		credit("Yamagi Quake II", ""), credit("Q2PRO", ""), credit("vkQuake2", ""), credit("Ironwail", ""),
		heading("This lettering"),
		credit("The Go fonts", "Bigelow & Holmes"),
	)}
}
