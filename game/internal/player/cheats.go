package player

import (
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
)

// mostGiven is the largest number that the status bar shows.
const mostGiven = 999

func (c call) announce(what string, on bool) {
	if on {
		c.reply("%s is on.", what)
	} else {
		c.reply("%s is off.", what)
	}
}

func toggling(flag entity.Flags, name string) func(call) {
	return func(c call) {
		c.e.Flags ^= flag
		c.announce(name, c.e.Is(flag))
	}
}

func (c call) noclip() {
	if c.e.Movement == entity.Noclip {
		c.e.Movement = entity.Steered
	} else {
		c.e.Movement = entity.Noclip
	}
	c.announce("Noclip", c.e.Movement == entity.Noclip)
}

// give takes an item's name or a sort of item, and then perhaps a number.
func (c call) give() {
	if len(c.args) == 0 {
		c.reply("give all|health|weapons|ammo|armor|keys|ITEM [COUNT]")
		return
	}
	count, err := strconv.Atoi(c.args[len(c.args)-1])
	counted := err == nil && len(c.args) > 1
	count = min(max(count, 0), mostGiven)
	if counted {
		c.args = c.args[:len(c.args)-1]
	}
	switch name := strings.ToLower(c.text()); name {
	case "all":
		c.e.Health = max(c.e.Health, c.e.MaxHealth)
		c.giveEvery(item.Armor | item.PowerArmor | item.Weapon | item.Ammo | item.Powerup | item.Key)
	case "health":
		c.e.Health = c.e.MaxHealth
		if counted {
			c.e.Health = max(count, 1)
		}
	case "weapons":
		c.giveEvery(item.Weapon)
	case "ammo":
		c.giveEvery(item.Ammo)
	case "armor":
		c.giveEvery(item.Armor)
	case "keys":
		c.giveEvery(item.Key)
	default:
		if id := c.named(name); counted && id.Is(item.Ammo) {
			c.p.Gear.Counts[id] = count
		} else if id != item.None {
			item.Offer{Item: id}.Give(c.w, c.e)
		}
	}
}

func (c call) giveEvery(kinds item.Kinds) {
	gear := &c.p.Gear
	for _, id := range item.OfKinds(kinds) {
		switch {
		case id == item.PowerScreen || !item.Exists(c.w, id):
		case id == item.BodyArmor:
			gear.Counts[id] = id.Item().Most
		case id.Is(item.Armor):
			gear.Counts[id] = 0
		case id.Is(item.Ammo & kinds):
			gear.AddAmmo(id, mostGiven)
		default:
			gear.Counts[id] = max(gear.Counts[id], 1)
		}
	}
}
