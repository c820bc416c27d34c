// Package sounds synthesises the stand-in sounds. Weapons are noise and falling
// tones, pickups are chimes on one pentatonic scale, and the players, being
// machines, have buzzing voices.
package sounds

import (
	"cmp"
	"math"
	"path"
	"strings"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
)

// recipe makes one sound, which several files may share.
type recipe struct {
	// names are under sound/ and without ".wav". One with no folder is in that of the
	// name before it.
	names    string
	loudness float64 // of the peak, from 0 to 1
	// play is told which of the names it is making, so that takes can differ.
	play func(take float64) clip
}

// Add files every sound.
func Add(files catalog.Files) {
	for _, group := range [][]recipe{weaponSounds, itemSounds, playerSounds, worldSounds, monsterSounds, ctfSounds} {
		for _, r := range group {
			folder := ""
			for take, name := range strings.Fields(r.names) {
				folder = cmp.Or(name[:strings.LastIndex(name, "/")+1], folder)
				files["sound/"+folder+path.Base(name)+".wav"] = func() []byte { return wav(r.play(float64(take)).peak(r.loudness)) }
			}
		}
	}
}

func wav(c clip) []byte {
	const pcm, channels, sampleSize = 1, 1, 2
	samples := make([]int16, len(c))
	for i, v := range c {
		samples[i] = int16(math.Round(v * math.MaxInt16))
	}
	size := uint32(sampleSize * len(samples))
	file := catalog.Pack([]byte("RIFF"), 36+size)
	file = catalog.Pack(append(file, "WAVEfmt "...), uint32(16))
	file = catalog.Pack[uint16](file, pcm, channels)
	file = catalog.Pack[uint32](file, rate, rate*sampleSize)
	file = catalog.Pack[uint16](file, sampleSize, 8*sampleSize)
	file = catalog.Pack(append(file, "data"...), size)
	return catalog.Pack(file, samples...)
}
