package models

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/solid"
)

// objects holds missiles, wreckage and scenery, by folder under models. The players
// and monsters are machines, so their gibs are spare parts.
var objects = map[string]func() shape{
	"objects/laser":  func() shape { return lathe(amber, 6, profile{{-12, 0}, {2, 1.5}, {5, 0}}) },
	"objects/blaser": func() shape { return lathe(azure, 6, profile{{-12, 0}, {2, 1.5}, {5, 0}}) },
	"objects/rocket": func() shape {
		return join(rocket(), lathe(amber, 6, profile{{-18, 0}, {-10, 2}, {-8, 1.4}}))
	},
	"objects/grenade":  func() shape { return grenade().Turn(90, 0, 0).Stretch(1.7, 1.3, 1.3) },
	"objects/grenade2": func() shape { return grenade().Scale(1.2) },
	"objects/bomb":     func() shape { return rocket().Scale(3.4) },

	"objects/debris1": func() shape { return rubble(8).Stretch(1, 1, 0.4) },
	"objects/debris2": func() shape { return rubble(3) },
	"objects/debris3": func() shape { return rubble(6) },

	"objects/gibs/sm_meat":  func() shape { return join(rubble(2.6), gem(ember, 4, 2, 4)) },
	"objects/gibs/sm_metal": func() shape { return rubble(5).Stretch(1, 1.3, 0.5) },
	"objects/gibs/gear": func() shape {
		return join(hoop(brass, 8, -1, 1, 2.5, 7), block(brass, -0.8, 0.8, 1.4, 6, 9).Around(8)).Upright()
	},
	"objects/gibs/bone":  func() shape { return join(rod(steel, 5, -8, 8, 1), ball(brass, 6, 2).Move(8, 0, 0)) },
	"objects/gibs/bone2": func() shape { return join(rod(ribbed, 6, -5, 5, 2), rod(steel, 5, 5, 10, 0.8)) },
	"objects/gibs/arm":   func() shape { return join(upperArm(), forearm().Turn(0, 50, 0).Move(armBone, 0, 0)).Centered() },
	"objects/gibs/leg":   func() shape { return join(thigh(), shin().Turn(0, 35, 0).Move(legBone, 0, 0)).Centered() },
	"objects/gibs/chest": func() shape { return chest().Turn(-80, 0, 0).Centered() },
	"objects/gibs/head":  func() shape { return helmet(ceramic) },
	"objects/gibs/head2": func() shape { return helmet(ceramic) },
	"objects/gibs/skull": func() shape { return helmet(steel) },

	"monsters/commandr/head":    func() shape { return helmet(enamel).Scale(2.2) },
	"monsters/parasite/segment": func() shape { return rod(ribbed, 4, -16, 16, 1.2) },
	"ctf/segment":               func() shape { return rod(steel, 4, -16, 16, 0.6) },
	"proj/beam":                 func() shape { return rod(amber, 6, -16, 16, 1.2) },
	"proj/lightning":            func() shape { return rod(azure, 4, -18, 18, 0.8) },
	"monsters/parasite/tip":     func() shape { return lathe(steel, 4, profile{{-7, 1}, {-2, 2.5}, {8, 0}}) },

	"objects/barrels": func() shape {
		return join(
			lathe(olive, 10, profile{{0, 13}, {3, 15}, {37, 15}, {40, 13}}),
			rod(dark, 10, 7, 10, 16).Row(2, 23, 0, 0), rod(ember, 10, 18, 22, 15.4),
		).Upright()
	},
	"objects/satellite": func() shape {
		dish := join(lathe(ceramic, 12, profile{{0, 8}, {22, 56}, {24, 56}, {8, 0}}), lathe(brass, 4, profile{{8, 3}, {56, 0}}))
		return join(stand(36, 64), dish.Turn(-40, 0, 0).Move(0, 0, 66))
	},
	"objects/minelite/light1": func() shape { return rod(amber, 6, -12, 12, 2).Upright() },
	"objects/minelite/light2": func() shape { return rod(aqua, 6, -12, 12, 2).Upright() },
	"ships/viper":             func() shape { return ship(ceramic, aqua) },
	"ships/bigviper":          func() shape { return ship(ceramic, aqua).Scale(4.4) },
	"ships/strogg1":           func() shape { return ship(dark, ember).Scale(1.8) },
	"items/armor/effect": func() shape {
		return lathe(lime, 6, profile{{16, 0}, {16.5, 24}, {17, 0}}).Stretch(1, 1, 1.5).Move(0, 0, 12)
	},
}

