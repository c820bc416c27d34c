package main

// cistern lies south of the court and a floor down: stairs lead to it from both
// halls, a ladder climbs to the arcade, and a teleporter leaves for the shrine.
func cistern(s site) {
	s = s.at(0, -928, cellar)
	s.room(skin{basalt, flags, basalt}, -384, 384, -288, 288, 0, 336)
	s.room(all(mosaic), -256, 256, -176, 176, -16, 0)
	s.box(all(water), -256, 256, -176, 176, -16, -4)
	s.drum(faced(dressed), 56, -16, 56, 0)
	s.drum(skin{brass, chequer, dressed}, 36, 0, 36, 8)
	s.at(0, 0, 336).pendant(aqua, 130, 460)
	for _, side := range s.bothSides() {
		for _, bay := range []float64{-256, 0, 256} {
			side.at(bay, 112, 0).archway(arch{102.4, 104.7, 192, 7}, "darkarch", -16, 16)
		}
		for _, end := range side.bothEnds() {
			end.at(128, 112, -16).column(16, 208)
			end.box(all(basalt), 358, 384, 96, 128, 0, 192)
			wall := end.at(0, 288, 0).reversed()
			wall.band(frieze, 96, 384, 2, 48, 80)
			wall.at(224, 0, 150).sconce(amber)
		}
	}
	for _, end := range s.bothEnds() {
		end.light(aqua, 220, 0, 110, 105, 360)
		cellarStairs(end)
	}
	north := s.at(0, 288, 0).reversed()
	north.ladder(192)
	north.at(0, 0, 192).doorway(48, 128, 128)
	north.light(amber, 0, 50, 230, 130, 300)
	teleporterNiche(s.at(0, -288, 0))
}

// cellarStairs leads from the cistern's side up to a hall.
func cellarStairs(s site) {
	lining := skin{basalt, flags, basalt}
	s.at(384, 0, 0).turned().reversed().doorway(56, 144, 32)
	s.room(lining, 416, 768, -64, 64, 0, 176)
	s.at(704, -64, 124).sconce(candle)
	s.light(aqua, 470, 0, 110, 100, 240)

	flight := s.at(704, 64, 0)
	flight.room(lining, -64, 64, 0, 320, 0, 352)
	flight.stairs(skin{cornice, dressed, dressed}, 64, 12)
	flight.box(all(dressed), -64, 64, 288, 320, 0, 192)
	flight.turned().slab(all(basalt), -64, 64, profile{0, 176}, profile{264, 352}, profile{0, 352})
	flight.light(amber, 0, 40, 140, 70, 220)
	flight.at(64, 180, 236).turned().reversed().sconce(amber)
	flight.at(0, 352, 192).doorway(48, 136, 32)
}

func teleporterNiche(s site) {
	s.doorway(64, 160, 112)
	s.at(0, -112, 0).slab(violet.lamp(), 0, 2, profile{0, 40}, profile{20, 84}, profile{0, 128}, profile{-20, 84})
	s.light(throb, 0, -20, 90, 120, 240)
	s.light(violet, 0, -20, 60, 50, 200)
	s.point("misc_teleporter", 0, -60, 24, keys{"target": "shrine"})
}

// shrine is the tall room north of the court, where the teleporter arrives.
func shrine(s site) {
	s = s.at(0, 576, 0)
	s.room(skin{basalt, chequer, coffer}, -288, 288, 0, 448, ground, 416)
	s.room(skin{mosaic, mosaic, openSky}, -96, 96, 192, 384, 416, 440)
	s.at(0, 0, gallery).doorway(56, 144, 64)
	s.box(skin{cornice, flags, coffer}, -72, 72, 0, 224, gallery-16, gallery)
	s.point("misc_teleporter_dest", 0, 80, gallery+24, keys{"targetname": "shrine", "angle": "270"})
	s.at(0, 0, 124).sconce(amber)
	s.light(violet, 0, 150, 330, 110, 380)
	s.light(amber, 0, 40, 320, 80, 240)

	altar := s.at(0, 448, 0).reversed()
	altar.box(faced(dressed), -112, 112, 0, 128, 0, 8)
	altar.box(skin{brass, mosaic, dressed}, -88, 88, 0, 104, 8, 16)
	altar.band(cornice, -192, 192, 8, 400, 416)
	halo := altar.at(0, 0, 250)
	halo.hoop(brass, 88, 16, 0, 12, 12)
	halo.at(0, 28, 0).drum(violet.lamp(), 22, 0, 0, 72)
	halo.at(0, 28, 0).drum(violet.lamp(), 22, 0, 0, -72)
	halo.light(violet, 0, 100, -40, 170, 460)
	for _, end := range s.bothEnds() {
		end.at(160, 0, 0).doorway(56, 144, 64)
		end.at(52, 204, 0).column(12, gallery-16)
		end.hull(faced(ashlar), vec{288, 448, 0}, vec{192, 448, 0}, vec{288, 352, 0}, vec{288, 448, 416}, vec{192, 448, 416}, vec{288, 352, 416})
		end.at(160, 448, 0).reversed().pilaster(400)
		wall := end.at(288, 0, 0).turned().reversed()
		wall.band(frieze, 0, 352, 2, 160, 192)
		wall.band(cornice, 0, 352, 8, 400, 416)
		wall.at(176, 0, 376).banner()
		wall.at(176, 0, 124).sconce(amber)
		wall.light(amber, 176, 90, 300, 70, 260)
	}
}
