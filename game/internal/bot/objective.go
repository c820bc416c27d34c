package bot

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// Objective is a game of capture the flag, as the bots of both teams know it.
type Objective struct {
	Flags [2]Flag
	Lanes []nav.Node // halfway between the bases, one on each route
}

// Flag is what a team knows of its flag. Where its carrier is, only that one's own team knows.
type Flag struct {
	ruleset.Flag
	BaseNode, Node nav.Node // Node is where it lies, or Nowhere

	Seen   mgl32.Vec3    // where one of the team last saw its carrier,
	SeenAt time.Duration // and when, or 0
	// QuietUntil keeps the team's bots from all talking at once.
	QuietUntil time.Duration
}

func newObjective(w *entity.World, graph *nav.Graph) *Objective {
	flags, ok := ruleset.Flags(w)
	if !ok {
		return nil
	}
	o := new(Objective)
	for team, flag := range flags {
		o.Flags[team].BaseNode = nodeOfItem(graph, flag.Base)
	}
	if red, blue := o.Flags[teams.Red].BaseNode, o.Flags[teams.Blue].BaseNode; red != nav.Nowhere && blue != nav.Nowhere {
		o.Lanes = graph.Lanes(red, blue)
		for _, place := range append([]nav.Node{red, blue}, o.Lanes...) {
			graph.AddLandmark(place)
		}
	} else {
		w.Warnf(nil, "bots find no way to one of the flags")
	}
	return o
}

func (o *Objective) refresh(w *entity.World, graph *nav.Graph) {
	flags, _ := ruleset.Flags(w)
	for team, now := range flags {
		known := &o.Flags[team]
		if now.State != known.State {
			known.SeenAt = 0
		}
		switch {
		case now.State == teams.Home:
			known.Node = known.BaseNode
		case now.State == teams.Taken || !now.Landed:
			known.Node = nav.Nowhere
		case now != known.Flag:
			known.Node = nodeOfItem(graph, now.Origin)
		}
		known.Flag = now
	}
}

// duty is what a bot is doing for its team.
type duty uint8

const (
	offDuty duty = iota
	attacking
	defending
	carrying
	escorting
	chasing   // the enemy who has its flag
	returning // its own flag, which lies somewhere
)

var duties = [...]struct {
	urgency float32 // what an item or a fight must be worth a second to come first
	call    string  // to its team, as it takes the duty on
}{
	attacking: {13, "Going for their flag."},
	defending: {5, "Guarding our base."},
	carrying:  {26, "I have their flag. Cover me!"},
	escorting: {12, "Covering our carrier."},
	chasing:   {16, "Hunting their carrier."},
	returning: {60, "Fetching our flag."},
}

// mission is a bot's duty, and how far it has got with it.
type mission struct {
	duty   duty
	states [2]teams.FlagState // of the flags, when it was chosen
	lane   nav.Node           // to pass on the way, or Nowhere
	touch  *Flag              // that it means to run into at its goal
	// A route across a whole map is dear to find, so the pilot keeps the one to goal for a while.
	goal         nav.Node
	goalUntil    time.Duration
	blockedUntil time.Duration // no route led there
}

// isOnTheMove reports whether the mission's goal is a player, and so soon out of date.
func (m *mission) isOnTheMove() bool { return m.duty == escorting || m.duty == chasing }

// flags returns the bot's own flag and the enemy's, or nils if there is no objective.
func (b *Bot) flags() (own, enemy *Flag) {
	team, ok := teams.Named(string(b.self.Team))
	if !ok || b.arena.Objective == nil {
		return nil, nil
	}
	return &b.arena.Objective.Flags[team], &b.arena.Objective.Flags[team.Other()]
}

// heedFlags has the bot think again when a flag changes hands, and tell its team where it sees the enemy's carrier.
func (b *Bot) heedFlags() {
	own, enemy := b.flags()
	if own == nil {
		return
	}
	if states := [2]teams.FlagState{own.State, enemy.State}; states != b.mission.states {
		b.mission.states, b.mission.goalUntil = states, 0
		b.plan.reviewAt = min(b.plan.reviewAt, b.now+b.talent.reaction/2)
	}
	if own.State == teams.Taken && b.foe.visible && b.foe.id == own.Carrier {
		if own.SeenAt == 0 || b.now > own.SeenAt+2*memory {
			b.call("Their carrier is %l.")
			b.mission.goalUntil = 0
		}
		own.Seen, own.SeenAt = b.foe.latest.Origin, b.now
	}
}

// call says something to the team, unless a teammate has just spoken.
func (b *Bot) call(words string) {
	const teamPause, ownPause = 8 * time.Second, 30 * time.Second
	own, _ := b.flags()
	if urgent := b.mission.duty == carrying && b.now > b.spokeAt+teamPause; urgent || b.now >= own.QuietUntil && (b.spokeAt == 0 || b.now > b.spokeAt+ownPause) {
		b.words, b.spokeAt, own.QuietUntil = words, b.now, b.now+teamPause
	}
}

func (b *Bot) chooseDuty(own, enemy *Flag) duty {
	const near = 1200
	at := b.self.position()
	switch {
	case own.State == teams.Dropped && (b.self.Defender || enemy.State == teams.Taken || exact.Distance(at, own.Origin) < near):
		return returning
	case enemy.Carrier == b.id:
		return carrying
	case enemy.State == teams.Dropped && exact.Distance(at, enemy.Origin) < near:
		return attacking
	case own.State == teams.Taken && (b.self.Defender || enemy.State == teams.Taken || exact.Distance(at, own.Base) < near):
		return chasing
	case b.self.Defender:
		return defending
	case enemy.State == teams.Taken:
		return escorting
	}
	return attacking
}

