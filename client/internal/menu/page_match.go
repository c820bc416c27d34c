package menu

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/client/internal/menu/catalog"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/match"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

const (
	mostPlayers  = 32
	defaultRules = 16 // power-ups work at once
)

func (m *Menu) start(options match.Options) {
	m.variable(cvar.Spectator).set("0") // which joining another game may have left on
	err := m.StartMatch(options)
	m.Report(err)
	if err == nil {
		m.Close()
	}
}

func (m *Menu) startAlone(target string) {
	m.start(match.Options{Map: target, Skill: int(m.variable(cvar.Skill).number()), DMFlags: defaultRules})
}

func (m *Menu) startQuickMatch(kind matchKind, target string) {
	options := m.matchOptions(kind, target)
	options.Players, options.Bots = mostPlayers, kind.bots.Int()
	m.start(options)
}

// rule is a kept setting that a match which is running follows at once.
func (m *Menu) rule(kept *console.Var, live string) setting {
	return m.settingOf(kept).then(func(value string) {
		if m.situation == Match {
			m.variable(live).set(value)
		}
	})
}

func (m *Menu) limitItems(kind matchKind) []item {
	limit := choose("Frag limit", m.rule(kind.limit, cvar.FragLimit), amounts("None", "%d frags", 5, 10, 15, 20, 30, 50, 100)...).
		withHelp("The level ends when a player has this many frags.")
	switch kind.gametype {
	case teams.TeamPlay:
		limit.help = "The level ends when a team has this many frags."
	case teams.CTF:
		limit = choose("Capture limit", m.rule(kind.limit, cvar.CaptureLimit), amounts("None", "%d", 1, 3, 5, 8, 10, 15)...).
			withHelp("The level ends when a team has captured the flag this many times.")
	}
	return []item{
		limit,
		choose("Time limit", m.rule(m.vars.timeLimit, cvar.TimeLimit), amounts("None", "%d minutes", 5, 10, 15, 20, 30, 60)...).
			withHelp("The level ends after this long."),
		link("Rules…", "Teams, items, respawning and more.", rulesPage),
	}
}

func (m *Menu) botItems(count *console.Var) []item {
	return []item{
		slide("Bots", m.rule(count, cvar.Bots), 0, 15, 1, plainNumber).withHelp("How many of the players are the computer's."),
		choose("Bot skill", m.variable(cvar.BotSkill), skills...).withHelp("How well they aim, and how soon they react."),
	}
}

// mapOptions lists the maps.
func (m *Menu) mapOptions() (options []option) {
	titles := catalog.MapTitles(m.Files)
	for _, name := range m.Recall(func() []string { return catalog.Names(m.Files, "maps", ".bsp") }) {
		options = append(options, option{value: name, label: name, detail: titles[strings.ToLower(name)], aside: m.mapAside(name)})
	}
	return options
}

// matchMap is the chosen map, or the kind's usual one if another mod's was chosen.
func (m *Menu) matchMap(kind matchKind, maps []option) setting {
	kept := m.settingOf(kind.level)
	shown := kept
	shown.help = "Where the game is played."
	shown.get = func() string {
		if len(maps) == 0 || (choice{setting: kept, options: maps}).index() >= 0 {
			return kept.get()
		}
		if usual := kind.level.Default(); slices.ContainsFunc(maps, func(o option) bool { return o.value == usual }) {
			return usual
		}
		return maps[0].value
	}
	return shown
}

func quickMatchPage(m *Menu) page {
	maps := m.mapOptions()
	level := func() setting { return m.matchMap(m.chosenKind(), maps) }
	return page{title: "Quick match", aside: m.chosenMapAside(level), items: func() []item {
		kind := m.chosenKind()
		return slices.Concat(
			[]item{
				do("Start the match", "Only you and the bots play.", func() { m.startQuickMatch(kind, level().get()) }).foremost(),
				heading("The match"),
			},
			only(m.hasKinds(), choose("Mode", m.settingOf(m.vars.kind), m.kindOptions()...).withHelp(kind.help())),
			[]item{choose("Map", level(), maps...)},
			m.botItems(kind.bots), m.limitItems(kind),
		)
	}}
}

// hostedMode chooses among the kinds of match, and co-operative play.
func (m *Menu) hostedMode() item {
	const together = "coop"
	coop := m.settingOf(m.vars.coop)
	mode := setting{help: m.chosenKind().help(), get: func() string { return m.chosenKind().gametype }}
	if coop.on() {
		mode = setting{help: "Together against the monsters.", get: func() string { return together }}
	}
	mode.set = func(value string) {
		coop.set(cvar.Digit(value == together))
		if value != together {
			m.settingOf(m.vars.kind).set(value)
		}
	}
	return choose("Mode", mode, append(m.kindOptions(), option{value: together, label: "Co-operative"})...)
}

