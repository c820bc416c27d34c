package player

import (
	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/world/exact"
)

// aim counts a player's shots, and those that hurt an enemy. It decides nothing, and is not saved.
type aim struct {
	shots, hits int
	unscored    bool          // the latest shot has hit nobody yet
	missile     entity.Handle // the latest that did
}

// accuracy is in percent, or -1 before the first shot.
func (a *aim) accuracy() int {
	if a.shots == 0 {
		return -1
	}
	return (100*min(a.hits, a.shots) + a.shots/2) / a.shots
}

// Fired implements [weapon.Marksman].
func (p *Player) Fired() { p.aim.shots, p.aim.unscored = p.aim.shots+1, true }

// score counts one hit for a shot, however many pellets or victims it has.
func (a *aim) score(blow damage.Blow) {
	switch missile := blow.Inflictor.Handle(); {
	case blow.Cause == damage.Telefrag || blow.Cause == damage.Grapple || blow.Cause == damage.BFGLaser:
	case blow.Inflictor == blow.Attacker && a.unscored:
		a.hits, a.unscored = a.hits+1, false
	case blow.Inflictor != blow.Attacker && missile != a.missile:
		a.hits, a.missile = a.hits+1, missile
	}
}

// noteBlow records what another player has done to this one, for both their HUDs.
func (p *Player) noteBlow(e *entity.Entity, blow damage.Blow) {
	attacker := Of(blow.Attacker)
	if attacker == nil || attacker == p || e.Is(entity.Dead) {
		return
	}
	p.news.blows.Taken += blow.Amount
	p.news.blows.Yaw = int(exact.VectorAngles(blow.Attacker.State.Origin.Sub(e.State.Origin))[1])
	if !blow.Traits.Has(damage.FriendlyFire) {
		attacker.news.blows.Dealt += blow.Amount
		attacker.aim.score(blow)
	}
}

// news is what has happened to a player since the last tick ended.
type news struct {
	blows hudinfo.Blows
	death hudinfo.Kill // with no victim if it has not died
}
