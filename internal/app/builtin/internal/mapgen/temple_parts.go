package main

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/world"
)

var (
	plaster    = material{texture: "temple/wall"}
	timber     = material{texture: "temple/timber"}
	boards     = material{texture: "temple/boards"}
	rafters    = material{texture: "temple/rafters", scale: 1.5}
	roofTiles  = material{texture: "temple/tiles", scale: 1.25}
	eaveTiles  = material{texture: "temple/eave", fit: [2]float64{0, 16}, scale: 1.25}
	granite    = material{texture: "temple/granite"}
	pebbles    = material{texture: "temple/pebbles"}
	footpath   = material{texture: "temple/path", scale: 0.75}
	lichened   = material{texture: "temple/stone"}
	gravel     = material{texture: "temple/gravel", scale: 0.75}
	lawn       = material{texture: "temple/moss", scale: 0.75}
	blossom    = material{texture: "temple/blossom", scale: 1.5}
	needles    = material{texture: "temple/pine", scale: 1.5}
	gilding    = material{texture: "temple/gold"}
	mural      = material{texture: "temple/mural", fit: [2]float64{256, 128}}
	hiddenRoof = material{texture: "temple/stone", scale: 16} // seen by no one, so lit coarsely

	shoji      = material{texture: "temple/shoji", fit: [2]float64{64, 96}, flags: world.SurfaceLight, light: 640}
	river      = material{texture: "temple/water", scale: 1.5, contents: world.Water, flags: world.SurfaceWarp | world.SurfaceTrans66}
	morningSky = material{texture: "temple/sky", scale: 8, flags: world.SurfaceSky | world.SurfaceLight, light: 900}
	horizon    = material{texture: "temple/sky", scale: 8, flags: world.SurfaceSky}

	lanternLight = glow{color: paint.Hex(0xffd09a), glass: "temple/paper"}
	daylight     = glow{color: paint.Hex(0xe4ecff)}
)

// livery is a team's colour, in all that shows it.
type livery struct {
	team                  string // as the classnames of CTF number it
	lacquer, beam, banner material
	lantern               glow
}

func newLivery(team, colour string, light uint32) livery {
	return livery{
		team:    team,
		lacquer: material{texture: "temple/" + colour},
		beam:    material{texture: "temple/" + colour + "beam", fit: [2]float64{0, 32}},
		banner:  material{texture: "temple/" + colour + "banner", fit: [2]float64{48, 128}},
		lantern: glow{color: paint.Hex(light), glass: "temple/" + colour + "paper"},
	}
}

func (l livery) painted() skin { return skin{l.beam, l.lacquer, l.lacquer} }

const roofThickness = 10

// pitch is a piece of roof whose top has the given corners. Its tiles run down from the site's x axis.
func (s site) pitch(corners ...vec) *brush {
	tiles, under := roofTiles, rafters
	tiles.grain, under.grain = s.along, s.along
	points := corners
	for _, corner := range corners {
		points = append(points, corner.Sub(vec{0, 0, roofThickness}))
	}
	return s.hull(skin{timber, tiles, under}, points...)
}

// fascia is the row of tile ends along an eave.
func (s site) fascia(from, to vec) {
	s, ends := s.roofOrnament(), eaveTiles
	ends.grain = s.world(to).Sub(s.world(from)).Normalize()
	var points []vec
	for _, p := range []vec{from, to} {
		points = append(points, p.Add(vec{0, 0, 2}), p.Add(vec{0, 2, 2}), p.Sub(vec{0, 0, roofThickness}), p.Add(vec{0, 2, -roofThickness}))
	}
	s.hull(skin{ends, timber, timber}, points...)
}

