// Package weapon is the gun in a player's hands: its numbers, its animation and
// the moments at which it fires.
package weapon

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
)

// Weapon is the facts of one gun.
type Weapon struct {
	Model string // in the player's own view
	Worn  string // as others see it

	// The model's frames run through raising, firing, idling and lowering. These are
	// the last of each, and those on which the idling may rest.
	Raised, Fired, Idled, Lowered uint16
	Rests                         []uint16
	Action                        Action
	FiresAt                       uint16 // the frame of the shot, or of the first

	Shot      Shot
	Damage    Strength
	Knockback Strength
	Speed     float32
	Radius    float32
	Spread    attack.Spread
	Pellets   int
	Cause     damage.Cause

	Muzzle      mgl32.Vec3 // forward, right and up from just below the eye
	Push, Pitch float32    // of the view, by the recoil
	Flash       protocol.FlashKind
	Hum         string
	Files       []string // what else it needs
}

// Strength is a number that depends on whether the ruleset has WeakerWeapons.
type Strength struct{ Full, Weaker int }

// In returns the number for a level.
func (n Strength) In(w *entity.World) int {
	if w.WeakerWeapons {
		return n.Weaker
	}
	return n.Full
}

// Action is how a gun goes through its firing frames.
type Action uint8

// The actions.
const (
	Single    Action = iota // one shot for each run through the frames
	Charged                 // the same, some frames after a warning
	Automatic               // a shot a frame
	Gatling                 // spins up to three shots a frame
	Revolving               // a shot a frame, from each barrel in turn
	Thrown                  // held for as long as the trigger is
	Hooked                  // the grapple
)

// Shot is what leaves a gun.
type Shot uint8

// The shots.
const (
	Bolt Shot = iota
	Bullets
	TwoShells
	Grenade
	Rocket
	Rail
	Ball
)

