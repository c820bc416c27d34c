package client

import (
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

var switchedEffects = [...]struct {
	effect     renderer.Effects
	name, help string
}{
	{renderer.EffectShadows, cvar.RCastShadows, "Models and doors cast shadows, and so does all that a shot or an explosion lights."},
	{renderer.EffectMaterials, cvar.RMaterials, "Surfaces have relief, shine and glow."},
	{renderer.EffectOcclusion, cvar.ROcclusion, "Corners and the ground under things are darker."},
	{renderer.EffectBloom, cvar.RBloom, "What glows has a halo."},
	{renderer.EffectReflections, cvar.RReflections, "Water, glass and polished floors reflect, and water refracts."},
	{renderer.EffectFog, cvar.RFog, "The air is hazy, and glows around shots and explosions."},
	{renderer.EffectAntialiasing, cvar.RAntialiasing, "Edges are smoothed over several frames, which also restores detail at a low render scale."},
	{renderer.EffectPuffs, cvar.RSmoke, "Explosions are billowing fire, missiles trail smoke, and impacts throw sparks."},
	{renderer.EffectMarks, cvar.RMarks, "Bullets, blasts and blood leave marks on walls."},
}

// effectSwitches turn off parts of the enhanced and traced looks.
type effectSwitches struct {
	all  *console.Var
	each [len(switchedEffects)]*console.Var
}

func declareEffects(c *console.Console) (s effectSwitches) {
	s.all = c.Var(cvar.REffects, "1", console.Archive, "0 leaves the enhanced and traced looks with their light alone, shown as the classic look shows it.")
	for i, e := range switchedEffects {
		s.each[i] = c.Var(e.name, "1", console.Archive, e.help)
	}
	return s
}

func (s *effectSwitches) disabled() (off renderer.Effects) {
	for i, v := range s.each {
		if !v.Bool() {
			off |= switchedEffects[i].effect
		}
	}
	return off
}

func (v *variables) inSoftware() bool {
	return v.noVulkan.Bool() || strings.EqualFold(v.renderer.String(), string(renderpath.Software))
}

// shows reports whether the look that is in use draws an effect.
func (v *variables) shows(effect renderer.Effects) bool {
	deferred := v.look.index() >= int(renderer.Enhanced) && !v.inSoftware()
	return deferred && v.effects.all.Bool() && v.effects.disabled()&effect == 0
}
