package sounds

// The monsters share a few sounds, each take a little lower than the one before.
var monsterSounds = []recipe{
	{"soldier/solatck2 flyer/flyatck3 hover/hovatck1 floater/fltatck1 medic/medatck1 tank/tnkatck3 makron/blaster", 0.6, func(take float64) clip {
		return zap(1100-70*take, 0.24)
	}},
	{"soldier/solatck3 infantry/infatck1 gunner/gunatck2 tank/tnkatk2a tank/tnkatk2b tank/tnkatk2c tank/tnkatk2d tank/tnkatk2e boss3/xfire soldier/solatck1", 0.7, func(take float64) clip {
		return gunshot(0.9 + 0.06*take)
	}},
	{"gunner/gunatck3 chick/chkatck2 tank/tnkatck1 tank/rocket makron/bfg_fire", 0.8, func(take float64) clip {
		return mix(thud(170-15*take, 0.3), hiss(450, 1800, 0.8, 0.3+0.1*take).dying(2)).driven(2)
	}},
	{"tank/thud", 0.8, func(float64) clip { return thud(70, 0.5) }},
	{"tank/pain", 0.6, func(float64) clip { return voice(80, 55, 0.5) }},
	{"infantry/inflies1", 0.1, func(float64) clip { return hum(210, 5, 0.2) }},
}
