package builtin_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

var (
	playerBox = world.Box{Mins: mgl32.Vec3{-16, -16, -24}, Maxs: mgl32.Vec3{16, 16, 32}}
	farBelow  = mgl32.Vec3{0, 0, -4096}
)

func loadArena(t *testing.T) *world.Level {
	t.Helper()
	level, err := world.Load(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func TestArenaHasAllItsPictures(t *testing.T) {
	level, library := loadArena(t), strictLibrary(t, asset.Options{})
	if len(level.Warnings) > 0 || level.Clusters == 0 {
		t.Errorf("warnings %q, %d clusters", level.Warnings, level.Clusters)
	}
	if _, err := mesh.Build(level, library); err != nil {
		t.Error(err)
	}
	for i, side := range mesh.LoadSky(library, level.Entities[0].Get("sky")) {
		if side == nil || side.Missing {
			t.Errorf("side %d of the sky is missing", i)
		}
	}
}

func TestArenaHasWhatAMatchNeeds(t *testing.T) {
	counts := map[string]int{}
	for _, e := range loadArena(t).Entities {
		counts[e.Get("classname")]++
	}
	for classname := range strings.FieldsSeq(`info_player_start info_player_intermission func_door func_plat
		misc_teleporter misc_teleporter_dest weapon_shotgun weapon_supershotgun weapon_machinegun weapon_chaingun
		weapon_grenadelauncher weapon_rocketlauncher weapon_hyperblaster weapon_railgun weapon_bfg
		ammo_shells ammo_bullets ammo_grenades ammo_rockets ammo_cells ammo_slugs item_health item_armor_body item_quad`) {
		if counts[classname] == 0 {
			t.Errorf("no %s", classname)
		}
	}
	if spawns := counts["info_player_deathmatch"]; spawns < 8 {
		t.Errorf("%d spawn points", spawns)
	}
}

func TestSpawnPointsAndItemsStandInTheOpenAndInLight(t *testing.T) {
	level := loadArena(t)
	styles := level.StartStyles()
	for _, e := range level.Entities {
		classname, origin := e.Get("classname"), e.Vec3("origin")
		kind, _, _ := strings.Cut(classname, "_")
		if !strings.Contains("weapon ammo item misc", kind) && classname != "info_player_deathmatch" && classname != "info_player_start" {
			continue
		}
		drop := level.Trace(world.Sweep{Start: origin.Add(mgl32.Vec3{0, 0, 1}), End: origin.Add(farBelow), Box: playerBox, Mask: world.BlocksPlayer})
		if drop.StartSolid || origin[2]-drop.End[2] > 1 {
			t.Errorf("%s at %v: in a wall %t, comes to rest at %v", classname, origin, drop.StartSolid, drop.End)
		}
		if light := level.LightAt(origin, &styles).Color; max(light[0], light[1], light[2]) < 0.2 {
			t.Errorf("%s at %v is in the dark: %v", classname, origin, light)
		}
	}
}

func TestArenaCanBeWalked(t *testing.T) {
	level := loadArena(t)
	for name, c := range map[string]struct {
		from       mgl32.Vec3
		yaw, pitch float32
		floor      float32
	}{
		"the grand stairs":       {mgl32.Vec3{-580, 0, 25}, 180, 0, 192},
		"the east cellar stairs": {mgl32.Vec3{704, -920, -167}, 90, 0, 0},
		"the west cellar stairs": {mgl32.Vec3{-704, -920, -167}, 90, 0, 0},
		"the ladder":             {mgl32.Vec3{0, -680, -167}, 90, -45, 0},
		"the pool's steps":       {mgl32.Vec3{0, 100, -71}, 0, 0, 0},
		"the bridge":             {mgl32.Vec3{0, -440, 217}, 90, 0, 192},
	} {
		motion := sim.Motion{Gravity: 800}
		motion.SetPosition(c.from)
		command := sim.Command{Msec: 20, Forward: 400, Angles: [3]int16{sim.AngleToShort(c.pitch), sim.AngleToShort(c.yaw)}}
		for range 200 {
			sim.Move(&motion, command, sim.LevelCollider{Level: level}, sim.Rules{})
		}
		if end := motion.Position(); mgl32.Abs(end[2]-24-c.floor) > 1 || end.Sub(c.from).Len() < 300 {
			t.Errorf("taking %s ends at %v, want well away and on the floor at %g", name, end, c.floor)
		}
	}
}

// A box thrown about from each spawn point never gets out, nor onto the roofs.
func TestNoOneLeavesTheArena(t *testing.T) {
	const highestLedge = 400
	level, random := loadArena(t), rand.New(rand.NewPCG(5, 6))
	for _, e := range level.Entities {
		if e.Get("classname") != "info_player_deathmatch" {
			continue
		}
		at := e.Vec3("origin").Add(mgl32.Vec3{0, 0, 1})
		for range 400 {
			toward := mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Normalize()
			hit := level.Trace(world.Sweep{Start: at, End: at.Add(toward.Mul(4096)), Box: playerBox, Mask: world.BlocksPlayer})
			if hit.Fraction == 1 {
				t.Fatalf("nothing stops a player who goes from %v toward %v", at, toward)
			}
			at = at.Add(hit.End.Sub(at).Mul(0.9))
			drop := level.Trace(world.Sweep{Start: at, End: at.Add(farBelow), Box: playerBox, Mask: world.BlocksPlayer})
			if drop.End[2]-24 > highestLedge && mgl32.Abs(at[1]) > 336 && mgl32.Abs(at[0]) < 448 {
				t.Fatalf("a player can stand on the roof at %v", drop.End)
			}
		}
	}
}
