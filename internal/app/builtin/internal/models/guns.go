package models

// Guns are built with the hand at the origin and the bore along x, 3 units above it.
const bore = 3

// action is the state of a gun's moving parts.
type action struct {
	spin  float64 // degrees
	slide float64 // from 0 to 1
}

func grip() shape {
	return beam(ribbed, sections{{-3.4, 0.75, 1.1}, {1.5, 0.7, 1}}).Turn(-76, 0, 0)
}

func onBore(parts ...shape) shape { return join(join(parts...).Move(0, 0, bore), grip()) }

// collar is a brass band round a Hull of the given half-width and half-height.
func collar(x, halfWidth, halfHeight, z float64) shape {
	return hull(brass, sections{{x, halfWidth + 0.15, halfHeight + 0.15, z}, {x + 0.6, halfWidth + 0.15, halfHeight + 0.15, z}})
}

// vents are three glowing slots across the top of a gun, where its owner sees them.
func vents(glow finish, x, halfWidth, top float64) shape {
	return block(glow, x, x+0.45, halfWidth, top-0.5, top).Row(3, 0.95, 0, 0)
}

func blaster(a action) shape {
	return onBore(
		hull(ceramic, sections{{-2.5, 0.9, 0.9, -0.3}, {-1, 1.4, 1.6}, {5, 1.4, 1.6}, {8, 0.9, 1, -0.2}}),
		block(amber, 0.5, 4.5, 1.5, -0.2, 0.4), collar(-0.9, 1.4, 1.6, 0),
		rod(dark, 8, -3, -2.5, 0.8).Move(0, 0, -0.3),
		beam(enamel, sections{{-1.5, 0.35, 0.3, 1.6}, {0, 0.45, 0.6, 1.7}, {5, 0.35, 0.2, 1.6}}),
		block(dark, 1, 9, 0.7, -2.1, -1),
		join(
			rod(dark, 6, 7, 11, 0.65),
			lathe(brass, 6, profile{{10.2, 0.8}, {11, 1.2}, {12.2, 1}}),
			rod(amber, 6, 8.7, 9.3, 1),
		).Move(-1.2*a.slide, 0, 0),
	)
}

func shotgun(a action) shape {
	return onBore(
		hull(ceramic, sections{{-5, 0.8, 1.1, -1}, {-1, 1.3, 1.6, -0.2}, {6, 1.3, 1.7, -0.2}, {7.5, 1, 1.4, -0.3}}),
		block(enamel, 1.5, 5, 1.4, -0.6, 0.4), collar(-0.8, 1.3, 1.6, -0.2), collar(5.5, 1.3, 1.7, -0.2),
		rod(steel, 8, 7, 20, 0.8).Move(0, 0, 0.4),
		rod(dark, 6, 7, 18, 0.6).Move(0, 0, -1.1),
		hull(ribbed, sections{{11, 1.2, 1, -1.1}, {16.5, 1.2, 1, -1.1}}).Move(-3.4*a.slide, 0, 0),
		block(brass, 17.5, 18.7, 0.95, -1.8, 1.3),
		block(amber, 17.9, 18.5, 0.2, 1.3, 1.9),
		block(dark, 0, 6, 0.35, 1.4, 1.8),
	)
}

func superShotgun(a action) shape {
	barrels := join(
		rod(steel, 8, 0, 13, 1.05).Move(0, 1.05, 1.6).Pair(),
		rod(enamel, 6, -0.3, 0, 0.75).Move(0, 1.05, 1.6).Pair(),
		hull(dark, sections{{0.2, 1.9, 0.9, 0.4}, {7, 1.6, 0.7, 0.4}}),
		hull(brass, sections{{10.5, 2.35, 1.3, 1.6}, {12, 2.35, 1.3, 1.6}}),
		block(ember, 1, 10.5, 0.2, 2, 2.6),
	)
	return onBore(
		hull(ceramic, sections{{-5, 0.8, 1.1, -1}, {-0.5, 1.6, 1.6, -0.2}, {2.5, 2.3, 1.7}, {5, 2.3, 1.7}}),
		collar(4.3, 2.3, 1.7, 0), block(ember, 2.7, 3.9, 2.4, -0.5, 0.5),
		block(brass, 0.5, 2, 0.3, 1.4, 2.3).Move(0, 0.9, 0).Pair(),
		barrels.Turn(28*a.slide, 0, 0).Move(5.2, 0, -1.3),
	)
}

