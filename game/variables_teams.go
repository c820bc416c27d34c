package game

import (
	"math"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// teamVariables have the names and defaults of id's CTF.
type teamVariables struct {
	captureLimit, forceJoin, warnUnbalanced         *console.Var
	competition, lock, warmUp, countdown, matchTime *console.Var
}

func declareTeams(c *console.Console) teamVariables {
	const dayInMinutes = 24 * 60
	return teamVariables{
		captureLimit:   c.Var(cvar.CaptureLimit, "0", 0, "The captures that end a level; 0 for no limit.").Within(0, math.MaxInt32),
		forceJoin:      c.Var("ctf_forcejoin", "", 0, "red or blue: the only team that people may join."),
		warnUnbalanced: c.Var("warn_unbalanced", "1", 0, "Tell everybody when a team has two players too many."),

		competition: c.Var("competition", "0", 0,
			"Timed team matches: 0 none; 1 once all are ready; 2 levels begin with a warm-up; 3 which never lapses.").Within(0, 3),
		lock:      c.Var("matchlock", "1", 0, "Nobody joins a match once its countdown has begun."),
		warmUp:    c.Var("matchsetuptime", "10", 0, "The minutes after which a warm-up lapses into public play.").Within(0, dayInMinutes),
		countdown: c.Var("matchstarttime", "20", 0, "The seconds of the countdown to a match.").Within(0, dayInMinutes),
		matchTime: c.Var("matchtime", "20", 0, "The minutes that a match lasts.").Within(0, dayInMinutes),
	}
}

func (v *teamVariables) rules() entity.TeamRules {
	return entity.TeamRules{
		CaptureLimit: v.captureLimit.Int(), ForcedTeam: v.forceJoin.String(), WarnUnbalanced: v.warnUnbalanced.Bool(),
		Competition: entity.Competition(v.competition.Int()), MatchLock: v.lock.Bool(),
		WarmUpTime:    entity.Duration(60 * v.warmUp.Float()),
		CountdownTime: entity.Duration(v.countdown.Float()),
		MatchTime:     entity.Duration(60 * v.matchTime.Float()),
	}
}
