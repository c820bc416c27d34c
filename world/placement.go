package world

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/world/exact"
)

// Placement is where an entity puts a brush model when the level begins. The model's
// vertices are turned by Angles and then moved by Origin.
type Placement struct {
	Entity int // index into Level.Entities
	Model  int32
	Origin mgl32.Vec3
	Angles mgl32.Vec3 // pitch, yaw and roll in degrees
	Hidden bool       // a trigger, or something that appears later
}

// Placements lists the level's brush entities as their game starts them: lifts at the
// bottom, trains at their first stop and along their track, and doors open if they
// start so.
func (l *Level) Placements() []Placement {
	var placements []Placement
	stops := make(map[string]Entity)
	for _, entity := range l.Entities {
		if name := entity.Get("targetname"); name != "" && stops[name] == nil {
			stops[name] = entity
		}
	}
	for i, entity := range l.Entities {
		number, isBrush := strings.CutPrefix(entity.Get("model"), "*")
		model, err := strconv.Atoi(number)
		if !isBrush || err != nil || model < 1 || model >= len(l.Models) {
			continue
		}
		b := brushEntity{entity, l.Family, strings.ToLower(entity.Get("classname")), entity.Int("spawnflags"), l.Models[model].Bounds, stops}
		placements = append(placements, Placement{Entity: i, Model: int32(model), Origin: b.origin(), Angles: b.startAngles(), Hidden: b.hidden()})
	}
	return placements
}

type brushEntity struct {
	Entity
	family     Family
	class      string
	spawnFlags int
	bounds     Box
	stops      map[string]Entity // by name
}

func (b *brushEntity) origin() mgl32.Vec3 {
	origin, size := b.Vec3("origin"), b.box().Maxs.Sub(b.box().Mins)
	switch b.class {
	case "func_door", "func_water":
		if b.spawnFlags&classes.DoorStartOpen == 0 && (b.family != Source || b.Int("spawnpos") != 1) {
			break
		}
		return classes.Slide(origin, size, b.moveDirection(), b.lip())
	case "func_plat":
		// One that has a name waits at the top until it is used, except in Quake 3.
		if b.Get("targetname") != "" && b.family != Quake3 {
			break
		}
		origin[2] -= classes.LiftTravel(b.Float("height"), size, b.lip())
	case "func_train", "func_tracktrain", "func_tanktrain", "func_vehicle":
		if stop := b.stops[b.Get("target")]; stop != nil {
			return stop.Vec3("origin").Sub(b.trainAnchor())
		}
	}
	return origin
}

// box is the one that the game works with.
func (b *brushEntity) box() Box {
	if b.family == HalfLife || b.family == Source {
		return b.bounds
	}
	pad := mgl32.Vec3{classes.Padding, classes.Padding, classes.Padding}
	return Box{Mins: b.bounds.Mins.Sub(pad), Maxs: b.bounds.Maxs.Add(pad)}
}

func (b *brushEntity) lip() float32 {
	usual := b.class != "func_water" && (b.class == "func_plat" || b.family != HalfLife && b.family != Source)
	if b.Float("lip") == 0 && usual {
		return classes.Lip
	}
	return b.Float("lip")
}

// Direction returns the way that an entity with some angles moves or points. In maps,
// a yaw of -1 means up, and -2 down.
func Direction(angles mgl32.Vec3) mgl32.Vec3 {
	switch angles {
	case mgl32.Vec3{0, -1, 0}:
		return mgl32.Vec3{0, 0, 1}
	case mgl32.Vec3{0, -2, 0}:
		return mgl32.Vec3{0, 0, -1}
	}
	forward, _, _ := exact.AngleVectors(angles)
	return forward
}

func (b *brushEntity) moveDirection() mgl32.Vec3 {
	angles := b.Angles()
	if b.family == Source {
		angles = b.Vec3("movedir")
	}
	return Direction(angles)
}

// trainAnchor is the point of a train that follows its path.
func (b *brushEntity) trainAnchor() mgl32.Vec3 {
	switch {
	case b.class != "func_train":
		return mgl32.Vec3{0, 0, -b.Float("height")}
	case b.family == Quake3:
		return mgl32.Vec3{}
	case b.family == HalfLife || b.family == Source:
		return b.bounds.Center()
	}
	return b.box().Mins
}