func machinegun(a action) shape {
	return onBore(
		hull(dark, sections{{-4, 1, 1.3, -0.3}, {-2, 1.3, 1.6}, {8, 1.3, 1.6}}),
		hull(ceramic, sections{{2, 1.5, 1.1, 0.7}, {10, 1.5, 1.3, 0.5}, {12.5, 1, 0.9, 0.2}}),
		block(amber, 4, 9, 1.6, 0.4, 0.9),
		beam(brass, sections{{-6, 0.65, 1.2, 0.6}, {0, 0.65, 1.2}}).Upright().Move(5.5, 0, -1),
		block(steel, -0.5, 0.1, 0.15, 1.5, 2.4).Move(0, 0.5, 0).Pair(), vents(amber, 3, 1.2, 1.75),
		join(rod(ribbed, 6, 12, 16, 0.8), rod(steel, 6, 16, 17.5, 1)).Move(-a.slide, 0, 0),
		block(enamel, 10, 10.8, 0.2, 1.5, 2.7),
	)
}

func chaingun(a action) shape {
	return onBore(
		hull(ceramic, sections{{-3, 1.6, 1.6}, {-1, 2.6, 2.5}, {6, 2.6, 2.5}}),
		block(enamel, 0, 5, 0.9, 2.4, 2.9), vents(amber, 1.3, 2.25, 2.2), collar(-0.9, 2.6, 2.5, 0),
		rod(ribbed, 8, -4.5, -3, 1.4),
		rod(brass, 8, -1.8, 1.8, 2.3).Turn(0, 90, 0).Move(3, 2.2, -2.2),
		rod(amber, 8, 6, 6.6, 2.1),
		join(
			rod(steel, 4, 6, 21, 0.62).Move(0, 0, 1.45).Around(5),
			rod(dark, 10, 6.6, 9.5, 2.4),
			rod(brass, 10, 17.5, 19, 2.25),
		).Turn(0, 0, a.spin),
	)
}

func grenadeLauncher(a action) shape {
	return onBore(
		hull(ceramic, sections{{-4, 0.9, 1.2, -0.6}, {-1, 1.6, 1.9, -0.2}, {2, 1.8, 2.1, -0.3}}),
		join(rod(olive, 6, 2.3, 8, 1.15).Move(0, 0, 1.9).Around(5), rod(lime, 5, 2, 7.5, 1.9)).
			Turn(0, 0, a.spin).Move(0, 0, -1.2),
		block(dark, 0, 10, 0.6, 1.8, 2.5), vents(lime, 3, 0.7, 2.65), collar(1.4, 1.8, 2.1, -0.3),
		lathe(steel, 8, profile{{8, 2}, {10, 1.6}, {15, 1.6}}).Move(0, 0, 0.5),
		hoop(brass, 8, 14.5, 16, 1.3, 1.95).Move(0, 0, 0.5),
	)
}

