package bot

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// yard is a room with a bot in the middle, facing along X. Others move only when a
// test moves them, and shots do nothing.
type yard struct {
	Arena
	bot    *Bot
	self   Self
	level  *world.Level
	rooted bool // the bot stays put, and faces along X until it notices someone
}

const botID, enemyID sim.EntityID = 1, 2

func onFloor(x, y float32) mgl32.Vec3 { return mgl32.Vec3{x, y, 24.125} }

func newYard(t *testing.T, brushes ...servertest.Brush) *yard {
	t.Helper()
	m := servertest.Map{World: append(servertest.Room(mgl32.Vec3{-640, -320, 0}, mgl32.Vec3{640, 320, 256}), brushes...)}
	level, err := world.Parse("yard.bsp", m.BSP())
	if err != nil {
		t.Fatal(err)
	}
	y := &yard{level: level}
	y.Space, y.Graph = y, nav.Survey(&nav.Terrain{Level: level, Gravity: 800, Starts: []mgl32.Vec3{onFloor(0, 0)}})
	return y.reset(entity.Hard, 1)
}

func (y *yard) reset(skill entity.Skill, seed uint64) *yard {
	y.bot, y.Now, y.Missiles = New(botID, &y.Arena, skill, seed), time.Second, nil
	y.self = Self{Health: 100, Air: 12 * time.Second, Bag: item.NewBag()}
	y.self.Motion.Gravity, y.self.Grounded = 800, true
	y.self.Motion.SetPosition(onFloor(0, 0))
	return y
}

func (y *yard) Trace(sweep world.Sweep, _ sim.EntityID) sim.Hit {
	hit := sim.Hit{Trace: y.level.Trace(sweep)}
	for _, p := range y.Players {
		if trace := world.TraceBox(entity.Column(16, -24, 32).Shift(p.Origin), world.Monster, sweep); trace.Fraction < hit.Fraction {
			hit = sim.Hit{Trace: trace, Entity: p.ID}
		}
	}
	return hit
}

func (y *yard) InSight(eye, point mgl32.Vec3) bool {
	return y.level.Trace(world.Sweep{Start: eye, End: point, Mask: world.BlocksSight | world.Window}).Fraction == 1
}

func (y *yard) MayHear(_, _ mgl32.Vec3) bool { return true }

func (y *yard) hold(weapon item.ID) {
	y.self.Bag.Held, y.self.Bag.Counts[weapon], y.self.Bag.Counts[weapon.Item().Ammo] = weapon, 1, 50
}

func (y *yard) step() Action {
	y.Now += nav.Step
	seconds := float32(nav.Step.Seconds())
	for i := range y.Players {
		y.Players[i].Origin = exact.MulAdd(y.Players[i].Origin, seconds, y.Players[i].Velocity)
	}
	for i := range y.Missiles {
		y.Missiles[i].Origin = exact.MulAdd(y.Missiles[i].Origin, seconds, y.Missiles[i].Velocity)
	}
	action := y.bot.Think(&y.self, y.Now)
	if y.rooted {
		if !y.bot.foe.isKnown() {
			y.bot.view = mgl32.Vec3{}
		}
		return action
	}
	y.self.Grounded = sim.Move(&y.self.Motion, action.Command, sim.LevelCollider{Level: y.level}, sim.Rules{}).Ground == sim.World
	return action
}

// until returns how long something took, and whether it happened within a limit.
func (y *yard) until(limit time.Duration, happened func(Action) bool) (time.Duration, bool) {
	for start := y.Now; y.Now < start+limit; {
		if happened(y.step()) {
			return y.Now - start, true
		}
	}
	return limit, false
}

func fires(a Action) bool { return a.Command.Buttons&sim.ButtonAttack != 0 }

func (y *yard) isAt(p mgl32.Vec3) func(Action) bool {
	return func(Action) bool { return exact.Distance(y.self.position(), p) < 31 }
}

func TestBetterBotsReactSoonerAndAimTruer(t *testing.T) {
	y := newYard(t)
	y.Players, y.rooted = []Player{{ID: enemyID, Origin: onFloor(500, 0), Grounded: true}}, true
	slower, wider := time.Hour, float32(1000)
	for skill := entity.Easy; skill <= entity.Nightmare; skill++ {
		const trials = 20
		var delay time.Duration
		var miss float32
		for seed := range uint64(trials) {
			y.reset(skill, seed).hold(item.Railgun)
			took, ok := y.until(2*time.Second, fires)
			if !ok || took < 180*time.Millisecond {
				t.Fatalf("skill %d fired after %v", skill, took)
			}
			y.until(time.Second, func(Action) bool { return false })
			delay, miss = delay+took/trials, miss+mgl32.Abs(y.bot.view[1])/trials
		}
		if delay >= slower || miss >= wider {
			t.Errorf("skill %d takes %v and errs by %v degrees; the one below, %v and %v", skill, delay, miss, slower, wider)
		}
		slower, wider = delay, miss
	}
}

