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
	case Hooked:
		h.grapple(by, gun)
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
		by.spend(1)
		if charged {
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

// automatic alternates between two frames, with a shot in each, while the aim climbs.
func (h *Hand) automatic(by Wielder, gun *Weapon) Gesture {
	const climbPitch, mostClimb = -1.5, 9
	if !by.Trigger || h.Frame > gun.Fired {
		h.Frame, h.Climb = h.Frame+1, 0
		return Still
	}
	if !by.Kit.Loaded(by.Kit.Held) {
		h.Frame = gun.Fired + 1
		h.runDry(by)
		return Still
	}
	h.Frame = gun.FiresAt + gun.Fired - h.Frame
	h.shake(by.World)
	h.Kick.Angles[0] = exact.Mul(climbPitch, float32(h.Climb))
	if by.World.MuzzleClimb {
		h.Climb = min(h.Climb+1, mostClimb)
	}
	by.shoot(gun, by.muzzle(gun.Muzzle, by.View.Add(h.Kick.Angles)), 0)
	by.spend(1)
	by.report(gun.Flash)
	return Rattle
}

// spin moves a chaingun on by a frame, and returns how many bullets it is to fire.
func (h *Hand) spin(by Wielder, gun *Weapon) (bullets int) {
	const halfSpeed, fullSpeed, lastShot = 9, 14, 21 // frames
	from := h.Frame
	h.Frame++
	if from > lastShot {
		return 0
	}
	h.Sound = "weapons/chngnl1a.wav"
	switch {
	case from == gun.FiresAt:
		by.World.PlayFading(by.Entity, protocol.ChannelAuto, "weapons/chngnu1a.wav", protocol.AttenuationIdle)
	case from == fullSpeed && !by.Trigger:
		h.Frame, h.Sound = gun.Fired+1, ""
		return 0
	case from == lastShot && by.Trigger && by.Kit.Loaded(by.Kit.Held):
		h.Frame = fullSpeed + 1
	case from == lastShot:
		h.Sound = ""
		by.World.PlayFading(by.Entity, protocol.ChannelAuto, "weapons/chngnd1a.wav", protocol.AttenuationIdle)
	}
	switch {
	case from >= fullSpeed:
		return 3
	case from >= halfSpeed && by.Trigger:
		return 2
	}
	return 1
}

func (h *Hand) gatling(by Wielder, gun *Weapon) Gesture {
	bullets := h.spin(by, gun)
	if bullets == 0 {
		return Still
	}
	bullets = min(bullets, by.Kit.Counts[by.Kit.Held.Item().Ammo])
	if bullets <= 0 {
		h.runDry(by)
		return Rattle
	}
	h.shake(by.World)
	for range bullets {
		by.shoot(gun, by.muzzle(gun.Muzzle.Add(by.World.Random.Scatter(mgl32.Vec3{0, 4, 4})), by.View), 0)
	}
	by.spend(bullets)
	by.report(gun.Flash + protocol.FlashKind(bullets-1))
	return Rattle
}

func (h *Hand) revolving(by Wielder, gun *Weapon) (gesture Gesture) {
	const barrels, radius = 6, 4
	barrel := h.Frame - gun.FiresAt
	h.Frame++
	if barrel >= barrels {
		return Still
	}
	h.Sound = "weapons/hyprbl1a.wav"
	if by.Trigger && by.Kit.Loaded(by.Kit.Held) {
		sin, cos := exact.Sincos(exact.Mul(float32(barrel+1), 2*math.Pi/barrels))
		light := [barrels]sim.Effects{0: sim.EffectHyperblaster, 3: sim.EffectHyperblaster}[barrel]
		h.recoil(by, gun)
		by.shoot(gun, by.muzzle(exact.MulAdd(gun.Muzzle, radius, mgl32.Vec3{-sin, 0, cos}), by.View), light)
		by.spend(1)
		by.report(gun.Flash)
		gesture = Shoot
	} else if by.Trigger {
		h.runDry(by)
	}
	if last := barrel == barrels-1; last && by.Trigger && by.Kit.Loaded(by.Kit.Held) {
		h.Frame = gun.FiresAt
	} else if last {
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
	by.countShot()
	attack.Grenade{Damage: by.boost(gun.Damage.In(by.World)), Radius: gun.Radius, Speed: speed, Fuse: left, ByHand: true}.
		Fire(by.World, by.muzzle(gun.Muzzle, by.View))
}
