package models

import "github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"

// An item's origin is 15 units above the floor. Ammunition and health stand on the
// floor, and the things that the game spins hover.
const onFloor, hovering = -15, 0

var items = []struct {
	folder, icon string
	base         float64
	build        func() shape // standing on z = 0
}{
	{"ammo/shells/medium", "a_shells", onFloor, func() shape {
		return ammoRack(enamel, join(rod(brass, 6, 0, 3, 2.3), rod(enamel, 6, 3, 10, 2.1)), 4)
	}},
	{"ammo/bullets/medium", "a_bullets", onFloor, func() shape {
		return ammoRack(amber, lathe(brass, 6, profile{{0, 1.5}, {6, 1.5}, {7, 1}, {10, 0}}), 5)
	}},
	{"ammo/grenades/medium", "a_grenades", onFloor, func() shape {
		return ammoRack(lime, grenade().Turn(90, 0, 0).Scale(1.3).Move(4, 0, 0), 3)
	}},
	{"ammo/rockets/medium", "a_rockets", onFloor, func() shape { return ammoRack(ember, rocket().Move(8, 0, 0), 3) }},
	{"ammo/cells/medium", "a_cells", onFloor, func() shape {
		return ammoRack(teal, join(rod(amber, 6, 0, 9, 3), rod(teal, 6, 9, 12, 3.8), rod(brass, 4, 12, 13.5, 1.4)), 2)
	}},
	{"ammo/slugs/medium", "a_slugs", onFloor, func() shape {
		return ammoRack(navy, join(rod(aqua, 4, 0, 7, 1.6), lathe(steel, 4, profile{{7, 2.3}, {14, 0}})), 4)
	}},

	{"healing/stimpack", "", onFloor, func() shape { return flask(aqua).Scale(0.8) }},
	{"healing/medium", "", onFloor, func() shape { return medkit(teal, aqua).Scale(0.8) }},
	{"healing/large", "", onFloor, func() shape { return medkit(brass, amber).Scale(1.1) }},
	{"mega_h", "p_megahealth", onFloor, func() shape {
		return join(cross(azure, 3, 8).Move(0, 0, 20), hoop(brass, 12, -2, 2, 11, 13.5).Move(0, 0, 20), stand(9, 7))
	}},
	{"adrenal", "p_adrenaline", hovering, func() shape { return flask(ember) }},

	{"armor/shard", "", hovering, func() shape { return gem(teal, 4, 6, 9).Stretch(0.5, 1, 1).Move(0, 0, 6) }},
	{"armor/jacket", "i_jacketarmor", hovering, func() shape { return cuirass(olive, lime).Scale(0.9) }},
	{"armor/combat", "i_combatarmor", hovering, func() shape { return cuirass(brass, amber) }},
	{"armor/body", "i_bodyarmor", hovering, func() shape { return cuirass(enamel, ember).Scale(1.15) }},
	{"armor/screen", "i_powerscreen", hovering, func() shape { return buckler(azure, 4) }},
	{"armor/shield", "i_powershield", hovering, func() shape { return buckler(lime, 6) }},

	{"quaddama", "p_quad", hovering, func() shape { return relic(azure, 4) }},
	{"invulner", "p_invulnerability", hovering, func() shape { return relic(ember, 6) }},
	{"silencer", "p_silencer", hovering, func() shape {
		return join(rod(ribbed, 8, -10, 10, 3.2), rod(brass, 8, -12, -10, 2.2), rod(violet, 8, 6, 7.5, 3.5)).Turn(-25, 90, 0).Move(0, 0, 12)
	}},
	{"breather", "p_rebreather", hovering, func() shape {
		tank := lathe(teal, 8, profile{{0, 2}, {2, 4}, {15, 4}, {18, 1.5}, {20, 1.5}}).Upright()
		return join(tank.Move(0, 4.5, 0).Pair(), block(brass, -4.2, 4.2, 8.7, 7, 10), block(aqua, -1, 1, 6, 20, 22))
	}},
	{"enviro", "p_envirosuit", hovering, func() shape {
		return join(ball(olive, 10, 9).Upright(), hull(lime, sections{{4, 6.5, 4}, {9.5, 4.5, 3}}), rod(brass, 10, -10, -7, 8).Upright()).Move(0, 0, 12)
	}},
	{"band", "p_bandolier", hovering, func() shape {
		return join(hoop(dark, 10, -2, 2, 8, 9.5), block(brass, -3, 3, 1.5, 9, 12).Around(10)).Move(0, 0, 12)
	}},
	{"pack", "i_pack", hovering, func() shape {
		return join(casket(olive, 5, 9, 21), block(dark, 4, 8, 6, 2, 10), block(brass, -5.4, 5.4, 1, 10, 21.4).Move(0, 4.5, 0).Pair())
	}},
	{"c_head", "i_fixme", hovering, func() shape { return helmet(brass).Scale(2.2) }},

	{"keys/key", "k_bluekey", hovering, func() shape { return key(azure) }},
	{"keys/red_key", "k_redkey", hovering, func() shape { return key(ember) }},
	{"keys/pass", "k_security", hovering, func() shape {
		return join(casket(ceramic, 1.2, 7, 20), block(amber, -1.4, 1.4, 5, 13, 17), block(dark, -1.4, 1.4, 5, 3, 5).Row(2, 0, 0, 4))
	}},
	{"keys/data_cd", "k_datacd", hovering, func() shape {
		return join(hoop(steel, 14, -0.4, 0.4, 4, 12), hoop(violet, 14, -0.7, 0.7, 1.8, 4)).Move(0, 0, 13)
	}},
	{"keys/spinner", "k_dataspin", hovering, func() shape {
		return join(ball(aqua, 6, 4), beam(brass, sections{{3, 1, 1}, {10, 4, 1}, {14, 0.5, 0.5}}).Upright().Around(3)).Move(0, 0, 12)
	}},
	{"keys/power", "k_powercube", hovering, func() shape {
		return join(block(amber, -6, 6, 6, 2, 14), casket(dark, 8, 8, 3).Row(2, 0, 0, 13), block(dark, 5, 7, 1, 3, 13).Move(0, 6, 0).Row(2, -12, 0, 0).Pair())
	}},
	{"keys/pyramid", "k_pyramid", hovering, func() shape {
		return join(lathe(brass, 4, profile{{0, 13}, {14, 5.5}}), lathe(violet, 4, profile{{15, 5}, {24, 0}})).Upright()
	}},
	{"keys/target", "i_airstrike", hovering, func() shape {
		return join(stand(9, 8), rod(steel, 4, 8, 24, 1).Upright(), gem(ember, 4, 4, 5).Move(0, 0, 27))
	}},
}

