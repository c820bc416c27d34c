package sounds

import "math"

// gunshot is a crack, a body and a thump. A heavier gun is lower and longer.
func gunshot(weight float64) clip {
	return mix(
		hiss(5000/weight, 1800/weight, 0.6, 0.05).dying(3),
		hiss(1500/weight, 240/weight, 0.6, 0.2*weight).dying(4),
		tone(120+70/weight, 42, 0.13*weight).dying(3).times(0.9),
	).driven(2.6).echoing(0.22, 0.22*weight)
}

func explosion(pitch, seconds float64) clip {
	return mix(
		hiss(3200*pitch, 400*pitch, 0.5, 0.22).dying(3).times(0.7),
		hiss(520*pitch, 55, 0.6, seconds).dying(2.4).pulsing(13, 0.3),
		tone(95, 28, seconds/2).dying(2).times(0.8),
	).driven(3).echoing(0.3, 0.5)
}

// zap is an energy weapon: a buzz that dives.
func zap(pitch, seconds float64) clip {
	return mix(
		buzz(pitch, pitch/6, seconds).dying(3),
		tone(pitch*1.52, pitch/3, seconds).dying(5).times(0.5),
		hiss(4200, 1500, 1, 0.04).dying(2).times(0.5),
	).echoing(0.2, 0.2)
}

// clack is one piece of metal meeting another.
func clack(pitch float64) clip {
	return mix(hiss(pitch*2.5, pitch*1.6, 1.5, 0.045).dying(4), bell(pitch, 2.76, 0.09).times(0.45))
}

func thud(pitch, seconds float64) clip {
	return mix(tone(pitch, pitch/2.2, seconds).dying(4), hiss(pitch*7, pitch*2, 0.7, seconds*0.7).dying(6).times(0.7))
}

// chime plays degrees of the pentatonic scale on A, a gap apart.
func chime(gap float64, degrees ...int) clip {
	semitones := [5]float64{0, 2, 4, 7, 9}
	var notes []clip
	for i, degree := range degrees {
		pitch := 220 * math.Pow(2, float64(degree/5)+semitones[degree%5]/12)
		notes = append(notes, bell(pitch, 2, 0.22+2.5*gap).after(gap*float64(i)))
	}
	return mix(notes...).echoing(0.25, 0.3)
}

// voice is a buzz through two resonances, which make it a vowel that closes.
func voice(from, to, seconds float64) clip {
	cords := func() clip {
		return glide(from, to, seconds, func(phase, _ float64) float64 {
			return math.Mod(phase+0.5*math.Sin(phase/7.3)+1, 2*math.Pi)/math.Pi - 1
		})
	}
	return mix(cords().band(720, 430, 4), cords().band(1250, 900, 6).times(0.6)).driven(1.6).swelling(0.12)
}

func splash(pitch, seconds float64) clip {
	return mix(hiss(pitch, pitch/3, 0.7, seconds).swelling(0.06).pulsing(9, 0.35), bubbles(pitch/5, 6, seconds).times(0.35))
}

func bubbles(pitch float64, count int, seconds float64) clip {
	var all []clip
	for i := range count {
		_, luck := math.Modf(float64(i)*0.618 + pitch/97)
		size := pitch * (0.7 + luck)
		all = append(all, tone(size, size*2.1, 0.07).dying(2).after(seconds*(float64(i)+luck*0.8)/float64(count)))
	}
	return mix(all...)
}

// hum is one second of a machine, to be repeated. A whole-number pitch joins up best.
func hum(pitch, beats, grit float64) clip {
	const seconds = 1 + loopOverlap
	return mix(
		buzz(pitch, pitch, seconds), tone(2*pitch+1, 2*pitch+1, seconds).times(0.4),
		hiss(pitch*9, pitch*9, 1, seconds).times(grit),
	).looping().pulsing(beats, 0.4)
}

func wind(pitch float64) clip {
	return hiss(pitch, pitch, 1, 2+loopOverlap).looping().pulsing(3, 0.3)
}

func motor(from, to, seconds float64) clip {
	return mix(buzz(from, to, seconds), hiss(from*12, to*12, 2, seconds).times(0.6))
}

func shimmer(from, to, seconds float64) clip {
	return mix(
		tone(from, to, seconds), tone(from*1.5, to*1.51, seconds).times(0.6), hiss(from*3, to*3, 5, seconds),
	).pulsing(22*seconds, 0.5).swelling(0.25).echoing(0.4, 0.4)
}