func rocketLauncher(a action) shape {
	return onBore(
		lathe(dark, 8, profile{{-8, 2.5}, {-6, 1.9}, {18, 1.9}}).Move(0, 0, 0.5),
		hull(enamel, sections{{-2, 1.9, 1.9, 0.5}, {-0.5, 2.4, 2.4, 0.5}, {7, 2.4, 2.4, 0.5}, {8.5, 1.9, 1.9, 0.5}}),
		lathe(ceramic, 8, profile{{13, 2}, {15, 2.7}, {20, 2.7}}).Move(0, 0, 0.5),
		collar(0, 2.4, 2.4, 0.5), collar(6, 2.4, 2.4, 0.5),
		rod(ember, 8, 10, 10.7, 2.15).Move(0, 0, 0.5),
		lathe(brass, 6, profile{{19, 1.7}, {20.6, 1.5}, {23, 0}}).Move(-3.5*a.slide, 0, 0.5),
		block(steel, 2, 6, 0.6, 2, 3.7).Move(0, 2, 0),
		block(amber, 1.8, 2, 0.4, 2.7, 3.5).Move(0, 2, 0),
	)
}

func hyperblaster(a action) shape {
	return onBore(
		hull(ceramic, sections{{-4, 1.2, 1.3}, {-1.5, 2.2, 2.2}, {5, 2.2, 2.2}, {6.5, 1.7, 1.7}}),
		block(teal, -0.5, 4.5, 0.8, 2.1, 2.7), vents(amber, 1, 1.9, 1.95), collar(-1.4, 2.2, 2.2, 0),
		block(amber, 0, 4, 2.3, -0.3, 0.4),
		rod(amber, 6, 6, 17, 1.15),
		join(
			beam(dark, sections{{7, 0.8, 0.35, 1.7}, {10, 0.8, 0.4, 2.1}, {17, 0.6, 0.35, 1.8}}).Around(4),
			lathe(brass, 8, profile{{16, 2.3}, {17.5, 2.3}, {19.5, 1.2}}),
		).Turn(0, 0, a.spin),
	)
}

func railgun(a action) shape {
	return onBore(
		hull(navy, sections{{-5, 1, 1.2, -0.5}, {-2, 1.6, 2}, {6, 1.6, 2}, {8, 1.2, 1.3}}),
		block(aqua, -0.5, 5, 1.7, 0, 0.6), collar(-1.8, 1.6, 2, 0),
		rod(aqua, 4, 7, 22, 0.5),
		beam(ceramic, sections{{5, 0.4, 1}, {9, 0.45, 1.2}, {21, 0.35, 0.8}, {25, 0.2, 0.25}}).Move(0, 1.35+0.8*a.slide, 0).Pair(),
		rod(brass, 6, 9.5, 10.3, 1.5).Row(3, 3, 0, 0),
		rod(dark, 6, 0, 6, 0.65).Move(0, 0, 2.6),
		rod(azure, 6, -0.2, 0, 0.45).Move(0, 0, 2.6),
	)
}

func bfg(a action) shape {
	prong := beam(ceramic, sections{{7, 1, 0.5, 1.8}, {12.5, 1.1, 0.6, 4.5}, {20, 0.4, 0.25, 2.8}})
	return onBore(
		hull(dark, sections{{-4, 1.4, 1.4}, {-1.5, 2.3, 2.1}, {5, 2.3, 2.1}, {9, 1.4, 1.4}}),
		hull(olive, sections{{-1, 1.4, 0.6, 2}, {5, 1.4, 0.6, 2}}), vents(lime, 1, 0.8, 2.75),
		block(lime, 0, 0.9, 2.45, -0.8, 0.8).Row(3, 1.7, 0, 0),
		ball(lime, 8, 3+0.9*a.slide).Turn(0, 0, a.spin).Move(13.5, 0, 0),
		prong.Move(0, 0, 0.9*a.slide).Around(3).Turn(0, 0, 60),
		rod(brass, 8, 8, 9.3, 2.1),
	)
}

func grenade() shape {
	return join(
		lathe(olive, 8, profile{{-3, 1.2}, {-1.6, 2.3}, {1.6, 2.3}, {3, 1.2}}),
		rod(ember, 8, -0.35, 0.35, 2.45),
		rod(brass, 6, 3, 4.2, 0.9),
	).Upright()
}

func handGrenade(action) shape { return grenade().Scale(0.8).Move(1, 0, 2.2) }
