package bot

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/world/exact"
)

// gun is what a player comes to know of a weapon.
type gun struct {
	worth   float32    // to someone who lacks it
	speed   float32    // of its missile; 0 hits at once
	lift    float32    // the upward speed of a missile that falls
	danger  float32    // how near a hit hurts the shooter
	prefers float32    // the distance to fight at
	merit   [4]float32 // at each of meritRanges
}

var meritRanges = [...]float32{100, 300, 700, 1400}

// Hand grenades have no merit: bots keep them for the launcher.
var guns = [item.Count]gun{
	item.Blaster:         {speed: 1000, prefers: 250, merit: [...]float32{15, 12, 8, 4}},
	item.Shotgun:         {worth: 45, prefers: 200, merit: [...]float32{45, 38, 18, 5}},
	item.SuperShotgun:    {worth: 75, prefers: 120, merit: [...]float32{95, 58, 16, 3}},
	item.Machinegun:      {worth: 60, prefers: 300, merit: [...]float32{55, 52, 35, 18}},
	item.Chaingun:        {worth: 85, prefers: 300, merit: [...]float32{90, 85, 52, 22}},
	item.GrenadeLauncher: {worth: 35, speed: 600, lift: 200, danger: 200, prefers: 380, merit: [...]float32{0, 45, 14, 0}},
	item.RocketLauncher:  {worth: 95, speed: 650, danger: 150, prefers: 350, merit: [...]float32{5, 92, 55, 15}},
	item.Hyperblaster:    {worth: 80, speed: 1000, prefers: 250, merit: [...]float32{88, 75, 35, 10}},
	item.Railgun:         {worth: 90, prefers: 700, merit: [...]float32{40, 65, 90, 100}},
	item.BFG:             {worth: 90, speed: 400, danger: 250, prefers: 500, merit: [...]float32{0, 80, 100, 50}},
}

func (s *Self) gun() *gun { return &guns[s.Bag.Held] }

func (g *gun) meritAt(distance float32) float32 {
	for i := 1; i < len(meritRanges); i++ {
		if distance < meritRanges[i] {
			share := max(distance-meritRanges[i-1], 0) / (meritRanges[i] - meritRanges[i-1])
			return g.merit[i-1] + exact.Mul(share, g.merit[i]-g.merit[i-1])
		}
	}
	return g.merit[len(g.merit)-1]
}

// bestWeapon picks the weapon for a distance. The one in hand has an edge, since a
// change takes most of a second.
func (s *Self) bestWeapon(distance float32) (best item.ID) {
	var merit float32
	for _, w := range item.Weapons {
		if !s.Bag.Loaded(w) {
			continue
		}
		m := guns[w].meritAt(distance)
		if w == s.Bag.Held {
			m = exact.Mul(m, 1.5)
		}
		if m > merit {
			best, merit = w, m
		}
	}
	return best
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
