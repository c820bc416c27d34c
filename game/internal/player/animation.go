package player

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/weapon"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// clip is a run of the frames that all player models share. It may go backwards.
type clip struct{ first, last uint16 }

func (c clip) reversed() clip { return clip{c.last, c.first} }

// stance is a clip for standing and one for crouching.
type stance struct{ standing, crouching clip }

func (s stance) when(ducked bool) clip {
	if ducked {
		return s.crouching
	}
	return s.standing
}

var (
	idling   = stance{clip{0, 39}, clip{135, 153}}
	running  = stance{clip{40, 45}, clip{154, 159}}
	shooting = stance{clip{46, 53}, clip{160, 168}}
	throwing = stance{clip{119, 112}, clip{160, 162}}
	drawing  = stance{clip{62, 65}, clip{169, 172}}
	flinches = [...]stance{{clip{54, 57}, drawing.crouching}, {clip{58, 61}, drawing.crouching}, drawing}
	deaths   = [...]stance{{clip{178, 183}, clip{173, 177}}, {clip{184, 189}, clip{173, 177}}, {clip{190, 197}, clip{173, 177}}}
	leaping  = clip{66, 67}
	landing  = clip{68, 71}
	waves    = [...]clip{{72, 83}, {84, 94}, {95, 111}, {112, 122}, {123, 134}}
)

// Animation is what a player's model is doing.
type Animation struct {
	Priority        Priority
	First, Last     uint16
	Fresh           bool // the first frame is yet to show
	Ducked, Running bool
}

// Priority is how much an animation matters. One gives way only to an equal or higher.
type Priority uint8

// The priorities.
const (
	Basic Priority = iota
	Waving
	Jumping
	Flinching
	Attacking
	Dying
)

func (a *Animation) play(priority Priority, frames clip) {
	a.Priority, a.First, a.Last, a.Fresh = priority, frames.first, frames.last, true
}

func (a *Animation) gesture(e *entity.Entity, gesture weapon.Gesture, ducked bool) {
	switch gesture {
	case weapon.Draw:
		a.play(Flinching, drawing.when(ducked))
	case weapon.Holster:
		a.play(Attacking, drawing.when(ducked).reversed())
	case weapon.Shoot:
		a.play(Attacking, shooting.when(ducked))
	case weapon.Throw:
		a.play(Attacking, throwing.when(ducked))
	case weapon.Rattle:
		frames := shooting.when(ducked)
		if e.State.Frame == frames.first {
			frames.first++
		}
		a.play(Attacking, frames)
	}
}

func (a *Animation) flinch(w *entity.World, ducked bool) {
	if a.Priority < Flinching {
		a.play(Flinching, flinches[w.Random.Intn(len(flinches))].when(ducked))
	}
}

func (a *Animation) die(w *entity.World, ducked bool) {
	a.play(Dying, deaths[w.Random.Intn(len(deaths))].when(ducked))
}

// advance shows the model's next frame.
func (a *Animation) advance(e *entity.Entity, p *Player) {
	ducked, moving, airborne := p.ducked(), groundSpeed(e) > 0, !e.OnGround()
	if airborne && p.Hand.Cable.Hook != (entity.Handle{}) { // it hangs as it stands
		moving, airborne = false, false
	}
	outdated := ducked != a.Ducked && a.Priority != Dying && !a.Fresh ||
		moving != a.Running && a.Priority == Basic || airborne && a.Priority < Jumping
	ended := !a.Fresh && e.State.Frame == a.Last
	a.Ducked, a.Running = ducked, moving
	switch {
	case p.Gibbed:
		a.Fresh = false
		return
	case outdated || ended && a.Priority != Dying && a.Priority != Jumping:
		a.resume(airborne)
	case ended && a.Priority == Jumping && !airborne:
		a.play(Waving, landing)
	}
	if a.Fresh {
		e.State.Frame, a.Fresh = a.First, false
	} else {
		e.State.Frame += uint16(cmp.Compare(a.Last, e.State.Frame))
	}
}

// resume plays what the body does when nothing else is asked of it.
func (a *Animation) resume(airborne bool) {
	switch {
	case airborne:
		a.play(Jumping, leaping)
	case a.Running:
		a.play(Basic, running.when(a.Ducked))
	default:
		a.play(Basic, idling.when(a.Ducked))
	}
}

func groundSpeed(e *entity.Entity) float32 {
	return exact.Len(mgl32.Vec3{e.Velocity[0], e.Velocity[1]})
}

// expiryWarning is how long before its end a power-up starts to blink.
const expiryWarning = 3 * time.Second

// showing reports whether a power-up that lasts until a time can be seen now.
func showing(w *entity.World, until time.Duration) bool {
	const blink = 4 * entity.Frame
	left := until - w.Now
	return left > expiryWarning || left > 0 && left/blink%2 == 1
}

// dress sets what others see and hear of the player.
func (p *Player) dress(w *entity.World, e *entity.Entity) {
	if p.Gibbed {
		return
	}
	state := &e.State
	state.Skin = uint32(e.ID()-1) | weapon.WornNumber(p.Gear.Held)<<8
	state.Effects, state.Render, state.Sound = 0, 0, w.Sound(cmp.Or(weapon.Of(p.Gear.Held).Hum, p.Hand.Sound))
	if e.WaterLevel > sim.Dry && e.WaterType&(world.Lava|world.Slime) != 0 {
		state.Sound = w.Sound("player/fry.wav")
	}
	if e.Is(entity.Dead) {
		return
	}
	const leanSpeed, lean = 200, 8
	_, right, _ := exact.AngleVectors(p.View)
	state.Angles = mgl32.Vec3{exact.WrapAngle(p.View[0]) / 3, p.View[1], lean * mgl32.Clamp(exact.Dot(e.Velocity, right)/leanSpeed, -1, 1)}
	if p.Senses.GlowUntil > w.Now {
		p.Gear.PowerArmor().Glow(e)
	}
	if showing(w, p.Gear.Quad) {
		state.Effects |= sim.EffectQuad
	}
	if showing(w, p.Gear.Invulnerable) {
		state.Effects |= sim.EffectInvulnerable
	}
	if e.Is(entity.God) {
		state.Effects |= sim.EffectColorShell
		state.Render |= sim.RenderShellRed | sim.RenderShellGreen | sim.RenderShellBlue
	}
	state.Models[2] = 0
	RulesetOf(w).Dress(w, e)
}
