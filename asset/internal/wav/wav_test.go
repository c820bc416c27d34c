package wav

import (
	"math"
	"reflect"
	"testing"

	"github.com/q2vk/q2vk/asset/internal/pcm"
	"github.com/q2vk/q2vk/asset/internal/sample"
)

var (
	mono16 = sample.Format(1, 1, 22050, 16)
	four   = sample.Chunk("data", []int16{1, 2, 3, 4})
	cue    = sample.Chunk("cue ", 1, 1, 1, "data", 0, 0, 1)
	marked = sample.Chunk("LIST", "adtl", sample.Chunk("ltxt", 1, 2, "mark", 0, 0))
)

func TestPlaysWhatIsThere(t *testing.T) {
	sound := func(rate, channels, loop int, samples ...int16) pcm.Sound {
		return pcm.Sound{Rate: rate, Channels: channels, LoopStart: loop, Samples: append([]int16{}, samples...)}
	}
	plain := sound(22050, 1, -1, 1, 2, 3, 4)
	data := func(values any) []byte { return sample.Chunk("data", values) }
	for name, c := range map[string]struct {
		file []byte
		want pcm.Sound
	}{
		"8 bits at 8 kHz":  {sample.WAV(sample.Format(1, 1, 8000, 8), data([]byte{0, 128, 255})), sound(8000, 1, -1, -32768, 0, 32512)},
		"stereo at 64 kHz": {sample.WAV(sample.Format(1, 2, 64000, 16), four), sound(64000, 2, -1, 1, 2, 3, 4)},
		"24 bits":          {sample.WAV(sample.Format(1, 1, 44100, 24), data([]byte{9, 0xfe, 0xff})), sound(44100, 1, -1, -2)},
		"float": {
			sample.WAV(sample.Format(3, 1, 48000, 32), data([]float32{0.5, -7, float32(math.NaN())})),
			sound(48000, 1, -1, 16383, -32767, 0),
		},
		"extensible, four channels": {
			sample.WAV(sample.Chunk("fmt ", uint16(0xfffe), uint16(4), 22050, 0, uint16(8), uint16(16), 0, 0, 1, make([]byte, 12)), four),
			sound(22050, 2, -1, 1, 2),
		},
		"empty":                  {sample.WAV(mono16, sample.Chunk("data"), cue), sound(22050, 1, -1)},
		"no data":                {sample.WAV(mono16), sound(22050, 1, -1)},
		"data before format":     {sample.WAV(four, mono16), plain},
		"odd chunk":              {sample.WAV(mono16, sample.Chunk("junk", "odd"), four), plain},
		"odd chunk with no pad":  {sample.WAV(mono16, sample.Fields("junk", 3, "odd"), four), plain},
		"wrong RIFF size":        {sample.Patch(sample.WAV(mono16, four), 4, 4), plain},
		"data past the end":      {sample.WAV(mono16, sample.Patch(four, 4, -1)), plain},
		"data size never filled": {sample.WAV(mono16, sample.Patch(four, 4, 0)), plain},
		"cue":                    {sample.WAV(mono16, four, cue), sound(22050, 1, 1, 1, 2, 3, 4)},
		"cue and length":         {sample.WAV(mono16, four, cue, marked), sound(22050, 1, 1, 1, 2, 3)},
		"cue past the end":       {sample.WAV(mono16, four, sample.Patch(cue, 32, 4)), plain},
		"sampler loop": {
			sample.WAV(mono16, four, sample.Chunk("smpl", make([]byte, 28), 1, 0, 0, 0, 2, 2, 0, 0)), sound(22050, 1, 2, 1, 2, 3),
		},
	} {
		if got, err := Decode(c.file); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for words, file := range map[string][]byte{
		"format chunk": sample.WAV(four),
		"format 2":     sample.WAV(sample.Format(2, 1, 22050, 4), four),
		"0 Hz":         sample.WAV(sample.Format(1, 1, 0, 16), four),
		"0 channels":   sample.WAV(sample.Format(1, 0, 22050, 16), four),
	} {
		_, err := Decode(file)
		sample.WantError(t, err, words)
	}
}

func FuzzDecode(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		if s, err := Decode(data); err == nil && (len(s.Samples)%s.Channels != 0 || s.LoopStart*s.Channels >= len(s.Samples)) {
			t.Fatalf("%d samples in %d channels loop from %d", len(s.Samples), s.Channels, s.LoopStart)
		}
	}, sample.WAV(mono16, four, cue, marked))
}
