package player

import (
	"fmt"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
)

// What is said of a death: the first name is the victim's, and the second the killer's.
var (
	accidents = map[damage.Cause]string{
		damage.Suicide:   "%s gave up.",
		damage.Falling:   "%s met the floor too fast.",
		damage.Crush:     "%s got caught in the machinery.",
		damage.Drowning:  "%s ran out of air.",
		damage.Slime:     "%s dissolved in the slime.",
		damage.Lava:      "%s found the lava too warm.",
		damage.Explosion: "%s stood too near an explosion.",
		damage.Barrel:    "%s stood too near a barrel.",
		damage.Laser:     "%s walked into a laser.",
		damage.Trap:      "%s sprang a trap.",
		damage.Bomb:      "%s was under the bomb.",
		damage.Splash:    "%s got splashed.",
		damage.Hazard:    "%s went where nobody should.",
	}
	blunders = map[damage.Cause]string{
		damage.HeldGrenade:       "%s counted to four.",
		damage.HandGrenadeSplash: "%s threw a grenade short.",
		damage.GrenadeSplash:     "%s launched a grenade at the wrong feet.",
		damage.RocketSplash:      "%s fired a rocket from too close.",
		damage.BFGBlast:          "%s underrated the BFG.",
	}
	killings = map[damage.Cause]string{
		damage.Blaster:           "%s was worn down by %s's blaster.",
		damage.Shotgun:           "%s took a load of %s's buckshot.",
		damage.SuperShotgun:      "%s got both barrels from %s.",
		damage.Machinegun:        "%s was stitched up by %s's machinegun.",
		damage.Chaingun:          "%s stood in front of %s's chaingun.",
		damage.Grenade:           "%s stopped %s's grenade.",
		damage.GrenadeSplash:     "%s lingered beside %s's grenade.",
		damage.Rocket:            "%s took delivery of %s's rocket.",
		damage.RocketSplash:      "%s was close enough for %s's rocket.",
		damage.Hyperblaster:      "%s was cooked by %s's hyperblaster.",
		damage.Railgun:           "%s was run through by %s's slug.",
		damage.BFGLaser:          "%s was sliced by %s's BFG.",
		damage.BFGBlast:          "%s was erased by %s's BFG.",
		damage.BFGFlash:          "%s looked at %s's BFG.",
		damage.HandGrenade:       "%s fielded %s's hand grenade.",
		damage.HandGrenadeSplash: "%s overlooked %s's hand grenade.",
		damage.HeldGrenade:       "%s went up along with %s.",
		damage.Grapple:           "%s was hooked by %s's grapple.",
		damage.Telefrag:          "%s was standing where %s appeared.",
	}
)

// blame records a death, and has the ruleset settle it.
func (p *Player) blame(w *entity.World, e *entity.Entity, blow damage.Blow) {
	p.Record.Deaths++
	killer, death := Of(blow.Attacker), Death{Culprit: p}
	var obituary string
	switch {
	case accidents[blow.Cause] != "":
		obituary = fmt.Sprintf(accidents[blow.Cause], p.Profile.Name)
	case killer == p && blunders[blow.Cause] != "":
		obituary = fmt.Sprintf(blunders[blow.Cause], p.Profile.Name)
	case killer != nil && killer != p && killings[blow.Cause] != "":
		obituary = fmt.Sprintf(killings[blow.Cause], p.Profile.Name, killer.Profile.Name)
		death = Death{Culprit: killer, Killer: blow.Attacker, Enemy: !blow.Traits.Has(damage.FriendlyFire)}
	default:
		obituary = p.Profile.Name + " is dead."
	}
	if death.Culprit == p && !blow.Attacker.Is(entity.Monster) {
		p.Record.Suicides++
	}
	p.news.death = killOf(e, death.Killer, blow.Cause)
	death.Obituary = obituary + "\n"
	RulesetOf(w).Died(w, e, death)
}