func addObjects(files catalog.Files) {
	for folder, build := range objects {
		addStill(files, folder, build)
	}
	files["models/objects/dmspot/tris.md2"] = func() []byte {
		// The game picks the second skin for a teleporter's entrance.
		return solid.MD2([]solid.Frame{{Name: "still", Solid: pad()}}, 0, houseSkin, teleporterSkin)
	}
	addLivery(files, teleporterSkin, func(l *solid.Livery) { l[aqua] = l[violet] })
	files["models/objects/banner/tris.md2"] = func() []byte { return solid.MD2(sequence("frame", 16, banner), 0, houseSkin) }
	files["models/objects/black/tris.md2"] = func() []byte {
		vortex := join(ball(dark, 10, 60), hoop(violet, 16, -2, 2, 100, 130), hoop(azure, 16, -2, 2, 160, 170)).Upright()
		return solid.MD2(sequence("frame", 19, func(f int) shape { return vortex.Turn(0, 22.5*float64(f)/19, 0) }), 0, houseSkin)
	}
}

const teleporterSkin = "models/builtin/teleporter.png"

// pad fills the eight units that the game makes solid under a spawn point.
func pad() shape {
	return join(
		lathe(dark, 8, profile{{-24, 32}, {-21, 32}, {-17, 27}}),
		hoop(brass, 8, -17, -16, 22, 26),
		rod(aqua, 8, -17, -16.7, 22),
		rod(steel, 8, -17, -16, 19),
		lathe(aqua, 4, profile{{-16, 9}, {-15.6, 0}}).Turn(0, 0, 45),
	).Upright()
}

func rocket() shape {
	return join(
		rod(ceramic, 6, -8, 4, 2.2),
		lathe(enamel, 6, profile{{4, 2.3}, {7, 1.7}, {10, 0}}),
		beam(dark, sections{{-8, 0.25, 1.2, 3}, {-3, 0.25, 0.2, 2}}).Around(3),
	)
}

func rubble(radius float64) shape { return lumpy(ball(steel, 6, radius), radius, 0.3) }

// lumpy moves each point toward or away from the origin, by up to depth of its
// distance. Each seed gives other lumps.
func lumpy(s shape, seed, depth float64) shape {
	return s.Warp(func(p vec) vec {
		n := p.Normalize()
		return p.Mul(1 + depth*math.Sin(seed+7*n[0]+3*math.Sin(5*n[1]+seed)+11*n[2]))
	})
}

func ship(plating, engine finish) shape {
	return join(
		hull(plating, sections{{-30, 7, 6}, {-5, 8, 8}, {20, 5, 4, -2}, {38, 1, 1, -4}}),
		hull(engine, sections{{0, 3, 2, 7}, {16, 2, 1, 3}}),
		beam(enamel, sections{{4, 14, 1.5}, {26, 4, 0.6, -4}}).Turn(0, 105, 0).Move(-12, 0, 0).Pair(),
		rod(engine, 6, -33, -30, 4.5),
	)
}

func banner(frame int) shape {
	cloth := make(sections, 9)
	for i := range cloth {
		height := 244 * float64(i) / 8
		cloth[i] = [4]float64{height, 60, 0.5, (244 - height) / 60 * math.Sin(height/40+float64(frame)*math.Pi/8)}
	}
	return join(beam(enamel, cloth).Upright(), block(brass, -2, 2, 70, 242, 246))
}
