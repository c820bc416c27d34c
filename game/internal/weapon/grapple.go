package weapon

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	hookModel = "models/weapons/grapple/hook/tris.md2"
	// hangDistance is how near the eye comes to the hook before the player hangs.
	hangDistance = 64
	// softLanding is how long after letting go a fall still does no harm.
	softLanding = 200 * time.Millisecond
)

// Register adds the grapple's hook.
func Register(c *entity.Catalog) { c.Kinds(new(hook)) }

// Holder is the behaviour of a player, as its hook sees it.
type Holder interface {
	Wield(w *entity.World, e *entity.Entity) (*Hand, Wielder)
}

// Cable is the state of a player's grapple. It may stay out while another gun is in hand.
type Cable struct {
	Hook      entity.Handle
	Holding   bool // the hook has caught, and pulls
	Hanging   bool // the player has come up to it
	SoftUntil time.Duration
}

// Cushions reports whether the grapple spares the player a fall just now.
func (c *Cable) Cushions(w *entity.World) bool { return c.Holding || w.Now < c.SoftUntil }

type hook struct {
	Owner, Anchor entity.Handle
	Offset        mgl32.Vec3 // from the anchor's origin
}

func (*hook) Kind() string { return "hook" }

// grapple throws the hook, and stays on its last firing frame for as long as the trigger is held.
func (h *Hand) grapple(by Wielder, gun *Weapon) {
	switch {
	case h.Frame == gun.FiresAt && h.Cable.Hook == (entity.Handle{}):
		h.recoil(by, gun)
		h.throwHook(by, gun)
	case h.Frame == gun.Fired && by.Kit.Wanted != item.None && h.Cable.Holding:
		h.Phase, h.Frame = Lowering, gun.Idled
	case h.Frame == gun.Fired && by.Trigger:
		return
	}
	h.Frame++
}

func (h *Hand) throwHook(by Wielder, gun *Weapon) {
	w, from := by.World, by.muzzle(gun.Muzzle, by.View)
	e := w.Create("hook")
	e.State.Origin = w.Ray(by.Entity.State.Origin, from.Origin, world.BlocksShot, by.Entity).End
	e.State.OldOrigin, e.State.Angles, e.State.Models[0] = e.State.Origin, exact.VectorAngles(from.Direction), w.Model(hookModel)
	e.Movement, e.Velocity = entity.Missile, exact.Scale(from.Direction, gun.Speed)
	e.Shape, e.Clip, e.Owner = server.ShapeBox, world.BlocksShot, by.Entity.ID()
	e.Contents = world.Corpse // so that nobody is stopped by running into it
	entity.Attach[hook](w, e).Owner = by.Entity.Handle()
	w.Link(e)
	h.Cable = Cable{Hook: e.Handle()}
	by.Kit.Sound(w, by.Entity, protocol.ChannelWeapon, "weapons/grapple/grfire.wav")
	by.soundPowers()
}

// Unhook lets go of the hook, if it is out. The player keeps its speed.
func (h *Hand) Unhook(by Wielder) {
	if h.Cable.Hook != (entity.Handle{}) {
		by.World.Remove(by.World.Get(h.Cable.Hook))
		h.Cable = Cable{SoftUntil: by.World.Now + softLanding}
		by.Kit.Sound(by.World, by.Entity, protocol.ChannelWeapon, "weapons/grapple/grreset.wav")
	}
}

// Pull follows each of the player's moves. It reels the player in, or lets go.
func (h *Hand) Pull(by Wielder) {
	w, e := by.World, by.World.Get(h.Cable.Hook)
	if e == nil || by.Kit.Held == item.Grapple && !by.Trigger && h.Phase != Lowering {
		h.Unhook(by)
		return
	}
	if !h.Cable.Holding {
		return
	}
	direction, distance := exact.Normalize(e.State.Origin.Sub(by.Entity.Eye()))
	if distance < hangDistance && !h.Cable.Hanging {
		h.Cable.Hanging = true
		by.Kit.Sound(w, by.Entity, protocol.ChannelWeapon, "weapons/grapple/grhang.wav")
	}
	by.Entity.Velocity = exact.Scale(direction, Of(item.Grapple).Speed)
	by.Entity.Velocity[2] -= exact.Mul(w.Gravity, entity.Seconds(entity.Frame))
}

// wielder returns the player whose hook this still is, or else removes it.
func (k *hook) wielder(w *entity.World, e *entity.Entity) (hand *Hand, by Wielder, ok bool) {
	if owner := w.Get(k.Owner); owner != nil {
		if holder, ok := owner.Behaviour.(Holder); ok {
			hand, by = holder.Wield(w, owner)
		}
	}
	if hand == nil || hand.Cable.Hook != e.Handle() {
		w.Remove(e)
		return nil, by, false
	}
	return hand, by, true
}

// Tick keeps the hook on its anchor, and shows the cable.
func (k *hook) Tick(w *entity.World, e *entity.Entity) {
	hand, by, ok := k.wielder(w, e)
	if !ok {
		return
	}
	if hand.Cable.Holding {
		anchor := w.Get(k.Anchor)
		if anchor == nil || anchor.Shape == server.ShapeNone {
			hand.Unhook(by)
			return
		}
		e.State.Origin = anchor.State.Origin.Add(k.Offset)
		w.Link(e)
	}
	origin, start := by.Entity.State.Origin, by.muzzle(mgl32.Vec3{16, 16, 0}, by.View).Origin
	if exact.Distance(start, e.State.Origin) >= hangDistance {
		cable := protocol.TempEntity{Kind: protocol.TempGrappleCable, Entity: by.Entity.ID(), Origin: origin, End: e.State.Origin, Offset: start.Sub(origin)}
		w.EffectFrom(e.State.Origin, server.ReachSight, cable)
	}
}

// Touch catches hold of anything but the sky and what can be hurt.
func (k *hook) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	hand, by, ok := k.wielder(w, e)
	if !ok || hand.Cable.Holding || contact.Other == by.Entity {
		return
	}
	blow := damage.Blow{
		Amount: Of(item.Grapple).Damage.In(w), Knockback: 1, Cause: damage.Grapple, Inflictor: e, Attacker: by.Entity,
		Direction: e.Velocity, Point: e.State.Origin, Normal: contact.Normal,
	}
	switch {
	case contact.Surface&world.SurfaceSky != 0:
		hand.Unhook(by)
	case contact.Other.Is(entity.Vulnerable):
		damage.Deal(w, contact.Other, blow)
		hand.Unhook(by)
	default:
		hand.Cable.Holding = true
		k.Anchor, k.Offset = contact.Other.Handle(), e.State.Origin.Sub(contact.Other.State.Origin)
		e.Shape, e.Movement, e.Velocity = server.ShapeNone, entity.Fixed, mgl32.Vec3{}
		blow.Spark(w)
		by.Kit.Sound(w, by.Entity, protocol.ChannelWeapon, "weapons/grapple/grpull.wav")
		by.Kit.Sound(w, e, protocol.ChannelWeapon, "weapons/grapple/grhit.wav")
	}
}