// hipRoof has eaves at the site's height, which turn up at the corners. It rises gently over
// the width of the skirt, and then steeply to an opening that is inset from the eaves.
func (s site) hipRoof(halfX, halfY, skirt, inset float64) (top float64) {
	knee, flare := math.Round(skirt*0.34), math.Round(skirt*0.3)
	top = knee + math.Round((inset-skirt)*0.7)
	sides, halves := s.around(halfX, halfY)
	for i, side := range sides {
		inner, ridge := halves[i]-skirt, halves[i]-inset
		side.pitch(vec{-inner, 0, 0}, vec{inner, 0, 0}, vec{inner, -skirt, knee}, vec{-inner, -skirt, knee})
		side.pitch(vec{-inner, -skirt, knee}, vec{inner, -skirt, knee}, vec{ridge, -inset, top}, vec{-ridge, -inset, top})
		side.fascia(vec{-inner, 0, 0}, vec{inner, 0, 0})
		for _, end := range side.bothEnds() {
			end.pitch(vec{inner, 0, 0}, vec{halves[i], 0, flare}, vec{inner, -skirt, knee})
			end.fascia(vec{inner, 0, 0}, vec{halves[i], 0, flare})
		}
	}
	for _, corner := range s.corners() {
		corner = corner.roofOrnament()
		tip, bend := vec{halfX, halfY, flare}, vec{halfX - skirt, halfY - skirt, knee + 2}
		corner.strut(all(timber), 4, tip, bend)
		corner.strut(all(timber), 4, bend, vec{halfX - inset, halfY - inset, top + 2})
		corner.at(halfX, halfY, flare).taper(all(gilding), 6, -6, 0, 26)
	}
	return top
}

// pagoda is storeys of lit windows, each narrower than the last and under its own roof, and a spire.
func (s site) pagoda(l livery, half float64, storeys int) {
	const height, narrowing, overhang = 72, 20, 64
	s = s.roofOrnament()
	for range storeys {
		s.taper(skin{l.lacquer, timber, rafters}, half, -16, half, height-24)
		s.taper(l.painted(), half+4, height-24, half+4, height+12)
		sides, _ := s.around(half, half)
		for _, side := range sides {
			side.fixed().hull(all(timber), span(vec{-24, 0, 4}, vec{24, 1, height - 28}).corners()...).front(shoji, side.out)
			side.light(lanternLight, 0, 44, 20, 110, 130)
		}
		s = s.at(0, 0, height)
		s = s.at(0, 0, s.at(0, 0, -4).hipRoof(half+overhang, half+overhang, overhang-16, overhang+narrowing)-4)
		half -= narrowing
	}
	s.taper(all(timber), half+4, -8, half+4, 4)
	s.turnery(all(gilding), profile{half - 4, 4}, profile{half - 12, 20}, profile{6, 32})
	s.taper(all(gilding), 5, 32, 0, 150)
	for ring := range 4 {
		z := 48 + 18*float64(ring)
		s.taper(all(gilding), 15-3*float64(ring), z, 15-3*float64(ring), z+5)
	}
}

// post is a lacquered column on a stone, with a bracket at its top.
func (s site) post(l livery, radius, height float64) {
	s.taper(all(lichened), radius+3, 0, radius+3, 8)
	s.drum(all(l.lacquer), radius, 0, radius, height)
	s.taper(all(gilding), radius+2, height-8, radius+2, height)
}

// paperLantern hangs on a cord from the site.
func (s site) paperLantern(g glow, drop, size, reach float64) {
	paper := material{texture: g.glass, fit: [2]float64{0, 32}, flags: world.SurfaceLight, light: 1000}
	s.roofOrnament().hull(all(timber), vec{-1, -1, 0}, vec{2, 0, 0}, vec{-1, 2, 0}, vec{0, 0, -drop - 2})
	s.roofOrnament().taper(all(timber), size+2, -drop-6, 0, -drop+2)
	s.drum(skin{paper, timber, paper}, size, -drop-6, size, -drop-6-2*size)
	s.light(g, 0, 0, -drop-2.5*size-20, 150, reach)
}

