package bot

import (
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/world/exact"
)

// worths is what things other than weapons and ammunition mean to a player who needs them.
var worths = [item.Count]float32{
	item.Stimpack: 3, item.Health: 40, item.LargeHealth: 90, item.MegaHealth: 90, item.Adrenaline: 120, item.AncientHead: 4,
	item.ArmorShard: 5, item.JacketArmor: 30, item.CombatArmor: 55, item.BodyArmor: 90,
	item.PowerScreen: 20, item.PowerShield: 40, item.Quad: 120, item.Invulnerability: 120,
	item.Bandolier: 15, item.AmmoPack: 35,
}

// worthOf is how much a player wants an item now.
func (s *Self) worthOf(id item.ID) float32 {
	switch {
	case id == item.Health || id == item.LargeHealth || id == item.Adrenaline:
		return exact.Mul(worths[id], lack(s.Health, 100))
	case id.Is(item.Armor):
		return exact.Mul(worths[id], lack(s.armor(), 150))
	case id.Is(item.Tech) && s.Bag.Tech() == item.None:
		return 70
	case id.Is(item.Ammo):
		return s.worthOfAmmo(id)
	case !id.Is(item.Weapon):
		return worths[id]
	case s.Bag.Counts[id] > 0:
		return s.worthOfAmmo(id.Item().Ammo)
	case s.isArmed():
		return guns[id].worth
	}
	return exact.Mul(guns[id].worth, 3)
}

func (s *Self) worthOfAmmo(ammo item.ID) float32 {
	worth := float32(3) // it may find the gun later
	for _, w := range item.Weapons {
		if s.Bag.Counts[w] > 0 && w.Item().Ammo == ammo && guns[w].worth > 0 {
			worth = 35
		}
	}
	return exact.Mul(worth, lack(s.Bag.Counts[ammo], s.Bag.Limit(ammo)/2))
}

// lack is the share of enough that is missing.
func lack(have, enough int) float32 { return float32(max(enough-have, 0)) / float32(max(enough, 1)) }

// canRocketJump reports whether the player has the means, and the health to spare.
func (s *Self) canRocketJump() bool {
	return s.Bag.Loaded(item.RocketLauncher) && !s.Boosted && s.Health >= 75 && s.Health+s.armor() >= 100
}

func (s *Self) armor() int { return s.Bag.Counts[s.Bag.Armor()] }

// isArmed reports whether the player has anything better than the blaster to fire.
func (s *Self) isArmed() bool {
	for _, w := range item.Weapons {
		if guns[w].worth > 0 && s.Bag.Loaded(w) {
			return true
		}
	}
	return false
}
