package sounds

import (
	"math"
	"math/rand/v2"
	"slices"
)

const rate = 22050

// clip is mono audio. Its methods may change it in place.
type clip []float64

func frames(seconds float64) int { return int(seconds * rate) }

// glide calls sample with a phase in radians, its frequency sliding evenly in pitch
// from one value to another, and with how much of the time has gone.
func glide(from, to, seconds float64, sample func(phase, t float64) float64) clip {
	c := make(clip, frames(seconds))
	phase, step, bend := 0.0, 2*math.Pi*from/rate, math.Pow(to/from, 1/float64(len(c)))
	for i := range c {
		c[i] = sample(phase, float64(i)/float64(len(c)))
		phase, step = phase+step, step*bend
	}
	return c
}

func tone(from, to, seconds float64) clip {
	return glide(from, to, seconds, func(phase, _ float64) float64 { return math.Sin(phase) })
}

// buzz is a tone rich in harmonics.
func buzz(from, to, seconds float64) clip {
	return glide(from, to, seconds, func(phase, _ float64) float64 { return math.Sin(phase + 2.2*math.Sin(phase)) })
}

// bell is a struck tone that mellows as it dies. A ratio that is not whole clangs.
func bell(pitch, ratio, seconds float64) clip {
	return glide(pitch, pitch, seconds, func(phase, t float64) float64 {
		return math.Sin(phase + 1.6*(1-t)*(1-t)*math.Sin(phase*ratio))
	}).dying(5)
}

// hiss is noise round a sliding frequency. A greater focus narrows it toward a whistle.
func hiss(from, to, focus, seconds float64) clip {
	random := rand.New(rand.NewPCG(uint64(from), uint64(to)))
	c := make(clip, frames(seconds))
	for i := range c {
		c[i] = 2*random.Float64() - 1
	}
	return c.band(from, to, focus).peak(1)
}

// band is a state-variable band-pass filter that stays stable up to half the rate.
func (c clip) band(from, to, focus float64) clip {
	var band, low, g float64
	for i, v := range c {
		if i%16 == 0 {
			g = math.Tan(math.Pi * from * math.Pow(to/from, float64(i)/float64(len(c))) / rate)
		}
		high := (v - (g+1/focus)*band - low) / (1 + g*(g+1/focus))
		c[i] = band + g*high
		band, low = c[i]+g*high, low+2*g*c[i]
	}
	return c
}

// shaped multiplies the clip by a function of how much of it has gone.
func (c clip) shaped(gain func(t float64) float64) clip {
	for i := range c {
		c[i] *= gain(float64(i) / float64(len(c)))
	}
	return c
}

// dying starts at once and fades to nothing; a greater haste makes it snappier.
func (c clip) dying(haste float64) clip {
	onset := float64(len(c)) / (0.001 * rate)
	return c.shaped(func(t float64) float64 { return min(t*onset, 1) * math.Exp(-haste*t) * (1 - t) })
}

// swelling rises until a fraction of the clip has gone, then falls to nothing.
func (c clip) swelling(crest float64) clip {
	return c.shaped(func(t float64) float64 {
		level := min(t/crest, (1-t)/(1-crest))
		return level * level * (3 - 2*level)
	})
}

// pulsing dips the loudness by depth, some times over the clip.
func (c clip) pulsing(times, depth float64) clip {
	return c.shaped(func(t float64) float64 { return 1 - depth*(0.5-0.5*math.Cos(2*math.Pi*times*t)) })
}

func (c clip) times(gain float64) clip { return c.shaped(func(float64) float64 { return gain }) }

func (c clip) after(seconds float64) clip { return append(make(clip, frames(seconds)), c...) }

func (c clip) peak(level float64) clip {
	return c.times(level / max(slices.Max(c), -slices.Min(c)))
}

// driven saturates the clip, which thickens it.
func (c clip) driven(drive float64) clip {
	for i, v := range c.peak(drive) {
		c[i] = math.Tanh(v)
	}
	return c
}

// echoing adds the ring of a stone room.
func (c clip) echoing(wet, seconds float64) clip {
	dry := append(c, make(clip, frames(seconds))...)
	room := slices.Clone(dry)
	for _, delay := range []int{653, 811, 1009, 1283} {
		feedback := math.Pow(0.003, float64(delay)/(seconds*rate))
		line, dull := make(clip, delay), 0.0
		for i, v := range dry {
			dull += 0.45 * (line[i%delay] - dull)
			line[i%delay] = v + feedback*dull
			room[i] += wet / 2 * dull
		}
	}
	return room.shaped(func(t float64) float64 { return min(1, 20*(1-t)) })
}

// looping fades the clip's end into its start, so that it repeats without a click.
func (c clip) looping() clip {
	overlap := frames(loopOverlap)
	body, tail := c[:len(c)-overlap], c[len(c)-overlap:]
	for i, v := range tail {
		t := float64(i) / float64(overlap)
		body[i] = body[i]*t + v*(1-t)
	}
	return body
}

const loopOverlap = 0.1

func mix(clips ...clip) clip {
	var sum clip
	for _, c := range clips {
		sum = append(sum, make(clip, max(len(c)-len(sum), 0))...)
		for i, v := range c {
			sum[i] += v
		}
	}
	return sum
}
