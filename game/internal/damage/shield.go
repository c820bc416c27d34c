package damage

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// PowerArmor is a field that spends cells to stop damage.
type PowerArmor uint8

// The kinds of power armour.
const (
	NoPowerArmor PowerArmor = iota
	PowerScreen             // stops a third, from the front only, at a cell a point
	PowerShield             // stops two thirds, at a cell for two points
)

// GlowTime is how long power armour shows after a hit.
const GlowTime = 200 * time.Millisecond

// Absorb returns how much of a blow the field around e stops, and the cells that it spends.
func (p PowerArmor) Absorb(w *entity.World, e *entity.Entity, blow Blow, cells int) (stopped, spent int) {
	if p == NoPowerArmor || cells <= 0 || blow.Traits.Has(PiercesArmor) {
		return 0, 0
	}
	if p == PowerShield {
		blow.Show(w, protocol.TempShieldSparks)
		if w.CostlyShield {
			stopped = min(2*blow.Amount/3, cells)
			return stopped, stopped
		}
		stopped = min(2*blow.Amount/3, 2*cells)
		return stopped, stopped / 2
	}
	const frontal = 0.3
	forward, _, _ := exact.AngleVectors(e.State.Angles)
	if toward, _ := exact.Normalize(blow.Point.Sub(e.State.Origin)); exact.Dot(toward, forward) <= frontal {
		return 0, 0
	}
	blow.Show(w, protocol.TempScreenSparks)
	stopped = min(blow.Amount/3, cells)
	return stopped, stopped
}

// Glow adds the field's look to an entity.
func (p PowerArmor) Glow(e *entity.Entity) {
	switch p {
	case PowerScreen:
		e.State.Effects |= sim.EffectPowerScreen
	case PowerShield:
		e.State.Effects |= sim.EffectColorShell
		e.State.Render |= sim.RenderShellGreen
	}
}
