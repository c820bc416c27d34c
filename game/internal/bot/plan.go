package bot

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// plan is where a bot is going, and why.
type plan struct {
	purpose  purpose
	goal     nav.Node
	pickup   sim.EntityID
	status   nav.Status
	reviewAt time.Duration
	arrival  time.Duration // at an pickup's node, or 0

	noise   mgl32.Vec3    // where it last heard someone out of sight,
	noiseAt time.Duration // and when, or 0
	// trappedSince is when it found that no route leads anywhere of use, or 0.
	trappedSince time.Duration
}

type purpose uint8

const (
	aimless purpose = iota
	fetching
	hunting
	roaming
	surfacing
	onDuty   // to its team
	movingOn // from where it has stayed too long
)

const (
	// restless is how long a bot stays in one place before it leaves on principle.
	restless = 3500 * time.Millisecond
	// despair is how long it looks for a way out of a pit.
	despair = 15 * time.Second
	// shortOfAir leaves time to swim a fair way.
	shortOfAir = 6 * time.Second
	// overhead is added to every route's cost, so that a trifle at the bot's feet does
	// not outweigh all else.
	overhead nav.Cost = 1500
	// longestDetour is the farthest that a bot with a duty goes for anything else.
	longestDetour nav.Cost = 3000
)

// runSpeed is a player's, in units a second.
const runSpeed = 300

// needsPlan reports whether to think again about where to go.
func (b *Bot) needsPlan() bool {
	p := &b.plan
	switch {
	case p.status == nav.Committed && (b.now-b.stay.since < 2*restless || p.purpose == movingOn):
		return false
	case p.status == nav.Waiting && b.now-b.stay.since < 2*restless:
		return false
	case b.pilot.NeedsLauncher() && !b.self.canRocketJump():
		return true
	case b.now >= p.reviewAt:
		return true
	case p.purpose == aimless || p.purpose == surfacing:
		return false
	}
	return b.self.Air < shortOfAir || b.isRestless() && p.purpose != movingOn || p.purpose == fetching && b.findsItemGone()
}

func (b *Bot) isRestless() bool { return b.now-b.stay.since > restless }

// findsItemGone reports whether the bot has come near enough to see that its item has
// been taken, perhaps by itself.
func (b *Bot) findsItemGone() bool {
	const plainSight = 600
	pickup := b.arena.pickup(b.plan.pickup)
	if pickup != nil && (pickup.Present || exact.Distance(pickup.Origin, b.self.position()) > plainSight || !b.arena.Space.InSight(b.self.eye(), pickup.Origin)) {
		return false
	}
	b.forget(b.plan.pickup)
	return true
}

// forget leaves an item alone for about as long as items take to return.
func (b *Bot) forget(pickup sim.EntityID) {
	b.absent[pickup] = b.now + b.random.Duration(15*time.Second, 30*time.Second)
}

func (b *Bot) makePlan() {
	p, graph := &b.plan, b.arena.Graph
	before := *p
	p.purpose, p.arrival, p.reviewAt = aimless, 0, b.now+250*time.Millisecond
	here := graph.Locate(&b.self.Body)
	if here == nav.Nowhere {
		b.pilot.Stop()
		return
	}
	if !graph.IsTrap(here) {
		p.trappedSince = 0
	} else if p.trappedSince == 0 {
		p.trappedSince = b.now
	}
	search := graph.SearchFrom(here, b.now)
	if b.self.canRocketJump() && b.talent.rocketJumps && b.mission.duty != carrying {
		search.AllowRocketJumps()
	}
	switch {
	case b.self.Air < shortOfAir:
		p.purpose, p.goal = surfacing, b.nearestAir(search)
	case b.isRestless():
		p.purpose, p.goal = movingOn, b.somewhereElse(search, 150)
	default:
		b.weighGoals(search, &before)
	}
	if !b.setOut(search) {
		p.purpose = aimless
		b.pilot.Stop()
		return
	}
	p.reviewAt = b.now + b.random.Duration(3*time.Second, 5*time.Second)
	if p.purpose == hunting && b.foe.isKnown() || p.purpose == onDuty && b.mission.isOnTheMove() {
		p.reviewAt = b.now + time.Second
	}
}

func (b *Bot) setOut(search *nav.Search) bool {
	if b.plan.purpose == onDuty {
		return b.setOutOnDuty(search)
	}
	b.mission.goalUntil = 0
	return b.plan.goal != nav.Nowhere && b.pilot.Follow(search, b.plan.goal)
}

