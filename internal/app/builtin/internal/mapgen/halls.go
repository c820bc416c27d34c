package main

// Both halls are built from the middle of the wall that they share with the court,
// y leading away from it. Each has a balcony round its other three walls.
const hallHalf, hallDepth, balconyWidth = 512.0, 576.0, 160.0

func balcony(s site, look skin) {
	const edge = hallDepth - balconyWidth
	s.box(look, -hallHalf, hallHalf, edge, hallDepth, gallery-16, gallery)
	for _, end := range s.bothEnds() {
		end.box(look, hallHalf-balconyWidth, hallHalf, 0, edge, gallery-16, gallery)
	}
}

// nave is the west hall: a barrel vault and stained glass over the grand stairs.
func nave(s site) {
	s.room(skin{ashlar, chequer, dressed}, -hallHalf, hallHalf, 0, hallDepth, ground, 512)
	balcony(s, skin{cornice, chequer, coffer})
	s.at(0, 128, 0).stairs(skin{cornice, dressed, dressed}, 80, 12)
	s.light(amber, 0, 90, 130, 110, 300)
	barrel := s.at(0, hallDepth/2, 0).turned()
	barrel.vault(arch{288, 144, 360, 9}, all(coffer), -hallHalf, hallHalf, 512)
	far := s.at(0, hallDepth, 0).reversed()
	far.at(0, 0, 228).window(40, 112)
	far.at(0, 0, 124).sconce(aqua)
	s.at(0, 288, 500).pendant(amber, 120, 460)
	for _, wall := range []site{s, far} {
		wall.band(cornice, -hallHalf, hallHalf, 8, 344, 360)
	}
	for _, end := range s.bothEnds() {
		end.turned().slab(all(ashlar), 80, 96, profile{112, 0}, profile{112, 24}, profile{128, 40}, profile{400, 220}, profile{416, 220}, profile{416, 0})
		end.at(96, 360, 124).turned().sconce(amber)
		naveEnd(end)
	}
}

func naveEnd(s site) {
	far := s.at(0, hallDepth, 0).reversed()
	for _, x := range []float64{112, 336} {
		s.at(x, hallDepth/2, 0).turned().ring(arch{268, 124, 360, 9}, striped, 36, -16, 16)
		s.at(x, 0, 0).pilaster(360)
		far.at(x, 0, gallery).pilaster(360 - gallery)
	}
	for _, column := range []profile{{368, 208}, {368, 432}, {224, 432}} {
		s.at(column.x, column.z, ground).column(12, gallery-16)
	}
	s.box(faced(frieze), 96, 256, 418, 430, gallery, gallery+32)
	s.box(faced(frieze), 354, 366, 0, 176, gallery, gallery+32)
	s.at(224, 0, 330).banner()
	s.at(224, 0, 124).sconce(amber)
	s.at(224, 288, 500).pendant(amber, 200, 440)
	far.at(224, 0, 228).window(40, 112)
	far.at(320, 0, 124).sconce(amber)
	gable := s.at(hallHalf, hallDepth/2, 0).turned().reversed()
	gable.at(0, 0, 248).window(64, 208)
	gable.at(40, 0, 124).sconce(amber)
	s.light(amber, 432, 100, 300, 70, 300)
	s.light(amber, 440, 490, 290, 70, 260)
}

// foundry is the east hall: brick and iron, lit by two furnaces and a skylight.
func foundry(s site) {
	s.room(skin{brick, flags, iron}, -hallHalf, hallHalf, 0, hallDepth, ground, 448)
	s.room(skin{iron, iron, openSky}, -320, 320, 224, 448, 448, 464)
	balcony(s, skin{girder, tread, iron})
	lift(s.at(0, hallDepth-balconyWidth, 0).reversed())
	s.at(0, 0, 296).rose(68)
	far := s.at(0, hallDepth, 0).reversed()
	far.at(0, 0, 316).sconce(aqua)
	far.at(0, 0, 124).sconce(amber)
	far.band(girder, -hallHalf, hallHalf, 4, 352, 368)
	s.light(twilight, 0, 300, 360, 90, 560)
	for _, end := range s.bothEnds() {
		foundryEnd(end)
	}
}

