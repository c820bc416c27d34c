package player

import (
	"cmp"
	"slices"

	"github.com/q2vk/q2vk/game/internal/item"
)

// chooseWeapon takes up the first weapon that can fire among the classes that are given.
// When cycling, it starts after the one last asked for.
func (c call) chooseWeapon(cycling bool) {
	gear := &c.p.Gear
	var weapons []item.ID
	for _, class := range c.args {
		if id := item.OfClass(class); id.Is(item.Weapon) {
			weapons = append(weapons, id)
		}
	}
	if next := slices.Index(weapons, cmp.Or(gear.Wanted, gear.Held)) + 1; cycling {
		weapons = slices.Concat(weapons[next:], weapons[:next])
	}
	switch first := slices.IndexFunc(weapons, gear.Loaded); {
	case first >= 0 && weapons[first] == gear.Held:
		gear.Wanted = item.None
	case first >= 0:
		c.use(weapons[first])
	case len(weapons) > 0:
		c.use(weapons[0]) // which says what is lacking
	}
}
