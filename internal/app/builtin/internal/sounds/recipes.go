package sounds

// Frequencies are in hertz and times in seconds.

var weaponSounds = []recipe{
	{"weapons/blastf1a", 0.6, func(float64) clip { return zap(1300, 0.24) }},
	{"weapons/hyprbf1a", 0.55, func(float64) clip { return zap(1700, 0.14) }},
	{"weapons/hyprbl1a", 0.2, func(float64) clip { return hum(180, 20, 0.3) }},
	{"weapons/hyprbd1a", 0.3, func(float64) clip { return motor(180, 45, 0.8).dying(1) }},
	{"weapons/laser2 disint2 plasshot rippfire", 0.5, func(take float64) clip { return zap(2300-450*take, 0.3) }},
	{"weapons/lashit disrupthit tesla", 0.45, func(float64) clip {
		return mix(hiss(4500, 1200, 1.5, 0.2).dying(4), buzz(500, 120, 0.1).dying(3).times(0.5))
	}},
	{"weapons/shotgf1b shotg2", 0.9, func(float64) clip { return gunshot(1.7) }},
	{"weapons/shotgr1b", 0.4, func(float64) clip { return mix(clack(700).after(0.36), clack(950).after(0.58)) }},
	{"weapons/sshotf1b", 1, func(float64) clip {
		return mix(gunshot(2.4), clack(620).times(0.3).after(0.42), clack(880).times(0.35).after(0.82))
	}},
	{"weapons/machgf1b machgf2b machgf3b machgf4b machgf5b nail1", 0.65, func(take float64) clip {
		return gunshot(0.8 + 0.04*take)
	}},
	{"weapons/chngnu1a", 0.35, func(float64) clip { return motor(40, 130, 0.6).swelling(0.8) }},
	{"weapons/chngnl1a", 0.25, func(float64) clip { return hum(130, 30, 0.8) }},
	{"weapons/chngnd1a", 0.35, func(float64) clip { return motor(130, 30, 1).dying(1) }},
	{"weapons/grenlf1a", 0.8, func(float64) clip {
		return mix(thud(210, 0.25), hiss(520, 260, 7, 0.2).dying(3)).driven(1.6).echoing(0.2, 0.25)
	}},
	{"weapons/grenlr1b rocklr1b", 0.3, func(take float64) clip {
		return mix(motor(90, 140, 0.25).swelling(0.5).times(0.25).after(0.25), clack(640-120*take).after(0.5))
	}},
	{"weapons/grenlb1b hgrenb1a hgrenb2a", 0.5, func(take float64) clip {
		return mix(bell(430+110*take, 1.41, 0.25), thud(190, 0.07))
	}},
	{"weapons/hgrena1b", 0.4, func(float64) clip { return mix(clack(1500), bell(2100, 1.41, 0.3).times(0.5).after(0.08)) }},
	{"weapons/hgrenc1b", 0.25, func(float64) clip { return mix(bell(1760, 2, 0.08), make(clip, frames(0.25))) }},
	{"weapons/hgrent1a", 0.35, func(float64) clip { return hiss(500, 1500, 2, 0.25).swelling(0.4) }},
	{"weapons/rocklf1a", 0.85, func(float64) clip {
		return mix(thud(130, 0.3), hiss(500, 2200, 0.8, 0.7).dying(2)).driven(2.2).echoing(0.2, 0.3)
	}},
	{"weapons/rockfly", 0.45, func(float64) clip { return mix(wind(260), wind(1500).times(0.4)) }},
	{"weapons/rocklx1a grenlx1a", 1, func(take float64) clip { return explosion(1+0.3*take, 1.2) }},
	{"weapons/xpld_wat", 0.9, func(float64) clip { return mix(explosion(0.25, 1), bubbles(200, 14, 1.1).times(0.25)) }},
	{"weapons/railgf1a", 0.9, func(float64) clip {
		return mix(gunshot(1.2), hiss(6500, 500, 6, 0.9).dying(2), buzz(320, 50, 0.8).dying(2).times(0.6)).echoing(0.3, 0.4)
	}},
	{"weapons/rg_hum bfg_hum", 0.08, func(take float64) clip { return hum(90-30*take, 2, 0.05) }},
	{"weapons/bfg__f1y", 0.95, func(float64) clip {
		return mix(motor(50, 420, 0.88).pulsing(14, 0.5).swelling(0.93).times(0.4), mix(zap(520, 0.9), explosion(0.7, 0.6)).after(0.8))
	}},
	{"weapons/bfg__l1a", 0.5, func(float64) clip { return hum(70, 11, 1) }},
	{"weapons/bfg__x1b", 1, func(float64) clip { return mix(explosion(0.7, 1.8), shimmer(900, 90, 1.4).times(0.3)) }},
	{"weapons/noammo", 0.35, func(float64) clip { return clack(1250) }},
	{"misc/lasfly", 0.15, func(float64) clip { return hum(330, 16, 0.4) }},
}

