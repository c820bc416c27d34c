// Package wav reads RIFF WAVE sounds. It trusts no length in the file, and returns
// whatever samples are there.
package wav

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/pcm"
)

// Magic starts every WAV file.
const Magic = "RIFF"

const (
	formatInteger    = 1
	formatFloat      = 3
	formatExtensible = 0xfffe
)

// Decode returns at most the first two channels.
func Decode(data []byte) (pcm.Sound, error) {
	if len(data) < 12 || string(data[8:12]) != "WAVE" {
		return pcm.Sound{}, errors.New("it has no WAVE header")
	}
	var format, samples []byte
	loop := loop{start: -1}
	for id, body := range chunks(data[12:]) {
		switch {
		case id == "fmt " && format == nil:
			format = body
		case id == "data" && samples == nil:
			samples = body
		default:
			loop.read(id, body)
		}
	}
	if len(format) < 16 {
		return pcm.Sound{}, errors.New("its format chunk is missing or cut short")
	}
	channels, rate, size := field.Uint16(format, 2), field.Int32(format, 4), (field.Uint16(format, 14)+7)/8
	if err := pcm.CheckFormat(rate, channels); err != nil {
		return pcm.Sound{}, err
	}
	read, err := sampleReader(format, size)
	if err != nil {
		return pcm.Sound{}, err
	}

	sound := pcm.Sound{Rate: rate, Channels: min(channels, 2)}
	var frames int
	sound.LoopStart, frames = loop.within(len(samples) / (channels * size))
	if frames*sound.Channels > pcm.MaxSamples {
		return pcm.Sound{}, pcm.ErrTooLong
	}
	sound.Samples = make([]int16, frames*sound.Channels)
	if size == 2 && channels == sound.Channels { // most sounds, at several times the speed
		for i := range sound.Samples {
			sound.Samples[i] = int16(binary.LittleEndian.Uint16(samples[2*i:]))
		}
		return sound, nil
	}
	for c := range sound.Channels {
		for i := range frames {
			sound.Samples[i*sound.Channels+c] = read(samples[(i*channels+c)*size:])
		}
	}
	return sound, nil
}

// chunks yields each chunk, the last one cut to the bytes that are there.
func chunks(rest []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for len(rest) >= 8 {
			id, size := string(rest[:4]), int(min(field.Uint32(rest, 4), int64(len(rest)-8)))
			if id == "data" && size == 0 && !startsChunk(rest[8:]) {
				size = len(rest) - 8 // a recorder stopped before it could fill this in
			}
			if !yield(id, rest[8:8+size]) {
				return
			}
			rest = rest[8+size:]
			// A pad byte should follow an odd length, but some writers leave it out.
			if size%2 == 1 && len(rest) > 0 && !startsChunk(rest) {
				rest = rest[1:]
			}
		}
	}
}

func startsChunk(b []byte) bool {
	if len(b) < 8 || field.Uint32(b, 4) > int64(len(b)) {
		return false
	}
	for _, c := range b[:4] {
		if c < ' ' || c > 'z' {
			return false
		}
	}
	return true
}

func sampleReader(format []byte, size int) (func([]byte) int16, error) {
	kind := field.Uint16(format, 0)
	if kind == formatExtensible && len(format) >= 26 {
		kind = field.Uint16(format, 24)
	}
	switch {
	case kind == formatInteger && size == 1:
		return func(b []byte) int16 { return (int16(b[0]) - 128) << 8 }, nil
	case kind == formatInteger && size >= 2 && size <= 4:
		return func(b []byte) int16 { return int16(field.Int16(b, size-2)) }, nil
	case kind == formatFloat && size == 4:
		return func(b []byte) int16 { return pcm.FromFloat(field.Float(b, 0)) }, nil
	case kind == formatFloat && size == 8:
		return func(b []byte) int16 {
			return pcm.FromFloat(float32(math.Float64frombits(binary.LittleEndian.Uint64(b))))
		}, nil
	}
	return nil, fmt.Errorf("WAV format %d with %d-byte samples (integer and float PCM are read): %w",
		kind, size, errors.ErrUnsupported)
}

// loop is the part of a sound that repeats. Quake marks it with a cue point and the
// length of a marked region; samplers have a chunk of their own.
type loop struct{ start, length int }

func (l *loop) read(id string, body []byte) {
	switch {
	case id == "cue " && len(body) >= 28:
		l.start = field.Int32(body, 24)
	case id == "smpl" && len(body) >= 60 && field.Int32(body, 28) > 0 && l.start < 0:
		l.start = field.Int32(body, 44)
		l.length = field.Int32(body, 48) + 1 - l.start
	case id == "LIST" && len(body) >= 4 && string(body[:4]) == "adtl":
		for id, label := range chunks(body[4:]) {
			if id == "ltxt" && len(label) >= 12 && string(label[8:12]) == "mark" {
				l.length = field.Int32(label, 4)
				return
			}
		}
	}
}

// within returns the start of the loop, or -1, and how many frames to keep.
func (l loop) within(frames int) (start, kept int) {
	switch {
	case l.start < 0 || l.start >= frames:
		return -1, frames
	case l.length > 0:
		return l.start, min(frames, l.start+l.length)
	}
	return l.start, frames
}
