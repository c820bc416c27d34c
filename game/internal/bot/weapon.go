package bot

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

// Weapon is one of the guns that bots use. They leave hand grenades to the launcher.
type Weapon uint8

// The weapons.
const (
	Blaster Weapon = iota
	Shotgun
	SuperShotgun
	Machinegun
	Chaingun
	GrenadeLauncher
	RocketLauncher
	Hyperblaster
	Railgun
	BFG
	WeaponCount // also stands for any other thing in hand
)

// Ammo is a kind of ammunition.
type Ammo uint8

// The kinds of ammunition.
const (
	Shells Ammo = iota
	Bullets
	Grenades
	Rockets
	Cells
	Slugs
	AmmoCount
)

// ammunition holds each kind's item name, and as much as a bot cares to carry.
var ammunition = [AmmoCount]struct {
	name   string
	plenty int
}{
	Shells: {"Shells", 30}, Bullets: {"Bullets", 150}, Grenades: {"Grenades", 15},
	Rockets: {"Rockets", 20}, Cells: {"Cells", 150}, Slugs: {"Slugs", 20},
}

// gun is what a player comes to know of a weapon.
type gun struct {
	name    string
	ammo    Ammo
	perShot int
	speed   float32    // of its missile; 0 hits at once
	lift    float32    // the upward speed of a missile that falls
	danger  float32    // how near a hit hurts the shooter
	prefers float32    // the distance to fight at
	merit   [4]float32 // at each of meritRanges
}

var meritRanges = [...]float32{100, 300, 700, 1400}

var guns = [WeaponCount]gun{
	Blaster:         {name: "Blaster", speed: 1000, prefers: 250, merit: [...]float32{15, 12, 8, 4}},
	Shotgun:         {name: "Shotgun", ammo: Shells, perShot: 1, prefers: 200, merit: [...]float32{45, 38, 18, 5}},
	SuperShotgun:    {name: "Super Shotgun", ammo: Shells, perShot: 2, prefers: 120, merit: [...]float32{95, 58, 16, 3}},
	Machinegun:      {name: "Machinegun", ammo: Bullets, perShot: 1, prefers: 300, merit: [...]float32{55, 52, 35, 18}},
	Chaingun:        {name: "Chaingun", ammo: Bullets, perShot: 1, prefers: 300, merit: [...]float32{90, 85, 52, 22}},
	GrenadeLauncher: {name: "Grenade Launcher", ammo: Grenades, perShot: 1, speed: 600, lift: 200, danger: 200, prefers: 380, merit: [...]float32{0, 45, 14, 0}},
	RocketLauncher:  {name: "Rocket Launcher", ammo: Rockets, perShot: 1, speed: 650, danger: 150, prefers: 350, merit: [...]float32{5, 92, 55, 15}},
	Hyperblaster:    {name: "HyperBlaster", ammo: Cells, perShot: 1, speed: 1000, prefers: 250, merit: [...]float32{88, 75, 35, 10}},
	Railgun:         {name: "Railgun", ammo: Slugs, perShot: 1, prefers: 700, merit: [...]float32{40, 65, 90, 100}},
	BFG:             {name: "BFG10K", ammo: Cells, perShot: 50, speed: 400, danger: 250, prefers: 500, merit: [...]float32{0, 80, 100, 50}},
}

// String returns the weapon's item name.
func (w Weapon) String() string { return guns[w].name }

// String returns the ammunition's item name.
func (a Ammo) String() string { return ammunition[a].name }

func (g *gun) meritAt(distance float32) float32 {
	for i := 1; i < len(meritRanges); i++ {
		if distance < meritRanges[i] {
			share := max(distance-meritRanges[i-1], 0) / (meritRanges[i] - meritRanges[i-1])
			return g.merit[i-1] + exact.Mul(share, g.merit[i]-g.merit[i-1])
		}
	}
	return g.merit[len(g.merit)-1]
}

func (s *Self) canFire(w Weapon) bool {
	return w < WeaponCount && s.Owns[w] && s.Ammo[guns[w].ammo] >= guns[w].perShot
}

// bestWeapon picks the weapon for a distance. The one in hand has an edge, since a
// change takes most of a second.
func (s *Self) bestWeapon(distance float32) (best Weapon, merit float32) {
	for w := range WeaponCount {
		if !s.canFire(w) {
			continue
		}
		m := guns[w].meritAt(distance)
		if w == s.Weapon {
			m = exact.Mul(m, 1.5)
		}
		if m > merit {
			best, merit = w, m
		}
	}
	return best, merit
}

// intercept returns the point to aim at, so that a missile from the muzzle meets a
// target that keeps its velocity.
func (g *gun) intercept(muzzle, target, velocity mgl32.Vec3, gravity float32) mgl32.Vec3 {
	if g.speed == 0 {
		return target
	}
	// Nobody holds a course for long, so there is no use in leading further.
	const longestLead = 1.2
	point, seconds := target, float32(0)
	for range 3 {
		seconds = exact.Distance(muzzle, point) / g.speed
		point = exact.MulAdd(target, min(seconds, longestLead), velocity)
	}
	if g.lift > 0 {
		point[2] += exact.Mul(seconds, exact.Mul(gravity/2, seconds)-g.lift)
	}
	return point
}
