// Package item is everything that can be picked up: what each thing is, how it lies
// in a level, and what it does for the player who carries it.
package item

import (
	"slices"
	"strings"
	"time"
)

// ID names an item. The order is Quake 2's, which inventories and saves keep.
type ID uint8

// The items.
const (
	None ID = iota
	BodyArmor
	CombatArmor
	JacketArmor
	ArmorShard
	PowerScreen
	PowerShield
	Blaster
	Shotgun
	SuperShotgun
	Machinegun
	Chaingun
	Grenades
	GrenadeLauncher
	RocketLauncher
	Hyperblaster
	Railgun
	BFG
	Shells
	Bullets
	Cells
	Rockets
	Slugs
	Quad
	Invulnerability
	Silencer
	Rebreather
	EnvironmentSuit
	AncientHead
	Adrenaline
	Bandolier
	AmmoPack
	DataCD
	PowerCube
	PyramidKey
	DataSpinner
	SecurityPass
	BlueKey
	RedKey
	CommandersHead
	AirstrikeMarker
	Health
	Stimpack
	LargeHealth
	MegaHealth
	Grapple
	RedFlag
	BlueFlag
	DisruptorShield
	PowerAmplifier
	TimeAccel
	AutoDoc

	Count
)

// Valid reports whether the ID is in the table.
func (id ID) Valid() bool { return id < Count }

// Kinds is a set of sorts of item. A hand grenade is both a weapon and ammunition.
type Kinds uint16

// The sorts of item.
const (
	Armor Kinds = 1 << iota
	PowerArmor
	Weapon
	Ammo
	Powerup
	Upgrade // it works once, as it is picked up
	Key
	Medicine
	Flag
	Tech // it works for as long as it is carried, and a player carries one

	Usable = PowerArmor | Weapon | Powerup
)

// Item is the facts of one sort of thing.
type Item struct {
	Kinds   Kinds
	Class   string
	Name    string
	Icon    string
	Sound   string        // of picking it up
	Respawn time.Duration // where items respawn
	Amount  int           // the rounds, armour or health that it gives

	Ammo   ID     // what a weapon fires
	Cost   int    // rounds a shot
	Limits [3]int // the most ammunition carried, by [Capacity]

	Most           int     // the most of this armour that can be worn
	Normal, Energy float32 // the share of each kind of damage that it stops
	Shared         bool    // with SharedItems, it stays for each player to have one
	Optional       bool    // only a ruleset that stocks it has it at all
}

func armor(class, name, icon string, amount int, normal, energy float32) Item {
	return Item{
		Kinds: Armor, Class: class, Name: name, Icon: icon, Sound: "misc/ar1_pkup.wav",
		Respawn: 20 * time.Second, Amount: amount, Most: 2 * amount, Normal: normal, Energy: energy,
	}
}

func powerArmor(class, name, icon string) Item {
	return Item{Kinds: PowerArmor, Class: class, Name: name, Icon: icon, Sound: "misc/ar3_pkup.wav", Respawn: time.Minute}
}

func weapon(class, name, icon string, ammo ID, cost int) Item {
	return Item{
		Kinds: Weapon, Class: class, Name: name, Icon: icon, Sound: "misc/w_pkup.wav",
		Respawn: 30 * time.Second, Ammo: ammo, Cost: cost, Shared: true,
	}
}

func ammo(word, name string, amount int, limits [3]int) Item {
	return Item{
		Kinds: Ammo, Class: "ammo_" + word, Name: name, Icon: "a_" + word,
		Sound: "misc/am_pkup.wav", Respawn: 30 * time.Second, Amount: amount, Limits: limits,
	}
}

func special(kinds Kinds, class, name, icon string, respawn time.Duration) Item {
	return Item{Kinds: kinds, Class: class, Name: name, Icon: icon, Sound: "items/pkup.wav", Respawn: respawn}
}

func key(class, name, icon string) Item {
	return Item{Kinds: Key, Class: class, Name: name, Icon: icon, Sound: "items/pkup.wav", Shared: true}
}

func medicine(class, sound string, amount int, respawn time.Duration) Item {
	return Item{Kinds: Medicine, Class: class, Name: "Health", Icon: "i_health", Sound: sound, Respawn: respawn, Amount: amount}
}

func optional(kinds Kinds, class, name, icon, sound string) Item {
	return Item{Kinds: kinds, Class: class, Name: name, Icon: icon, Sound: sound, Optional: true}
}

func (i Item) shared() Item {
	i.Shared = true
	return i
}

func (i Item) thrown() Item {
	i.Kinds, i.Ammo, i.Cost = Ammo|Weapon, Grenades, 1
	return i
}

