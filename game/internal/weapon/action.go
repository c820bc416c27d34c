package weapon

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// work runs one of a gun's firing frames.
func (h *Hand) work(by Wielder, gun *Weapon) (gesture Gesture) {
	switch gun.Action {
	case Thrown:
		return h.throw(by, gun)
	case Single, Charged:
		gesture = h.single(by, gun)
	case Automatic:
		gesture = h.automatic(by, gun)
	case Gatling:
		gesture = h.gatling(by, gun)
	case Revolving:
		gesture = h.revolving(by, gun)
	}
	if h.Frame > gun.Fired+1 { // a gun is ready only after its first frame of idling
		h.Phase = Ready
	}
	return gesture
}

func (h *Hand) single(by Wielder, gun *Weapon) (gesture Gesture) {
	charged := gun.Action == Charged
	if charged && h.Frame == gun.Raised+1 {
		by.report(gun.Flash)
	}
	// Power armour may have drained the cells since the trigger was pulled.
	if h.Frame == gun.FiresAt && by.Kit.Loaded(by.Kit.Held) {
		h.recoil(by, gun)
		by.shoot(gun, by.muzzle(gun.Muzzle, by.View), sim.EffectBlaster)
		if by.spend(1); charged {
			by.makeNoise()
			gesture = Reel
		} else {
			by.report(gun.Flash)
		}
	}
	h.Frame++
	return gesture
}

func (h *Hand) recoil(by Wielder, gun *Weapon) {
	forward, _, _ := exact.AngleVectors(by.View)
	h.Kick = Kick{exact.Scale(forward, -gun.Push), mgl32.Vec3{-gun.Pitch, 0, 0}}
}

func (h *Hand) shake(w *entity.World) {
	h.Kick = Kick{w.Random.Scatter(mgl32.Vec3{0.35, 0.35, 0.35}), w.Random.Scatter(mgl32.Vec3{0.7, 0.7, 0.7})}
}

// automatic swaps between two frames. In the campaign, each shot lifts the aim.
func (h *Hand) automatic(by Wielder, gun *Weapon) Gesture {
	const climbPerShot, maxClimb = 1.5, 9
	switch {
	case h.Frame > gun.Fired || !by.Trigger:
		h.Frame, h.Climb = h.Frame+1, 0
		return Still
	case !by.Kit.Loaded(by.Kit.Held):
		h.Frame = gun.Fired + 1
		h.runDry(by)
		return Still
	}
	h.Frame = gun.FiresAt + gun.Fired - h.Frame
	h.shake(by.World)
	if h.Kick.Angles[0] = exact.Mul(-climbPerShot, float32(h.Climb)); !by.World.Deathmatch() {
		h.Climb = min(h.Climb+1, maxClimb)
	}
	by.shoot(gun, by.muzzle(gun.Muzzle, by.View.Add(h.Kick.Angles)), 0)
	by.spend(1)
	by.report(gun.Flash)
	return Rattle
}

// The frames of a chaingun.
const (
	gatlingSlow     = 9  // the last with one shot
	gatlingFaster   = 14 // the last with two, and the last chance to stop early
	gatlingFastest  = 21 // the last with three, from which it loops
	gatlingSpinDown = 22
)

func (h *Hand) gatling(by Wielder, gun *Weapon) Gesture {
	w := by.World
	switch {
	case h.Frame > gatlingFastest:
		h.Frame++
		return Still
	case h.Frame == gatlingFaster && !by.Trigger:
		h.Frame, h.Sound = gun.Fired+1, ""
		return Still
	case h.Frame == gatlingFastest && by.Trigger && by.Kit.Loaded(by.Kit.Held):
		h.Frame = gatlingFaster
	case h.Frame == gun.FiresAt:
		w.PlayFading(by.Entity, protocol.ChannelAuto, "weapons/chngnu1a.wav", protocol.AttenuationIdle)
	}
	if h.Frame, h.Sound = h.Frame+1, "weapons/chngnl1a.wav"; h.Frame == gatlingSpinDown {
		h.Sound = ""
		w.PlayFading(by.Entity, protocol.ChannelAuto, "weapons/chngnd1a.wav", protocol.AttenuationIdle)
	}
	shots := 1
	if h.Frame > gatlingFaster {
		shots = 3
	} else if h.Frame > gatlingSlow && by.Trigger {
		shots = 2
	}
	if shots = min(shots, by.Kit.Counts[item.Bullets]); shots <= 0 {
		h.runDry(by)
		return Rattle
	}
	h.shake(w)
	for range shots {
		by.shoot(gun, by.muzzle(gun.Muzzle.Add(w.Random.Scatter(mgl32.Vec3{0, 4, 4})), by.View), 0)
	}
	by.spend(shots)
	by.report(gun.Flash + protocol.FlashKind(shots-1))
	return Rattle
}

