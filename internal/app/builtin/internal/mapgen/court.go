package main

// The three floors. x runs east and y north from the middle of the court.
const cellar, ground, gallery = -192.0, 0.0, 192.0

// court is the open middle of the map: a pool under a bridge, between two storeys of
// arcade to the north and south.
func court(s site) {
	s.room(skin{ashlar, paving, dressed}, -448, 448, -320, 320, ground, 448)
	s.room(skin{openSky, roofing, openSky}, -480, 480, -480, 480, 448, 832)
	s.box(all(clip), -480, 480, -480, 480, 512, 832)
	for _, end := range s.bothEnds() {
		for _, corner := range end.bothSides() {
			corner.light(twilight, 250, 150, 300, 42, 700)
		}
		end.light(aqua, 150, 0, 30, 60, 380) // thrown up by the pool
	}
	pool(s)
	bridge(s)
	s.at(0, 0, 396).armillary()
	for _, side := range s.bothSides() {
		arcade(side.at(0, 320, 0).reversed())
	}
	for _, end := range s.bothEnds() {
		facade(end.at(448, 0, 0).turned().reversed())
	}
	s.at(448, 0, 0).turned().reversed().doorway(64, 160, 64)
	westGate(s.at(-448, 0, 0).turned())
}

func pool(s site) {
	const depth = 96
	s.room(all(mosaic), -256, 256, -128, 128, -depth, 0)
	s.box(all(water), -256, 256, -128, 128, -depth, -8)
	for _, end := range s.bothEnds() {
		end.at(256-6*going, 0, -depth).turned().stairs(skin{mosaic, dressed, dressed}, 128, 6)
		end.box(all(dressed), 256, 276, -148, 148, 0, 4)
		end.light(aqua, 90, 0, -40, 150, 330)
	}
	for _, side := range s.bothSides() {
		side.box(all(dressed), -256, 256, 128, 148, 0, 4)
		side.box(aqua.lamp(), -48, 48, 126, 128, -56, -44)
	}
}

// bridge joins the two galleries in one span.
func bridge(s site) {
	span := arch{half: 288, rise: 156, spring: 0, stones: 11}
	across := s.turned()
	across.vault(span, skin{ashlar, dressed, mosaic}, -44, 44, gallery-16)
	across.box(skin{cornice, flags, dressed}, -320, 320, -56, 56, gallery-16, gallery)
	for _, side := range across.bothSides() {
		side.ring(span, striped, 18, 44, 52)
		for _, end := range side.bothEnds() {
			end.at(264, 44, 156).sconce(amber)
		}
	}
	for _, end := range across.bothEnds() {
		end.box(all(ashlar), 288, 320, -44, 44, ground, gallery-16)
	}
	s.drum(skin{cornice, chequer, dressed}, 96, gallery-14, 96, gallery+2)
}

// arcade stands on the court's edge, with its two corridors behind it.
func arcade(s site) {
	s.room(skin{ashlar, flags, coffer}, -448, 448, -192, 0, ground, 384)
	s.box(skin{ashlar, chequer, coffer}, -448, 448, -192, 0, gallery-16, gallery)
	s.band(cornice, -448, 448, 8, gallery-16, gallery)
	crown(s, 448)
	for _, end := range s.bothEnds() {
		end.at(400, -64, 448).tower()
		end.box(all(ashlar), 0, 80, -32, 0, ground, gallery-16) // half of the bridge's abutment
		end.box(all(dressed), 80, 96, -32, 0, ground, 88)
		end.box(faced(frieze), 256, 384, -24, -8, gallery, gallery+32)
		end.at(80, -16, gallery).column(12, 104)
		storey(end, 88)
		storey(end.at(0, 0, gallery), 104)
	}
	s.at(0, 0, gallery).archway(arch{64, 64, 104, 7}, "arch", -32, 0)
	s.at(0, -32, 120).reversed().sconce(amber)
}

// storey is half of one floor of an arcade: two arches, and a door into the hall.
func storey(s site, spring float64) {
	for _, bay := range []float64{160, 320} {
		s.at(bay, 0, 0).archway(arch{64, 64, spring, 7}, "arch", -32, 0)
	}
	s.at(240, -16, 0).column(12, spring)
	s.box(all(dressed), 384, 400, -32, 0, 0, spring)
	s.box(all(ashlar), 400, 448, -32, 0, 0, spring+88)
	s.at(448, -112, 0).turned().reversed().doorway(56, 144, 64)
	back := s.at(0, -192, 0)
	back.band(frieze, 240, 448, 2, 32, 64)
	back.at(320, 0, 124).sconce(amber)
	s.light(amber, 110, -112, 110, 115, 290)
}

// crown is the frieze, cornice and battlements along the top of a wall.
func crown(s site, half float64) {
	s.band(frieze, -half, half, 2, 384, 416)
	s.band(cornice, -half, half, 12, 416, 432)
	s.box(all(clip), -half, half, -160, 12, 432, 512)
	for x := 40.0; x < half-120; x += 80 {
		for _, end := range s.bothEnds() {
			end.box(faced(ashlar), x-22, x+22, -16, 0, 448, 480)
		}
	}
}

func (s site) tower() {
	s.taper(faced(ashlar), 64, 0, 64, 128)
	s.taper(faced(cornice), 72, 128, 72, 144)
	s.drum(all(mosaic), 62, 144, 48, 196)
	s.drum(all(mosaic), 48, 196, 0, 236)
	s.taper(all(brass), 3, 226, 0, 290)
	for _, face := range []site{s.at(0, 64, 0), s.at(-64, 0, 0).turned().reversed()} {
		face.slab(amber.lamp(), 0, 1, profile{-10, 48}, profile{10, 48}, profile{10, 92}, profile{0, 104}, profile{-10, 92})
	}
}

// facade is the front of a hall: a rose window under a gable, between banners.
func facade(s site) {
	s.at(0, 0, 296).rose(68)
	crown(s, 120)
	s.slab(all(ashlar), -16, 0, profile{-144, 448}, profile{144, 448}, profile{0, 560})
	for _, end := range s.bothEnds() {
		end.slab(all(dressed), -20, 12, profile{0, 560}, profile{144, 448}, profile{168, 448}, profile{0, 580})
		end.band(frieze, 120, 320, 2, 384, 416)
		end.band(cornice, 120, 320, 12, 416, 432)
		end.box(all(clip), 120, 320, -32, 12, 432, 512)
		end.band(cornice, 144, 320, 8, gallery-16, gallery)
		end.band(basalt, 144, 320, 4, ground, 42)
		end.at(128, 0, 0).pilaster(384)
		end.at(228, 0, 364).banner()
		end.at(228, 0, 132).sconce(amber)
	}
}

// westGate is the one closed way out of the court.
func westGate(s site) {
	s.room(skin{dressed, flags, dressed}, -48, 48, -64, 0, ground, 128)
	s.at(0, -32, 0).slidingDoor("gate")
	for _, face := range []site{s, s.at(0, -64, 0).reversed()} {
		tympanum := arch{48, 48, 144, 5}
		face.slab(all(mosaic), 0, 2, tympanum.outline()...)
		face.ring(tympanum, striped, 16, 0, 8)
		face.band(cornice, -72, 72, 12, 128, 144)
		for _, end := range face.bothEnds() {
			end.band(fluted, 48, 64, 8, ground, 128)
		}
	}
}
