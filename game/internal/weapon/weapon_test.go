package weapon_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/weapon"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

const ms = time.Millisecond

var rates = []string{"sv_tick 10", "sv_tick 20", "sv_tick 40"}

// dummy notes every blow that it takes.
type dummy struct{ blows []damage.Blow }

func (*dummy) Kind() string { return "dummy" }

func (d *dummy) Pain(_ *entity.World, _ *entity.Entity, blow damage.Blow) {
	d.blows = append(d.blows, blow)
}

func (d *dummy) of(cause damage.Cause) []damage.Blow {
	return slices.DeleteFunc(slices.Clone(d.blows), func(b damage.Blow) bool { return b.Cause != cause })
}

// addDummy stands a thin target across the X axis, with its middle at the height of a gun.
func addDummy(s *Stage, x, y, reach float32) *dummy {
	e := s.Create("dummy")
	e.State.Origin, e.Flags, e.Health = mgl32.Vec3{x, y, 38.125}, entity.Monster|entity.Vulnerable, 1e6
	e.Box = world.Box{Mins: mgl32.Vec3{0, -reach, -reach}, Maxs: mgl32.Vec3{1, reach, reach}}
	s.Show(e, server.ShapeBox)
	return entity.Attach[dummy](s.World, e)
}

func armed(t *testing.T, settings string, id item.ID) (*Stage, *Puppet) {
	s := New(t, Setup{Settings: settings + "; cheats 1"})
	p := s.JoinAt(0, 0)
	p.Do("god")
	p.Arm(id)
	return s, p
}

// The numbers in these tests are those of Quake 2 3.20.
func TestEachShotsDamageAndKnockback(t *testing.T) {
	for id, want := range map[item.ID]struct {
		cause                damage.Cause
		blows                int
		campaign, deathmatch [2]int // damage and knockback
	}{
		item.Blaster:      {damage.Blaster, 1, [2]int{10, 1}, [2]int{15, 1}},
		item.Shotgun:      {damage.Shotgun, 12, [2]int{4, 8}, [2]int{4, 8}},
		item.SuperShotgun: {damage.SuperShotgun, 20, [2]int{6, 12}, [2]int{6, 12}},
		item.Machinegun:   {damage.Machinegun, 1, [2]int{8, 2}, [2]int{8, 2}},
		item.Chaingun:     {damage.Chaingun, 9, [2]int{8, 2}, [2]int{6, 2}},
		item.Hyperblaster: {damage.Hyperblaster, 1, [2]int{20, 1}, [2]int{15, 1}},
		item.Railgun:      {damage.Railgun, 1, [2]int{150, 250}, [2]int{100, 200}},
		item.BFG:          {damage.BFGBlast, 1, [2]int{200, 0}, [2]int{200, 0}},
	} {
		for mode, numbers := range map[string][2]int{"deathmatch 0": want.campaign, "deathmatch 1": want.deathmatch} {
			s, p := armed(t, mode, id)
			target := addDummy(s, 100, 0, 30)
			p.Tap()
			s.Run(4 * time.Second)
			Equal(t, fmt.Sprint(id, " blows"), len(target.of(want.cause)), want.blows)
			for _, blow := range target.of(want.cause) {
				Equal(t, fmt.Sprint(id, " in ", mode), [2]int{blow.Amount, blow.Knockback}, numbers)
			}
		}
	}
}

func TestQuadDamageIsFourfold(t *testing.T) {
	s, p := armed(t, "deathmatch 1", item.Railgun)
	target := addDummy(s, 100, 0, 30)
	p.Do("give quad damage")
	p.Tap()
	Equal(t, "the blow", [2]int{target.blows[0].Amount, target.blows[0].Knockback}, [2]int{400, 800})
	Equal(t, "its sound", s.Heard("items/damage3.wav"), true)
}

