package bot

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/sim"
)

// view is all that bots are shown of a level.
type view struct {
	Arena
	level  *entity.World
	sight  sight
	survey *nav.Pending
	// wakeAt is when the bots first move, and so the tick that waits for the survey if need be.
	wakeAt time.Duration
	gates  []entity.Handle // the leader of each of the graph's gates
	trains []entity.Handle
	spots  []itemSpot // by slot
}

// itemSpot remembers the node of an item, which seldom moves.
type itemSpot struct {
	origin mgl32.Vec3
	node   nav.Node
	known  bool
}

// The bots stand still while a level is surveyed: for as long as that takes on a slow computer,
// judging by the level's size.
const (
	pausePerBrush = time.Millisecond
	longestPause  = 2 * time.Second
)

func newView(w *entity.World) *view {
	terrain, gates := TerrainOf(w)
	v := &view{level: w, sight: sight{Space: w.Space(), level: w.Map}, gates: gates, trains: trainsOf(w, terrain)}
	v.Space, v.Harmless = &v.sight, w.SafeAllies
	v.survey = nav.StartSurvey(terrain)
	v.wakeAt = w.Now + min(time.Duration(len(w.Map.Brushes))*pausePerBrush, longestPause).Truncate(entity.Frame)
	return v
}

// routes waits for the survey.
func (v *view) routes() *nav.Graph {
	if v.Graph != nil {
		return v.Graph
	}
	v.Graph = v.survey.Wait()
	switch w := v.level; v.Graph.Len() {
	case 0:
		w.Warnf(nil, "bots find no footing at any start, so they can only wander")
	case nav.MaxNodes:
		w.Warnf(nil, "bots keep to the %d places nearest to the starts", nav.MaxNodes)
	}
	return v.Graph
}

func (v *view) refresh(w *entity.World) {
	v.routes()
	v.sight.occluders = v.sight.occluders[:0]
	v.Now, v.Players, v.Pickups, v.Missiles = w.Now, v.Players[:0], v.Pickups[:0], v.Missiles[:0]
	for i, handle := range v.gates {
		v.Graph.SetPose(i, PoseOf(w.Get(handle)))
	}
	for i, handle := range v.trains {
		if train := w.Get(handle); train != nil {
			v.Graph.SetTrain(i, train.State.Origin, train.Velocity)
		}
	}
	if v.Objective == nil { // the survey may have come before the flags
		v.Objective = newObjective(w, v.Graph)
	}
	if v.Objective != nil {
		v.Objective.refresh(w, v.Graph)
	}
	for e := range w.All() {
		v.sight.note(e)
		switch behaviour := e.Behaviour.(type) {
		case *player.Player:
			if behaviour.Stage == player.Playing && !behaviour.Watching && !e.Is(entity.Dead|entity.NoTarget) {
				team, _ := player.RulesetOf(w).Team(w, behaviour)
				v.Players = append(v.Players, Player{
					ID: e.ID(), Team: team, Origin: e.State.Origin, Velocity: e.Velocity,
					Ducked: behaviour.Motion.Flags&sim.Ducked != 0, Grounded: e.OnGround(), Firing: behaviour.Buttons&sim.ButtonAttack != 0,
				})
			}
		case *item.Pickup:
			if behaviour.Source == item.Placed || e.OnGround() {
				v.Pickups = append(v.Pickups, Pickup{
					ID: e.ID(), Kind: behaviour.Item, Origin: e.State.Origin, Node: v.nodeOf(e),
					Present: !e.Hidden, Dropped: behaviour.Source != item.Placed,
				})
			}
		case *ruleset.Tech:
			if e.OnGround() {
				v.Pickups = append(v.Pickups, Pickup{ID: e.ID(), Kind: behaviour.Item, Origin: e.State.Origin, Node: v.nodeOf(e), Present: true, Dropped: true})
			}
		default:
			if e.Owner != sim.World && (e.Movement == entity.Missile || e.Movement == entity.Bounce) {
				v.Missiles = append(v.Missiles, Missile{Owner: e.Owner, Origin: e.State.Origin, Velocity: e.Velocity})
			}
		}
	}
}

func (v *view) nodeOf(pickup *entity.Entity) nav.Node {
	for int(pickup.ID()) >= len(v.spots) {
		v.spots = append(v.spots, itemSpot{})
	}
	spot := &v.spots[pickup.ID()]
	if origin := pickup.State.Origin; !spot.known || spot.origin != origin {
		*spot = itemSpot{origin, nodeOfItem(v.Graph, origin), true}
	}
	return spot.node
}

func nodeOfItem(graph *nav.Graph, origin mgl32.Vec3) nav.Node {
	const reach = 72 // with a jump
	return graph.Nearest(raised(origin, 8), reach)
}

// describeSelf fills in what a client would know of its player, whose last command had
// the given angles.
func describeSelf(self *Self, w *entity.World, e *entity.Entity, angles [3]int16) {
	p := player.Of(e)
	self.Motion, self.Grounded, self.Swimming = p.Motion, e.OnGround(), e.WaterLevel >= sim.WaterAtWaist
	self.Motion.SetPosition(e.State.Origin)
	self.Motion.SetSpeed(e.Velocity)
	for axis, angle := range angles {
		self.Motion.DeltaAngles[axis] -= angle
	}
	self.Motion.Type = sim.MoveNormal
	if w.Exit.Intermission {
		self.Motion.Type = sim.MoveFrozen
	}
	self.Mishap = e.Is(entity.Dead) && !w.Get(p.Killer).Is(entity.Player)
	self.Team, _ = player.RulesetOf(w).Team(w, p)
	self.Health, self.Air, self.Bag = e.Health, p.Lungs.AirUntil-w.Now, p.Gear.Bag
	self.Ready, self.Boosted = p.Hand.Eager(w), p.Gear.Quad > w.Now || p.Gear.Tech() == item.PowerAmplifier
}
