package game

import (
	"strings"
	"testing"

	"github.com/q2vk/q2vk/game/internal/codec"
)

func TestEveryBehaviourIsPlainData(t *testing.T) {
	types := newCatalog().Types()
	for kind, pointer := range types {
		if err := codec.New(types).Plain(pointer.Elem()); err != nil {
			t.Errorf("%s: %v", kind, err)
		}
	}
}

func TestEveryClassnameOfQuake2IsKnown(t *testing.T) {
	catalog := newCatalog()
	for prefix, names := range map[string]string{
		"":      "worldspawn viewthing light light_mine1 light_mine2 path_corner point_combat",
		"info_": "null notnull player_start player_deathmatch player_coop player_intermission",
		"func_": "plat button door door_secret door_rotating rotating train water conveyor areaportal clock wall object timer " +
			"explosive killbox group",
		"trigger_": "always once multiple relay push hurt key counter elevator gravity monsterjump",
		"target_": "temp_entity speaker explosion changelevel secret goal splash spawner blaster crosslevel_trigger " +
			"crosslevel_target laser help lightramp earthquake character string",
		"misc_": "explobox banner satellite_dish gib_arm gib_leg gib_head deadsoldier viper viper_bomb bigviper strogg_ship " +
			"teleporter teleporter_dest blackhole eastertank easterchick easterchick2",
	} {
		for name := range strings.FieldsSeq(names) {
			if !catalog.Knows(prefix + name) {
				t.Errorf("%s is unknown", prefix+name)
			}
		}
	}
}