func addItems(files catalog.Files) {
	addCTF(files)
	for _, item := range items {
		addStill(files, "items/"+item.folder, func() shape { return item.build().Move(0, 0, item.base) })
	}
}

// ammoRack stands a row of rounds, built along x, in a tray.
func ammoRack(band finish, round shape, count int) shape {
	pitch := 19 / float64(count)
	return join(
		casket(dark, 6, 11.5, 7),
		block(band, -6.3, 6.3, 8, 2.5, 4.5),
		round.Upright().Move(0, -pitch*float64(count-1)/2, 7).Row(count, 0, pitch, 0),
	)
}

// cross faces along x.
func cross(f finish, halfDepth, arm float64) shape {
	return join(block(f, -halfDepth, halfDepth, arm, -arm/3, arm/3), block(f, -halfDepth-0.2, halfDepth+0.2, arm/3, -arm, arm))
}

func medkit(trim, glow finish) shape {
	sign := cross(glow, 10.3, 3.6).Move(0, 0, 7.5)
	return join(
		casket(ceramic, 10, 10, 13), casket(trim, 11, 11, 3),
		sign, sign.Turn(0, 90, 0), cross(glow, 0.6, 6.5).Upright().Move(0, 0, 13),
	)
}

func flask(liquid finish) shape {
	return join(
		lathe(ceramic, 6, profile{{0, 5}, {3, 4.4}}), rod(liquid, 6, 3, 13, 3.6),
		lathe(ceramic, 6, profile{{13, 4.4}, {16, 2}}), rod(brass, 6, 16, 19, 1.6),
	).Upright()
}

func stand(radius, height float64) shape {
	return lathe(dark, 8, profile{{0, radius}, {2, radius}, {height, radius / 3}}).Upright()
}

func cuirass(plate, glow finish) shape {
	return join(
		hull(plate, sections{{0, 7, 4.5}, {6, 7, 5}, {14, 10, 7, -0.5}, {20, 9, 5}}).Upright(),
		hull(dark, sections{{-3, 7.8, 5.2}, {0, 7.2, 4.8}}).Upright(),
		rod(dark, 8, 20, 22, 4.2).Upright(),
		hull(ceramic, sections{{0, 4.5, 2}, {4, 5.5, 3.5}, {9, 4, 1.5, -1.5}}).Turn(14, 90, 0).Move(0, 7, 19).Pair(),
		gem(glow, 4, 3.5, 4).Move(6.3, 0, 13),
	)
}

func buckler(glow finish, sides int) shape {
	return join(
		hoop(ceramic, sides, -2, 2, 9, 12.5),
		lathe(glow, sides, profile{{-3, 0}, {-1, 9}, {1, 9}, {3, 0}}),
		rod(dark, sides, -4, 4, 3),
	).Move(0, 0, 12)
}

// relic is a power-up: a crystal in a ring with rays.
func relic(glow finish, rays int) shape {
	return join(
		gem(glow, 6, 5.5, 8.5),
		hoop(brass, 12, -1.2, 1.2, 10, 12),
		lathe(glow, 4, profile{{11, 0}, {13.5, 3}, {21, 0}}).Upright().Around(rays),
	).Move(0, 0, 16)
}

func key(glow finish) shape {
	return join(
		join(hoop(brass, 6, -1, 1, 3.5, 6), rod(glow, 6, -1.5, 1.5, 3.5)).Move(0, 0, 19),
		block(brass, -1, 1, 1, 0, 14),
		block(glow, -0.8, 0.8, 2, 0.5, 2.5).Move(0, 3, 0).Row(2, 0, 0, 4),
	)
}
