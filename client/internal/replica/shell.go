package replica

import (
	"cmp"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/sim"
)

// powerShells are the shells that go with an effect.
var powerShells = [...]struct {
	effect sim.Effects
	shell  sim.RenderFlags
}{
	{sim.EffectColorShell, 0},
	{sim.EffectInvulnerable, sim.RenderShellRed},
	{sim.EffectQuad, sim.RenderShellBlue},
	{sim.EffectDouble, sim.RenderShellDouble},
	{sim.EffectHalfDamage, sim.RenderShellHalfDamage},
}

// shellOf returns the colour of an entity's shell, or black for none, and whether the
// entity itself is drawn inside it.
func shellOf(state *sim.EntityState, mod string) (tint mgl32.Vec3, around bool) {
	flags := state.Render
	for _, power := range powerShells {
		if state.Effects&power.effect != 0 {
			flags, around = flags|power.shell, true
		}
	}
	if strings.EqualFold(mod, "rogue") {
		flags = groundZeroShells(flags)
	}
	if flags&sim.RenderShellHalfDamage != 0 {
		tint = mgl32.Vec3{0.56, 0.59, 0.45}
	}
	if flags&sim.RenderShellDouble != 0 {
		tint[0], tint[1] = 0.9, 0.7
	}
	for channel, primary := range [...]sim.RenderFlags{sim.RenderShellRed, sim.RenderShellGreen, sim.RenderShellBlue} {
		if flags&primary != 0 {
			tint[channel] = 1
		}
	}
	return tint, around
}

// groundZeroShells gives each mixture of that mission pack's powers a colour of its own, where
// adding them would give nearly white.
func groundZeroShells(flags sim.RenderFlags) sim.RenderFlags {
	const red, green, blue, double = sim.RenderShellRed, sim.RenderShellGreen, sim.RenderShellBlue, sim.RenderShellDouble
	if flags&(red|blue|double) != 0 {
		flags &^= sim.RenderShellHalfDamage
	}
	switch {
	case flags&double == 0 || flags&(red|green|blue) == 0:
		return flags
	case flags&red != 0:
		return flags&^double | blue
	case flags&green != 0:
		return flags &^ (double | blue)
	}
	return flags&^double | green
}

// disguise returns the skin in which a player passes for a Strogg, or the player's own if the model has none.
func (s *Replica) disguise(o *clientInfo) *asset.Texture {
	if o.model == nil {
		return o.skin
	}
	return cmp.Or(s.store.Skin(path.Join(path.Dir(o.model.Name), "disguise.pcx")), o.skin)
}