// alongTrack returns the way from a track train to the point of its track where its
// front wheels are. It is zero without a track.
func (b *brushEntity) alongTrack() mgl32.Vec3 {
	const mostStops = 256 // a track may be a ring
	ahead := cmp.Or(max(b.Float("wheels"), b.Float("length"), 0), 100)
	stop := b.stops[b.Get("target")]
	start := stop.Vec3("origin")
	front := start
	for range mostStops {
		stop = b.stops[stop.Get("target")]
		if stop == nil || ahead <= 0 {
			break
		}
		direction, length := exact.Normalize(stop.Vec3("origin").Sub(front))
		front = exact.MulAdd(front, min(length, ahead), direction)
		ahead -= length
	}
	return front.Sub(start)
}

// trackTrainAngles reports false for a train that keeps its own angles.
func (b *brushEntity) trackTrainAngles() (mgl32.Vec3, bool) {
	const noPitch, fixedOrientation = 1, 16
	way := b.alongTrack()
	if way.Vec2() == (mgl32.Vec2{}) || b.family == Source && b.spawnFlags&fixedOrientation != 0 {
		return mgl32.Vec3{}, false
	}
	if b.spawnFlags&noPitch != 0 {
		way[2] = 0
	}
	if b.family == HalfLife { // its trains are built facing west
		way = mgl32.Vec3{}.Sub(way)
	}
	return exact.VectorAngles(way), true
}

func (b *brushEntity) startAngles() mgl32.Vec3 {
	switch b.class {
	case "func_door_rotating":
		return b.rotatingDoorAngles()
	case "func_tracktrain", "func_tanktrain", "func_vehicle":
		if angles, turned := b.trackTrainAngles(); turned {
			return angles
		}
	}
	if b.family == Source {
		return b.Angles()
	}
	// These classes take their angles for the direction in which they move.
	switch b.class {
	case "func_door", "func_door_secret", "func_button", "func_water", "func_plat", "func_train", "func_conveyor":
		return mgl32.Vec3{}
	}
	if strings.HasPrefix(b.class, "trigger_") || b.family == Quake1 && (b.class == "func_wall" || b.class == "func_illusionary") ||
		b.family == HalfLife && b.class != "func_rotating" && b.class != "func_pendulum" {
		return mgl32.Vec3{}
	}
	return b.Angles()
}

func (b *brushEntity) rotatingDoorAngles() (angles mgl32.Vec3) {
	if b.family == Source {
		angles = b.Angles()
	}
	if b.spawnFlags&classes.DoorStartOpen == 0 {
		return angles
	}
	return angles.Add(classes.Swing(uint32(b.spawnFlags), b.Float("distance")))
}

func (b *brushEntity) hidden() bool {
	switch b.class {
	case "func_areaportal", "func_areaportalwindow", "func_killbox", "func_ladder", "func_occluder", "func_buyzone",
		"func_bomb_target", "func_hostage_rescue", "func_monsterclip", "func_clip_vphysics", "func_dustmotes",
		"func_dustcloud", "func_smokevolume", "func_precipitation", "func_respawnroom", "func_regenerate",
		"func_nobuild", "func_friction", "func_mortar_field", "env_bubbles", "func_episodegate":
		return true
	}
	if strings.HasPrefix(b.class, "trigger_") {
		return true
	}
	const triggerSpawn, toggle, startOn, onlyDeathmatch = 1, 2, 4, 0x700
	switch b.family {
	case Quake1:
		return b.spawnFlags&onlyDeathmatch == onlyDeathmatch
	case Quake2:
		appearsLater := b.class == "func_wall" && b.spawnFlags&(triggerSpawn|toggle) != 0 && b.spawnFlags&startOn == 0 ||
			(b.class == "func_object" || b.class == "func_explosive") && b.spawnFlags&triggerSpawn != 0
		return appearsLater || b.spawnFlags&onlyDeathmatch == onlyDeathmatch
	case HalfLife, Source:
		const renderNormal, renderNone = 0, 10
		mode := b.Int("rendermode")
		return b.Int("startdisabled") != 0 || b.class == "func_wall_toggle" && b.spawnFlags&1 != 0 ||
			mode == renderNone || mode != renderNormal && b.Get("renderamt") == "0"
	}
	return false
}
