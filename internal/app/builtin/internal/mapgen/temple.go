package main

import "github.com/q2vk/q2vk/internal/app/builtin/internal/sky"

// The heights of the temples' floors, and of the tops of their walls.
const podium, gateLoft, wallTop = 64.0, 160.0, 256.0

// temple is the map for capture the flag: two temples that face each other over a river.
// Each half is built along x from the middle, and is the other's mirror image.
func temple() *level {
	var l level
	s := site{level: &l, along: vec{1, 0, 0}, out: vec{0, 1, 0}}
	s.owner = l.add("worldspawn", keys{
		"mapversion": "220", "message": "The Twin Temples", "sky": "temple",
		"_sun": "sun", "_sun_light": "230", "_sun_color": "1 0.86 0.66",
	})
	s.at(0, 0, 600).sun(sky.MorningSun)

	s.room(skin{plaster, lawn, timber}, -640, 640, -576, 576, 0, wallTop)
	stream(s)
	inPlay := []box{span(vec{-640, -512, 0}, vec{640, 512, 640})}
	for i, team := range []livery{newLivery("2", "blue", 0x86b4ff), newLivery("1", "red", 0xff8a60)} {
		half := s.bothEnds()[i]
		garden(half, team)
		gatehouse(half.at(736, 0, 0), team)
		forecourt(half, team)
		flagHall(half.at(1792, 0, podium), team)
		stockTemple(half, team)
		for _, air := range []box{{vec{640, -224, 0}, vec{832, 224, 304}}, {vec{832, -448, 0}, vec{1344, 448, 640}}, {vec{1504, -352, 0}, vec{2080, 352, 400}}} {
			inPlay = append(inPlay, span(half.world(air.min), half.world(air.max)))
		}
	}
	air := span(vec{-2304, -864, wallTop}, vec{2304, 864, 1024})
	s.room(skin{horizon, hiddenRoof, morningSky}, air.min[0], air.max[0], air.min[1], air.max[1], air.min[2], air.max[2])
	for _, roofs := range carve(air, inPlay) {
		s.hull(all(clip), roofs.corners()...)
	}

	s.place("item_quad", vec{0, 0, 64})
	s.place("item_health_mega", vec{0, 0, -48})
	s.place("weapon_hyperblaster", vec{0, 680, 0})
	s.place("item_armor_body", vec{0, -680, 0})
	s.start("info_player_start", vec{380, -215, 0}, vec{-640, 156, 0})
	s.point("info_player_intermission", 330, -250, 210, keys{"angles": "0 168 0"})
	l.enclose()
	return &l
}

// stream crosses the garden. Its banks are steps, so that it can be waded anywhere.
func stream(s site) {
	s.room(skin{granite, pebbles, granite}, -144, 144, -576, 576, -48, 0)
	s.box(all(river), -144, 144, -576, 576, -48, -10)
	for i, corner := range s.corners() {
		corner.box(skin{granite, pebbles, granite}, 80, 112, 0, 576, -48, -32)
		corner.box(skin{granite, pebbles, granite}, 112, 144, 0, 576, -48, -16)
		corner.box(all(lichened), 142, 164, 0, 576, -16, 3)
		corner.at(52, 330, 0).drum(all(lichened), 34, -48, 34, 0)
		corner.at(196, 500, 8).ornament().boulder(all(lichened), 40, 34, 20+i)
	}
	s.light(daylight, 0, 0, 10, 90, 240)
}

