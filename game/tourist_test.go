package game_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/bot"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// tourist plays the campaign. It may look at anything, but acts only through commands.
type tourist struct {
	*Puppet
	s *Stage
	t *testing.T

	surveyed *entity.World
	graph    *nav.Graph
	gates    []entity.Handle
	pilot    *nav.Pilot
	spared   map[entity.Handle]time.Duration // how long each foe has been shot at in vain
}

// survey maps the level as it is now, as if all that can be shot away were gone.
func (u *tourist) survey() {
	terrain, gates := bot.TerrainOf(u.s.World)
	terrain.Starts = append(terrain.Starts, u.State.Origin)
	terrain.Zones = slices.DeleteFunc(terrain.Zones, func(zone nav.Zone) bool { return zone.Kind == nav.Hurt })
	for e := range u.s.All() {
		if e.Class == "func_explosive" && e.Is(entity.Vulnerable) {
			terrain.Fixtures = slices.DeleteFunc(terrain.Fixtures, func(solid nav.Solid) bool { return solid.Model == e.Brush })
		}
	}
	u.surveyed, u.graph, u.gates = u.s.World, nav.Survey(terrain), gates
	u.pilot, u.spared = nav.NewPilot(u.graph), map[entity.Handle]time.Duration{}
}

func (u *tourist) body() *nav.Body {
	return &nav.Body{Motion: u.Sees().Motion, Grounded: u.OnGround(), Swimming: u.WaterLevel >= sim.WaterAtWaist}
}

func (u *tourist) obey(intent nav.Intent) {
	view := u.Player.View
	if intent.Look != (mgl32.Vec3{}) {
		view = exact.VectorAngles(intent.Look)
	}
	u.Command = intent.Command(u.body(), view)
	u.Command.LightLevel = 128
	if intent.Shoot {
		u.Command.Buttons = sim.ButtonAttack
	}
	u.Look(view[0], view[1])
	u.s.Step()
}

// foe returns a monster in plain sight, or anything breakable that is in the way.
func (u *tourist) foe(wish mgl32.Vec3) (nearest *entity.Entity) {
	const sight, patience = 600, 40 * time.Second
	ahead, _ := exact.Normalize(wish)
	if hit := u.s.Sweep(u.Entity, u.State.Origin, exact.MulAdd(u.State.Origin, 24, ahead)); hit.Entity.Is(entity.Vulnerable) {
		return hit.Entity
	}
	for e := range u.s.Near(u.Eye(), sight) {
		if e.Is(entity.Monster) && e.Health > 0 && u.spared[e.Handle()] < patience &&
			u.s.Ray(u.gun(), e.Center(), world.BlocksShot, u.Entity).Entity == e &&
			(nearest == nil || exact.Distance(e.Center(), u.Eye()) < exact.Distance(nearest.Center(), u.Eye())) {
			nearest = e
		}
	}
	return nearest
}

func (u *tourist) gun() mgl32.Vec3 { return u.Eye().Sub(mgl32.Vec3{0, 0, 8}) }

func (u *tourist) shoot(foe *entity.Entity) {
	gun, box := u.gun(), foe.Box.Shift(foe.State.Origin)
	mark := foe.Center()
	if foe.Brush > 0 { // its nearest part, a little way in
		for axis := range mark {
			mark[axis] = (3*mgl32.Clamp(gun[axis], box.Mins[axis], box.Maxs[axis]) + mark[axis]) / 4
		}
	}
	u.spared[foe.Handle()] += u.s.Tick
	u.obey(nav.Intent{Look: mark.Sub(gun), Shoot: u.Command.Buttons == 0 || u.Player.Gear.Held != item.Grenades})
}

// route asks for a way to a place, and reports whether there is one.
func (u *tourist) route(place mgl32.Vec3) bool {
	from, to := u.graph.Locate(u.body()), u.graph.Nearest(place, 96)
	return from != nav.Nowhere && to != nav.Nowhere && u.pilot.Follow(u.graph.SearchFrom(from, u.s.Now), to)
}

// goTo makes for a place until something is so. Like any player, the tourist saves first,
// and loads if a blast throws it somewhere that it finds no way out of.
func (u *tourist) goTo(what string, place mgl32.Vec3, done func() bool) {
	const tries = 4
	u.t.Helper()
	u.s.Rig.Exec("save")
	for try := 1; !u.try(place, done); try++ {
		u.t.Logf("%s: stranded at %v in %s", what, u.State.Origin, u.s.Map.Name)
		if try == tries {
			u.t.FailNow()
		}
		u.s.Rig.Exec("load")
		u.Puppet = u.s.Join(u.Player.Profile.Name)
		u.s.Run(time.Duration(try) * entity.Frame) // for things to go otherwise
	}
	u.Command = sim.Command{Angles: u.Command.Angles}
	u.t.Logf("%s: %s at %v, with %d of %d monsters dead", u.s.Map.Name, what, u.s.Now, u.s.Monsters.Done, u.s.Monsters.Total)
}

// try fights its way to a place and presses on at it, and reports whether that did it.
func (u *tourist) try(place mgl32.Vec3, done func() bool) bool {
	if u.surveyed != u.s.World {
		u.survey()
	}
	u.pilot.Stop()
	var wish mgl32.Vec3
	var status nav.Status
	var lost, pressing time.Duration
	for spent := time.Duration(0); !done(); spent += u.s.Tick {
		if spent > 10*time.Minute || lost > 12*time.Second {
			return false
		}
		for i, handle := range u.gates {
			u.graph.SetPose(i, bot.PoseOf(u.s.Get(handle)))
		}
		if foe := u.foe(wish); foe != nil && status != nav.Committed && (u.OnGround() || u.WaterLevel > 0) {
			u.pilot.Stop()
			u.shoot(foe)
			continue
		}
		var intent nav.Intent
		intent, status = u.pilot.Steer(u.body(), u.s.Now)
		switch {
		case status == nav.Arrived:
			pressing = 3 * time.Second
		case status != nav.Lost:
		case pressing > 0:
			pressing -= u.s.Tick
			intent = u.towards(place)
		case u.route(place):
			lost = 0
		default: // something may yet open, or the player has been knocked off the map's routes
			sin, cos := exact.Sincos(float32(spent / time.Second))
			intent = nav.Run(u.body(), mgl32.Vec3{cos, sin, 0})
			lost += u.s.Tick
			if lost == 6*time.Second {
				u.survey()
			}
		}
		wish = intent.Wish
		u.obey(intent)
	}
	return true
}

func (u *tourist) towards(place mgl32.Vec3) nav.Intent {
	way, _ := exact.Normalize(mgl32.Vec3{place[0] - u.State.Origin[0], place[1] - u.State.Origin[1], 0})
	intent := nav.Run(u.body(), way)
	intent.Look = way
	return intent
}
