package sample

import "math/rand/v2"

// Film is what a cinematic holds.
type Film struct {
	Width, Height              int
	Rate, SampleSize, Channels int
	Frames                     []FilmFrame
}

// FilmFrame is one picture and its sound.
type FilmFrame struct{ Palette, Pix, Sound []byte }

// NewFilm makes up frames of noise, with a new palette in every tenth.
func NewFilm(width, height, frames, rate, sampleSize, channels int) Film {
	random := rand.New(rand.NewPCG(3, 4))
	noise := func(count, below int) (out []byte) {
		for range count {
			out = append(out, byte(random.IntN(below)))
		}
		return out
	}
	film := Film{width, height, rate, sampleSize, channels, nil}
	for i := range frames {
		frame := FilmFrame{Pix: noise(width*height, 256), Sound: noise(((i+1)*rate/14-i*rate/14)*sampleSize*channels, 256)}
		if i%10 == 0 {
			frame.Palette = noise(768, 256)
		}
		film.Frames = append(film.Frames, frame)
	}
	return film
}

// CIN codes the film. Its counts are arbitrary, with many ties, and zero for some of the
// pairs of pixels that never occur.
func (f Film) CIN() []byte {
	random := rand.New(rand.NewPCG(5, 6))
	var counts [256][256]byte
	for before := range counts {
		for range 8 {
			counts[before][random.IntN(256)] = byte(1 + random.IntN(255))
		}
	}
	for _, frame := range f.Frames {
		before := byte(0)
		for _, pixel := range frame.Pix {
			counts[before][pixel], before = byte(1+random.IntN(6)), pixel
		}
	}
	var codes [256][256][]byte
	for before := range codes {
		codes[before] = huffmanCodes(counts[before])
	}

	file := Fields(f.Width, f.Height, f.Rate, f.SampleSize, f.Channels, counts)
	for _, frame := range f.Frames {
		var bits []byte
		before := byte(0)
		for _, pixel := range frame.Pix {
			bits, before = append(bits, codes[before][pixel]...), pixel
		}
		packed := make([]byte, (len(bits)+7)/8)
		for i, bit := range bits {
			packed[i/8] |= bit << (i % 8)
		}
		file = append(file, Fields(len(frame.Palette)/768, frame.Palette, 4+len(packed), len(frame.Pix), packed, frame.Sound)...)
	}
	return append(file, Fields(2)...)
}

// huffmanCodes works by plain search, unlike the decoder.
func huffmanCodes(counts [256]byte) (codes [256][]byte) {
	type group struct {
		weight int
		pixels []int
	}
	var groups []group
	for pixel, count := range counts {
		if count > 0 {
			groups = append(groups, group{int(count), []int{pixel}})
		}
	}
	for len(groups) > 1 {
		var joined group
		for bit := range byte(2) {
			rarest := 0
			for i, g := range groups {
				if g.weight < groups[rarest].weight {
					rarest = i
				}
			}
			for _, pixel := range groups[rarest].pixels {
				codes[pixel] = append([]byte{bit}, codes[pixel]...)
			}
			joined = group{joined.weight + groups[rarest].weight, append(joined.pixels, groups[rarest].pixels...)}
			groups = append(groups[:rarest], groups[rarest+1:]...)
		}
		groups = append(groups, joined)
	}
	return codes
}