// garden is one bank of the stream, with its half of the bridge and of both galleries.
func garden(s site, l livery) {
	deck := []vec{{0, 0, 64}, {56, 0, 60}, {112, 0, 48}, {168, 0, 28}, {224, 0, 0}}
	planks := boards
	planks.grain = s.out
	for i, to := range deck[1:] {
		from := deck[i]
		s.slab(skin{l.lacquer, planks, timber}, -80, 80,
			profile{from[0], from[2]}, profile{to[0], to[2]}, profile{to[0], to[2] - 16}, profile{from[0], from[2] - 16})
		for _, side := range s.bothSides() {
			side.balustrade(l, from.Add(vec{0, 74, 0}), to.Add(vec{0, 74, 0}))
		}
	}
	s.box(all(footpath), 224, 640, -80, 80, 0, 2)
	for i, side := range s.bothSides() {
		side.at(96, 68, -32).drum(all(l.lacquer), 7, 0, 7, 70)
		side.light(daylight, 420, 170, 210, 70, 560)
		side.light(daylight, 100, 380, 130, 55, 480)
		side.at(276, 120, 0).stoneLantern()
		side.at(430, 330, 0).tree(blossom, 0.62, 10*i)
		side.at(590, 420, 14).ornament().boulder(all(lichened), 56, 52, 30+i)
		cloister(side.at(0, 576, 0).reversed(), l, 0, 640, 192)
		side.room(skin{plaster, boards, rafters}, 640, 832, 592, 768, 0, 192)
		side.box(skin{mural, timber, timber}, 700, 708, 592, 688, 0, 96)
		side.box(all(clip), 700, 708, 592, 688, 96, 192)
		side.at(770, 720, 192).paperLantern(l.lantern, 24, 12, 300)

		wall := side.wallAt(640)
		wall.band(granite, 112, 576, 8, 0, 48)
		wall.coping(224, 576)
		wall.at(320, 0, 208).hanging(l)
	}
	tower := s // one stands over each gallery, in a team's colour
	if l.team == "1" {
		tower = s.reversed()
	}
	tower.at(0, 680, 316).pagoda(l, 76, 1)
}

// cloister is a roofed walk behind the site, from x0 to x1, open to the front between posts.
func cloister(s site, l livery, x0, x1, depth float64) {
	const bay = 128
	s.room(skin{plaster, boards, rafters}, x0, x1, -depth, 0, 0, 192)
	s.box(l.painted(), x0, x1, -20, 4, 160, 200)
	s.box(all(timber), x0, x1, 0, 2, 200, 216)
	s.pitch(vec{x0, 80, 186}, vec{x1, 80, 186}, vec{x1, 24, 206}, vec{x0, 24, 206})
	s.pitch(vec{x0, 24, 206}, vec{x1, 24, 206}, vec{x1, 0, 226}, vec{x0, 0, 226})
	s.fascia(vec{x0, 80, 186}, vec{x1, 80, 186})
	s.coping(x0, x1)
	for i, x := 0, x0+bay/2; x < x1; i, x = i+1, x+bay {
		s.at(x, -8, 0).post(l, 9, 160)
		if i%2 == 0 {
			s.at(x, -depth, 60).screens(48, 92)
		} else {
			s.at(x, -depth/2, 192).paperLantern(lanternLight, 20, 11, 300)
			s.at(x-bay/2, 48, 188).paperLantern(l.lantern, 12, 8, 170)
		}
	}
}

// coping is the small tiled roof along the top of a wall.
func (s site) coping(x0, x1 float64) {
	s.pitch(vec{x0, 36, wallTop - 4}, vec{x1, 36, wallTop - 4}, vec{x1, -24, wallTop + 36}, vec{x0, -24, wallTop + 36})
	s.fascia(vec{x0, 36, wallTop - 4}, vec{x1, 36, wallTop - 4})
	s.box(all(timber), x0, x1, -32, -20, wallTop, wallTop+44)
}

// gatehouse is a passage between the garden and a forecourt, under a loft that overlooks both.
func gatehouse(s site, l livery) {
	const eaves = 300
	s.room(skin{plaster, footpath, rafters}, -96, 96, -96, 96, 0, gateLoft-16)
	s.room(skin{plaster, boards, rafters}, -96, 96, -224, 224, gateLoft, wallTop)
	s.light(lanternLight, 0, 0, 100, 130, 260)
	top := eaves + s.at(0, 0, eaves).hipRoof(176, 304, 72, 164)
	s.box(all(timber), -16, 16, -148, 148, top-12, top+14)
	for _, face := range s.bothEnds() {
		front := face.at(96, 0, 0).turned()
		front.box(l.painted(), -224, 224, -4, 10, gateLoft-32, gateLoft)
		front.box(l.painted(), -224, 224, -20, 0, eaves-16, eaves+16)
		for _, end := range front.bothEnds() {
			end.at(100, 4, 0).post(l, 12, gateLoft-32)
			end.at(100, -10, gateLoft).post(l, 8, eaves-16-gateLoft)
			end.at(212, -10, gateLoft).post(l, 8, eaves-16-gateLoft)
			end.balustrade(l, vec{0, 0, gateLoft}, vec{84, 0, gateLoft})
			end.at(156, 44, eaves+4).paperLantern(l.lantern, 20, 12, 240)
		}
	}
	for _, side := range s.bothSides() {
		side.box(l.painted(), -96, 96, 208, 228, eaves-16, eaves+16)
		side.at(0, 96, 48).reversed().screens(44, 80)
		side.at(0, 150, top-18).roofOrnament().taper(all(gilding), 12, 0, 0, 72)
		side.wallAt(-96).at(168, 0, 56).screens(32, 64)
	}
	s.at(0, 0, top-12).paperLantern(lanternLight, 64, 14, 340)
}