// weighGoals picks what promises most for the time that it takes to get there.
func (b *Bot) weighGoals(search *nav.Search, before *plan) {
	const roamingWorth = 0.8 // a second
	p, best := &b.plan, max(b.planDuty(), roamingWorth)
	consider := func(why purpose, goal nav.Node, pickup sim.EntityID, worth float32) {
		if why == before.purpose && pickup == before.pickup {
			worth = exact.Mul(worth, 1.5) // or it would waver between equals
		}
		limit := nav.Cost(1000*worth/best) - overhead
		costTo := search.CostTo
		if b.mission.duty != offDuty { // few goals are near enough, so each has a search of its own
			limit, costTo = min(limit, longestDetour), search.CostToward
		}
		if goal == nav.Nowhere || limit <= 0 || b.arena.Graph.IsTrap(goal) {
			return
		}
		if cost, ok := costTo(goal, limit); ok {
			p.purpose, p.goal, p.pickup, best = why, goal, pickup, 1000*worth/float32(cost+overhead)
		}
	}
	// The likeliest goals go first, so that the rest need only a short search.
	if where, worth := b.quarry(); worth > 0 && b.mayHunt(where) {
		consider(hunting, b.arena.Graph.Nearest(where, 128), sim.World, worth)
	}
	for _, near := range [...]bool{true, false} {
		for i := range b.arena.Pickups {
			pickup := &b.arena.Pickups[i]
			distance := exact.Distance(pickup.Origin, b.self.position())
			if near != (distance < 600) || b.now < b.absent[pickup.ID] || pickup.Dropped && !near || near && !pickup.Present && distance < 100 || !b.mayFetch(pickup) {
				continue
			}
			// No route is shorter than the straight line, teleporters aside.
			if worth := exact.Mul(b.self.worthOf(pickup.Kind), b.random.Between(0.85, 1.15)); worth > best*(distance/runSpeed) {
				consider(fetching, pickup.Node, pickup.ID, worth)
			}
		}
	}
	if b.mission.duty != offDuty {
		search.Toward(nav.Nowhere)
	}
	if p.purpose != aimless {
		return
	}
	p.purpose, p.goal, p.pickup = roaming, before.goal, sim.World
	if _, ok := search.CostTo(before.goal, nav.Unlimited); before.purpose != roaming || !ok {
		p.goal = b.somewhereElse(search, b.arena.Graph.Len())
	}
}

// quarry returns where an enemy may be, and how keen the bot is to go there.
func (b *Bot) quarry() (where mgl32.Vec3, worth float32) {
	keenness := exact.Mul(float32(min(b.self.Health+b.self.armor(), 150)), 0.01)
	if !b.self.isArmed() {
		keenness = exact.Mul(keenness, 0.25)
	}
	const arrived = 96
	switch p := &b.plan; {
	case b.foe.visible && b.isCarrier(&b.foe.latest.Player):
		return b.foe.latest.Origin, 150
	case b.foe.isKnown() && (b.foe.visible || b.foeDistance() > arrived):
		return b.foe.latest.Origin, exact.Mul(60, keenness)
	case p.noiseAt != 0 && b.now < p.noiseAt+2*memory && exact.Distance(p.noise, b.self.position()) > arrived:
		return p.noise, exact.Mul(30, keenness)
	}
	return where, 0
}

func (b *Bot) nearestAir(search *nav.Search) nav.Node {
	for i := 0; ; i++ {
		if n := search.Rank(i); n == nav.Nowhere || b.arena.Graph.HasAir(n) {
			return n
		}
	}
}

// somewhereElse picks a place a good way off among roughly so many of the nearest, or
// among all that can be reached if those are fewer.
func (b *Bot) somewhereElse(search *nav.Search, among int) nav.Node {
	graph, best, farthest := b.arena.Graph, nav.Nowhere, float32(0)
	for tries := 0; tries < 24 && among > 0 && farthest < 2*stayRadius; tries++ {
		n := search.Rank(among/4 + b.random.Intn(among))
		if n == nav.Nowhere {
			among = among * 2 / 3
			continue
		}
		distance := exact.Distance(graph.Position(n), b.stay.spot)
		if distance > farthest && graph.HasAir(n) && (!graph.IsTrap(n) || graph.IsTrap(search.Rank(0))) {
			best, farthest = n, distance
		}
	}
	return best
}

// isHopeless reports whether the bot has tried for long enough to get out of a pit.
func (b *Bot) isHopeless() bool {
	const smallLevel = 64 // nodes; in such a room there is nowhere else to be
	confined := b.now-b.stay.since > despair && b.arena.Graph.Len() > smallLevel
	return confined || b.plan.trappedSince != 0 && b.now-b.plan.trappedSince > despair
}
