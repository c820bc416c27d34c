package sounds

var ctfSounds = []recipe{
	{"ctf/flagtk", 0.7, func(float64) clip {
		return mix(hiss(500, 1800, 1.2, 0.3).swelling(0.4).times(0.4), chime(0.08, 5, 8, 10))
	}},
	{"ctf/flagret", 0.6, func(float64) clip { return chime(0.13, 10, 8, 5) }},
	{"ctf/flagcap", 0.85, func(float64) clip {
		return mix(bell(110, 1.41, 2), chime(0.14, 5, 7, 8, 10, 8, 10, 12), chime(0.3, 15).after(1))
	}},
	{"ctf/tech1", 0.5, func(float64) clip { return mix(bell(520, 1.41, 0.3), hiss(3000, 900, 3, 0.15).dying(3).times(0.4)) }},
	{"ctf/tech2 tech2x", 0.6, func(take float64) clip { return buzz(90-20*take, 55, 0.6).driven(2.5).dying(2).echoing(0.3, 0.25) }},
	{"ctf/tech3", 0.4, func(float64) clip { return shimmer(700, 2100, 0.4) }},
	{"ctf/tech4", 0.25, func(float64) clip { return chime(0.07, 12, 15) }},

	{"weapons/grapple/grfire", 0.6, func(float64) clip { return mix(thud(260, 0.14), hiss(1400, 3200, 3, 0.4).dying(2).times(0.5)) }},
	{"weapons/grapple/grhit", 0.6, func(float64) clip { return mix(clack(1100), bell(880, 1.41, 0.35).times(0.5)) }},
	{"weapons/grapple/grpull", 0.35, func(float64) clip { return motor(110, 260, 0.9).swelling(0.3) }},
	{"weapons/grapple/grhang", 0.35, func(float64) clip { return mix(clack(600), motor(160, 60, 0.3).dying(2).times(0.5)) }},
	{"weapons/grapple/grreset", 0.4, func(float64) clip {
		return mix(hiss(3000, 1200, 3, 0.16).swelling(0.5).times(0.4), clack(820).after(0.15))
	}},

	{"misc/tele_up", 0.6, func(float64) clip { return shimmer(220, 1320, 1) }},
	{"world/hum1", 0.2, func(float64) clip { return hum(80, 3, 0.2) }},
	{"world/10_0", 0.5, func(float64) clip { // a pip for each of ten seconds
		var pips []clip
		for second := range 10 {
			pips = append(pips, bell(660+220*float64(second/7), 2, 0.25).after(float64(second)))
		}
		return mix(pips...)
	}},
}