// forecourt is raked gravel between the gatehouse and the hall, with a cloister on each side.
func forecourt(s site, l livery) {
	s.room(skin{plaster, gravel, timber}, 832, 1472, -512, 512, 0, wallTop)
	s.box(all(footpath), 832, 1280, -80, 80, 0, 2)
	s.at(1010, 0, 0).turned().torii(l, 104, 200)
	s.at(1280, 0, 0).turned().stairs(skin{lichened, footpath, lichened}, 128, 4)
	s.box(skin{granite, boards, granite}, 1376, 1472, -384, 384, 0, podium)
	s.light(daylight, 1180, 0, 420, 70, 700)

	censer := s.at(1160, 0, 0).ornament() // it also hides each flag from the other
	censer.drum(all(lichened), 34, 0, 28, 16)
	censer.turnery(all(gilding), profile{12, 16}, profile{28, 40}, profile{28, 56})
	censer.fixed().drum(all(material{texture: l.lantern.glass, fit: [2]float64{0, 32}, flags: shoji.flags, light: 1000}), 18, 56, 18, 96)
	censer.turnery(all(gilding), profile{34, 96}, profile{34, 100}, profile{0, 132})
	censer.drum(all(clip), 34, 0, 34, 132)
	for _, side := range s.bothSides() {
		side.light(daylight, 1010, 220, 130, 80, 480)
		side.light(daylight, 1270, 270, 130, 60, 420)
		side.light(l.lantern, 1160, 56, 70, 110, 200)
		cloister(side.at(0, 512, 0).reversed(), l, 832, 1472, 160)
		side.at(872, 464, 0).reversed().stairs(skin{granite, footpath, granite}, 40, 10)
		side.box(skin{granite, footpath, granite}, 832, 912, 120, 224, 0, gateLoft)
		side.at(832, 0, 0).turned().coping(224, 512)
		side.at(1130, 320, 0).drum(skin{lichened, lawn, lichened}, 84, 0, 84, 8)
		side.at(1130, 320, 8).tree(needles, 0.36, 50)
		side.at(1250, 170, 0).stoneLantern()
		side.balustrade(l, vec{1382, 150, podium}, vec{1382, 240, podium})
		side.at(1394, 140, podium).post(l, 11, 148)
		side.at(1394, 364, podium).post(l, 11, 148)
		side.at(1394, 252, 212).paperLantern(l.lantern, 8, 13, 260)
		sideEntrance(side, l)
	}
	s.box(l.painted(), 1384, 1404, -384, 384, 212, 244)
	s.light(lanternLight, 1420, 0, 170, 120, 260)
}

// sideEntrance leads from the end of a cloister up into the hall.
func sideEntrance(s site, l livery) {
	s.room(skin{plaster, boards, rafters}, 1472, 1856, 528, 672, 0, 192)
	s.room(skin{plaster, boards, rafters}, 1728, 1856, 352, 528, 0, 208)
	s.at(1792, 496, 0).reversed().stairs(skin{timber, boards, timber}, 64, 4)
	s.box(skin{timber, boards, timber}, 1728, 1856, 352, 400, 0, podium)
	s.at(1600, 672, 60).reversed().screens(48, 92)
	s.at(1792, 672, 170).reversed().hanging(l)
	s.at(1792, 580, 192).paperLantern(l.lantern, 16, 11, 320)
	s.light(lanternLight, 1792, 430, 170, 80, 220)
}

