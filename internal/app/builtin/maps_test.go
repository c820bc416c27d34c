package builtin_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

func loadMap(t *testing.T, name string) *world.Level {
	t.Helper()
	level, err := world.Load(builtin.FS(), "maps/"+name+".bsp")
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func TestTheOtherMapsAreWhole(t *testing.T) {
	for _, name := range []string{builtin.Temple, builtin.Reactor} {
		level := loadMap(t, name)
		if unknown := game.UnknownClassnames(level); len(level.Warnings)+len(unknown) > 0 || level.Clusters == 0 {
			t.Errorf("%s: warnings %q, unknown %q, %d clusters", name, level.Warnings, unknown, level.Clusters)
		}
		if _, err := mesh.Build(level, strictLibrary(t, asset.Options{})); err != nil {
			t.Error(err)
		}
		styles := level.StartStyles()
		for _, e := range level.Entities {
			classname, origin := e.Get("classname"), e.Vec3("origin")
			if kind, _, _ := strings.Cut(classname, "_"); !strings.Contains("weapon ammo item info", kind) || strings.Contains("info_null info_player_intermission", classname) {
				continue
			}
			drop := level.Trace(world.Sweep{Start: origin.Add(mgl32.Vec3{0, 0, 1}), End: origin.Add(farBelow), Box: playerBox, Mask: world.BlocksPlayer})
			if light := level.LightAt(origin, &styles).Color; drop.StartSolid || origin[2]-drop.End[2] > 1 || max(light[0], light[1], light[2]) < 0.2 {
				t.Errorf("%s: %s at %v: in a wall %t, comes to rest at %v, in a light of %v", name, classname, origin, drop.StartSolid, drop.End, light)
			}
		}
	}
}

func TestBothTemplesHaveTheSameStartsAndItems(t *testing.T) {
	entities := loadMap(t, builtin.Temple).Entities
	otherTeam := strings.NewReplacer("team1", "team2", "team2", "team1")
	for _, e := range entities {
		classname, at := e.Get("classname"), e.Vec3("origin")
		if strings.Contains("light info_null info_player_start info_player_intermission", classname) {
			continue
		}
		if !slices.ContainsFunc(entities, func(twin world.Entity) bool {
			return twin.Get("classname") == otherTeam.Replace(classname) && twin.Vec3("origin") == mgl32.Vec3{-at[0], at[1], at[2]}
		}) {
			t.Errorf("%s at %v has no twin", classname, at)
		}
	}
}
