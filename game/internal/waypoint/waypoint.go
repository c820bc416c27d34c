// Package waypoint is the marks that trains and monsters travel between.
package waypoint

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/server"
)

// Register adds path_corner and point_combat.
func Register(c *entity.Catalog) {
	c.Kinds(new(Point))
	c.Class("path_corner", spawnCorner)
	c.Class("point_combat", entity.CampaignOnly(spawnCombatPoint))
}

// Point is the behaviour of a path_corner or a point_combat.
type Point struct {
	Next    string         // the name of the point after it
	Arrival entity.Targets // fired by whatever reaches it, if it has a Target
	Wait    time.Duration  // negative for until told to go on

	Teleport bool // a corner that is jumped to, not travelled to
	Combat   bool // a point_combat, where a monster runs before it fights
	Hold     bool // and then stays
}

// Kind implements [entity.Behaviour].
func (*Point) Kind() string { return "waypoint" }

// Follower is the behaviour of a monster that walks from point to point.
type Follower interface {
	// Reach is called whenever e touches any point, not only the one it makes for.
	Reach(w *entity.World, e, at *entity.Entity, point *Point)
}

// Of returns e's behaviour as a point. Any other entity is a point that leads nowhere.
func Of(e *entity.Entity) Point {
	if point, ok := e.Behaviour.(*Point); ok {
		return *point
	}
	return Point{}
}

// Arrive fires the pathtarget of the point at.
func (p *Point) Arrive(w *entity.World, at, activator *entity.Entity) {
	if p.Arrival.Target != "" {
		p.Arrival.Fire(w, at, activator)
	}
}

// Touch tells a follower that it is here.
func (p *Point) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	if follower, ok := contact.Other.Behaviour.(Follower); ok {
		follower.Reach(w, contact.Other, e, p)
	}
}

func spawnPoint(w *entity.World, e *entity.Entity, keys *entity.Keys) *Point {
	p := entity.Attach[Point](w, e)
	p.Arrival, p.Wait = keys.Targets(), keys.Duration("wait", 0)
	p.Next, p.Arrival.Target = p.Arrival.Target, p.Arrival.Path
	e.Shape, e.Hidden = server.ShapeTrigger, true
	w.Link(e)
	return p
}

func spawnCorner(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if e.Name == "" {
		keys.Reject("it has no targetname")
		return
	}
	e.Box = entity.Cube(8)
	spawnPoint(w, e, keys).Teleport = keys.Flags.Has(1)
}

func spawnCombatPoint(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	e.Box = entity.Column(8, -16, 16)
	p := spawnPoint(w, e, keys)
	p.Combat, p.Hold = true, keys.Flags.Has(1)
}
