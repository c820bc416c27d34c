package main

import "github.com/q2vk/q2vk/internal/app/builtin/internal/sky"

// The heights of the reactor's upper floor, and of the ceilings of its two wings.
const upperDeck, wingTop = 160.0, 352.0

// reactor is the map for duels: a chamber round a glowing core, between two wings. A
// corridor joins all three on each floor.
func reactor() *level {
	var l level
	s := site{level: &l, along: vec{1, 0, 0}, out: vec{0, 1, 0}}
	s.owner = l.add("worldspawn", keys{
		"mapversion": "220", "message": "Cold Reactor", "sky": "reactor",
		"_sun": "sun", "_sun_light": "260", "_sun_color": "1 0.9 0.76",
	})
	s.at(-200, 100, 300).sun(sky.OrbitSun)
	coreChamber(s)
	observatory(s.at(-448, 0, 0).turned().reversed())
	pumpRoom(s.at(448, 0, 0).turned())
	corridor(s.at(0, 512, upperDeck), cyan)
	corridor(s.at(0, -512, 0).reversed(), sodium)
	stockReactor(s)
	l.enclose()
	return &l
}

// coreChamber is eight-sided, with a gallery to the north and south, and a bridge between them round the core.
func coreChamber(s site) {
	const height = 448
	s.room(skin{hullPanel, hexDeck, graphite}, -384, 384, -384, 384, 0, height)
	s.room(skin{conduits, graphite, starfield}, -256, 256, -256, 256, height, height+32)
	s.room(skin{graphite, ceramic, graphite}, -160, 160, -160, 160, -32, 0)
	s.box(all(coolant), -160, 160, -160, 160, -32, -6)
	core(s, height)
	s.at(-252, -96, 0).reversed().jumpPad()
	for _, side := range s.bothSides() {
		side.box(catwalk, -384, 384, 256, 384, upperDeck-16, upperDeck)
		side.box(catwalk, -44, 44, 112, 256, upperDeck-16, upperDeck)
		side.at(0, 330, upperDeck-16).downlight(150, 340)
		side.light(worklight, 0, 280, 330, 90, 380)
	}
	for _, end := range s.bothEnds() {
		end.wallAt(384).bulkhead(cyan, 64, 136, 64)
		end.wallAt(384).at(0, 0, 216).display()
		end.light(worklight, 270, 0, 190, 130, 440)
	}
	sides, _ := s.around(384, 384)
	for _, side := range sides {
		wall := side.reversed()
		wall.band(conduits, -256, 256, 6, 320, 384)
		wall.band(edging, -256, 256, 10, 384, 400)
		side.box(skin{hazard, hazard, graphite}, -96, 96, -224, -212, 0, 2)
		side.box(skin{edging, grating, graphite}, -96, 96, -256, -224, -32, -16)
		side.box(all(graphite), -8, 8, -330, -128, height-16, height+8)
	}
	for _, corner := range s.corners() {
		corner.hull(all(graphite), vec{384, 384, 0}, vec{256, 384, 0}, vec{384, 256, 0}, vec{384, 384, height}, vec{256, 384, height}, vec{384, 256, height})
		corner.hull(cyan.lamp(), vec{314, 324, 24}, vec{324, 314, 24}, vec{324, 324, 24}, vec{314, 324, 420}, vec{324, 314, 420}, vec{324, 324, 420})
		corner.hull(skin{edging, hexDeck, graphite}, vec{160, 160, -32}, vec{96, 160, -32}, vec{160, 96, -32}, vec{160, 160, 0}, vec{96, 160, 0}, vec{160, 96, 0})
		corner.at(144, 268, 0).pylon(cyan, height, 104, 280)
		corner.wallAt(384).at(160, 0, 0).rib(cyan, height)
		corner.at(0, 258, upperDeck).handrail(48, 120)
		corner.strut(all(graphite), 6, vec{48, 48, height - 4}, vec{256, 256, height - 4})
		corner.light(cyan, 270, 270, 80, 80, 220)
		corner.light(cyan, 270, 270, 260, 80, 240)
	}
	s.at(0, 384, upperDeck).reversed().bulkhead(cyan, 64, 136, 64)
	s.at(0, -384, 0).bulkhead(sodium, 64, 128, 64)
	s.at(0, 384, 52).reversed().display()
	s.at(0, -384, 216).display()
}