func TestRatesOfFireAreTheSameAtEveryTick(t *testing.T) {
	// What twelve seconds of fire use up, and the frames from shot to shot that give it.
	for id, want := range map[item.ID]int{
		item.Shotgun:         10,              // 12
		item.SuperShotgun:    10 * 2,          // 12
		item.Machinegun:      120,             // 1
		item.Chaingun:        4 + 2*5 + 3*111, // spinning up
		item.Grenades:        5,               // 24, with a tap for each
		item.GrenadeLauncher: 10,              // 12
		item.RocketLauncher:  14,              // 9
		item.Hyperblaster:    120,             // 1
		item.Railgun:         8,               // 16
		item.BFG:             5 * 50,          // 25
		item.Blaster:         24,              // 5
	} {
		for _, rate := range rates {
			s, p := armed(t, "deathmatch 1;"+rate, id)
			s.Until("the gun is about to step", func() bool { return p.Player.Hand.Due(s.World) })
			ammo := id.Item().Ammo
			p.Player.Gear.Counts[ammo], s.Flashes = 999, nil
			for elapsed := time.Duration(0); elapsed < 12*time.Second; elapsed += s.Tick {
				p.Command.Buttons = sim.ButtonAttack
				if id == item.Grenades && p.Player.Hand.Phase != weapon.Ready {
					p.Command.Buttons = 0
				}
				s.Step()
			}
			used := 999 - p.Has(ammo)
			if id == item.Blaster {
				used = len(s.Flashes)
			}
			Equal(t, fmt.Sprint(id, " at ", rate), used, want)
		}
	}
}

func TestTappingIsNoFasterThanHolding(t *testing.T) {
	for _, rate := range rates {
		s, p := armed(t, rate, item.Blaster)
		for range 10 * time.Second / s.Tick {
			p.Command.Buttons ^= sim.ButtonAttack
			s.Step()
		}
		Equal(t, fmt.Sprint(len(s.Flashes), " shots at ", rate, ", where holding gives 20"), len(s.Flashes) <= 20 && len(s.Flashes) > 15, true)
	}
}

func TestATapFiresAtOnce(t *testing.T) {
	for wait := range 4 {
		s, p := armed(t, "", item.Shotgun)
		s.Run(time.Duration(wait) * s.Tick)
		p.Tap()
		Equal(t, "flashes", fmt.Sprint(s.Flashes), fmt.Sprint([]protocol.MuzzleFlash{{Entity: 1, Kind: protocol.FlashShotgun}}))
	}
}

func TestSpread(t *testing.T) {
	// At 1,024 units, an eighth of the spread that is stated for 8,192.
	for id, want := range map[item.ID]mgl32.Vec2{
		item.Shotgun: {62.5, 62.5}, item.SuperShotgun: {125 + 90, 62.5}, item.Chaingun: {37.5, 62.5 + 4},
	} {
		s, p := armed(t, "deathmatch 1; dmflags 8192", id)
		p.Place(0, 0, 500)
		p.Do("noclip")
		target := addDummy(s, 1024, 0, 900)
		p.Command.Buttons = sim.ButtonAttack
		s.Until("there are enough hits", func() bool { return len(target.blows) >= 600 })
		var widest mgl32.Vec2
		for _, blow := range target.blows {
			widest = mgl32.Vec2{max(widest[0], mgl32.Abs(blow.Point[1])), max(widest[1], mgl32.Abs(blow.Point[2]-514))}
		}
		Near(t, fmt.Sprint(id, " sideways"), widest[0], want[0], want[0]/20)
		Near(t, fmt.Sprint(id, " upwards"), widest[1], want[1], want[1]/20)
	}
}

func TestProjectileSpeeds(t *testing.T) {
	for id, want := range map[item.ID]struct {
		class string
		speed float32
	}{
		item.Blaster: {"bolt", 1000}, item.Hyperblaster: {"bolt", 1000}, item.RocketLauncher: {"rocket", 650},
		item.BFG: {"bfg blast", 400}, item.GrenadeLauncher: {"grenade", 600}, item.Grenades: {"hgrenade", 386.667},
	} {
		s, p := armed(t, "", id)
		p.Tap()
		s.Until("it flies", func() bool { return s.Count(want.class) > 0 })
		Near(t, id.String(), s.Find(want.class).Velocity[0], want.speed, 0.01)
	}
}

