package bot

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/sim"
)

// view is all that bots are shown of a level.
type view struct {
	Arena
	level *entity.World
	gates []entity.Handle // the leader of each of the graph's gates
	spots []itemSpot      // by slot
}

// itemSpot remembers the node of an item, which seldom moves.
type itemSpot struct {
	origin mgl32.Vec3
	node   nav.Node
	known  bool
}

func newView(w *entity.World) *view {
	terrain, gates := TerrainOf(w)
	v := &view{Arena: Arena{Space: w.Space(), Graph: nav.Survey(terrain)}, level: w, gates: gates}
	switch v.Graph.Len() {
	case 0:
		w.Warnf(nil, "bots find no footing at any start, so they can only wander")
	case nav.MaxNodes:
		w.Warnf(nil, "bots keep to the %d places nearest to the starts", nav.MaxNodes)
	}
	return v
}

func (v *view) refresh(w *entity.World) {
	v.Now, v.Players, v.Pickups, v.Missiles = w.Now, v.Players[:0], v.Pickups[:0], v.Missiles[:0]
	for i, handle := range v.gates {
		v.Graph.SetPose(i, PoseOf(w.Get(handle)))
	}
	for e := range w.All() {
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
		const reach = 72 // with a jump
		*spot = itemSpot{origin, v.Graph.Nearest(origin.Add(mgl32.Vec3{0, 0, 8}), reach), true}
	}
	return spot.node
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
}