// core rises from the pool to the skylight, through the bridge and two rings that turn.
func core(s site, height float64) {
	s.drum(all(graphite), 72, -32, 44, 24)
	s.drum(all(plasma), 36, 24, 36, height-64)
	s.drum(all(graphite), 44, height-64, 76, height+8)
	s.drum(all(graphite), 44, upperDeck-56, 100, upperDeck-16)
	s.drum(catwalk, 124, upperDeck-16, 124, upperDeck+1)
	s.drum(skin{hazard, graphite, graphite}, 48, upperDeck+1, 44, upperDeck+20)
	for i, spin := range []string{"1", "3"} { // on, and on in reverse
		ring := s.at(0, 0, 300+44*float64(i)).mover("func_rotating", keys{"spawnflags": spin, "speed": "30", "dmg": "0"})
		ring.box(all(pivot), -8, 8, -8, 8, -8, 8)
		look := skin{orange, ceramic, graphite}
		sides, _ := ring.around(63, 63)
		for _, side := range sides {
			side.hull(look, append(span(vec{-26, 0, -6}, vec{26, 0, 6}).corners(), span(vec{-32, 14, -6}, vec{32, 14, 6}).corners()...)...)
		}
		for _, corner := range ring.corners() {
			var points []vec
			for _, p := range []vec{{26, 63}, {32, 77}, {77, 32}, {63, 26}} {
				points = append(points, p.Sub(vec{0, 0, 6}), p.Add(vec{0, 0, 6}))
			}
			corner.hull(skin{cyan.lamp().side, ceramic, graphite}, points...)
		}
	}
	for _, corner := range s.corners() {
		corner.light(cyan, 76, 76, 50, 130, 330)
		corner.light(cyan, 84, 84, 270, 120, 360)
	}
}

// wing is built from the middle of the wall that it shares with the chamber, y leading
// away from that. It has a balcony at its north end, which is +x.
func wing(s site, g glow) {
	s.room(skin{hullPanel, hexDeck, graphite}, -576, 576, 0, 384, 0, wingTop)
	s.box(catwalk, 384, 576, 0, 384, upperDeck-16, upperDeck)
	s.at(396, 150, 0).pylon(g, wingTop, 104, 264)
	s.at(480, 240, upperDeck-16).turned().downlight(120, 280)
	for _, end := range s.bothEnds() {
		end.box(all(ceramic), 180, 204, 0, 384, wingTop-24, wingTop)
		end.at(480, 192, wingTop).turned().downlight(130, 420)
		end.wallAt(576).at(240, 0, 216).display()
	}
	s.wallAt(576).at(240, 0, 52).display()
	s.at(-192, 0, 0).rib(g, wingTop-24)
	s.at(-384, 0, 0).rib(g, wingTop)
	s.band(conduits, -576, 384, 4, 256, 320)
}

// observatory is the west wing: one wall is a window on the planet, and stairs lead up.
func observatory(s site) {
	wing(s, cyan)
	s.room(skin{starfield, graphite, starfield}, -448, 448, 384, 448, 32, wingTop)
	s.room(skin{conduits, graphite, starfield}, -384, 384, 224, 384, wingTop, wingTop+16)
	s.box(all(clip), -448, 448, 384, 448, 32, wingTop)
	s.box(skin{edging, ceramic, graphite}, -448, 448, 372, 392, 16, 36)
	for x := -384.0; x <= 384; x += 128 {
		mullion := s.at(x, 0, 0).turned()
		mullion.slab(all(ceramic), -6, 6, profile{376, 36}, profile{392, 36}, profile{440, 200}, profile{424, 200})
		mullion.slab(all(ceramic), -6, 6, profile{424, 200}, profile{440, 200}, profile{392, wingTop}, profile{368, wingTop})
		mullion.box(all(ceramic), 224, 384, -6, 6, wingTop-10, wingTop+8)
	}
	s.box(all(orange), -448, 448, 426, 438, 196, 204)
	s.at(144, 64, 0).turned().stairs(skin{edging, grating, graphite}, 64, 10)
	s.at(-192, 200, 0).pylon(cyan, wingTop-24, 104, 264)
	s.at(386, 0, upperDeck).turned().handrail(176, 280)
	s.at(0, 120, wingTop).downlight(110, 460)
	s.light(cyan, 200, 260, 120, 70, 320)
	s.light(cyan, -380, 200, 100, 80, 320)
}

