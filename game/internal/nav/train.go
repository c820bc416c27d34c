package nav

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Train is a brush model that goes round and round some stops.
type Train struct {
	Model int32
	Box   world.Box // round its origin
	Stops []Stop
	Speed float32

	Origin, Velocity mgl32.Vec3 // the game keeps these up to date
}

// Stop is a corner of a train's path.
type Stop struct {
	Origin mgl32.Vec3
	Wait   time.Duration
}

// trip is a ride on a train, from one of its stops to another.
type trip struct {
	train, from, to int
	// Where a player stands, from the train's origin: as it boards, while it rides, and before it steps off.
	entry, seat, exit mgl32.Vec3
	longest           time.Duration // that waiting and riding can take
}

// dock is firm ground beside a train at a stop, and the nearest place on its deck.
type dock struct {
	shore, deck mgl32.Vec3
}

const (
	// MaxStops bounds the trips of a train, which go from each stop to each other.
	MaxStops = 32
	// deckMargin keeps a rider's whole box on the deck.
	deckMargin = 24
)

// SetTrain tells the graph where one of the terrain's trains is now.
func (g *Graph) SetTrain(train int, origin, velocity mgl32.Vec3) {
	g.collider.Trains[train].Origin, g.collider.Trains[train].Velocity = origin, velocity
}

// leg returns how long a train takes from its arrival at a stop to its arrival at the next.
func (t *Train) leg(stop int) time.Duration {
	seconds := exact.Distance(t.Stops[stop].Origin, t.Stops[(stop+1)%len(t.Stops)].Origin) / t.Speed
	return t.Stops[stop].Wait + time.Duration(min(seconds, 3600)*1000)*time.Millisecond
}

// seatOn finds where a player stands in the middle of a train, on the lowest floor of a cabin.
func (s *collider) seatOn(t *Train) (mgl32.Vec3, bool) {
	size := t.Box.Maxs.Sub(t.Box.Mins)
	if min(size[0], size[1]) < cellSize {
		return mgl32.Vec3{}, false
	}
	at := exact.Lerp(t.Box.Mins, t.Box.Maxs, 0.5)
	for at[2] = t.Box.Mins[2] + 25; at[2] < t.Box.Maxs[2]+64; at[2] += 8 {
		sweep := world.Sweep{Start: at, End: raised(at, -16), Box: standingBox, Mask: world.BlocksPlayer}
		if floor := s.Level.TraceModel(t.Model, mgl32.Vec3{}, mgl32.Vec3{}, sweep); !floor.StartSolid && floor.Plane.Normal[2] > 0.7 {
			return raised(floor.End, 0.125), true
		}
	}
	return at, false
}

// docksAt finds where a player can walk off a train at a stop, and where onto it.
func (s *collider) docksAt(t *Train, seat, origin mgl32.Vec3) (on, off []dock) {
	fixtures := s.Fixtures
	s.Fixtures = append(slices.Clip(fixtures), Solid{Model: t.Model, Origin: origin, Bounds: t.Box.Shift(origin)})
	s.setting, s.focus = condition{}, world.Box{}
	defer func() { s.Fixtures, s.focus = fixtures, world.Box{} }()

	for h := heading(0); h < headings; h += 2 {
		reach := mgl32.Abs(exact.Dot(t.Box.Maxs.Sub(t.Box.Mins), h.vector())) / 2
		deck := exact.MulAdd(origin.Add(seat), max(reach-deckMargin, 0), h.vector())
		beyond := exact.MulAdd(origin.Add(seat), reach+1.5*cellSize, h.vector())
		beyond[2] = s.sweep(standingBox, deck, raised(deck, smallDrop)).End[2]
		floor, stands := s.floorUnder(standingBox, beyond, 2*smallDrop)
		shore := raised(floor.End, 0.125)
		if !stands || !s.fits(standingBox, deck) {
			continue
		}
		if s.canGoStraight(s.stand(shore, land, false), deck, walk) {
			on = append(on, dock{shore, deck.Sub(origin)})
		}
		if s.canGoStraight(s.stand(deck, land, false), shore, walk) {
			off = append(off, dock{shore, deck.Sub(origin)})
		}
	}
	return on, off
}

