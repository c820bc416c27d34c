package sounds

import "math"

// spread scatters takes between 0 and 1, so that each monster has its own pitch.
func spread(take float64) float64 {
	_, fraction := math.Modf(take * 0.618)
	return fraction
}

// The monsters share a few kinds of sound.
var monsterSounds = []recipe{
	{`berserk/sight brain/brnsght1 chick/chksght1 flipper/flpsght1 floater/fltsght1 flyer/flysght1 gladiator/sight
		gunner/sight1 hover/hovsght1 infantry/infsght1 makron/voice voice3 voice4 medic/medsght1 mutant/mutsght1
		parasite/parsght1 soldier/solsght1 tank/sight1`, 0.7, func(take float64) clip {
		pitch := 55 + 40*spread(take)
		return mix(voice(pitch, pitch*1.2, 0.2), voice(pitch*1.3, pitch*1.9, 0.4).after(0.2)).echoing(0.2, 0.3)
	}},
	{`berserk/beridle1 bersrch1 boss3/bs3idle1 bs3srch1 bs3srch2 bs3srch3 bosshovr/bhvunqv1 bosstank/btkunqv1 btkunqv2
		brain/brnidle1 brnidle2 brnlens1 brnsrch1 chick/chkidle1 chkidle2 chksrch1 flipper/flpidle1 flpsrch1
		floater/fltidle1 flyer/flysrch1 gladiator/gldidle1 gldsrch1 gunner/gunidle1 gunsrch1 hover/hovsrch1 hovsrch2
		infantry/infidle1 infsrch1 insane/insane5 insane7 medic/idle medsrch1 mutant/mutidle1 mutsrch1
		parasite/paridle1 paridle2 parsrch1 soldier/solidle1 solsrch1 tank/tnkidle1`, 0.35, func(take float64) clip {
		return voice(50+30*spread(take), 48, 0.7).pulsing(4, 0.7)
	}},
	{`berserk/berpain2 boss3/bs3pain1 bs3pain2 bs3pain3 bosshovr/bhvpain1 bhvpain2 bhvpain3 bosstank/btkpain1 btkpain2 btkpain3
		brain/brnpain1 brnpain2 chick/chkpain1 chkpain2 chkpain3 flipper/flppain1 flppain2 floater/fltpain1 fltpain2
		flyer/flypain1 flypain2 gladiator/pain gldpain2 gunner/gunpain1 gunpain2 hover/hovpain1 hovpain2
		infantry/infpain1 infpain2 insane/insane1 insane2 insane3 insane4 insane6 insane8 insane9 insane10
		makron/pain1 pain2 pain3 medic/medpain1 medpain2 mutant/mutpain1 mutpain2 parasite/parpain1 parpain2
		soldier/solpain1 solpain2 solpain3 tank/pain tnkpain2`, 0.6, func(take float64) clip {
		return mix(voice(95+60*spread(take), 65, 0.3), clack(310).times(0.5))
	}},
	{`berserk/berdeth2 boss3/bs3deth1 bosshovr/bhvdeth1 bosstank/btkdeth1 brain/brndeth1 chick/chkdeth1 chkdeth2
		flipper/flpdeth1 floater/fltdeth1 flyer/flydeth1 gladiator/glddeth2 gunner/death1 hover/hovdeth1 hovdeth2
		infantry/infdeth1 infdeth2 makron/death medic/meddeth1 mutant/mutdeth1 parasite/pardeth1
		soldier/soldeth1 soldeth2 soldeth3 tank/death`, 0.75, func(take float64) clip {
		return mix(voice(120+60*spread(take), 28, 1).pulsing(11, 0.6), thud(80, 0.3).after(0.6))
	}},
	{`boss3/d_hit step1 step2 chick/chkfall1 insane/insane11 makron/bhit step1 step2 mutant/step1 step2 step3 thud1
		tank/step thud tnkdeth2`, 0.6, func(take float64) clip { return mix(thud(65+25*spread(take), 0.35), clack(190).times(0.3)) }},
	{`berserk/attack brain/melee1 melee2 chick/chkatck3 flipper/flpatck2 flyer/flyatck2 gladiator/melee1 melee3
		infantry/infatck2 medic/medatck2 mutant/mutatck1 parasite/paratck1`, 0.5, func(take float64) clip {
		return hiss(350, 1300+600*spread(take), 2, 0.28).swelling(0.6)
	}},
	{`brain/melee3 chick/chkatck4 flipper/flpatck1 floater/fltatck3 gladiator/melee2 infantry/melee2 makron/brain1
		medic/medatck3 mutant/mutatck2 mutatck3 parasite/paratck2 tank/tnkatck5`, 0.7, func(take float64) clip {
		return mix(thud(130, 0.2), clack(350+300*spread(take))).driven(2)
	}},
	{`boss3/bs3atck1 bs3atck2 brain/brnatck1 brnatck2 brnatck3 chick/chkatck1 chkatck5 floater/fltatck2 flyer/flyatck1
		gladiator/railgun gunner/gunatck1 infantry/infatck3 makron/popup rail_up medic/medatck4 medatck5
		parasite/paratck3 paratck4 tank/tnkatck4`, 0.4, func(take float64) clip {
		return mix(motor(70, 150+90*spread(take), 0.35).swelling(0.7).times(0.5), clack(520).after(0.3))
	}},
	{`boss3/w_loop bosshovr/bhvengn1 bosstank/btkengn1 floater/fltsrch1 flyer/flyidle1 hover/hovidle1
		infantry/inflies1 makron/spine`, 0.2, func(take float64) clip { return hum(50+20*take, 6, 0.5) }},
	{`floater/fltatck1 flyer/flyatck3 hover/hovatck1 makron/blaster medic/medatck1 soldier/solatck2 tank/tnkatck3`,
		0.6, func(take float64) clip { return zap(1100-70*take, 0.24) }},
	{`gunner/gunatck2 infantry/infatck1 soldier/solatck3 tank/tnkatk2a tnkatk2b tnkatk2c tnkatk2d tnkatk2e
		boss3/xfire soldier/solatck1`, 0.7, func(take float64) clip { return gunshot(0.9 + 0.06*take) }},
	{`gunner/gunatck3 chick/chkatck2 tank/tnkatck1 rocket makron/bfg_fire`, 0.8, func(take float64) clip {
		return mix(thud(170-15*take, 0.3), hiss(450, 1800, 0.8, 0.3+0.1*take).dying(2)).driven(2)
	}},
}
