// Package ogg streams Ogg Vorbis audio, turning whatever the decoder does with a
// corrupt file into an error.
package ogg

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/oggvorbis"

	"github.com/q2vk/q2vk/asset/internal/pcm"
)

// Magic starts every Ogg file.
const Magic = "OggS"

const chunkFrames = 1024

// Stream yields one or two channels. Of more, it keeps the front left and right.
type Stream struct {
	Rate, Channels int

	decoder *oggvorbis.Reader
	chunk   []float32
	err     error
}

// Open reads the headers.
func Open(r io.Reader) (s *Stream, err error) {
	defer recoverTo(&err)
	decoder, err := oggvorbis.NewReader(bufio.NewReader(r))
	if err != nil {
		return nil, fmt.Errorf("reading it as Ogg Vorbis: %w", err)
	}
	if err := pcm.CheckFormat(decoder.SampleRate(), decoder.Channels()); err != nil {
		return nil, err
	}
	return &Stream{
		Rate: decoder.SampleRate(), Channels: min(decoder.Channels(), 2),
		decoder: decoder, chunk: make([]float32, chunkFrames*decoder.Channels()),
	}, nil
}

// recoverTo is needed because the decoder indexes its tables with values from the file.
func recoverTo(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("corrupt Vorbis data (%v)", cause)
	}
}

// Read fills dst with whole frames, unless the stream ends or fails first. A stream
// that is cut short ends at the cut.
func (s *Stream) Read(dst []float32) (n int, err error) {
	stored := s.decoder.Channels()
	right := 1
	if stored == 3 || stored > 4 {
		right = 2 // the centre channel comes between
	}
	for s.err == nil && len(dst)-n >= s.Channels {
		var got int
		got, s.err = s.decode(s.chunk[:min((len(dst)-n)/s.Channels, chunkFrames)*stored])
		for i := 0; i+stored <= got; i, n = i+stored, n+s.Channels {
			dst[n] = s.chunk[i]
			if s.Channels == 2 {
				dst[n+1] = s.chunk[i+right]
			}
		}
	}
	if n > 0 {
		return n, nil
	}
	return 0, s.err
}

func (s *Stream) decode(dst []float32) (n int, err error) {
	defer recoverTo(&err)
	n, err = s.decoder.Read(dst)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}

// Decode reads a whole sound.
func Decode(r io.Reader) (pcm.Sound, error) {
	s, err := Open(r)
	if err != nil {
		return pcm.Sound{}, err
	}
	sound := pcm.Sound{Rate: s.Rate, Channels: s.Channels, LoopStart: -1}
	chunk := make([]float32, chunkFrames*s.Channels)
	for len(sound.Samples) <= pcm.MaxSamples {
		n, err := s.Read(chunk)
		if errors.Is(err, io.EOF) {
			return sound, nil
		} else if err != nil {
			return pcm.Sound{}, err
		}
		for _, v := range chunk[:n] {
			sound.Samples = append(sound.Samples, pcm.FromFloat(v))
		}
	}
	return pcm.Sound{}, pcm.ErrTooLong
}