// probeTrain links the known docks of a train to all those that it carries a rider to.
func (s *surveyor) probeTrain(train int) {
	t := &s.collider.Trains[train]
	seat, ok := s.collider.seatOn(t)
	if !ok {
		return
	}
	count, period := len(t.Stops), time.Duration(0)
	on, off := make([][]dock, count), make([][]dock, count)
	for stop := range count {
		on[stop], off[stop] = s.collider.docksAt(t, seat, t.Stops[stop].Origin)
		period += t.leg(stop)
	}
	for from := range count {
		var riding time.Duration
		for to := from; (to+1)%count != from; {
			riding += t.leg(to)
			before := t.Stops[to].Origin.Add(seat)
			to = (to + 1) % count
			if s.collider.sweep(standingBox, before, t.Stops[to].Origin.Add(seat)).Fraction < 1 {
				break // it would scrape its rider off
			}
			s.linkDocks(trip{train: train, from: from, to: to, seat: seat, longest: period + riding}, on[from], off[to], costOf(period/2+riding))
		}
	}
}

func (s *surveyor) linkDocks(journey trip, on, off []dock, cost Cost) {
	for _, start := range on {
		from := s.nodeAt(start.shore, land)
		for _, end := range off {
			if from == Nowhere || len(s.trips) > math.MaxUint16 {
				break
			}
			journey.entry, journey.exit = start.deck, end.deck
			to := s.claim(end.shore)
			if to != Nowhere && !slices.ContainsFunc(s.nodes[from].links, func(l link) bool { return l.to == to && l.kind == commute }) {
				s.connect(from, link{to: to, cost: cost, move: move{kind: commute, trip: uint16(len(s.trips))}})
				s.trips = append(s.trips, journey)
			}
		}
	}
}

// tripPhase is how far a pilot has got with a trip.
type tripPhase uint8

const (
	awaiting tripPhase = iota
	boarding
	aboard
	alighting
)

// commute waits for a train, boards it, rides it, and steps off.
func (p *Pilot) commute(body *Body, l *link, now time.Duration) (Intent, Status) {
	const lead = 0.3 // seconds that it takes to step on or off
	journey := &p.graph.trips[l.trip]
	t, at := &p.graph.collider.Trains[journey.train], body.Motion.Position()
	shore, goal := p.graph.nodes[p.route[p.next].from].at, p.graph.nodes[l.to].at
	isAt := func(stop int) bool {
		way := t.Stops[stop].Origin.Sub(t.Origin)
		return exact.Len(way) < 4 || exact.Dot(way, t.Velocity) > 0 && exact.Len(way) < min(exact.Mul(t.Speed, lead), deckMargin)
	}
	across := func(to mgl32.Vec3) float32 { return exact.Len(level(to.Sub(at))) }
	seat := t.Origin.Add(journey.seat)
	switch {
	case now-p.since > journey.longest+longestWait:
		return p.fail()
	case p.tripPhase == awaiting && across(shore) > strayDistance:
		return p.lose()
	case p.tripPhase == awaiting && isAt(journey.from) && across(shore) < cellSize:
		p.tripPhase = boarding
	case p.tripPhase == boarding && across(t.Origin.Add(journey.entry)) < deckMargin/2:
		p.tripPhase = aboard
	case p.tripPhase == aboard && isAt(journey.to):
		p.tripPhase = alighting
	case p.tripPhase == alighting && across(goal) < cellSize/2:
		p.pass(now)
		return Run(body, goal.Sub(at)), Careful
	case p.tripPhase != awaiting && at[2] < min(seat[2], goal[2])-jumpHeight:
		return p.fail() // it has fallen off
	}
	switch p.tripPhase {
	case awaiting:
		return Intent{Wish: settleAt(body, shore), Look: level(seat.Sub(at))}, Waiting
	case boarding:
		return Run(body, t.Origin.Add(journey.entry).Sub(at)), Committed
	case alighting:
		return Run(body, goal.Sub(at)), Committed
	}
	if exact.Distance(t.Origin, t.Stops[journey.to].Origin) < t.Speed {
		seat = t.Origin.Add(journey.exit)
	}
	return Intent{Wish: settleAt(body, seat), Look: level(goal.Sub(at))}, Committed
}
