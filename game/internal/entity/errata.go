package entity

import (
	"slices"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/world"
)

// corrected returns an entity without the mistake that one of id's maps makes in it, if any.
// One that an entity file has already put right is left as it is.
func corrected(level string, pairs world.Entity) world.Entity {
	const ambush = 1
	is := func(name, class string) bool { return strings.EqualFold(level, name) && Classname(pairs) == class }
	set := func(key, value string) { pairs = append(slices.Clip(pairs), world.Pair{Key: key, Value: value}) }
	flags, _ := strconv.Atoi(word(pairs, "spawnflags"))
	switch {
	case is("biggun", "monster_boss2"): // it must wait for its trigger, whatever it hears
		set("spawnflags", strconv.Itoa(flags|ambush))
	case is("biggun", "target_earthquake") && word(pairs, "duration") != "":
		set("count", word(pairs, "duration"))
	case is("city2", "monster_floater") && word(pairs, "targetname") == "t54": // which nothing targets
		set("targetname", "t295")
	case is("city3", "monster_chick") && word(pairs, "targetname") == "t125": // likewise
		set("targetname", "t257")
	case is("command", "trigger_once") && word(pairs, "model") == "*27": // every skill needs it
		set("spawnflags", strconv.Itoa(flags&^int(NotHard)))
	case is("fact1", "target_changelevel") && word(pairs, "map") == "fact3":
		set("map", "fact3$secret1")
	case is("jail5", "monster_flyer") && strings.HasSuffix(word(pairs, "origin"), " -104") && word(pairs, "target") != "":
		set("targetname", word(pairs, "target"))
		set("target", "")
	}
	return pairs
}
