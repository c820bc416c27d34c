package menu

import (
	"errors"
	"strconv"

	"github.com/q2vk/q2vk/console"
)

// declareCommands gives the pages the names that Quake 2 and Yamagi open them by.
func (m *Menu) declareCommands() {
	for _, c := range []struct {
		name, shows string
		page        pageBuilder
	}{
		{"main", "the main menu", mainPage},
		{"game", "the menu that starts a campaign", newGamePage},
		{"loadgame", "the saved games", loadPage},
		{"savegame", "the menu that saves the game", savePage},
		{"quickmatch", "the menu that starts a match with bots", quickMatchPage},
		{"multiplayer", "the multiplayer menu", multiplayerPage},
		{"joinserver", "the menu that joins a server", joinPage},
		{"addressbook", "the favourite servers", addressBookPage},
		{"startserver", "the menu that hosts a game", hostPage},
		{"dmoptions", "the deathmatch rules", rulesPage},
		{"playerconfig", "the player's name and looks", playerPage},
		{"downloadoptions", "the network options", networkPage},
		{"options", "the options", optionsPage},
		{"video", "the video options", videoPage},
		{"effects", "the options for light and effects", effectsPage},
		{"sound", "the sound options", soundPage},
		{"input", "the mouse options", mousePage},
		{"joy", "the gamepad options", padPage},
		{"keys", "the key bindings", keysPage},
		{"multiplayer_keys", "the key bindings", keysPage},
		{"buttons", "the gamepad's bindings", buttonsPage},
		{"extras", "the menu of maps, demos, mods and the benchmark", extrasPage},
		{"maps", "the list of maps", mapsPage},
		{"demos", "the list of demos", demosPage},
		{"mods", "the list of mods", modsPage},
		{"benchmark", "the benchmark", benchmarkPage},
		{"credits", "the credits", creditsPage},
		{"quit", "the question whether to quit", quitPage},
	} {
		m.Console.Command("menu_"+c.name, "Open "+c.shows+".", func([]string) error {
			m.openAt(c.page)
			return nil
		})
	}
	m.Console.Command("showwelcome", "Show the controls over the next local game. A match waits, and counts down.", func([]string) error {
		m.welcomeDue = true
		return nil
	})
	m.Console.Command("menu_team", "Open the choice of a team.", func([]string) error {
		if _, inTeams := m.Lineup(); !inTeams {
			return errors.New("this is no game of q2vk's team deathmatch or capture the flag")
		}
		m.openAt(teamPage)
		return nil
	}).Yield()
	m.Console.Command("menu_servers", "[SOURCE]: Open the server browser, and search all, internet, lan or favourites if one is named.", m.openServers)
}

// variables are what the menus remember between runs.
type variables struct {
	kinds                          []matchKind
	kind, timeLimit, dmflags       *console.Var
	coop, skill, players, hostBots *console.Var
	browser                        browserVariables
	address                        *console.Var
	favourites                     [favouriteCount]*console.Var
}

func (m *Menu) declareVariables() {
	kept := func(name, initial, help string) *console.Var {
		return m.Console.Var(name, initial, console.Archive, help)
	}
	m.vars.kinds = declareMatchKinds(m.Console)
	m.vars.kind = kept("match_mode", m.vars.kinds[0].gametype, "The kind of match that the menus start: deathmatch, team or ctf.")
	m.vars.timeLimit = kept("match_timelimit", "10", "The minutes after which a match started from the menus ends.")
	m.vars.dmflags = kept("match_dmflags", "16", "The rules of a match started from the menus, as dmflags.")
	m.vars.coop = kept("host_coop", "0", "The menus host a co-operative game (1) or a match (0).")
	m.vars.skill = kept("host_skill", "1", "How hard a co-operative game started from the menus is.")
	m.vars.players = kept("host_players", "8", "How many can play in a game hosted from the menus, bots included.")
	m.vars.hostBots = kept("host_bots", "0", "How many bots play in a game hosted from the menus.")
	m.vars.address = kept("join_address", "", "The server last typed into the join menu.")
	for i := range favouriteCount {
		m.vars.favourites[i] = kept("adr"+strconv.Itoa(i), "", "A favourite server, as HOST or HOST:PORT.")
	}
	m.vars.browser = declareBrowserVariables(m.Console)
}
