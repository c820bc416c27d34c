package bot

import (
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/mover"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/game/internal/trigger"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// TerrainOf describes a level for the survey of its routes. It also returns the entity
// that leads each gate.
func TerrainOf(w *entity.World) (terrain *nav.Terrain, leaders []entity.Handle) {
	terrain = &nav.Terrain{
		Level: w.Map, Rules: sim.Rules{AirAccelerate: w.AirAccelerate}, Starts: startsOf(w), Gravity: player.Gravity(w),
	}
	for e := range w.All() {
		switch behaviour := e.Behaviour.(type) {
		case *mover.Door, *mover.Plat, *mover.SecretDoor:
			if !e.Follows() {
				terrain.Gates, leaders = append(terrain.Gates, gateOf(w, e)), append(leaders, e.Handle())
			}
		case *mover.Train:
			if train, ok := trainOf(w, e, behaviour); ok {
				terrain.Trains = append(terrain.Trains, train)
			}
		case *trigger.Push:
			terrain.Zones = append(terrain.Zones, nav.Zone{Kind: nav.Push, Bounds: e.Bounds, Vector: behaviour.Velocity})
		case *trigger.Hurt:
			if e.Shape == server.ShapeTrigger {
				terrain.Zones = append(terrain.Zones, nav.Zone{Kind: nav.Hurt, Bounds: e.Bounds})
			}
		case *trigger.Teleporter:
			if exit := w.First(behaviour.Destination); exit != nil {
				terrain.Zones = append(terrain.Zones, nav.Zone{Kind: nav.Teleport, Bounds: e.Bounds, Vector: exit.State.Origin})
			}
		default:
			if e.Class == "target_changelevel" && !w.Options.Has(entity.AllowExit) {
				terrain.Zones = append(terrain.Zones, shutExits(w, e)...)
			} else if isFixture(e) {
				terrain.Fixtures = append(terrain.Fixtures, solidOf(e, e.State.Origin, e.State.Angles))
			}
		}
	}
	return terrain, leaders
}

// startsOf lists where players appear: at the deathmatch and team starts, or at whatever the map has.
func startsOf(w *entity.World) (starts []mgl32.Vec3) {
	for _, class := range [...]string{player.ClassDeathmatch, player.ClassStart, player.ClassCoop} {
		for e := range w.All() {
			if e.Class == class || slices.Contains(player.TeamStarts[:], e.Class) {
				starts = append(starts, e.State.Origin)
			}
		}
		if len(starts) > 0 {
			return starts
		}
	}
	eye, _ := w.Map.Start()
	return append(starts, eye.Sub(mgl32.Vec3{0, 0, 22}))
}

// shutExits returns the fields of an exit that leads nowhere in a deathmatch, for bots to keep out of.
func shutExits(w *entity.World, exit *entity.Entity) (zones []nav.Zone) {
	for e := range switchesOf(w, exit.Name) {
		if e.Shape == server.ShapeTrigger {
			zones = append(zones, nav.Zone{Kind: nav.Hurt, Bounds: e.Bounds})
		}
	}
	return zones
}

func isFixture(e *entity.Entity) bool {
	if e.ID() == sim.World || !e.Linked || e.Is(entity.Creature) {
		return false
	}
	return e.Shape == server.ShapeBrush || e.Shape == server.ShapeBox && e.Movement == entity.Fixed && e.Contents&world.BlocksPlayer != 0
}

// solidOf returns an entity as it would stand somewhere.
func solidOf(e *entity.Entity, origin, angles mgl32.Vec3) nav.Solid {
	solid := nav.Solid{Model: e.Brush, Origin: origin, Angles: angles, Bounds: e.Box.Shift(origin)}
	if e.Shape != server.ShapeBrush || angles == (mgl32.Vec3{}) {
		return solid
	}
	forward, right, up := exact.AngleVectors(angles)
	// A player's box turns with the model, and so reaches further than its own bounds.
	const slack = 16
	for i := range 8 {
		ends := [2]mgl32.Vec3{e.Box.Mins, e.Box.Maxs}
		corner := exact.MulAdd(exact.MulAdd(exact.MulAdd(origin, ends[i&1][0], forward), -ends[i>>1&1][1], right), ends[i>>2][2], up)
		if box := entity.Cube(slack).Shift(corner); i == 0 {
			solid.Bounds = box
		} else {
			solid.Bounds = solid.Bounds.Union(box)
		}
	}
	return solid
}

// gateOf describes a team of doors, or a lift.
func gateOf(w *entity.World, leader *entity.Entity) (gate nav.Gate) {
	for e := range w.Team(leader) {
		if ends, drive := travelOf(e); drive != nil {
			for pose, end := range ends {
				solid := solidOf(e, end, e.State.Angles)
				if drive.Turning {
					solid = solidOf(e, e.State.Origin, end)
				}
				gate.Poses[pose] = append(gate.Poses[pose], solid)
			}
			frames := min(exact.Distance(ends[0], ends[1])/max(drive.Pace.Top, 0.1), 1000)
			gate.Travel = max(gate.Travel, time.Duration(frames+3)*entity.Frame)
		}
	}
	const soon = 6 * time.Second
	switch behaviour := leader.Behaviour.(type) {
	case *mover.Plat:
		gate.Kind, gate.Returns = nav.Lift, !behaviour.Locked
		return gate
	case *mover.Door:
		gate.Returns = behaviour.Wait >= 0 && behaviour.Wait <= soon && !behaviour.Toggle
		if behaviour.Automatic {
			gate.Kind = nav.Automatic
			return gate
		}
	}
	gate.Kind, gate.Switch = nearestSwitch(w, leader)
	return gate
}

// travelOf returns where a mover rests and where it goes to.
func travelOf(e *entity.Entity) (ends [2]mgl32.Vec3, drive *mover.Drive) {
	switch m := e.Behaviour.(type) {
	case *mover.Door:
		return [2]mgl32.Vec3{m.Home, m.Away}, &m.Drive
	case *mover.Plat:
		return [2]mgl32.Vec3{m.Home, m.Away}, &m.Drive
	case *mover.SecretDoor:
		return [2]mgl32.Vec3{m.Stops[0], m.Stops[2]}, &m.Drive
	}
	return ends, nil
}

// PoseOf tells where a gate's leader is. One that has been removed is out of the way.
func PoseOf(leader *entity.Entity) nav.Pose {
	if leader == nil {
		return nav.Moved
	}
	ends, drive := travelOf(leader)
	if drive == nil || drive.Moving {
		return nav.Between
	}
	at := leader.State.Origin
	if drive.Turning {
		at = leader.State.Angles
	}
	if pose := slices.IndexFunc(ends[:], func(end mgl32.Vec3) bool { return exact.Distance(at, end) < 1 }); pose >= 0 {
		return nav.Pose(pose)
	}
	return nav.Between
}

func nearestSwitch(w *entity.World, door *entity.Entity) (kind nav.GateKind, bounds world.Box) {
	if door.Is(entity.Vulnerable) {
		return nav.Shot, door.Bounds
	}
	nearest := float32(math.MaxFloat32)
	for e := range switchesOf(w, door.Name) {
		if distance := exact.Distance(e.Center(), door.Center()); distance < nearest {
			nearest, kind, bounds = distance, nav.Switched, e.Bounds
			if e.MaxHealth > 0 {
				kind = nav.Shot
			}
		}
	}
	return kind, bounds
}

// switchesOf yields the buttons and fields with which a player can set off a target,
// directly or through a few relays.
func switchesOf(w *entity.World, name string) iter.Seq[*entity.Entity] {
	const mostNames = 8
	names := []string{name}
	for i := 0; name != "" && i < min(len(names), mostNames); i++ {
		for _, keys := range w.Map.Entities {
			if keys.Get("classname") == "trigger_relay" && keys.Get("targetname") != "" && strings.EqualFold(keys.Get("target"), names[i]) {
				names = append(names, strings.ToLower(keys.Get("targetname")))
			}
		}
	}
	return func(yield func(*entity.Entity) bool) {
		for e := range w.All() {
			var target string
			switch s := e.Behaviour.(type) {
			case *mover.Button:
				if s.ByTouch || e.MaxHealth > 0 {
					target = s.Targets.Target
				}
			case *trigger.Field:
				if e.Shape == server.ShapeTrigger && s.Notices&entity.Player != 0 {
					target = s.Targets.Target
				}
			}
			if target != "" && slices.Contains(names, target) && !yield(e) {
				return
			}
		}
	}
}