func (s site) stoneLantern() {
	flame := material{texture: lanternLight.glass, fit: [2]float64{0, 32}, flags: world.SurfaceLight, light: 1000}
	s.taper(all(lichened), 7, 0, 7, 44)
	s.taper(all(flame), 9, 54, 9, 72)
	s.taper(all(clip), 22, 0, 22, 94)
	s = s.ornament()
	s.drum(all(lichened), 19, 0, 7, 13) // a ledge around the post would be lit from inside it
	s.taper(all(lichened), 8, 44, 16, 54)
	s.hull(all(lichened), append(span(vec{-22, -22, 72}, vec{22, 22, 76}).corners(), vec{0, 0, 94})...)
	for _, side := range s.bothSides() {
		side.light(lanternLight, 0, 34, 56, 90, 170)
	}
}

// tree has a crooked trunk, and a mass of leaves at its top and at the end of each bough.
func (s site) tree(leaves material, plumpness float64, seed int) {
	fork := vec{10, 4, 84}
	s.taper(all(timber), 12, 0, 7, 24)
	s.strut(all(timber), 7, vec{0, 0, 20}, fork)
	for i, crown := range []vec{{-4, 0, 204}, {70, 16, 160}, {-44, 58, 150}, {-36, -62, 166}} {
		s.roofOrnament().strut(all(timber), 3, fork, crown)
		radius := 70 - 6*float64(i)
		mass := s.at(crown[0], crown[1], crown[2])
		mass.roofOrnament().boulder(all(leaves), radius, radius*plumpness, seed+i)
		mass.drum(all(hiddenRoof), math.Round(0.66*radius), -6, math.Round(0.66*radius), -2) // for the shadow
	}
	s.light(daylight, -60, 30, 60, 110, 280)
	s.light(daylight, 70, -40, 60, 110, 280)
}

// torii is a gate that spans x.
func (s site) torii(l livery, half, height float64) {
	s.box(all(l.lacquer), -half-28, half+28, -5, 5, height-52, height-38)
	s.box(all(gilding), -10, 10, -7, 7, height-40, height-8)
	for _, end := range s.bothEnds() {
		end.at(half, 0, 0).drum(all(timber), 14, 0, 14, 28)
		end.at(half, 0, 0).drum(all(l.lacquer), 11, 28, 11, height-8)
		for _, course := range []struct {
			m         material
			z, deep   float64
			extension float64
		}{{l.lacquer, height - 10, 9, 40}, {timber, height + 2, 14, 52}} {
			bend, tip, z := half/2, half+course.extension, course.z
			end.box(all(course.m), 0, bend, -course.deep, course.deep, z, z+12)
			end.slab(all(course.m), -course.deep, course.deep, profile{bend, z}, profile{tip, z + 10}, profile{tip + 6, z + 24}, profile{bend, z + 12})
		}
	}
}

// balustrade runs between two points of a floor. An unseen brush fills it, so that no one catches on a post.
func (s site) balustrade(l livery, from, to vec) {
	s = s.ornament()
	for _, height := range []float64{14, 30} {
		s.strut(all(l.lacquer), 2, from.Add(vec{0, 0, height}), to.Add(vec{0, 0, height}))
	}
	newel := s.at(to[0], to[1], to[2])
	newel.taper(all(l.lacquer), 4, -8, 4, 36)
	newel.taper(all(gilding), 4, 36, 0, 46)
	var filling []vec
	for _, p := range []vec{from, to} {
		filling = append(filling, span(p.Sub(vec{5, 5, 0}), p.Add(vec{5, 5, 40})).corners()...)
	}
	s.hull(all(clip), filling...)
}

// screens are a pair of lit paper windows on a wall.
func (s site) screens(width, height float64) {
	for _, end := range s.bothEnds() {
		end.hull(all(timber), span(vec{}, vec{width, 2, height}).corners()...).front(shoji, s.out)
	}
	s.light(lanternLight, 0, 56, height/2, 80, 260)
}

// hanging is a team's banner on a wall, hung from the site.
func (s site) hanging(l livery) {
	s.box(all(gilding), -28, 28, 0, 6, 0, 4)
	s.box(skin{l.banner, l.lacquer, l.lacquer}, -24, 24, 2, 4, -128, 0)
}
