// Package prop is the furniture of a level: walls that come and go, things that fall
// or blow up, and scenery.
package prop

import (
	"cmp"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/classes"
)

// Register adds the props' classnames.
func Register(c *entity.Catalog) {
	c.Class("info_null", entity.Absent)
	c.Class("func_group", entity.Absent)
	c.Class("info_notnull", entity.Marker)

	c.Kinds(new(wall), new(object), new(breakable), new(killbox))
	c.Class("func_wall", spawnWall)
	c.Class("func_conveyor", spawnConveyor)
	c.Class("func_object", spawnObject)
	c.Class("func_explosive", entity.CampaignOnly(spawnBreakable))
	c.Class("func_killbox", spawnKillbox)

	c.Kinds(new(barrel), new(bomb))
	c.Class("misc_explobox", entity.CampaignOnly(spawnBarrel))
	c.Class("misc_viper_bomb", spawnBomb)

	c.Kinds(new(animated), new(deadSoldier), new(commanderBody))
	for class, look := range scenery {
		look.model = cmp.Or(look.model, classes.Model(class))
		c.Class(class, look.spawn)
	}
	c.Class("misc_deadsoldier", entity.CampaignOnly(spawnDeadSoldier))
	c.Class("monster_commander_body", spawnCommanderBody)
	c.Class("misc_gib_arm", gib("models/objects/gibs/arm/tris.md2"))
	c.Class("misc_gib_leg", gib("models/objects/gibs/leg/tris.md2"))
	c.Class("misc_gib_head", gib("models/objects/gibs/head/tris.md2"))
}
