package ruleset

import (
	"fmt"
	"strings"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
)

func tell(w *entity.World, e *entity.Entity, format string, args ...any) {
	w.Print(e, protocol.PrintHigh, fmt.Sprintf(format, args...)+"\n")
}

func announce(w *entity.World, format string, args ...any) {
	w.Broadcast(protocol.PrintHigh, fmt.Sprintf(format, args...)+"\n")
}

// Sizes counts each team's players, those who are still loading the level included.
func Sizes(w *entity.World) (sizes [2]int) {
	for slot := range w.MaxPlayers {
		if team, ok := teamOf(w.At(entityOf(slot))); ok {
			sizes[team]++
		}
	}
	return sizes
}

// Weaker returns the team that most needs a player: the smaller, or else the one that is behind.
func Weaker(w *entity.World) teams.Team {
	if only, ok := teams.Named(w.ForcedTeam); ok {
		return only
	}
	return weaker(w)
}

func weaker(w *entity.World) teams.Team {
	sizes := Sizes(w)
	leader, decided := matchOf(w).leader(w)
	switch {
	case sizes[teams.Red] > sizes[teams.Blue]:
		return teams.Blue
	case sizes[teams.Red] == sizes[teams.Blue] && decided:
		return leader.Other()
	}
	return teams.Red
}

// Enter keeps a player on the team that it had on the last level. A newcomer is put on one if it
// is a bot or the rules say so, and else watches with the menu open.
func (TeamPlay) Enter(w *entity.World, e *entity.Entity) {
	p, m := player.Of(e), matchOf(w)
	m.Members[e.ID()] = member{}
	w.SetConfig(nameConfig(e), p.Profile.Name)
	switch {
	case p.Team != "":
	case p.Bot:
		p.Team = player.Team(weaker(w).String())
	case w.Options.Has(entity.AutoTeams) && !m.isLocked(w) && p.MayPlay(w):
		p.Team = player.Team(Weaker(w).String())
	}
	p.Watching = p.Team == ""
	p.ShowSkin(w, e)
	if p.Watching {
		openMenu(w, e)
	}
}

// Command serves the commands of teams.
func (TeamPlay) Command(w *entity.World, e *entity.Entity, args []string) bool {
	if w.Exit.Intermission {
		return isTeamCommand(args[0])
	}
	switch m := matchOf(w); strings.ToLower(args[0]) {
	case "team", "join":
		chooseTeam(w, e, strings.Join(args[1:], " "))
	case "observer", "spectate":
		observe(w, e, strings.ToLower(strings.Join(args[1:], " ")))
	case "ready":
		m.setReady(w, e, true)
	case "notready", "unready":
		m.setReady(w, e, false)
	case "id":
		self := memberOf(w, e)
		self.NoNames = !self.NoNames
		tell(w, e, "Players' names are %s.", map[bool]string{false: "shown", true: "hidden"}[self.NoNames])
	default:
		return menuCommand(w, e, strings.ToLower(args[0]))
	}
	return true
}

func isTeamCommand(name string) bool {
	return strings.Contains(" team join observer spectate ready notready unready id ", " "+strings.ToLower(name)+" ")
}

func chooseTeam(w *entity.World, e *entity.Entity, word string) {
	team, named := teams.Named(word)
	switch own, onTeam := teamOf(e); {
	case named:
		join(w, e, team)
	case strings.EqualFold(word, "auto") && !onTeam:
		join(w, e, Weaker(w))
	case onTeam:
		tell(w, e, "You are on the %s team. To change: team %s", own, own.Other())
	default:
		tell(w, e, "You are watching. To play: team red, team blue or team auto")
	}
}

func join(w *entity.World, e *entity.Entity, team teams.Team) {
	p := player.Of(e)
	switch only, forced := teams.Named(w.ForcedTeam); {
	case isOn(e, team):
		tell(w, e, "You are on the %s team already.", team)
	case matchOf(w).isLocked(w) || w.Competition != entity.PublicPlay && matchOf(w).isUnderWay() && !p.Watching:
		tell(w, e, "The teams are fixed until the match is over.")
	case p.Watching && !p.MayPlay(w):
		tell(w, e, "To play, set password to this server's password.")
	case forced && team != only && !p.Bot:
		tell(w, e, "This server puts everybody on the %s team.", only)
	default:
		reassign(w, e, player.Team(team.String()))
		announce(w, "%s has joined the %s team.", p.Profile.Name, team)
	}
}

func observe(w *entity.World, e *entity.Entity, how string) {
	if !player.Of(e).Watching {
		reassign(w, e, "")
		announce(w, "%s is now watching.", nameOf(e))
	}
	switch how {
	case "follow":
		pick(w, e, rowFollow)
	case "free":
		pick(w, e, rowWatch)
	default:
		openMenu(w, e)
	}
}

// reassign moves a player, who leaves behind what it carried for its team.
func reassign(w *entity.World, e *entity.Entity, team player.Team) {
	player.RulesetOf(w).Leave(w, e)
	self := memberOf(w, e)
	*self = member{NoNames: self.NoNames}
	player.Of(e).Assign(w, e, team)
}

// oversized returns the team that has at least two players more, if the other has two itself.
func oversized(w *entity.World) (teams.Team, bool) {
	sizes := Sizes(w)
	for _, team := range teams.Both {
		if other := sizes[team.Other()]; other >= 2 && sizes[team] >= other+2 {
			return team, true
		}
	}
	return teams.Red, false
}
