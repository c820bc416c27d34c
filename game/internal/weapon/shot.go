package weapon

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	// belowEye is how far under the eye a gun is held.
	belowEye = 8
	// barrelYaw is how far to each side a super shotgun's barrels point, in degrees.
	barrelYaw = 5
	// rocketLuck is the most by which a direct hit falls short of a rocket's damage.
	rocketLuck = 20

	launcherFuse = 2500 * time.Millisecond
)

func (by Wielder) muzzle(offset, angles mgl32.Vec3) attack.Muzzle {
	forward, right, _ := exact.AngleVectors(angles)
	offset = mgl32.Vec3{offset[0], offset[1] * by.Side, offset[2] + by.Entity.EyeHeight - belowEye}
	return attack.Muzzle{Shooter: by.Entity, Origin: attack.Offset(by.Entity.State.Origin, forward, right, offset), Direction: forward}
}

func (by Wielder) quad() bool { return by.Kit.Quad > by.World.Now }

func (by Wielder) boost(amount int) int {
	if by.quad() {
		return 4 * amount
	}
	return amount
}

// Marksman is the behaviour of a wielder whose shots are counted.
type Marksman interface {
	// Fired comes before each shot does any damage.
	Fired()
}

func (by Wielder) countShot() {
	if marksman, ok := by.Entity.Behaviour.(Marksman); ok {
		marksman.Fired()
	}
}

// shoot fires one shot of a gun. The effect is a bolt's.
func (by Wielder) shoot(gun *Weapon, from attack.Muzzle, effect sim.Effects) {
	by.countShot()
	w := by.World
	amount, knockback := by.boost(gun.Damage.In(w)), by.boost(gun.Knockback.In(w))
	bullets := attack.Bullets{Damage: amount, Knockback: knockback, Pellets: gun.Pellets, Spread: gun.Spread, Cause: gun.Cause}
	switch gun.Shot {
	case Bolt:
		attack.Bolt{Damage: amount, Speed: gun.Speed, Effect: effect, Cause: gun.Cause}.Fire(w, from)
	case Bullets:
		bullets.Fire(w, from)
	case TwoShells:
		for _, yaw := range [...]float32{-barrelYaw, barrelYaw} {
			from.Direction, _, _ = exact.AngleVectors(by.View.Add(mgl32.Vec3{0, yaw, 0}))
			bullets.Fire(w, from)
		}
	case Grenade:
		attack.Grenade{Damage: amount, Radius: gun.Radius, Speed: gun.Speed, Fuse: launcherFuse}.Fire(w, from)
	case Rocket:
		direct := amount - by.boost(1+w.Random.Intn(rocketLuck))
		attack.Rocket{Damage: direct, SplashDamage: amount, Radius: gun.Radius, Speed: gun.Speed}.Fire(w, from)
	case Rail:
		attack.Rail{Damage: amount, Knockback: knockback}.Fire(w, from)
	case Ball:
		attack.BFG{Damage: amount, Radius: gun.Radius, Speed: gun.Speed}.Fire(w, from)
	}
}

// spend takes the ammunition for some shots.
func (by Wielder) spend(shots int) {
	if held := by.Kit.Held.Item(); !by.World.Options.Has(entity.InfiniteAmmo) {
		by.Kit.Counts[held.Ammo] = max(by.Kit.Counts[held.Ammo]-shots*held.Cost, 0)
	}
}

// report makes the flash and noise of a shot.
func (by Wielder) report(flash protocol.FlashKind) {
	by.World.Flash(by.Entity, flash, by.Kit.SilencedShots > 0)
	by.makeNoise()
}

func (by Wielder) soundQuad() {
	if by.quad() {
		by.World.Play(by.Entity, protocol.ChannelItem, "items/damage3.wav")
	}
}

// soundPowers plays the sound of the quad or the tech that is at work on a shot.
func (by Wielder) soundPowers() {
	w, kit := by.World, by.Kit
	switch tech := kit.Tech(); {
	case tech == item.PowerAmplifier && by.quad():
		kit.SoundTech(w, by.Entity, "ctf/tech2x.wav", time.Second)
		return
	case tech == item.PowerAmplifier:
		kit.SoundTech(w, by.Entity, "ctf/tech2.wav", time.Second)
	case tech == item.TimeAccel:
		kit.SoundTech(w, by.Entity, "ctf/tech3.wav", time.Second)
	}
	by.soundQuad()
}

func (by Wielder) makeNoise() {
	by.soundPowers()
	if by.Kit.SilencedShots > 0 {
		by.Kit.SilencedShots--
	} else {
		by.World.MakeNoise(by.Entity, by.Entity.Eye())
	}
}