func TestARocketHitsForAHundredOddAndSplashes(t *testing.T) {
	s, p := armed(t, "deathmatch 1; dmflags 8192", item.RocketLauncher)
	struck, near, far := addDummy(s, 300, 0, 10), addDummy(s, 300, 60, 10), addDummy(s, 300, -125, 10)
	p.Command.Buttons = sim.ButtonAttack
	s.Until("there are enough hits", func() bool { return len(struck.blows) >= 120 })
	least, most := 1000, 0
	for _, blow := range struck.blows {
		least, most = min(least, blow.Amount), max(most, blow.Amount)
	}
	Equal(t, "direct hits", [2]int{least, most}, [2]int{100, 119})
	Equal(t, "splash at 60 units", [2]int{near.blows[0].Amount, near.blows[0].Knockback}, [2]int{89, 89})
	Equal(t, "splashes beyond 120 units, and on the one struck", len(far.blows)+len(struck.of(damage.RocketSplash)), 0)
}

func TestARocketJump(t *testing.T) {
	s, p := armed(t, "deathmatch 1", item.RocketLauncher)
	p.Do("god")
	p.Look(89, 0)
	s.Step()
	p.Tap()
	s.Until("it bursts", func() bool { return p.Health < 100 })
	Equal(t, "half of 120 less half of 28 units", 100-p.Health, 52)
	Near(t, "the lift", p.Velocity[2], 1600*52/200, 1)
}

func TestGrenadesLandInTheSamePlaceAtEveryTick(t *testing.T) {
	for _, id := range []item.ID{item.GrenadeLauncher, item.Grenades} {
		for _, pitch := range []float32{-40, -20, 0, 25} {
			var first float32
			for _, rate := range rates {
				s, p := armed(t, rate, id)
				p.Place(-1900, 0, 24.125)
				p.Look(pitch, 0)
				s.Step()
				p.Tap()
				s.Until("it is thrown", func() bool { s.Random = 1; return s.Count("grenade")+s.Count("hgrenade") > 0 })
				s.Until("it bursts", func() bool { return len(s.Effects) > 0 })
				reach := s.Effects[0].Origin[0] + 1900
				if first == 0 {
					first = reach
				}
				Near(t, fmt.Sprint(id, " at pitch ", pitch, " and ", rate), reach, first, first*0.02)
				Equal(t, "it went somewhere", reach > 150, true)
			}
		}
	}
}

func TestGrenadeFusesAndBlasts(t *testing.T) {
	s, p := armed(t, "", item.GrenadeLauncher)
	p.Tap()
	Equal(t, "the launcher's fuse", s.Tick+s.Until("it bursts", func() bool { return len(s.Effects) > 0 }), 2500*ms)
	s.Run(time.Second)
	target := addDummy(s, 20, 0, 10)
	p.Tap()
	s.Run(entity.Frame)
	Near(t, "a direct hit", target.of(damage.Grenade)[0].Amount, 118, 2)

	s, p = armed(t, "", item.Grenades)
	near, far := addDummy(s, 8, 100, 10), addDummy(s, 8, 166, 10)
	p.Command.Buttons = sim.ButtonAttack
	Near(t, "a held grenade", s.Until("it bursts", func() bool { return len(near.blows) > 0 }), 4300*ms, 100*ms)
	Equal(t, "its blast", near.blows[0].Amount == 74 && near.blows[0].Cause == damage.HeldGrenade && len(far.blows) == 0, true)
}

func TestADyingHandDropsItsGrenade(t *testing.T) {
	s, p := armed(t, "deathmatch 1", item.Grenades)
	near := addDummy(s, 8, 100, 10)
	p.Command.Buttons = sim.ButtonAttack
	s.Run(2 * time.Second)
	damage.Kill(s.World, p.Entity, damage.Blow{})
	Equal(t, "blasts", len(near.blows), 1)
	Equal(t, "deaths", p.Player.Record.Deaths, 1)
}

func TestARailPassesThroughCreaturesButNotWalls(t *testing.T) {
	s := New(t, Setup{Brushes: Brushes(Box(500, -50, 0, 501, 50, 100))})
	p := s.JoinAt(0, 0)
	p.Arm(item.Railgun)
	first, second, sheltered := addDummy(s, 100, 0, 10), addDummy(s, 200, 0, 10), addDummy(s, 600, 0, 10)
	p.Tap()
	Equal(t, "blows", [3]int{len(first.blows), len(second.blows), len(sheltered.blows)}, [3]int{1, 1, 0})
	Equal(t, "trails", s.Shown(protocol.TempRailTrail), 1)
}