var (
	bulletSpread = attack.Spread{Side: 300, Up: 500}

	table = [item.Count]Weapon{
		item.Blaster: {
			Model: "models/weapons/v_blast/tris.md2", Worn: "#w_blaster.md2",
			Raised: 4, Fired: 8, Idled: 52, Lowered: 55, Rests: []uint16{19, 32}, FiresAt: 5,
			Shot: Bolt, Damage: Strength{10, 15}, Speed: 1000, Cause: damage.Blaster,
			Muzzle: mgl32.Vec3{24, 8, 0}, Push: 2, Pitch: 1, Flash: protocol.FlashBlaster,
			Files: []string{"models/objects/laser/tris.md2", "weapons/blastf1a.wav", "misc/lasfly.wav"},
		},
		item.Shotgun: {
			Model: "models/weapons/v_shotg/tris.md2", Worn: "#w_shotgun.md2",
			Raised: 7, Fired: 18, Idled: 36, Lowered: 39, Rests: []uint16{22, 28, 34}, FiresAt: 8,
			Shot: Bullets, Damage: Strength{4, 4}, Knockback: Strength{8, 8}, Pellets: 12, Spread: attack.Spread{Side: 500, Up: 500}, Cause: damage.Shotgun,
			Muzzle: mgl32.Vec3{0, 8, 0}, Push: 2, Pitch: 2, Flash: protocol.FlashShotgun,
			Files: []string{"weapons/shotgf1b.wav", "weapons/shotgr1b.wav"},
		},
		item.SuperShotgun: {
			Model: "models/weapons/v_shotg2/tris.md2", Worn: "#w_sshotgun.md2",
			Raised: 6, Fired: 17, Idled: 57, Lowered: 61, Rests: []uint16{29, 42}, FiresAt: 7,
			Shot: TwoShells, Damage: Strength{6, 6}, Knockback: Strength{12, 12}, Pellets: 10, Spread: attack.Spread{Side: 1000, Up: 500}, Cause: damage.SuperShotgun,
			Muzzle: mgl32.Vec3{0, 8, 0}, Push: 2, Pitch: 2, Flash: protocol.FlashSuperShotgun,
			Files: []string{"weapons/sshotf1b.wav"},
		},
		item.Machinegun: {
			Model: "models/weapons/v_machn/tris.md2", Worn: "#w_machinegun.md2",
			Raised: 3, Fired: 5, Idled: 45, Lowered: 49, Rests: []uint16{23}, Action: Automatic, FiresAt: 4,
			Shot: Bullets, Damage: Strength{8, 8}, Knockback: Strength{2, 2}, Spread: bulletSpread, Cause: damage.Machinegun,
			Muzzle: mgl32.Vec3{0, 8, 0}, Flash: protocol.FlashMachinegun,
		},
		item.Chaingun: {
			Model: "models/weapons/v_chain/tris.md2", Worn: "#w_chaingun.md2",
			Raised: 4, Fired: 31, Idled: 61, Lowered: 64, Rests: []uint16{38, 43, 51}, Action: Gatling, FiresAt: 5,
			Shot: Bullets, Damage: Strength{8, 6}, Knockback: Strength{2, 2}, Spread: bulletSpread, Cause: damage.Chaingun,
			Muzzle: mgl32.Vec3{0, 7, 0}, Flash: protocol.FlashChaingun1,
			Files: []string{"weapons/chngnu1a.wav", "weapons/chngnl1a.wav", "weapons/chngnd1a.wav"},
		},
		item.Grenades: {
			Model: "models/weapons/v_handgr/tris.md2", Worn: "#a_grenades.md2",
			Fired: 15, Idled: 48, Rests: []uint16{29, 34, 39}, Action: Thrown, FiresAt: 12,
			Shot: Grenade, Damage: Strength{125, 125}, Speed: 400, Radius: 165, Muzzle: mgl32.Vec3{8, 8, 0},
			Files: []string{
				"models/objects/grenade2/tris.md2", "weapons/hgrent1a.wav", "weapons/hgrena1b.wav",
				"weapons/hgrenc1b.wav", "weapons/hgrenb1a.wav", "weapons/hgrenb2a.wav",
			},
		},
		item.GrenadeLauncher: {
			Model: "models/weapons/v_launch/tris.md2", Worn: "#w_glauncher.md2",
			Raised: 5, Fired: 16, Idled: 59, Lowered: 64, Rests: []uint16{34, 51}, FiresAt: 6,
			Shot: Grenade, Damage: Strength{120, 120}, Speed: 600, Radius: 160,
			Muzzle: mgl32.Vec3{8, 8, 0}, Push: 2, Pitch: 1, Flash: protocol.FlashGrenade,
			Files: []string{"models/objects/grenade/tris.md2", "weapons/grenlf1a.wav", "weapons/grenlr1b.wav", "weapons/grenlb1b.wav"},
		},
		item.RocketLauncher: {
			Model: "models/weapons/v_rocket/tris.md2", Worn: "#w_rlauncher.md2",
			Raised: 4, Fired: 12, Idled: 50, Lowered: 54, Rests: []uint16{25, 33, 42}, FiresAt: 5,
			Shot: Rocket, Damage: Strength{120, 120}, Speed: 650, Radius: 120,
			Muzzle: mgl32.Vec3{8, 8, 0}, Push: 2, Pitch: 1, Flash: protocol.FlashRocket,
			Files: []string{"models/objects/rocket/tris.md2", "weapons/rockfly.wav", "weapons/rocklf1a.wav", "weapons/rocklr1b.wav"},
		},
		item.Hyperblaster: {
			Model: "models/weapons/v_hyperb/tris.md2", Worn: "#w_hyperblaster.md2",
			Raised: 5, Fired: 20, Idled: 49, Lowered: 53, Action: Revolving, FiresAt: 6,
			Shot: Bolt, Damage: Strength{20, 15}, Speed: 1000, Cause: damage.Hyperblaster,
			Muzzle: mgl32.Vec3{24, 8, 0}, Push: 2, Pitch: 1, Flash: protocol.FlashHyperblaster,
			Files: []string{"weapons/hyprbl1a.wav", "weapons/hyprbf1a.wav", "weapons/hyprbd1a.wav"},
		},
		item.Railgun: {
			Model: "models/weapons/v_rail/tris.md2", Worn: "#w_railgun.md2",
			Raised: 3, Fired: 18, Idled: 56, Lowered: 61, FiresAt: 4,
			Shot: Rail, Damage: Strength{150, 100}, Knockback: Strength{250, 200},
			Muzzle: mgl32.Vec3{0, 7, 0}, Push: 3, Pitch: 3, Flash: protocol.FlashRailgun, Hum: "weapons/rg_hum.wav",
		},
		item.BFG: {
			Model: "models/weapons/v_bfg/tris.md2", Worn: "#w_bfg.md2",
			Raised: 8, Fired: 32, Idled: 55, Lowered: 58, Rests: []uint16{39, 45, 50}, Action: Charged, FiresAt: 17,
			Shot: Ball, Damage: Strength{500, 200}, Speed: 400, Radius: 1000,
			Muzzle: mgl32.Vec3{8, 8, 0}, Push: 2, Flash: protocol.FlashBFG, Hum: "weapons/bfg_hum.wav",
			Files: []string{"sprites/s_bfg1.sp2", "sprites/s_bfg3.sp2", "weapons/bfg__f1y.wav", "weapons/bfg__l1a.wav", "weapons/bfg__x1b.wav"},
		},
		item.Grapple: {
			Model: "models/weapons/grapple/tris.md2", Worn: "#w_grapple.md2",
			Raised: 5, Fired: 9, Idled: 31, Lowered: 36, Rests: []uint16{10, 18, 27}, Action: Hooked, FiresAt: 6,
			Damage: Strength{10, 10}, Speed: 650, Muzzle: mgl32.Vec3{24, 8, 2}, Push: 2, Pitch: 1,
			Files: []string{
				hookModel, "weapons/grapple/grfire.wav", "weapons/grapple/grhit.wav", "weapons/grapple/grpull.wav",
				"weapons/grapple/grhang.wav", "weapons/grapple/grreset.wav", "models/ctf/segment/tris.md2",
			},
		},
	}
)

// Of returns an item's facts as a gun, which must not be changed.
func Of(id item.ID) *Weapon { return &table[id] }

// WornNumber is a gun's place among the models that [Announce] lists, from 1.
func WornNumber(id item.ID) uint32 { return uint32(slices.Index(item.Weapons, id) + 1) }

// Announce lists the guns as others see them, and has clients load those that
// players start with and every gun that lies in the level.
func Announce(w *entity.World) {
	for _, id := range item.Weapons {
		if item.Exists(w, id) {
			w.Model(table[id].Worn)
		}
	}
	preload(w, item.Blaster)
	if item.Exists(w, item.Grapple) {
		preload(w, item.Grapple)
	}
	for e := range w.All() {
		if pickup, ok := e.Behaviour.(*item.Pickup); ok && pickup.Item.Is(item.Weapon) {
			preload(w, pickup.Item)
		}
	}
}

func preload(w *entity.World, id item.ID) {
	w.Model(table[id].Model)
	w.Sound(table[id].Hum)
	w.Preload(table[id].Files...)
}