func (h *Hand) revolving(by Wielder, gun *Weapon) (gesture Gesture) {
	const barrels, bore = 6, 4
	barrel := h.Frame - gun.FiresAt
	if h.Frame++; barrel >= barrels {
		return Still
	}
	h.Sound = "weapons/hyprbl1a.wav"
	if by.Trigger && !by.Kit.Loaded(by.Kit.Held) {
		h.runDry(by)
	} else if by.Trigger {
		var glow sim.Effects
		if barrel%3 == 0 { // a light on every bolt would be too many
			glow = sim.EffectHyperblaster
		}
		sin, cos := exact.Sincos(float32(barrel+1) * (2 * math.Pi / barrels))
		h.recoil(by, gun)
		by.shoot(gun, by.muzzle(exact.MulAdd(gun.Muzzle, bore, mgl32.Vec3{-sin, 0, cos}), by.View), glow)
		by.spend(1)
		by.report(gun.Flash)
		gesture = Shoot
	}
	switch {
	case barrel < barrels-1:
	case by.Trigger && by.Kit.Loaded(by.Kit.Held):
		h.Frame = gun.FiresAt
	default:
		h.Sound = ""
		by.World.Play(by.Entity, protocol.ChannelAuto, "weapons/hyprbd1a.wav")
	}
	return gesture
}

// A hand grenade's frames and times.
const (
	pinFrame  = 5
	holdFrame = 11
	fuseTime  = 3 * time.Second
	throwRest = time.Second
)

func (h *Hand) throw(by Wielder, gun *Weapon) (gesture Gesture) {
	now := by.World.Now
	switch h.Frame {
	case pinFrame:
		by.World.Play(by.Entity, protocol.ChannelWeapon, "weapons/hgrena1b.wav")
	case holdFrame:
		if h.Fuse == 0 {
			h.Fuse, h.Sound = now+fuseTime+2*entity.Frame, "weapons/hgrenc1b.wav"
		}
		if now >= h.Fuse {
			h.Frame = gun.Fired
			h.Release(by)
			return Still
		}
		if by.Trigger {
			return Still
		}
	case gun.FiresAt:
		h.Release(by)
		gesture = Throw
	case gun.Fired:
		if now < h.Rest {
			return Still
		}
		h.Phase = Ready
	}
	h.Frame++
	return gesture
}

// Release lets go of a live grenade, if there is one. The longer it was held, the
// harder it is thrown; from a dying hand, it goes off at once.
func (h *Hand) Release(by Wielder) {
	if h.Fuse == 0 {
		return
	}
	gun, left := Of(item.Grenades), h.Fuse-by.World.Now
	if by.Entity.Health <= 0 {
		left = 0
	}
	h.Fuse, h.Rest, h.Sound = 0, by.World.Now+throwRest, ""
	speed := gun.Speed + exact.Mul(gun.Speed, entity.Seconds(fuseTime-left)/entity.Seconds(fuseTime))
	by.spend(1)
	by.soundQuad()
	attack.Grenade{Damage: by.boost(gun.Damage.In(by.World)), Radius: gun.Radius, Speed: speed, Fuse: left, ByHand: true}.
		Fire(by.World, by.muzzle(gun.Muzzle, by.View))
}
