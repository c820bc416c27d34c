package entity

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
)

// A Spawner sets up an entity that already has its class, name, origin and angles.
// It may remove it instead.
type Spawner func(w *World, e *Entity, keys *Keys)

// Catalog lists the classnames that maps may use and the behaviours that saves may hold.
type Catalog struct {
	classes map[string]Spawner
	kinds   map[string]reflect.Type
}

// NewCatalog returns a catalog with only this package's behaviours.
func NewCatalog() *Catalog {
	c := &Catalog{map[string]Spawner{}, map[string]reflect.Type{}}
	c.Kinds(new(Litter), new(delayed))
	return c
}

// Class adds a classname.
func (c *Catalog) Class(name string, spawn Spawner) { c.classes[name] = spawn }

// Kinds adds the types of some behaviours.
func (c *Catalog) Kinds(behaviours ...Behaviour) {
	for _, behaviour := range behaviours {
		c.kinds[behaviour.Kind()] = reflect.TypeOf(behaviour)
	}
}

// Knows reports whether a classname, in lower case, has been added.
func (c *Catalog) Knows(class string) bool { return c.classes[class] != nil }

// Classes returns the classnames, sorted.
func (c *Catalog) Classes() []string { return slices.Sorted(maps.Keys(c.classes)) }

// Types returns the behaviours' types by kind.
func (c *Catalog) Types() map[string]reflect.Type { return c.kinds }

// Classname returns the class of one of a map's entities.
func Classname(pairs world.Entity) string { return word(pairs, "classname") }

// Absent is the Spawner of a class that only tools care about.
func Absent(w *World, e *Entity, _ *Keys) { w.Remove(e) }

// Marker is the Spawner of a class that is no more than a named place.
func Marker(*World, *Entity, *Keys) {}

// CampaignOnly returns a Spawner whose entities are left out where there are no monsters.
func CampaignOnly(spawn Spawner) Spawner {
	return func(w *World, e *Entity, keys *Keys) {
		if w.HasMonsters {
			spawn(w, e, keys)
		} else {
			w.Remove(e)
		}
	}
}

// The spawn flags that all classes share.
const (
	NotEasy SpawnFlags = 0x100 << iota
	NotMedium
	NotHard
	NotDeathmatch
	notCoop // defined by Quake 2, which never acts on it, so its maps must not be judged by it

	sharedFlags = NotEasy | NotMedium | NotHard | NotDeathmatch | notCoop
)

// Populate makes the map's entities.
func (w *World) Populate() {
	w.loading = true
	names := map[string]bool{}
	entities := slices.Clone(w.Map.Entities)
	for i, pairs := range entities {
		entities[i] = corrected(w.Map.Name, pairs)
		names[word(entities[i], "targetname")] = true
	}
	if len(entities) == 0 || Classname(entities[0]) != "worldspawn" {
		w.Warnf(nil, "the first entity is not worldspawn")
		entities = slices.Insert(entities, 0, world.Entity{{Key: "classname", Value: "worldspawn"}})
	}
	w.spawn(w.Terrain(), entities[0], names)

	lastInTeam := map[string]Handle{}
	for number, pairs := range entities[1:] {
		switch class := Classname(pairs); {
		case class == "" || class == "worldspawn":
			w.Warnf(nil, "entity %d has the classname %q, so it is left out", number+1, class)
		case !w.Catalog.Knows(class):
			w.Warnf(nil, "unknown classname %q", class)
		default:
			e := w.Create(class)
			w.spawn(e, pairs, names)
			if team := value(pairs, "team"); team != "" && e.present {
				w.join(e, w.Get(lastInTeam[team]))
				lastInTeam[team] = e.Handle()
			}
		}
	}
	// Pushers take their places first, for other things to land on.
	for _, pushers := range []bool{true, false} {
		for e := range w.All() {
			if (e.Movement == Pusher) == pushers {
				w.start(e)
			}
		}
	}
	w.loading = false
}

func (w *World) join(e, last *Entity) {
	e.Leader = e.Handle()
	if last != nil {
		e.Leader, last.Teammate = last.Leader, e.Handle()
	}
}

func (w *World) start(e *Entity) {
	if starter, ok := e.Behaviour.(Starter); ok {
		starter.Start(w, e)
	}
}

func (w *World) spawn(e *Entity, pairs world.Entity, names map[string]bool) {
	if !e.present {
		return
	}
	keys := &Keys{w: w, e: e, pairs: pairs, names: names}
	e.Name = keys.Word("targetname")
	if number, err := strconv.Atoi(strings.TrimPrefix(keys.Word("model"), "*")); err == nil && number > 0 && number < len(w.Map.Models) {
		e.Brush = int32(number) // for warnings to name
	}
	e.State.Origin = keys.Vec3("origin")
	e.State.OldOrigin = e.State.Origin
	e.State.Angles = keys.Vec3("angles")
	if keys.Word("angle") != "" && e.State.Angles == (mgl32.Vec3{}) {
		e.State.Angles[1] = keys.Float("angle", 0)
	}
	flags := SpawnFlags(keys.Int("spawnflags", 0))
	if e != w.Terrain() && w.Ruleset.Excludes(w, flags) {
		w.Remove(e)
		return
	}
	keys.Flags = flags &^ sharedFlags
	w.SetName(e, e.Name)
	if spawn := w.Catalog.classes[e.Class]; spawn != nil {
		spawn(w, e, keys)
	}
}

// Spawn makes an entity during play, as if the map had it with no other keys. The
// result is not Present if the class is unknown or does not appear in this mode.
func (w *World) Spawn(class string, origin, angles mgl32.Vec3) *Entity {
	spawn := w.Catalog.classes[class]
	if spawn == nil || class == "worldspawn" {
		return nil
	}
	e := w.Create(class)
	if e.present {
		e.State.Origin, e.State.OldOrigin, e.State.Angles = origin, origin, angles
		outer := w.noKeys // a spawner may spawn in its turn
		w.noKeys = Keys{w: w, e: e}
		spawn(w, e, &w.noKeys)
		w.noKeys = outer
		w.start(e)
	}
	return e
}
