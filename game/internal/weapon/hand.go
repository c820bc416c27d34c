package weapon

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world/exact"
)

// Hand is the state of the gun that a player holds. It takes a step every frame.
type Hand struct {
	Phase    Phase
	Frame    uint16
	NextStep time.Duration
	LastStep time.Duration
	Sound    string // looped while it fires

	Kick, OldKick Kick // of the last step, and the one before
	Climb         int  // shots in a row that have lifted a machinegun's aim

	Fuse  time.Duration // when the grenade in hand goes off; zero for none
	Rest  time.Duration // when the next one can be taken
	Click entity.Throttle
	Cable Cable
}

// Phase is what a hand is doing.
type Phase uint8

// The phases.
const (
	Raising Phase = iota
	Ready
	Firing
	Lowering
)

// Kick is the jolt that a shot gives the view.
type Kick struct{ Offset, Angles mgl32.Vec3 }

// Gesture is what a step asks of the player's body.
type Gesture uint8

// The gestures.
const (
	Still Gesture = iota
	Draw
	Holster
	Shoot
	Rattle // the same, cut short by the next shot
	Throw
	Reel // from the BFG, which throws the view about
)

// Wielder is a player as a gun sees it during one step.
type Wielder struct {
	World   *entity.World
	Entity  *entity.Entity
	Kit     *item.Kit
	View    mgl32.Vec3
	Side    float32 // 1 for the right hand, -1 for the left, 0 for the middle
	Trigger bool    // it is held, or was tapped since the last step
}

// Due reports whether it is time for a step.
func (h *Hand) Due(w *entity.World) bool { return w.Now >= h.NextStep }

// Eager reports whether the next step may be taken early, for a gun to answer its
// trigger at once. The one after it is no earlier, so tapping gains nothing.
func (h *Hand) Eager(w *entity.World) bool {
	return h.Phase == Ready && h.NextStep < w.Now+entity.Frame
}

// Step advances the gun by a frame. The Time Accel makes that two, as does a grapple
// that is not firing, unless the first one ends a phase.
func (h *Hand) Step(by Wielder) Gesture {
	h.LastStep, h.NextStep = by.World.Now, max(h.NextStep, by.World.Now)+entity.Frame
	h.OldKick, h.Kick = h.Kick, Kick{}
	phase, action := h.Phase, Of(by.Kit.Held).Action
	gesture := h.advance(by)
	hasty := by.Kit.Counts[item.TimeAccel] > 0 && action != Thrown
	if action == Hooked {
		hasty = phase != Firing
	}
	if hasty && h.Phase == phase && by.Entity.Health > 0 {
		gesture = max(gesture, h.advance(by))
	}
	return gesture
}

func (h *Hand) advance(by Wielder) Gesture {
	gun := Of(by.Kit.Held)
	switch h.Phase {
	case Raising:
		h.Frame++
		if h.Frame > gun.Raised {
			h.Phase, h.Frame = Ready, gun.Fired+1
		}
	case Lowering:
		return h.lower(by, gun)
	case Firing:
		return h.work(by, gun)
	case Ready:
		return h.wait(by, gun)
	}
	return Still
}

// Change puts the wanted gun in the hand.
func (h *Hand) Change(kit *item.Kit) Gesture {
	if kit.Wanted != item.None {
		kit.Previous, kit.Held, kit.Wanted = kit.Held, kit.Wanted, item.None
	}
	h.Phase, h.Frame, h.Climb, h.Sound = Raising, 0, 0, ""
	return Draw
}

// holsterFrames is how long before a gun is gone that the body starts to put it away.
const holsterFrames = 4

func (h *Hand) lower(by Wielder, gun *Weapon) Gesture {
	if h.Frame >= gun.Lowered {
		return h.Change(by.Kit)
	}
	h.Frame++
	if gun.Lowered-h.Frame == holsterFrames-1 {
		return Holster
	}
	return Still
}

func (h *Hand) wait(by Wielder, gun *Weapon) Gesture {
	switch {
	case by.Kit.Wanted != item.None && gun.Action == Thrown:
		return h.Change(by.Kit)
	case by.Kit.Wanted != item.None:
		h.Phase, h.Frame = Lowering, gun.Idled+1
		if gun.Lowered-h.Frame < holsterFrames {
			return Holster
		}
	case !by.Trigger:
		h.idle(by.World, gun)
	case !by.Kit.Loaded(by.Kit.Held):
		h.runDry(by)
	case gun.Action == Thrown:
		h.Phase, h.Frame = Firing, 1
	default:
		h.Phase, h.Frame = Firing, gun.Raised+1
		return max(h.work(by, gun), Shoot)
	}
	return Still
}

func (h *Hand) idle(w *entity.World, gun *Weapon) {
	const restFrames = 16 // on average
	switch {
	case h.Frame >= gun.Idled:
		h.Frame = gun.Fired + 1
	case !slices.Contains(gun.Rests, h.Frame) || w.Random.Intn(restFrames) == 0:
		h.Frame++
	}
}

// runDry clicks, and reaches for the best gun that is safe to fire unthinkingly.
func (h *Hand) runDry(by Wielder) {
	if h.Click.Allow(by.World, time.Second) {
		by.World.Play(by.Entity, protocol.ChannelVoice, "weapons/noammo.wav")
	}
	for _, id := range [...]item.ID{item.Railgun, item.Hyperblaster, item.Chaingun, item.Machinegun, item.SuperShotgun, item.Shotgun} {
		if by.Kit.Loaded(id) {
			by.Kit.Wanted = id
			return
		}
	}
	by.Kit.Wanted = item.Blaster
}

// Jolt returns the view's kick now. It eases from step to step, as a client eases
// between the snapshots of a game whose ticks are whole frames.
func (h *Hand) Jolt(w *entity.World) Kick {
	share := min(entity.Seconds(w.Now-h.LastStep)/entity.Seconds(entity.Frame), 1)
	return Kick{exact.Lerp(h.OldKick.Offset, h.Kick.Offset, share), exact.Lerp(h.OldKick.Angles, h.Kick.Angles, share)}
}
