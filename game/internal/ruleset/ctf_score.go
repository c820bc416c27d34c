package ruleset

import (
	"fmt"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world/exact"
)

// The points that come on top of frags.
const (
	capturePoints       = 15
	teamCapturePoints   = 10 // for each of the capturer's teammates
	returnPoints        = 1
	returnAssistPoints  = 1
	carrierAssistPoints = 2
	carrierKillPoints   = 2
	avengePoints        = 2 // for killing one who has just hurt the team's carrier
	defencePoints       = 1 // for a kill near the team's base or carrier

	defenceRadius = 400
)

func reward(w *entity.World, e *entity.Entity, points int, deed string) {
	player.Of(e).Score(points)
	w.Broadcast(protocol.PrintMedium, fmt.Sprintf("%s gets %d for %s.\n", nameOf(e), points, deed))
}

func (m *match) rewardCapture(w *entity.World, capturer *entity.Entity, team teams.Team) {
	m.Sides[team].Score++
	m.Sides[team].CheerUntil = w.Now + cheerTime
	m.forgive(w, team.Other())
	for e := range w.Players() {
		switch {
		case !isOn(e, team):
			continue
		case e == capturer:
			player.Of(e).Score(capturePoints)
		default:
			player.Of(e).Score(teamCapturePoints)
		}
		if w.Now < memberOf(w, e).Returned {
			reward(w, e, returnAssistPoints, "returning the flag in time")
		}
		if w.Now < memberOf(w, e).KilledCarrier {
			reward(w, e, carrierAssistPoints, "stopping the enemy's carrier in time")
		}
	}
}

// forgive clears the marks of those on a team who hurt a carrier that is one no longer.
func (m *match) forgive(w *entity.World, team teams.Team) {
	for e := range w.Players() {
		if isOn(e, team) {
			m.Members[e.ID()].HurtCarrier = 0
		}
	}
}

// rewardKill gives the first bonus that applies to the killing of an enemy.
func (m *match) rewardKill(w *entity.World, killer, victim *entity.Entity) {
	team, onTeam := teamOf(killer)
	if !onTeam { // it went to watch while its shot was in the air
		return
	}
	own := &m.Sides[team].Flag
	carrier := w.Get(m.Sides[team.Other()].Flag.Carrier)
	near := func(e *entity.Entity) bool {
		return exact.Distance(e.State.Origin, own.Base) < defenceRadius || seesBox(w, e, entity.Cube(15).Shift(own.Base))
	}
	switch {
	case own.Carrier == victim.Handle():
		memberOf(w, killer).KilledCarrier = w.Now + assistTime
		m.forgive(w, team)
		reward(w, killer, carrierKillPoints, "killing the enemy's carrier")
	case w.Now < memberOf(w, victim).HurtCarrier && killer != carrier:
		reward(w, killer, avengePoints, "killing the carrier's attacker")
	case own.State == teams.NoFlag:
	case near(killer) || near(victim):
		reward(w, killer, defencePoints, "defending the "+team.String()+" base")
	case carrier == nil || carrier == killer:
	case exact.Distance(killer.State.Origin, carrier.State.Origin) < defenceRadius || sees(w, killer, carrier) || sees(w, victim, carrier):
		reward(w, killer, defencePoints, "guarding the carrier")
	}
}