func hostPage(m *Menu) page {
	maps, coop, players := m.mapOptions(), m.settingOf(m.vars.coop), m.settingOf(m.vars.players)
	level := func() setting {
		if coop.on() {
			return m.matchMap(m.kindOf(teams.Deathmatch), maps)
		}
		return m.matchMap(m.chosenKind(), maps)
	}
	start := func() {
		options := match.Options{Map: level().get(), Coop: true, Skill: m.vars.skill.Int(), DMFlags: defaultRules}
		if !coop.on() {
			options = m.matchOptions(m.chosenKind(), level().get())
			options.Bots = m.vars.hostBots.Int()
		}
		options.Listen, options.Players = true, m.vars.players.Int()
		m.start(options)
	}
	return page{title: "Host a game", aside: m.chosenMapAside(level), items: func() []item {
		port, err := strconv.ParseUint(cmp.Or(m.variable(cvar.Port).get(), "0"), 10, 16)
		return slices.Concat(
			[]item{
				do("Start hosting", "Other computers can then join at this one's address.", start).foremost().
					unless(err != nil || port == 0 && m.Console.Lookup(cvar.Port) != nil, "The port must be a number from 1 to 65535."),
				heading("The game"),
				m.hostedMode(),
				choose("Map", level(), maps...),
				slide("Players", players, 2, mostPlayers, 1, plainNumber).withHelp("How many can play at once, bots included."),
			},
			only(coop.on(), choose("Skill", m.settingOf(m.vars.skill), skills...).withHelp("How hard the monsters are.")),
			only(!coop.on(), append(m.botItems(m.vars.hostBots), m.limitItems(m.chosenKind())...)...),
			[]item{
				heading("The server"),
				text("Name", m.variable(cvar.Hostname), 40, ""),
				password("Password", m.variable(cvar.Password)).withHelp("What others must give to join. It is never saved."),
				text("Port", m.variable(cvar.Port), 5, "").withHelp("The UDP port. To be reached from the internet, your router must forward it."),
			},
		)
	}}
}

func rulesPage(m *Menu) page {
	flags := m.rule(m.vars.dmflags, cvar.DMFlags)
	sets := func(label string, bit int, help string) item {
		return flags.item(label, toggle{flags.bits(bit), strconv.Itoa(bit), "0"}).withHelp(help)
	}
	clears := func(label string, bit int, help string) item {
		return flags.item(label, toggle{flags.bits(bit), "0", strconv.Itoa(bit)}).withHelp(help)
	}
	friendlyFire := clears("Friendly fire", 256, "Team-mates can hurt each other.")
	autoTeams := sets("Automatic teams", 131072, "Newcomers are put on the weaker team, and are not asked.")
	var ofKind []item
	switch m.chosenKind().gametype {
	case teams.TeamPlay:
		ofKind = []item{autoTeams, friendlyFire}
	case teams.CTF:
		ofKind = []item{
			autoTeams, clears("Fire wears armour", 262144, "A team-mate's fire never costs health, but can cost armour."),
			clears("Techs", 524288, "Four pickups that each give a power for as long as its bearer lives."),
		}
	default:
		ofKind = []item{
			choose("Teams", flags.bits(64|128), labelled("0", "None", "64", "By skin", "128", "By model")...).withHelp("Those who look alike are a team."),
			friendlyFire,
		}
	}
	return page{title: "Rules", items: fixed(slices.Concat([]item{heading("Players")}, ofKind, []item{
		clears("Falling damage", 8, "A long fall hurts."),
		sets("Spawn farthest", 512, "Players appear as far from the others as they can."),
		sets("Force respawn", 1024, "The dead come back without pressing a key."),
		sets("Fixed field of view", 32768, "Everyone sees 90 degrees."),
		heading("Items"),
		sets("Weapons stay", 4, "A weapon that is picked up remains for the others."),
		sets("Instant power-ups", 16, "Power-ups start when picked up, not when used."),
		sets("Infinite ammunition", 8192, "Weapons never run out."),
		sets("Quad drops", 16384, "A player who dies leaves what is left of the quad damage."),
		clears("Power-ups", 2, "Levels have power-ups, from the next one on."),
		clears("Health", 1, "Levels have health, from the next one on."),
		clears("Armour", 2048, "Levels have armour, from the next one on."),
		heading("Levels"),
		sets("Same map", 32, "The same map is played again when a limit is reached."),
		sets("Exits work", 4096, "A level's exit ends it, and does not kill."),
	})...)}
}