// planDuty sets the bot's goal by its duty, and returns how urgent that is: zero if it has none that it can do.
func (b *Bot) planDuty() (urgency float32) {
	own, enemy := b.flags()
	if own == nil {
		return 0
	}
	m := &b.mission
	if duty := b.chooseDuty(own, enemy); duty != m.duty {
		m.duty, m.lane, m.goalUntil = duty, nav.Nowhere, 0
		if lanes := b.arena.Objective.Lanes; len(lanes) > 0 && (duty == attacking || duty == carrying && b.random.Chance(0.5)) {
			m.lane = lanes[b.random.Intn(len(lanes))]
		}
		if duty != b.called {
			b.call(duties[duty].call)
			b.called = duty
		}
	}
	if b.keepsRoute() {
		b.plan.purpose, b.plan.goal, b.plan.pickup = onDuty, m.goal, sim.World
		return duties[m.duty].urgency
	}
	m.touch, m.goalUntil = nil, 0
	goal := b.goalOfDuty(own, enemy)
	if goal == nav.Nowhere || b.now < m.blockedUntil {
		return 0
	}
	distanceTo := func(n nav.Node) float32 { return exact.Distance(b.self.position(), b.arena.Graph.Position(n)) }
	if m.lane != nav.Nowhere && m.touch != nil && m.touch.State == teams.Home && distanceTo(m.lane) > 200 && distanceTo(m.lane) < distanceTo(goal)*2/3 {
		goal, m.touch = m.lane, nil // it is still well short of halfway
	} else {
		m.lane = nav.Nowhere
	}
	b.plan.purpose, b.plan.goal, b.plan.pickup = onDuty, goal, sim.World
	if m.touch != nil && distanceTo(goal) < 500 {
		return duties[returning].urgency
	}
	return duties[m.duty].urgency
}

// setOutOnDuty finds a route to the duty's goal, unless the bot is on one, and reports whether there is any.
func (b *Bot) setOutOnDuty(search *nav.Search) bool {
	if b.keepsRoute() {
		return true
	}
	m := &b.mission
	search.Toward(b.plan.goal)
	if !b.pilot.Follow(search, b.plan.goal) {
		m.blockedUntil = b.now + 4*time.Second
		return false
	}
	lasts := time.Duration(b.pilot.Remaining()) * time.Millisecond
	if m.isOnTheMove() {
		lasts /= 3
	}
	m.goal, m.goalUntil = b.plan.goal, b.now+lasts
	return true
}

// nearGoal is the cost within which a bot looks afresh at where it is going.
const nearGoal nav.Cost = 2000

// keepsRoute reports whether the route that the bot is on still serves its duty.
func (b *Bot) keepsRoute() bool {
	return b.now < b.mission.goalUntil && !b.pilot.NeedsLauncher() && b.pilot.Remaining() > nearGoal
}

func (b *Bot) goalOfDuty(own, enemy *Flag) nav.Node {
	const sightingLasts = 3 * time.Second
	m, graph := &b.mission, b.arena.Graph
	switch m.duty {
	case attacking:
		m.touch = enemy
	case returning:
		m.touch = own
	case carrying:
		if own.State != teams.Home {
			return b.post(own)
		}
		m.touch = own
	case defending:
		return b.post(own)
	case escorting:
		if exact.Distance(b.self.position(), enemy.Origin) < 300 { // it goes ahead to clear the way
			return b.post(own)
		}
		return graph.Nearest(enemy.Origin, 128)
	case chasing:
		if own.SeenAt != 0 && b.now < own.SeenAt+sightingLasts && exact.Distance(b.self.position(), own.Seen) > 96 {
			return graph.Nearest(own.Seen, 128)
		}
		return b.post(enemy) // where the carrier must go
	}
	if m.touch.Node == nav.Nowhere { // it is still falling
		return graph.Nearest(m.touch.Origin, 128)
	}
	return m.touch.Node
}

// post picks a place in sight of a base, and a fair way from where the bot has been staying.
func (b *Bot) post(flag *Flag) nav.Node {
	const reach, tries = 360, 8
	graph := b.arena.Graph
	for range tries {
		point := raised(flag.Base, 16).Add(b.random.Scatter(mgl32.Vec3{reach, reach}))
		if exact.Distance(point, b.stay.spot) < 1.5*stayRadius || !b.arena.Space.InSight(raised(flag.Base, 16), point) {
			continue
		}
		if n := graph.Nearest(point, 96); n != nav.Nowhere && graph.HasAir(n) && !graph.IsTrap(n) {
			return n
		}
	}
	return flag.BaseNode
}

// mayHunt reports whether the bot's duty leaves it free to go after its enemy.
func (b *Bot) mayHunt(where mgl32.Vec3) bool {
	own, _ := b.flags()
	switch b.mission.duty {
	case attacking, carrying, returning:
		return false
	case defending:
		return exact.Distance(where, own.Base) < leash
	}
	return true
}

// leash is how far an armed defender goes from its flag.
const leash = 900

// mayFetch reports whether the bot's duty lets it go for an item.
func (b *Bot) mayFetch(pickup *Pickup) bool {
	own, _ := b.flags()
	return b.mission.duty != defending || !b.self.isArmed() || exact.Distance(pickup.Origin, own.Base) < leash
}

// isCarrier reports whether a player has the bot's own flag.
func (b *Bot) isCarrier(player *Player) bool {
	own, _ := b.flags()
	return own != nil && own.Carrier == player.ID
}
