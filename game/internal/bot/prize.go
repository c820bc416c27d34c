package bot

import "github.com/q2vk/q2vk/world/exact"

// Prize is what a sort of item is good for.
type Prize struct {
	kind   prizeKind
	worth  float32 // to someone who needs it
	weapon Weapon
	ammo   Ammo
}

type prizeKind uint8

const (
	bonus   prizeKind = iota // always welcome
	healing                  // up to 100
	armor
	weapon
	ammo
)

var prizes = map[string]*Prize{
	"item_health_small":    {worth: 3},
	"item_health":          {kind: healing, worth: 25},
	"item_health_large":    {kind: healing, worth: 50},
	"item_health_mega":     {worth: 90},
	"item_adrenaline":      {kind: healing, worth: 70},
	"item_ancient_head":    {worth: 4},
	"item_armor_shard":     {kind: armor, worth: 5},
	"item_armor_jacket":    {kind: armor, worth: 30},
	"item_armor_combat":    {kind: armor, worth: 55},
	"item_armor_body":      {kind: armor, worth: 90},
	"item_power_screen":    {worth: 20},
	"item_power_shield":    {worth: 40},
	"item_quad":            {worth: 120},
	"item_invulnerability": {worth: 120},
	"item_bandolier":       {worth: 15},
	"item_pack":            {worth: 35},

	"weapon_shotgun":         {kind: weapon, worth: 45, weapon: Shotgun},
	"weapon_supershotgun":    {kind: weapon, worth: 75, weapon: SuperShotgun},
	"weapon_machinegun":      {kind: weapon, worth: 60, weapon: Machinegun},
	"weapon_chaingun":        {kind: weapon, worth: 85, weapon: Chaingun},
	"weapon_grenadelauncher": {kind: weapon, worth: 35, weapon: GrenadeLauncher},
	"weapon_rocketlauncher":  {kind: weapon, worth: 95, weapon: RocketLauncher},
	"weapon_hyperblaster":    {kind: weapon, worth: 80, weapon: Hyperblaster},
	"weapon_railgun":         {kind: weapon, worth: 90, weapon: Railgun},
	"weapon_bfg":             {kind: weapon, worth: 90, weapon: BFG},

	"ammo_shells":   {kind: ammo, ammo: Shells},
	"ammo_bullets":  {kind: ammo, ammo: Bullets},
	"ammo_grenades": {kind: ammo, ammo: Grenades},
	"ammo_rockets":  {kind: ammo, ammo: Rockets},
	"ammo_cells":    {kind: ammo, ammo: Cells},
	"ammo_slugs":    {kind: ammo, ammo: Slugs},
}

// PrizeOf returns what bots make of a classname, or nil if it is of no use to them.
func PrizeOf(classname string) *Prize { return prizes[classname] }

// worthOf is how much a player wants a prize now.
func (s *Self) worthOf(p *Prize) float32 {
	switch p.kind {
	case healing:
		return exact.Mul(p.worth, 2*lack(s.Health, 100))
	case armor:
		return exact.Mul(p.worth, lack(s.Armor, 150))
	case weapon:
		if s.Owns[p.weapon] {
			return s.worthOfAmmo(guns[p.weapon].ammo)
		}
		if !s.isArmed() {
			return exact.Mul(p.worth, 3)
		}
	case ammo:
		return s.worthOfAmmo(p.ammo)
	}
	return p.worth
}

func (s *Self) worthOfAmmo(a Ammo) float32 {
	worth := float32(3) // it may find the gun later
	for w := Shotgun; w < WeaponCount; w++ {
		if s.Owns[w] && guns[w].ammo == a {
			worth = 35
		}
	}
	return exact.Mul(worth, lack(s.Ammo[a], ammunition[a].plenty))
}

// lack is the share of enough that is missing.
func lack(have, enough int) float32 { return float32(max(enough-have, 0)) / float32(enough) }

// isArmed reports whether the player has anything better than the blaster to fire.
func (s *Self) isArmed() bool {
	for w := Shotgun; w < WeaponCount; w++ {
		if s.canFire(w) {
			return true
		}
	}
	return false
}
