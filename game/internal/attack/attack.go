// Package attack is the shots and blows that players, monsters and traps share. Each
// is a value with the numbers that differ between them, and a Fire method.
package attack

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Register adds the projectiles' behaviours.
func Register(c *entity.Catalog) {
	c.Kinds(new(bolt), new(rocket), new(grenade), new(bfgBall), new(bfgBurst))
}

// Muzzle is who shoots, from where, and which way.
type Muzzle struct {
	Shooter   *entity.Entity
	Origin    mgl32.Vec3
	Direction mgl32.Vec3 // of unit length
}

// Dodger is the behaviour of a monster that may get out of a projectile's way.
type Dodger interface {
	// Dodge follows a player's shot at e from in front, which will hit after a time.
	Dodge(w *entity.World, e, shooter *entity.Entity, impact time.Duration)
}

// gunRange is as far as a shot goes.
const gunRange = 8192

// Projectile is the part that all projectiles' behaviours share.
type Projectile struct {
	Shooter entity.Handle
}

// attacker is who is to blame. One who has left the game blames the projectile.
func (p *Projectile) attacker(w *entity.World, e *entity.Entity) *entity.Entity {
	return w.GetOr(p.Shooter, e)
}

// strikes reports whether a contact sets the projectile off. The sky swallows it.
func (p *Projectile) strikes(w *entity.World, e *entity.Entity, contact entity.Contact) bool {
	if contact.Surface&world.SurfaceSky != 0 {
		w.Remove(e)
		return false
	}
	return contact.Other.Handle() != p.Shooter
}

// launch makes a projectile, which the caller gives a behaviour and links.
func (m Muzzle) launch(w *entity.World, class, model string, speed float32) *entity.Entity {
	e := w.Create(class)
	e.State.Origin, e.State.OldOrigin, e.State.Angles = m.Origin, m.Origin, exact.VectorAngles(m.Direction)
	e.State.Models[0] = w.Model(model)
	e.Movement, e.Velocity = entity.Missile, exact.Scale(m.Direction, speed)
	e.Shape, e.Clip, e.Owner = server.ShapeBox, world.BlocksShot, m.Shooter.ID()
	return e
}

// release sends a projectile on its way. When a wall is between the shooter and the
// muzzle, it starts on the shooter's side, so that it cannot pass through.
func (m Muzzle) release(w *entity.World, e *entity.Entity) {
	if hit := w.Ray(m.Shooter.State.Origin, m.Origin, world.BlocksShot, m.Shooter); hit.Fraction < 1 && !hit.StartSolid {
		e.State.Origin, e.State.OldOrigin = hit.End, hit.End
	}
	w.Link(e)
}

// alert lets a monster in the line of a player's fire dodge a projectile.
func (m Muzzle) alert(w *entity.World, speed float32) {
	if !w.HasMonsters || !m.Shooter.Is(entity.Player) || w.Skill == entity.Easy && !w.Random.Chance(0.25) {
		return
	}
	hit := w.Ray(m.Origin, exact.MulAdd(m.Origin, gunRange, m.Direction), world.BlocksShot, m.Shooter)
	target := hit.Entity
	if dodger, ok := target.Behaviour.(Dodger); ok && target.Health > 0 && Faces(target, m.Shooter.State.Origin) {
		dodger.Dodge(w, target, m.Shooter, entity.Duration((exact.Distance(m.Origin, hit.End)-target.Box.Maxs[0])/speed))
	}
}

// Faces reports whether a point is in front of e.
func Faces(e *entity.Entity, point mgl32.Vec3) bool {
	const frontal = 0.3
	forward, _, _ := exact.AngleVectors(e.State.Angles)
	toward, _ := exact.Normalize(point.Sub(e.State.Origin))
	return exact.Dot(forward, toward) > frontal
}

// Offset returns a point given as forward, right and straight up from an origin.
func Offset(origin, forward, right, offset mgl32.Vec3) mgl32.Vec3 {
	point := exact.MulAdd(exact.MulAdd(origin, offset[0], forward), offset[1], right)
	point[2] += offset[2]
	return point
}
