package ruleset

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	soundCapture = "ctf/flagcap.wav"
	soundReturn  = "ctf/flagret.wav"

	flagLife  = 30 * time.Second // once it is dropped
	flagClaim = 2 * time.Second  // before the one who lost it can take it again

	// The frames before these follow a player's, for the flag that one carries.
	firstWave, waveFrames = 173, 16
)

// flag is the state of a team's flag. It has an entity while it lies somewhere.
type flag struct {
	State         teams.FlagState
	Base, Facing  mgl32.Vec3
	Body, Carrier entity.Handle
	ReturnAt      time.Duration  // when it is dropped
	Targets       entity.Targets // fired at the first touch
}

// flagBody is a flag that can be touched.
type flagBody struct {
	Team    teams.Team
	Targets entity.Targets // until the match adopts them
	Dropper entity.Handle
	Claim   time.Duration
}

func (*flagBody) Kind() string { return "flag" }

func spawnFlag(team teams.Team) entity.Spawner {
	return func(w *entity.World, e *entity.Entity, keys *entity.Keys) {
		if !item.Exists(w, flagItems[team]) {
			w.Remove(e)
			return
		}
		newFlagBody(w, e, team).Targets = keys.Targets()
	}
}

func newFlagBody(w *entity.World, e *entity.Entity, team teams.Team) *flagBody {
	item.Shape(w, e, flagItems[team])
	e.State.Effects, e.State.Frame = flagEffects[team], firstWave
	body := entity.Attach[flagBody](w, e)
	body.Team = team
	return body
}

// Tick waves the flag.
func (*flagBody) Tick(w *entity.World, e *entity.Entity) {
	e.State.Frame = firstWave + uint16(w.Now/entity.Frame%waveFrames)
}

// adoptFlags takes the bases from the map's flags, and reports whether it has both.
func (m *match) adoptFlags(w *entity.World) bool {
	var found [2]bool
	for e := range w.All() {
		body, ok := e.Behaviour.(*flagBody)
		if !ok {
			continue
		}
		if !item.Settle(w, e) {
			w.Warnf(e, "it is inside a wall, so it is left out")
		} else if !found[body.Team] {
			found[body.Team] = true
			m.Sides[body.Team].Flag = flag{State: teams.NoFlag, Base: e.State.Origin, Facing: e.State.Angles, Targets: body.Targets}
		}
		w.Remove(e)
	}
	if found != [2]bool{true, true} {
		return false
	}
	m.sendHome(w, teams.Red)
	m.sendHome(w, teams.Blue)
	return true
}

func (m *match) placeFlags(w *entity.World, routes *nav.Graph) {
	const sink = 24 - 15 // from a player's origin to an item's
	bases, ok := routes.Bases()
	if !ok {
		w.Warnf(nil, "the map has no flags, and no two places for them that lead to each other")
		return
	}
	for _, team := range teams.Both {
		m.Sides[team].Flag = flag{Base: routes.Position(bases[team]).Sub(mgl32.Vec3{0, 0, sink})}
		m.sendHome(w, team)
	}
}

// takeUp removes a flag from the floor or the player that has it.
func (m *match) takeUp(w *entity.World, team teams.Team) *flag {
	f := &m.Sides[team].Flag
	w.Remove(w.Get(f.Body))
	if carrier := w.Get(f.Carrier); carrier != nil {
		item.KitOf(carrier).Counts[flagItems[team]] = 0
	}
	f.Body, f.Carrier = entity.Handle{}, entity.Handle{}
	return f
}

func (m *match) sendHome(w *entity.World, team teams.Team) {
	f, e := m.takeUp(w, team), w.Create(flagItems[team].Item().Class)
	newFlagBody(w, e, team)
	e.State.Origin, e.State.OldOrigin, e.State.Angles, e.State.Event = f.Base, f.Base, f.Facing, sim.EventItemRespawn
	w.Link(e)
	f.State, f.Body = teams.Home, e.Handle()
}