func foundryEnd(s site) {
	far := s.at(0, hallDepth, 0).reversed()
	s.at(208, 192, 0).furnace()
	for _, x := range []float64{112, 336} {
		truss(s.at(x, hallDepth/2, 0).turned())
	}
	for _, post := range []profile{{360, 208}, {360, 424}, {208, 424}} {
		s.at(post.x, post.z, 0).taper(all(iron), 8, ground, 8, gallery-16)
	}
	s.at(0, 418, gallery).railing(64, 256)
	s.at(354, 0, gallery).turned().railing(0, 176)
	s.band(basalt, 128, 320, 4, ground, 42)
	far.at(224, 0, 232).window(36, 104)
	far.at(224, 0, 0).hearth()
	gable := s.at(hallHalf, hallDepth/2, 0).turned().reversed()
	gable.at(0, 0, 316).sconce(amber)
	gable.at(40, 0, 124).sconce(amber)
	gable.band(girder, -288, 288, 4, 352, 368)
	s.light(amber, 432, 90, 300, 80, 260)
	s.light(amber, 440, 490, 290, 90, 260)
	s.light(amber, 440, 490, 100, 70, 240)
	s.light(twilight, 208, 300, 260, 60, 400)
}

// truss is a roof girder on two posts, with knee braces.
func truss(s site) {
	s.box(skin{girder, iron, iron}, -288, 288, -10, 10, 416, 448)
	for _, end := range s.bothEnds() {
		end.box(all(iron), 276, 288, -12, 12, ground, 416)
		end.slab(all(iron), -6, 6, profile{276, 320}, profile{276, 340}, profile{200, 416}, profile{180, 416})
	}
}

func (s site) furnace() {
	s.drum(faced(basalt), 60, 0, 60, 42)
	s.drum(skin{fireGrille, iron, iron}, 48, 42, 48, 90)
	s.drum(skin{girder, iron, iron}, 58, 90, 58, 106)
	s.drum(all(iron), 58, 106, 24, 168)
	s.drum(all(brass), 22, 168, 22, 448)
	s.drum(skin{girder, iron, iron}, 29, 288, 29, 304)
	for _, side := range append(s.bothSides(), s.turned().bothSides()...) {
		side.light(fire, 0, 104, 80, 150, 230)
		side.light(amber, 0, 110, 150, 40, 260)
	}
}

// hearth is a grated fire in a wall.
func (s site) hearth() {
	mouth := arch{48, 40, 48, 5}
	s.slab(all(fireGrille), 0, 2, append(mouth.outline(), profile{-48, 0}, profile{48, 0})...)
	s.ring(mouth, basalt, 16, 0, 8)
	for _, end := range s.bothEnds() {
		end.box(all(basalt), 48, 64, 0, 8, 0, mouth.spring)
	}
	s.light(fire, 0, 48, 56, 170, 220)
}

// railing runs along x. An unseen brush fills it, so that no one catches on a post.
func (s site) railing(x0, x1 float64) {
	s.box(all(brass), x0, x1, 0, 4, 28, 32)
	for i := range 3 {
		x := x0 + float64(int((x1-x0-4)*float64(i)/2))
		s.box(all(iron), x, x+4, 0, 4, 0, 28)
	}
	s.box(all(clip), x0, x1, 0, 4, 0, 32)
}

// lift is a solid block, so nothing gets under it. It is built raised, as Quake 2
// expects, against a wall that keeps heads from catching under the balcony.
func lift(s site) {
	s.mover("func_plat", keys{"speed": "250", "lip": "8"}).box(skin{iron, tread, iron}, -48, 48, 0, 96, ground, gallery)
	s.box(all(iron), -64, 64, -16, 0, ground, gallery-16)
	for _, end := range s.bothEnds() {
		end.box(aqua.lamp(), 53, 59, 0, 2, 16, 160)
		end.light(aqua, 76, 30, 90, 80, 200)
	}
	s.light(aqua, 0, 130, 100, 70, 200)
}