// flagHall holds the flag, between two pools and under the pagoda. The site is the middle of its floor.
func flagHall(s site, l livery) {
	const height, eaves = wallTop - podium, 170
	s.room(skin{plaster, boards, rafters}, -288, 288, -352, 352, 0, height)
	top := eaves + s.at(0, 0, eaves).hipRoof(448, 512, 128, 320)
	s.box(skin{l.beam, timber, rafters}, -136, 136, -200, 200, top-20, top+12)
	s.at(0, 0, top+28).pagoda(l, 108, 3)
	sides, halves := s.around(288, 352)
	for i, side := range sides {
		side.box(l.painted(), -halves[i], halves[i], -6, 8, height-16, height+36)
	}

	s.room(skin{timber, boards, timber}, -320, -288, -80, 80, 0, 144)
	s.at(176, 0, 0).turnery(skin{gilding, l.lacquer, timber}, profile{72, 0}, profile{72, 8})
	s.at(176, 0, 8).turnery(skin{gilding, footpath, timber}, profile{48, 0}, profile{48, 8})
	s.wallAt(288).box(skin{mural, timber, timber}, -144, 144, 0, 6, 24, 168)
	s.light(lanternLight, 190, 0, 130, 150, 320)
	s.at(0, 0, top-20).paperLantern(l.lantern, 70, 24, 460)
	for _, side := range s.bothSides() {
		side.room(skin{timber, boards, timber}, -320, -288, 208, 304, 0, 128)
		side.at(-320, 144, 144).turned().reversed().hanging(l)
		side.room(skin{granite, pebbles, granite}, -128, 64, 72, 168, -16, 0)
		side.box(all(river), -128, 64, 72, 168, -16, -3)
		rims, lengths := side.at(-32, 120, 0).around(96, 48)
		for i, rim := range rims {
			rim.box(all(lichened), -lengths[i]-6, lengths[i]+6, -2, 6, -16, 2)
		}
		side.wallAt(288).at(200, 0, 164).hanging(l)
		side.wallAt(288).at(292, 0, 48).screens(40, 104)
		for _, x := range []float64{-160, 112} {
			side.at(x, 200, 0).post(l, 14, height+24)
			side.at(x, 0, 0).turned().box(l.painted(), 0, 352, -10, 10, height+24, height+52)
			side.at(x, 110, height+24).paperLantern(lanternLight, 24, 13, 340)
		}
		for _, end := range side.bothEnds() {
			end.at(176, 352, 48).reversed().screens(64, 104)
		}
		side.light(lanternLight, -24, 200, 270, 70, 260)
	}
}

// stockTemple places one team's flag, spawn points and items.
func stockTemple(s site, l livery) {
	s.place("item_flag_team"+l.team, vec{1968, 0, podium + 16})
	s.place("weapon_railgun", vec{736, 0, gateLoft})
	s.place("item_armor_combat", vec{1560, 0, podium})
	s.place("weapon_rocketlauncher", vec{1130, 600, 0})
	s.place("weapon_chaingun", vec{1130, -600, 0})
	s.place("weapon_grenadelauncher", vec{330, 680, 0})
	s.place("item_armor_jacket", vec{330, -680, 0}, vec{500, 170, 0})
	s.place("ammo_rockets", vec{1230, 630, 0}, vec{736, 170, gateLoft})
	s.place("ammo_bullets", vec{1230, -630, 0}, vec{1030, -630, 0}, vec{1330, 440, 0})
	s.place("ammo_slugs", vec{736, -170, gateLoft})
	s.place("ammo_cells", vec{130, 730, 0})
	s.place("ammo_grenades", vec{430, 730, 0})
	for _, side := range s.bothSides() {
		side.start("info_player_team"+l.team, vec{2010, 280, podium}, vec{1500, 240, 0})
		side.start("info_player_team"+l.team, vec{1570, 150, podium}, vec{1800, 280, 0})
		side.start("info_player_team"+l.team, vec{1800, 620, 0}, vec{1000, 600, 0})
		side.start("info_player_deathmatch", vec{1290, 330, 0}, vec{900, 0, 0})
		side.start("info_player_deathmatch", vec{1540, 620, 0}, vec{1000, 600, 0})
		side.start("info_player_deathmatch", vec{980, 440, 0}, vec{1200, 0, 0})
		side.start("info_player_deathmatch", vec{540, 720, 0}, vec{300, 400, 0})
		side.place("weapon_supershotgun", vec{1790, 270, podium})
		side.place("weapon_machinegun", vec{1040, 190, 0})
		side.place("ammo_shells", vec{1700, 310, podium})
		side.place("item_health", vec{1640, 560, 0}, vec{1690, 560, 0}, vec{560, 200, 0})
		side.place("item_health_large", vec{780, 730, 0})
		side.place("item_armor_shard", vec{260, 260, 0}, vec{260, 320, 0}, vec{260, 380, 0})
	}
}