var itemSounds = []recipe{
	{"items/s_health", 0.35, func(float64) clip { return chime(0.05, 10, 13) }},
	{"items/n_health", 0.4, func(float64) clip { return chime(0.06, 8, 10, 12) }},
	{"items/l_health", 0.45, func(float64) clip { return chime(0.06, 5, 8, 10, 12) }},
	{"items/m_health", 0.6, func(float64) clip { return chime(0.09, 0, 5, 8, 10, 12, 15) }},
	{"items/pkup", 0.5, func(float64) clip { return chime(0.08, 3, 8, 11) }},
	{"misc/am_pkup", 0.4, func(float64) clip { return mix(clack(1000), clack(1350).after(0.07)) }},
	{"misc/w_pkup", 0.55, func(float64) clip {
		return mix(clack(520), clack(800).after(0.12), chime(0.05, 3, 8).times(0.4).after(0.12))
	}},
	{"misc/ar1_pkup ar3_pkup", 0.55, func(take float64) clip {
		return mix(thud(160, 0.15), bell(330+110*take, 1.41, 0.55).after(0.05)).echoing(0.2, 0.2)
	}},
	{"misc/ar2_pkup", 0.35, func(float64) clip { return bell(1320, 1.41, 0.25) }},
	{"items/respawn1", 0.4, func(float64) clip { return shimmer(440, 1320, 0.45) }},
	{"items/damage protect", 0.75, func(take float64) clip {
		return mix(motor(55, 110+55*take, 1.1).swelling(0.3).times(0.5), chime(0.12, 0, 3, 5, 8+2*int(take)))
	}},
	{"items/damage2 protect2 airout", 0.5, func(take float64) clip { return chime(0.3, 8+int(take), 5, 3) }},
	{"items/damage3", 0.7, func(float64) clip { return mix(buzz(110, 104, 0.55), buzz(165, 156, 0.55)).driven(2).swelling(0.1) }},
	{"items/protect3 protect4", 0.6, func(take float64) clip { return bell(294+36*take, 3.5, 0.6) }},
	{"misc/power1", 0.5, func(float64) clip { return shimmer(110, 440, 0.5) }},
	{"misc/power2", 0.5, func(float64) clip { return shimmer(440, 110, 0.5) }},
}

var playerSounds = []recipe{
	{"player/step1 step2 step3 step4", 0.22, func(take float64) clip {
		return mix(thud(120+11*take, 0.09), clack(560+70*take).times(0.25).after(0.012))
	}},
	{"player/land1 world/land", 0.45, func(float64) clip { return mix(thud(105, 0.2), clack(420).times(0.3)) }},
	{"player/male/jump1", 0.3, func(float64) clip { return mix(voice(115, 150, 0.14), hiss(900, 2400, 1.5, 0.16).dying(2).times(0.5)) }},
	{"player/male/fall2 fall1 player/fall2 fall1", 0.7, func(take float64) clip {
		return mix(thud(90, 0.3), clack(300), voice(140+8*take, 80, 0.28).times(0.7))
	}},
	{"player/male/pain100_1 pain100_2 pain75_1 pain75_2 pain50_1 pain50_2 pain25_1 pain25_2", 0.6, func(take float64) clip {
		return mix(voice(140+13*take, 100+3*take, 0.17+0.035*take), clack(380+25*take).times(0.6))
	}},
	{"player/male/death1 death2 death3 death4", 0.75, func(take float64) clip {
		return mix(voice(210+25*take, 38, 0.9).pulsing(9+2*take, 0.5), thud(95, 0.25).after(0.5), clack(340).times(0.6).after(0.56))
	}},
	{"player/male/gurp1 gurp2 player/drown1 player/male/drown1", 0.5, func(take float64) clip {
		return mix(bubbles(260+30*take, 9, 0.6), voice(100, 70, 0.5).pulsing(7, 0.9).times(0.4))
	}},
	{"player/gasp1 gasp2 u_breath1 u_breath2", 0.3, func(take float64) clip {
		return hiss(800-90*take, 1500-200*take, 2.5, 0.6).swelling(0.35)
	}},
	{"player/burn1 burn2 lava1 lava2 lava_in", 0.55, func(take float64) clip {
		return mix(hiss(5200, 3000, 0.8, 0.6).dying(1.5).pulsing(17, 0.5), voice(220+15*take, 150, 0.35).times(0.6))
	}},
	{"player/fry", 0.3, func(float64) clip { return wind(4200).pulsing(37, 0.6) }},
	{"player/watr_in misc/h2ohit1", 0.55, func(take float64) clip { return splash(2000+600*take, 0.6) }},
	{"player/watr_out wade1 wade2 wade3", 0.3, func(take float64) clip { return splash(2900-200*take, 0.35) }},
	{"player/watr_un", 0.35, func(float64) clip { return mix(bubbles(190, 7, 0.5), hiss(500, 160, 1, 0.6).swelling(0.1)) }},
	{"misc/udeath fhit3", 0.8, func(take float64) clip {
		return mix(thud(110+50*take, 0.3), clack(410), clack(690).after(0.07), clack(530).times(0.7).after(0.17), clack(980).times(0.4).after(0.3)).driven(2)
	}},
}

