// Package target is the unseen entities that do something when they are used: make a
// noise, an explosion or a beam, count a secret, or end the level.
package target

import "github.com/q2vk/q2vk/game/internal/entity"

// Register adds the targets' classnames.
func Register(c *entity.Catalog) {
	c.Kinds(new(effect), new(speaker), new(explosion), new(splash), new(spawner), new(blaster), new(laser), new(earthquake))
	c.Class("target_temp_entity", spawnEffect)
	c.Class("target_speaker", spawnSpeaker)
	c.Class("target_explosion", spawnExplosion)
	c.Class("target_splash", spawnSplash)
	c.Class("target_spawner", spawnSpawner)
	c.Class("target_blaster", spawnBlaster)
	c.Class("target_laser", spawnLaser)
	c.Class("target_earthquake", spawnEarthquake)

	c.Kinds(new(exit), new(achievement), new(help), new(crossTrigger), new(crossTarget))
	c.Class("target_changelevel", spawnExit)
	c.Class("target_secret", entity.CampaignOnly(spawnSecret))
	c.Class("target_goal", entity.CampaignOnly(spawnGoal))
	c.Class("target_help", entity.CampaignOnly(spawnHelp))
	c.Class("target_crosslevel_trigger", spawnCrossTrigger)
	c.Class("target_crosslevel_target", spawnCrossTarget)

	c.Kinds(new(light), new(lightRamp), new(character), new(display), new(clock))
	c.Class("light", entity.CampaignOnly(spawnLight))
	c.Class("target_lightramp", entity.CampaignOnly(spawnLightRamp))
	c.Class("target_character", spawnCharacter)
	c.Class("target_string", spawnDisplay)
	c.Class("func_clock", spawnClock)
}