func TestTheBFGLasersAndFlashes(t *testing.T) {
	for mode, want := range map[string][2]int{"deathmatch 0": {10, 249}, "deathmatch 1": {5, 99}} {
		s := New(t, Setup{Settings: mode, Brushes: Brushes(Box(800, -50, 0, 810, 50, 100), Box(400, -300, 0, 790, -290, 200))})
		p := s.JoinAt(0, 0)
		p.Arm(item.BFG)
		seen, hidden := addDummy(s, 760, 250, 10), addDummy(s, 700, -320, 10)
		p.Tap()
		Equal(t, "the charge", s.Tick+s.Until("it flies", func() bool { return s.Count("bfg blast") > 0 }) >= 800*ms, true)
		s.Run(3 * time.Second)
		Equal(t, mode, [2]int{seen.of(damage.BFGLaser)[0].Amount, seen.of(damage.BFGFlash)[0].Amount}, want)
		Equal(t, "behind a wall", len(hidden.blows), 0)
		Equal(t, "what is left of it", s.Count("bfg blast"), 0)
	}
}

func TestBulletsSplashAndTheSkySwallowsShots(t *testing.T) {
	sky := Box(300, -500, 0, 310, 500, 500)
	sky.Flags = world.SurfaceSky
	s := New(t, Setup{Brushes: Brushes(sky, Filled(Box(-400, -500, 0, -300, 500, 500), world.Slime))})
	p := s.JoinAt(0, 0)
	for _, id := range []item.ID{item.RocketLauncher, item.Machinegun} {
		p.Arm(id)
		p.Tap()
		s.Run(2 * time.Second)
	}
	Equal(t, "effects on the sky", len(s.Effects)+s.Count("rocket"), 0)
	p.Look(0, 180)
	p.Tap()
	Equal(t, "the splash", s.Effects[0].Kind == protocol.TempSplash && s.Effects[0].Color == protocol.SplashSlime, true)
	Equal(t, "bubbles", s.Shown(protocol.TempBubbleTrail), 1)
}

func TestChangingGunsTakesItsFrames(t *testing.T) {
	s, p := armed(t, "sv_tick 10", item.Shotgun)
	p.Player.Gear.Counts[item.Railgun], p.Player.Gear.Counts[item.Slugs] = 1, 1
	p.Do("use railgun")
	var frames []uint16
	for range 9 {
		s.Step()
		frames = append(frames, p.Sees().GunFrame)
	}
	Equal(t, "frames", fmt.Sprint(frames), "[37 38 39 0 1 2 3 19 20]")
	Equal(t, "what others see and hear", p.State.Skin>>8 == 10 && s.LoopOf(p.Entity) == "weapons/rg_hum.wav", true)

	p.Command.Buttons = sim.ButtonAttack
	s.Until("it runs dry", func() bool { return p.Player.Gear.Held != item.Railgun })
	Equal(t, "the fallback", p.Player.Gear.Held == item.Shotgun && s.Heard("weapons/noammo.wav"), true)
}

func TestTheMachinegunClimbsOnlyInTheCampaign(t *testing.T) {
	for mode, want := range map[string]float32{"deathmatch 0": -13.5, "deathmatch 1": 0} {
		s, p := armed(t, mode, item.Machinegun)
		p.Command.Buttons = sim.ButtonAttack
		s.Run(2 * time.Second)
		Near(t, mode, p.Sees().KickAngles[0], want, 0.01)
	}
}

func TestASilencerKeepsThirtyShotsFromMonsters(t *testing.T) {
	s, p := armed(t, "", item.Machinegun)
	p.Do("give silencer")
	p.Do("use silencer")
	p.Command.Buttons = sim.ButtonAttack
	s.Until("a shot is heard", func() bool { return s.Clues.Noise.Maker == p.Handle() })
	Equal(t, "shots", len(s.Flashes), 31)
	Equal(t, "flashes", s.Flashes[29].Silenced && !s.Flashes[30].Silenced, true)
}

func TestAThrownGrenadeSoundsTheQuad(t *testing.T) {
	s := New(t, Setup{})
	p := s.JoinAt(0, 0)
	p.Arm(item.Grenades)
	p.Player.Gear.Quad = s.Now + time.Minute
	p.Tap()
	s.Until("it was thrown", func() bool { return s.Count("hgrenade") == 1 })
	Equal(t, "the quad's sound", s.Heard("items/damage3.wav"), true)
}
