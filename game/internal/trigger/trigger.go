// Package trigger is the unseen fields that notice who enters them, and the relays,
// counters, locks and timers that pass signals on.
package trigger

import (
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/server"
)

// Register adds the triggers' classnames.
func Register(c *entity.Catalog) {
	c.Kinds(new(Field), new(Push), new(Hurt), new(Teleporter), new(gravity), new(monsterJump))
	c.Kinds(new(relay), new(counter), new(lock), new(timer))
	c.Class("trigger_multiple", spawnMultiple)
	c.Class("trigger_once", spawnOnce)
	c.Class("trigger_push", spawnPush)
	c.Class("trigger_hurt", spawnHurt)
	c.Class("trigger_gravity", spawnGravity)
	c.Class("trigger_monsterjump", spawnMonsterJump)
	c.Class("trigger_relay", spawnRelay)
	c.Class("trigger_always", spawnAlways)
	c.Class("trigger_counter", spawnCounter)
	c.Class("trigger_key", spawnLock)
	c.Class("func_timer", spawnTimer)
	c.Class("trigger_teleport", spawnPortal)
	c.Class("info_teleport_destination", spawnPortalExit)
	c.Class("misc_teleporter", spawnTeleporter)
	c.Class("misc_teleporter_dest", spawnDestination)
}

// arm switches a field on or off. It is never seen.
func arm(w *entity.World, e *entity.Entity, on bool) {
	e.Shape, e.Hidden = server.ShapeNone, true
	if on {
		e.Shape = server.ShapeTrigger
	}
	w.Link(e)
}