// carriedBy returns the team whose flag a player has, if any.
func (m *match) carriedBy(e *entity.Entity) (teams.Team, bool) {
	for _, team := range teams.Both {
		if f := &m.Sides[team].Flag; f.State == teams.Taken && f.Carrier == e.Handle() {
			return team, true
		}
	}
	return teams.Red, false
}

func (m *match) nearerBase(point mgl32.Vec3) teams.Team {
	if exact.Distance(point, m.Sides[teams.Blue].Flag.Base) < exact.Distance(point, m.Sides[teams.Red].Flag.Base) {
		return teams.Blue
	}
	return teams.Red
}

func (m *match) dropFlag(w *entity.World, carrier *entity.Entity) {
	team, carries := m.carriedBy(carrier)
	if !carries {
		return
	}
	f, e := m.takeUp(w, team), w.Create(flagItems[team].Item().Class)
	body := newFlagBody(w, e, team)
	body.Dropper, body.Claim = carrier.Handle(), w.Now+flagClaim
	item.Toss(w, e, carrier, player.Of(carrier).View)
	f.State, f.Body, f.ReturnAt = teams.Dropped, e.Handle(), w.Now+flagLife
	announce(w, "%s has lost the %s flag.", nameOf(carrier), team)
}

// tendFlags sends home a flag that has lain too long, or that a mover has crushed.
func (m *match) tendFlags(w *entity.World) {
	for _, team := range teams.Both {
		f := &m.Sides[team].Flag
		gone := w.Get(f.Body) == nil
		switch {
		case f.State == teams.Dropped && (gone || w.Now >= f.ReturnAt):
			m.sendHome(w, team)
			announce(w, "The %s flag has gone home.", team)
		case f.State == teams.Home && gone && w.Every(time.Second): // not into the mover on every tick
			m.sendHome(w, team)
		}
	}
}

// Touch takes an enemy's flag, returns one's own, or captures at one's own.
func (b *flagBody) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	visitor := contact.Other
	team, onTeam := teamOf(visitor)
	if !onTeam || visitor.Health <= 0 || w.Truce || visitor.Handle() == b.Dropper && w.Now < b.Claim {
		return
	}
	m := matchOf(w)
	f := &m.Sides[b.Team].Flag
	targets := f.Targets
	f.Targets = entity.Targets{}
	targets.Fire(w, e, visitor)

	switch _, carries := m.carriedBy(visitor); {
	case team != b.Team:
		m.takeUp(w, b.Team)
		f.State, f.Carrier = teams.Taken, visitor.Handle()
		item.KitOf(visitor).Counts[flagItems[b.Team]] = 1
		player.Of(visitor).Took(w, visitor, flagItems[b.Team])
		announce(w, "%s has the %s flag.", nameOf(visitor), b.Team)
	case f.State == teams.Dropped:
		m.sendHome(w, team)
		player.Of(visitor).Score(returnPoints)
		memberOf(w, visitor).Returned = w.Now + assistTime
		announce(w, "%s has returned the %s flag.", nameOf(visitor), team)
		playToAll(w, soundReturn)
	case carries:
		m.sendHome(w, team.Other())
		w.Broadcast(protocol.PrintHigh, nameOf(visitor)+" has captured the "+team.Other().String()+" flag!\n")
		playToAll(w, soundCapture)
		m.rewardCapture(w, visitor, team)
	}
}

// Flag is where a flag is, for bots.
type Flag struct {
	State        teams.FlagState
	Base, Origin mgl32.Vec3
	Carrier      sim.EntityID
	Landed       bool // it lies still
}

// Flags returns a level's flags by team, if it has any.
func Flags(w *entity.World) (flags [2]Flag, ok bool) {
	m, ok := w.Match.(*match)
	if !ok || m.Sides[teams.Red].Flag.State == teams.NoFlag {
		return flags, false
	}
	for team := range flags {
		f := &m.Sides[team].Flag
		flags[team] = Flag{State: f.State, Base: f.Base, Origin: f.Base, Carrier: f.Carrier.Slot}
		if e := w.GetOr(f.Body, w.Get(f.Carrier)); e != nil {
			flags[team].Origin, flags[team].Landed = e.State.Origin, e.OnGround()
		}
	}
	return flags, true
}