var table = [Count]Item{
	BodyArmor:   armor("item_armor_body", "Body Armor", "i_bodyarmor", 100, 0.8, 0.6),
	CombatArmor: armor("item_armor_combat", "Combat Armor", "i_combatarmor", 50, 0.6, 0.3),
	JacketArmor: armor("item_armor_jacket", "Jacket Armor", "i_jacketarmor", 25, 0.3, 0),
	ArmorShard: {
		Kinds: Armor, Class: "item_armor_shard", Name: "Armor Shard", Icon: "i_jacketarmor",
		Sound: "misc/ar2_pkup.wav", Respawn: 20 * time.Second, Amount: 2,
	},
	PowerScreen: powerArmor("item_power_screen", "Power Screen", "i_powerscreen"),
	PowerShield: powerArmor("item_power_shield", "Power Shield", "i_powershield"),

	Blaster:         {Kinds: Weapon, Class: "weapon_blaster", Name: "Blaster", Icon: "w_blaster"},
	Shotgun:         weapon("weapon_shotgun", "Shotgun", "w_shotgun", Shells, 1),
	SuperShotgun:    weapon("weapon_supershotgun", "Super Shotgun", "w_sshotgun", Shells, 2),
	Machinegun:      weapon("weapon_machinegun", "Machinegun", "w_machinegun", Bullets, 1),
	Chaingun:        weapon("weapon_chaingun", "Chaingun", "w_chaingun", Bullets, 1),
	GrenadeLauncher: weapon("weapon_grenadelauncher", "Grenade Launcher", "w_glauncher", Grenades, 1),
	RocketLauncher:  weapon("weapon_rocketlauncher", "Rocket Launcher", "w_rlauncher", Rockets, 1),
	Hyperblaster:    weapon("weapon_hyperblaster", "HyperBlaster", "w_hyperblaster", Cells, 1),
	Railgun:         weapon("weapon_railgun", "Railgun", "w_railgun", Slugs, 1),
	BFG:             weapon("weapon_bfg", "BFG10K", "w_bfg", Cells, 50),

	Grenades: ammo("grenades", "Grenades", 5, [3]int{50, 50, 100}).thrown(),
	Shells:   ammo("shells", "Shells", 10, [3]int{100, 150, 200}),
	Bullets:  ammo("bullets", "Bullets", 50, [3]int{200, 250, 300}),
	Cells:    ammo("cells", "Cells", 50, [3]int{200, 250, 300}),
	Rockets:  ammo("rockets", "Rockets", 5, [3]int{50, 50, 100}),
	Slugs:    ammo("slugs", "Slugs", 10, [3]int{50, 75, 100}),

	Quad:            special(Powerup, "item_quad", "Quad Damage", "p_quad", time.Minute),
	Invulnerability: special(Powerup, "item_invulnerability", "Invulnerability", "p_invulnerability", 5*time.Minute),
	Silencer:        special(Powerup, "item_silencer", "Silencer", "p_silencer", time.Minute),
	Rebreather:      special(Powerup, "item_breather", "Rebreather", "p_rebreather", time.Minute).shared(),
	EnvironmentSuit: special(Powerup, "item_enviro", "Environment Suit", "p_envirosuit", time.Minute).shared(),
	AncientHead:     special(Upgrade, "item_ancient_head", "Ancient Head", "i_fixme", time.Minute),
	Adrenaline:      special(Upgrade, "item_adrenaline", "Adrenaline", "p_adrenaline", time.Minute),
	Bandolier:       special(Upgrade, "item_bandolier", "Bandolier", "p_bandolier", time.Minute),
	AmmoPack:        special(Upgrade, "item_pack", "Ammo Pack", "i_pack", 3*time.Minute),

	DataCD:          key("key_data_cd", "Data CD", "k_datacd"),
	PowerCube:       key("key_power_cube", "Power Cube", "k_powercube"),
	PyramidKey:      key("key_pyramid", "Pyramid Key", "k_pyramid"),
	DataSpinner:     key("key_data_spinner", "Data Spinner", "k_dataspin"),
	SecurityPass:    key("key_pass", "Security Pass", "k_security"),
	BlueKey:         key("key_blue_key", "Blue Key", "k_bluekey"),
	RedKey:          key("key_red_key", "Red Key", "k_redkey"),
	CommandersHead:  key("key_commander_head", "Commander's Head", "k_comhead"),
	AirstrikeMarker: key("key_airstrike_target", "Airstrike Marker", "i_airstrike"),

	Health:      medicine("item_health", "items/n_health.wav", 10, 30*time.Second),
	Stimpack:    medicine("item_health_small", "items/s_health.wav", 2, 30*time.Second),
	LargeHealth: medicine("item_health_large", "items/l_health.wav", 25, 30*time.Second),
	MegaHealth:  medicine("item_health_mega", "items/m_health.wav", 100, 20*time.Second),

	Grapple:         optional(Weapon, "weapon_grapple", "Grapple", "w_grapple", "misc/w_pkup.wav"),
	RedFlag:         optional(Flag, "item_flag_team1", "Red Flag", "i_ctf1", "ctf/flagtk.wav"),
	BlueFlag:        optional(Flag, "item_flag_team2", "Blue Flag", "i_ctf2", "ctf/flagtk.wav"),
	DisruptorShield: optional(Tech, "item_tech1", "Disruptor Shield", "tech1", "items/pkup.wav"),
	PowerAmplifier:  optional(Tech, "item_tech2", "Power Amplifier", "tech2", "items/pkup.wav"),
	TimeAccel:       optional(Tech, "item_tech3", "Time Accel", "tech3", "items/pkup.wav"),
	AutoDoc:         optional(Tech, "item_tech4", "AutoDoc", "tech4", "items/pkup.wav"),
}

// Item returns the facts, which must not be changed.
func (id ID) Item() *Item { return &table[id] }

// Is reports whether the item is of any of the kinds.
func (id ID) Is(kinds Kinds) bool { return table[id].Kinds&kinds != 0 }

// String is the name that players see.
func (id ID) String() string { return table[id].Name }

// OfKinds returns the items of some kinds, in the inventory's order.
func OfKinds(kinds Kinds) (ids []ID) {
	for id := range Count {
		if id.Is(kinds) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Lists that are read too often to be made each time. They must not be changed.
var Weapons, armors, techs = OfKinds(Weapon), OfKinds(Armor), OfKinds(Tech)

// Named returns the item that players know by a name, in any case, or None.
func Named(name string) ID { return find(func(i Item) bool { return strings.EqualFold(i.Name, name) }) }

// OfClass returns the item with a classname, or None.
func OfClass(class string) ID {
	return find(func(i Item) bool { return strings.EqualFold(i.Class, class) })
}

func find(matches func(Item) bool) ID { return ID(max(slices.IndexFunc(table[:], matches), 0)) }