var worldSounds = []recipe{
	{"doors/dr1_strt plats/pt1_strt", 0.45, func(take float64) clip {
		return mix(clack(260), motor(40, 80-20*take, 0.35).swelling(0.5).times(0.5))
	}},
	{"doors/dr1_mid plats/pt1_mid doors/hydro1", 0.25, func(take float64) clip { return hum(80-20*take, 8, 0.7) }},
	{"doors/dr1_end plats/pt1_end", 0.5, func(take float64) clip { return mix(thud(100-15*take, 0.3), clack(230).times(0.6)).echoing(0.3, 0.3) }},
	{"switches/butn2", 0.45, func(float64) clip { return mix(clack(600), chime(0.04, 8).times(0.5).after(0.06)) }},
	{"misc/tele1 spawn1", 0.55, func(take float64) clip { return shimmer(180+40*take, 1500, 0.6) }},
	{"misc/bigtele", 0.9, func(float64) clip { return mix(shimmer(60, 900, 1.6), explosion(0.5, 1).times(0.6)) }},
	{"world/amb10", 0.18, func(float64) clip { return hum(110, 3, 0.1) }},
	{"world/ric1 ric2 ric3", 0.3, func(take float64) clip {
		return mix(clack(1800), hiss(4200-600*take, 1700, 30, 0.28).dying(2))
	}},
	{"world/spark1 spark2 spark3 spark5 spark6 spark7", 0.3, func(take float64) clip {
		return hiss(6000-300*take, 3500, 1, 0.22).pulsing(6+take, 1).dying(1.5)
	}},
	{"world/electro", 0.3, func(float64) clip { return hum(100, 50, 1) }},
	{"world/quake", 0.9, func(float64) clip { return hiss(70, 50, 1, 1).driven(2).swelling(0.3) }},
	{"world/mov_watr stp_watr", 0.4, func(take float64) clip { return splash(1100, 1.2-0.5*take) }},
	{"misc/windfly", 0.45, func(float64) clip { return hiss(400, 1300, 2, 1.2).swelling(0.3) }},
	{"misc/menu1", 0.35, func(float64) clip { return chime(0.04, 8, 10) }},
	{"misc/menu2", 0.25, func(float64) clip { return bell(880, 2, 0.08) }},
	{"misc/menu3", 0.35, func(float64) clip { return chime(0.04, 8, 5) }},
	{"misc/talk talk1 trigger1", 0.35, func(take float64) clip { return chime(0.03, 12-int(take)) }},
	{"misc/pc_up", 0.4, func(float64) clip { return chime(0.08, 10, 8, 10, 13) }},
	{"misc/secret", 0.55, func(float64) clip { return chime(0.11, 5, 7, 8, 10, 13) }},
	{"misc/keyuse", 0.5, func(float64) clip { return mix(clack(800), chime(0.1, 5, 10).after(0.1)) }},
	{"misc/keytry", 0.4, func(float64) clip { return buzz(130, 125, 0.35).pulsing(2, 1).swelling(0.1) }},
}