func TestWhomABotNotices(t *testing.T) {
	y := newYard(t, servertest.Block(mgl32.Vec3{200, 50, 0}, mgl32.Vec3{216, 320, 256}))
	y.rooted = true
	for name, test := range map[string]struct {
		other Player
		want  bool
	}{
		"ahead":            {Player{Origin: onFloor(500, -100)}, true},
		"behind":           {Player{Origin: onFloor(-500, 0)}, false},
		"behind, shooting": {Player{Origin: onFloor(-500, 0), Firing: true}, true},
		"right behind":     {Player{Origin: onFloor(-100, 0)}, true},
		"beyond a wall":    {Player{Origin: onFloor(500, 250), Firing: true}, false},
		"of its team":      {Player{Origin: onFloor(500, -100), Team: "red"}, false},
	} {
		test.other.ID = enemyID
		y.Players = []Player{test.other}
		y.reset(entity.Nightmare, 1).self.Team = "red"
		if _, got := y.until(time.Second, func(Action) bool { return y.bot.foe.isKnown() }); got != test.want {
			t.Errorf("someone %s: noticed is %v", name, got)
		}
	}
}

func TestBotHoldsFireThatWouldHurtItsOwnSide(t *testing.T) {
	y := newYard(t)
	y.rooted = true
	y.Players = []Player{{ID: enemyID, Origin: onFloor(80, 0), Grounded: true}}
	y.reset(entity.Nightmare, 1).hold(item.RocketLauncher)
	if _, fired := y.until(2*time.Second, fires); fired {
		t.Error("it fired a rocket at arm's length")
	}
	y.Players = []Player{{ID: enemyID, Origin: onFloor(500, 0), Team: "blue"}, {ID: 3, Origin: onFloor(100, 0), Team: "red"}}
	y.reset(entity.Nightmare, 1).hold(item.Railgun)
	y.self.Team = "red"
	if _, fired := y.until(2*time.Second, fires); fired {
		t.Error("it fired through a teammate")
	}
}

func TestBotLeadsWithARocketButNotWithARailgun(t *testing.T) {
	y := newYard(t)
	y.rooted = true
	for weapon, want := range map[item.ID]float32{item.Railgun: 0, item.RocketLauncher: 13.3} { // asin(150/650)
		y.Players = []Player{{ID: enemyID, Origin: onFloor(500, -150), Velocity: mgl32.Vec3{0, 150}, Grounded: true}}
		y.reset(entity.Nightmare, 1).hold(weapon)
		y.until(time.Second, func(Action) bool { return false })
		if lead := y.bot.view[1]; mgl32.Abs(lead-want) > 2 {
			t.Errorf("%v is aimed %v degrees ahead, want %v", weapon, lead, want)
		}
	}
}

func TestWeaponSuitsTheRange(t *testing.T) {
	self := Self{Bag: item.NewBag()}
	for _, id := range []item.ID{item.SuperShotgun, item.Shells, item.RocketLauncher, item.Rockets, item.Railgun, item.Slugs, item.Chaingun} {
		self.Bag.Counts[id] = 10 // the chaingun has no bullets
	}
	for distance, want := range map[float32]item.ID{60: item.SuperShotgun, 350: item.RocketLauncher, 1200: item.Railgun} {
		if got := self.bestWeapon(distance); got != want {
			t.Errorf("at %v it takes the %v, want the %v", distance, got, want)
		}
	}
}

func TestBotDodgesARocket(t *testing.T) {
	y := newYard(t)
	// Its errand takes it straight down the rocket's path.
	y.Pickups = []Pickup{{ID: 9, Kind: item.Railgun, Origin: onFloor(600, 16), Node: y.Graph.Nearest(onFloor(600, 16), 32), Present: true}}
	y.reset(entity.Nightmare, 1)
	y.Missiles = []Missile{{enemyID, onFloor(600, 8), mgl32.Vec3{-650}}}
	y.until(time.Second, func(Action) bool { return y.Missiles[0].Origin[0] < y.self.position()[0] })
	if clearance := mgl32.Abs(y.self.position()[1] - 8); clearance < 40 {
		t.Errorf("the rocket passed %v units from its middle", clearance)
	}
}

func TestBotFetchesWhatItNeedsMost(t *testing.T) {
	y := newYard(t)
	health, gun := onFloor(-200, 0), onFloor(500, 200)
	y.Pickups = []Pickup{
		{ID: 8, Kind: item.LargeHealth, Origin: health, Node: y.Graph.Nearest(health, 32), Present: true},
		{ID: 9, Kind: item.Machinegun, Origin: gun, Node: y.Graph.Nearest(gun, 32), Present: true},
	}
	if _, ok := y.reset(entity.Hard, 1).until(2500*time.Millisecond, y.isAt(gun)); !ok {
		t.Errorf("in good health, it went to %v", y.self.position())
	}
	y.reset(entity.Hard, 1).hold(item.Railgun)
	y.self.Health = 20
	if _, ok := y.until(1500*time.Millisecond, y.isAt(health)); !ok {
		t.Errorf("hurt and armed, it went to %v", y.self.position())
	}
}

func TestStayIsNotFooledByPacing(t *testing.T) {
	var stay Stay
	for i := range 101 {
		now := time.Duration(i) * time.Second
		if got := stay.Observe(mgl32.Vec3{float32(i%2) * 100, 0, float32(i%3) * 20}, now); got != now {
			t.Fatalf("after %v of pacing the stay is %v", now, got)
		}
	}
	if got := stay.Observe(mgl32.Vec3{200}, time.Hour); got != 0 {
		t.Errorf("after leaving, the stay is %v", got)
	}
}
