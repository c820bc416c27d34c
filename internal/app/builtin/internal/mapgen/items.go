package main

import "math"

// Everything here is placed by the point on the floor under it.
const standing = 24

var spawns = []struct {
	floor vec
	yaw   float64
}{
	{vec{360, -230, ground}, 150}, {vec{-360, 230, ground}, 330},
	{vec{-1008, 432, gallery}, 315}, {vec{-1008, -432, ground}, 45},
	{vec{1008, -432, gallery}, 135}, {vec{1008, 432, ground}, 225},
	{vec{-200, 440, gallery}, 0}, {vec{200, -440, gallery}, 180},
	{vec{-320, -1152, cellar}, 45}, {vec{320, -704, cellar}, 225},
	{vec{200, 860, ground}, 250}, {vec{-600, 280, ground}, 215},
}

var items = []struct {
	classname string
	floors    []vec
}{
	{"weapon_shotgun", []vec{{0, 440, ground}, {704, -928, cellar}}},
	{"weapon_supershotgun", []vec{{340, 0, ground}, {-720, -240, ground}}},
	{"weapon_machinegun", []vec{{0, -440, gallery}, {-340, 0, ground}}},
	{"weapon_chaingun", []vec{{660, 0, ground}}},
	{"weapon_grenadelauncher", []vec{{-1008, 0, ground}}},
	{"weapon_rocketlauncher", []vec{{-1008, 0, gallery}}},
	{"weapon_hyperblaster", []vec{{1016, 0, gallery}}},
	{"weapon_railgun", []vec{{0, 764, gallery}}},
	{"weapon_bfg", []vec{{0, -928, cellar + 8}}},

	{"ammo_shells", []vec{{70, 470, ground}, {400, 110, ground}, {-800, -160, ground}, {600, -928, cellar}}},
	{"ammo_bullets", []vec{{-80, -470, gallery}, {-400, -110, ground}, {570, 170, ground}, {570, -170, ground}}},
	{"ammo_grenades", []vec{{-1040, 100, ground}, {-704, -928, cellar}}},
	{"ammo_rockets", []vec{{-1040, -170, gallery}, {720, 460, gallery}, {-200, -460, ground}}},
	{"ammo_cells", []vec{{1040, 170, gallery}, {330, -1160, cellar}}},
	{"ammo_slugs", []vec{{-230, 700, ground}, {-720, -460, gallery}}},

	{"item_quad", []vec{{0, 0, gallery + 2}}},
	{"item_health_mega", []vec{{0, 0, -96}}},
	{"item_armor_body", []vec{{0, 960, 16}}},
	{"item_armor_combat", []vec{{1016, 0, ground}}},
	{"item_armor_jacket", []vec{{-720, 440, gallery}, {-320, -704, cellar}}},
	{"item_armor_shard", []vec{{660, -432, gallery}, {720, -432, gallery}, {780, -432, gallery}, {-560, -928, cellar}, {-500, -928, cellar}, {-440, -928, cellar}}},
	{"item_health_small", []vec{{160, 432, gallery}, {220, 432, gallery}, {280, 432, gallery}, {-130, 220, ground}, {130, -220, ground}}},
	{"item_health", []vec{{-860, 470, ground}, {-810, 470, ground}, {860, -470, ground}, {810, -470, ground}, {-320, -470, gallery}, {320, 470, ground}}},
	{"item_health_large", []vec{{-150, -1170, cellar}, {230, 700, ground}, {1040, -170, gallery}}},
	{"item_adrenaline", []vec{{0, 680, ground}}},
	{"item_bandolier", []vec{{-1030, 430, ground}}},
	{"item_pack", []vec{{1030, -430, ground}}},
}

func populate(s site) {
	s.point("info_player_start", 330, -140, ground+standing, keys{"angle": "160"})
	s.point("info_player_intermission", 400, -170, 290, keys{"angles": "-3 161 0"})
	for _, spawn := range spawns {
		s.point("info_player_deathmatch", spawn.floor[0], spawn.floor[1], spawn.floor[2]+standing, keys{"angle": numbers(spawn.yaw)})
	}
	for _, item := range items {
		for _, floor := range item.floors {
			s.point(item.classname, floor[0], floor[1], floor[2]+standing, nil)
		}
	}
}

func yaw(direction vec) float64 {
	return math.Mod(math.Atan2(direction[1], direction[0])*180/math.Pi+360, 360)
}