// pumpRoom is the east wing: fuel tanks stand in spilt coolant, and a jump pad leads up.
func pumpRoom(s site) {
	wing(s, sodium)
	s.room(skin{hazard, ceramic, graphite}, -320, 128, 160, 384, -16, 0)
	s.box(all(coolant), -320, 128, 160, 384, -16, -4)
	for _, x := range []float64{-256, -96, 64} {
		s.at(x, 330, -16).turned().tank(wingTop + 16)
		s.at(x, 0, 0).turned().strut(all(orange), 8, vec{8, 0, 296}, vec{290, 0, 296})
	}
	s.at(0, 384, 0).reversed().band(conduits, -320, 128, 4, 0, 256)
	s.at(216, 280, 0).turned().jumpPad()
	s.at(192, 0, 0).rib(sodium, wingTop-24)
	s.at(386, 0, upperDeck).turned().handrail(0, 124)
	s.at(0, 150, wingTop).downlight(110, 520)
	s.light(worklight, -200, 90, 150, 90, 380)
	s.light(worklight, 220, 130, 130, 80, 340)
	s.light(sodium, -440, 200, 100, 90, 300)
	s.light(sodium, 280, 120, 200, 80, 300)
}

// corridor runs along x between the wings. The chamber's door is on its -y side.
func corridor(s site, g glow) {
	const height = 144
	s.room(skin{hullPanel, grating, conduits}, -448, 448, -64, 64, 0, height)
	s.at(0, 64, 56).reversed().display()
	for _, end := range s.bothEnds() {
		for _, x := range []float64{128, 284, 440} {
			end.at(x, 0, 0).turned().frame(graphite, g, 60, height-4, -10, 10)
		}
		end.light(g, 206, 0, 90, 110, 240)
		end.light(worklight, 362, 0, 90, 90, 240)
	}
	s.light(worklight, 0, 0, 100, 80, 220)
}

func stockReactor(s site) {
	s.start("info_player_start", vec{290, 130, 0}, vec{})
	s.point("info_player_intermission", 300, -200, 250, keys{"angles": "8 150 0"})
	for _, floor := range []vec{{-760, -500, 0}, {760, -500, 0}, {-770, 510, upperDeck}, {770, 510, upperDeck}, {210, 330, 0}, {220, -320, upperDeck}} {
		s.start("info_player_deathmatch", floor, vec{floor[0] * 0.7, 0, 0})
	}
	s.place("weapon_rocketlauncher", vec{84, 0, upperDeck + 1})
	s.place("weapon_railgun", vec{-760, 0, 0})
	s.place("weapon_supershotgun", vec{0, 320, 0}, vec{620, -440, 0})
	s.place("weapon_chaingun", vec{0, -512, 0})
	s.place("weapon_grenadelauncher", vec{620, 480, upperDeck})
	s.place("weapon_machinegun", vec{-620, 480, upperDeck})
	s.place("item_health_mega", vec{680, -96, -16})
	s.place("item_armor_combat", vec{-700, 490, 0})
	s.place("item_armor_jacket", vec{0, -330, upperDeck})
	s.place("item_armor_shard", vec{-206, 512, upperDeck}, vec{0, 512, upperDeck}, vec{206, 512, upperDeck})
	s.place("item_health", vec{-206, -512, 0}, vec{206, -512, 0}, vec{-220, 320, upperDeck}, vec{220, 320, upperDeck})
	s.place("item_health_large", vec{720, 490, 0})
	s.place("ammo_rockets", vec{-220, 320, 0}, vec{520, 300, 0})
	s.place("ammo_slugs", vec{220, -320, 0})
	s.place("ammo_bullets", vec{-520, -290, 0}, vec{-362, 512, upperDeck})
	s.place("ammo_shells", vec{90, 340, 0}, vec{520, -290, 0})
	s.place("ammo_grenades", vec{362, 512, upperDeck})
}
