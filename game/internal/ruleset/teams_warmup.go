package ruleset

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

const (
	soundReady = "misc/talk1.wav"
	soundStart = "misc/tele_up.wav"
	soundTen   = "world/10_0.wav"
	soundEnd   = "misc/bigtele.wav"
)

var countdownSounds = [...]string{soundReady, soundStart, soundTen, soundEnd}

// playToAll starts a sound that everybody hears at full volume.
func playToAll(w *entity.World, name string) {
	w.Emit(protocol.Sound{Index: w.Sound(name), Volume: 1, Attenuation: protocol.AttenuationNone, Positioned: true}, server.Reliable)
}

func (m *match) isUnderWay() bool { return m.Phase == teams.Countdown || m.Phase == teams.Match }

func (m *match) isLocked(w *entity.World) bool { return w.MatchLock && m.isUnderWay() }

func (m *match) enter(w *entity.World, phase teams.Phase, length time.Duration) {
	m.Phase, m.Until = phase, w.Now+max(length, w.Tick)
	w.Truce = phase == teams.WarmUp || phase == teams.Countdown
	w.PromptRespawn = phase == teams.Match
}

func (m *match) warmUp(w *entity.World) {
	m.enter(w, teams.WarmUp, w.WarmUpTime)
	if w.Competition == entity.WarmUpAlways {
		m.Until = 0
	}
}

// lapse ends a warm-up that has led to no match.
func (m *match) lapse(w *entity.World) {
	m.Phase, m.Until, w.Truce = teams.Public, 0, false
	m.restart(w)
	announce(w, "No match was agreed, so public play begins.")
}

// Unready counts the players on teams who are not ready for a match, and those who are.
// One who is still loading the level is not.
func Unready(w *entity.World) (unready, ready int) {
	for slot := range w.MaxPlayers {
		e := w.At(entityOf(slot))
		if _, onTeam := teamOf(e); onTeam && memberOf(w, e).Ready {
			ready++
		} else if onTeam {
			unready++
		}
	}
	return unready, ready
}

// IsReady reports whether a player has said that it is.
func IsReady(w *entity.World, e *entity.Entity) bool { return memberOf(w, e).Ready }

func (m *match) setReady(w *entity.World, e *entity.Entity, ready bool) {
	switch self := memberOf(w, e); {
	case player.Of(e).Watching:
		tell(w, e, "Join a team first.")
	case m.Phase == teams.Public && w.Competition == entity.PublicPlay:
		tell(w, e, "This server holds no matches: competition is 0.")
	case m.Phase == teams.Match:
		tell(w, e, "The match has begun.")
	case self.Ready == ready:
	case ready:
		self.Ready = true
		announce(w, "%s is ready.", nameOf(e))
	default:
		self.Ready = false
		announce(w, "%s is not ready.", nameOf(e))
	}
}

// keepTime moves the match from one phase to the next.
func (m *match) keepTime(w *entity.World) {
	if w.Exit.Target != "" {
		return
	}
	unready, ready := Unready(w)
	due := m.Until != 0 && w.Now >= m.Until
	allReady := ready > 0 && unready == 0 && min(Sizes(w)[teams.Red], Sizes(w)[teams.Blue]) > 0
	switch {
	case m.Phase == teams.WarmUp && w.Competition == entity.PublicPlay:
		m.lapse(w)
	case !m.isUnderWay() && allReady:
		m.enter(w, teams.Countdown, w.CountdownTime)
		announce(w, "Everybody is ready.")
		playToAll(w, soundReady)
	case m.Phase == teams.Countdown && !allReady:
		m.warmUp(w)
		announce(w, "The countdown has stopped.")
	case m.Phase == teams.WarmUp && due:
		m.lapse(w)
	case m.Phase == teams.Countdown && due:
		m.enter(w, teams.Match, w.MatchTime)
		m.restart(w)
		announce(w, "The match has begun.")
		playToAll(w, soundStart)
	case m.Phase == teams.Match && due:
		w.Broadcast(protocol.PrintHigh, m.verdict(w))
		playToAll(w, soundEnd)
		w.Exit.Target = w.Map.Name
	case m.isUnderWay() && m.secondsLeft(w) == 10 && m.Shown.SecondsLeft == 11:
		playToAll(w, soundTen)
	}
}

// restart clears the clock and the scores, and puts players, flags and items back where they begin.
func (m *match) restart(w *entity.World) {
	w.PlayBegan = w.Now
	for _, team := range teams.Both {
		m.Sides[team].Score = 0
		if m.Sides[team].Flag.State != teams.NoFlag {
			m.sendHome(w, team)
		}
	}
	for _, tech := range m.Techs {
		w.Remove(w.Get(tech))
	}
	item.Restock(w)
	for e := range w.Players() {
		if p, self := player.Of(e), memberOf(w, e); !p.Watching {
			*self = member{NoNames: self.NoNames}
			p.Record = player.Record{Joined: p.Record.Joined}
			p.Assign(w, e, p.Team)
		}
	}
}
