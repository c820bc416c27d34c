package models

import (
	"fmt"
	"math"
	"slices"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/solid"
)

// TeamColors are red's and blue's.
var TeamColors = [2]paint.RGB{paint.Hex(0xf03428), paint.Hex(0x2f78ff)}

var teamSkins = [2]string{"models/builtin/red.png", "models/builtin/blue.png"}

var techs = []struct {
	folder string
	build  func() shape
}{
	{"resistance", func() shape {
		return tech(lime, join(hull(lime, sections{{-7, 0.5, 0.8}, {1, 5, 1.6}, {6, 5, 1.6}}).Upright(), gem(white, 4, 2.4, 2.4)))
	}},
	{"strength", func() shape {
		return tech(ember, join(ball(ember, 6, 3.6), lathe(ember, 4, profile{{2, 2.2}, {9, 0}}).Upright().Around(6)))
	}},
	{"haste", func() shape {
		stroke := beam(amber, sections{{-1.5, 2.6, 1.4}, {9, 0.2, 0.4}}).Upright().Turn(0, 0, -18).Move(0, -1.4, 0)
		return tech(amber, stroke.Around(2))
	}},
	{"regeneration", func() shape { return tech(aqua, cross(aqua, 1.6, 6.5)) }},
}

// tech is an emblem in a six-sided frame.
func tech(glow finish, emblem shape) shape {
	return join(emblem, hoop(dark, 6, -2, 2, 10.5, 13.5), hoop(glow, 6, -2.4, 2.4, 11.5, 12.3)).Move(0, 0, 12)
}

var grappleGun = weapon{"grapple", "", "w_grapple", "w_grapple", grapple, 0, [4]int{5, 9, 31, 36}, func(f int) recoil {
	return recoil{kick: track(f, 1, 0.5, 0.2), action: action{slide: 1}}
}}

// grapple has its claw in its muzzle until that slides, which shrinks it to nothing.
func grapple(a action) shape {
	return onBore(
		hull(ceramic, sections{{-3, 1, 1}, {-1, 1.6, 1.7}, {6, 1.6, 1.7}, {8, 1.1, 1.1}}),
		rod(ribbed, 8, -2, 2, 2.2).Turn(0, 90, 0).Move(2, 0, 0.8), rod(brass, 8, -2.4, 2.4, 1).Turn(0, 90, 0).Move(2, 0, 0.8),
		rod(dark, 8, 8, 11, 1), collar(5.5, 1.6, 1.7, 0), vents(aqua, -1, 0.8, 1.9),
		claw().Scale(0.55*(1.01-a.slide)).Move(11, 0, 0),
	)
}

func claw() shape {
	prong := join(
		beam(steel, sections{{0, 0.6, 0.6, 1}, {4, 0.7, 0.8, 4.5}, {7, 0.6, 0.7, 4.5}}),
		beam(brass, sections{{7, 0.6, 0.7, 4.5}, {11, 0.1, 0.1, 2}}),
	)
	return join(lathe(dark, 6, profile{{-2, 1.4}, {2, 2}, {4, 1}}), lathe(aqua, 4, profile{{4, 1}, {8, 0}}), prong.Around(3))
}

// TechIcons returns the subject of each tech's icon, by the picture's name.
func TechIcons() map[string]func() solid.Solid {
	icons := map[string]func() solid.Solid{}
	for i, t := range techs {
		icons[fmt.Sprint("tech", i+1)] = func() shape { return t.build().Turn(0, -12, 0) }
	}
	return icons
}

func addCTF(files catalog.Files) {
	for team, skin := range teamSkins {
		addLivery(files, skin, func(l *solid.Livery) { l[ember] = TeamColors[team] })
		files[fmt.Sprint("players/male/flag", team+1, ".md2")] = func() []byte { return flagModel(skin) }
	}
	for _, t := range techs {
		addStill(files, "ctf/"+t.folder, t.build)
	}
	addStill(files, "weapons/grapple/hook", func() shape { return claw().Move(-9, 0, 0) })
	addStill(files, "ctf/segment", func() shape { return join(rod(steel, 4, 0, 30, 0.6), rod(brass, 4, 0, 2, 1).Row(2, 15, 0, 0)) })
	for name, scale := range map[string]float64{"tris": 1, "small": 0.5} {
		files["models/ctf/banner/"+name+".md2"] = func() []byte {
			return solid.MD2(sequence("wave", waveFrames, func(f int) shape { return teamBanner(wavePhase(f)).Scale(scale) }), 0, teamSkins[:]...)
		}
	}
}

const waveFrames = 16

func wavePhase(frame int) float64 { return 2 * math.Pi * float64(frame) / waveFrames }

// flagModel follows a living player's frames, on its back, and then stands and waves.
func flagModel(skin string) []byte {
	frame := 0
	carried := perform(len(animations)-deaths, func(p pose) shape {
		frame++
		return standard(wavePhase(2*frame)).Scale(0.72).Turn(-10, 0, 0).Move(-7, 0, -4).Place(p.waist())
	})
	const aslant = 50 // maps are laid out along the axes, from which the cloth must not be seen edge on
	planted := sequence("wave", waveFrames, func(f int) shape { return standard(wavePhase(f)).Turn(0, aslant, 0).Move(0, 0, onFloor) })
	return solid.MD2(slices.Concat(carried, planted), len(carried), skin)
}

// sheet is cloth from x = 0 to length, in enough pieces to wave.
func sheet(length float64, pieces int, halfHeight func(t float64) float64) shape {
	var cuts sections
	for i := range pieces + 1 {
		t := float64(i) / float64(pieces)
		cuts = append(cuts, [4]float64{t * length, 0.3, halfHeight(t)})
	}
	return beam(ember, cuts)
}

// standard is a flag on a pole that stands on z = 0. It flies toward -x.
func standard(phase float64) shape {
	const length, height = 42, 74
	cloth := join(
		sheet(length, 6, func(t float64) float64 { return 14 - 5*t }),
		gem(white, 4, 5, 7).Turn(0, 45, 0).Stretch(1, 0.3, 1).Move(length/3, 0, 0),
	).Warp(func(p vec) vec {
		return vec{p[0], p[1] + 0.11*p[0]*math.Sin(p[0]/7-phase), p[2] - 0.003*p[0]*p[0]}
	})
	return join(
		cloth.Turn(0, 180, 0).Move(-1, 0, height-16),
		rod(steel, 6, 0, height, 1.1).Upright(), lathe(brass, 6, profile{{0, 3}, {6, 1.2}}).Upright(),
		gem(brass, 4, 2.6, 5).Move(0, 0, height+3),
	)
}

// teamBanner hangs 248 units down to z = 0, and is 128 wide along y.
func teamBanner(phase float64) shape {
	const height, half = 244, 62
	cloth := join(
		sheet(height, 8, func(float64) float64 { return half }),
		gem(white, 4, 40, 30).Turn(0, 45, 0).Stretch(1, 0.06, 1).Move(height*3/8, 0, 0),
	).Warp(func(p vec) vec { return vec{p[1] + 0.025*p[0]*math.Sin(p[0]/50-phase), -p[2], height - p[0]} })
	return join(cloth, rod(brass, 6, -64, 64, 2).Turn(0, 90, 0).Move(0, 0, height+2))
}
