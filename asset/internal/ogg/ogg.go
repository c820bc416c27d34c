// Package ogg streams Ogg Vorbis audio. It splits the container itself, so that it can
// check the headers before the decoder trusts them.
package ogg

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/vorbis"

	"github.com/q2vk/q2vk/asset/internal/pcm"
)

// Magic starts every Ogg file.
const Magic = "OggS"

const (
	identificationHeader = 1
	commentHeader        = 3
	setupHeader          = 5
	headerPrefixSize     = 7
)

// Stream yields one or two channels. Of more, it keeps the front left and right.
type Stream struct {
	Rate, Channels int

	packets packets
	decoder vorbis.Decoder
	block   []float32
	unread  []float32 // of block
	frames  int64     // decoded so far
	err     error
}

// Open reads the headers.
func Open(r io.Reader) (s *Stream, err error) {
	defer recoverTo(&err)
	s = &Stream{packets: packets{r: bufio.NewReader(r), serial: -1}}
	for _, kind := range []byte{identificationHeader, commentHeader, setupHeader} {
		if err := s.readHeader(kind); err != nil {
			return nil, err
		}
	}
	s.Rate, s.Channels = s.decoder.SampleRate(), min(s.decoder.Channels(), 2)
	s.block = make([]float32, s.decoder.BufferSize())
	return s, nil
}

func (s *Stream) readHeader(kind byte) error {
	packet, err := s.packets.next()
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("it ends before its Vorbis headers do")
	case err != nil:
		return err
	case !vorbis.IsHeader(packet) || packet[0] != kind:
		return fmt.Errorf("an Ogg stream that is not Vorbis: %w", errors.ErrUnsupported)
	case kind == commentHeader:
		return nil
	case kind == setupHeader:
		if err := checkSetup(packet[headerPrefixSize:]); err != nil {
			return err
		}
	}
	if err := s.decoder.ReadHeader(packet); err != nil && s.decoder.Channels() > 2 {
		return fmt.Errorf("this layout of %d channels: %w", s.decoder.Channels(), errors.ErrUnsupported)
	} else if err != nil {
		return err
	}
	return pcm.CheckFormat(s.decoder.SampleRate(), s.decoder.Channels())
}

// recoverTo is needed because the decoder indexes its tables with values from the file.
func recoverTo(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("corrupt Vorbis data (%v)", cause)
	}
}

// Read fills dst with whole frames from -1 to 1, unless the stream ends or fails first.
func (s *Stream) Read(dst []float32) (n int, err error) {
	stored, right := s.decoder.Channels(), 1
	if stored == 3 || stored > 4 {
		right = 2 // the centre channel comes between
	}
	for s.err == nil && len(dst)-n >= s.Channels {
		if len(s.unread) < stored {
			s.err = s.decodeBlock()
			continue
		}
		dst[n] = clip(s.unread[0])
		if s.Channels == 2 {
			dst[n+1] = clip(s.unread[right])
		}
		n, s.unread = n+s.Channels, s.unread[stored:]
	}
	if n > 0 {
		return n, nil
	}
	return 0, s.err
}

// clip makes silence of NaN.
func clip(v float32) float32 {
	switch {
	case v > 1:
		return 1
	case v >= -1:
		return v
	case v < -1:
		return -1
	}
	return 0
}

func (s *Stream) decodeBlock() (err error) {
	defer recoverTo(&err)
	packet, err := s.packets.next()
	if err != nil || len(packet) == 0 {
		return err
	}
	s.unread, err = s.decoder.DecodeInto(packet, s.block)
	if err != nil {
		return err
	}
	// The last page says how much of the last block is padding.
	channels := int64(s.decoder.Channels())
	frames := int64(len(s.unread)) / channels
	if s.packets.lastPage && s.packets.position >= 0 {
		frames = min(frames, max(s.packets.position-s.frames, 0))
	}
	s.unread, s.frames = s.unread[:frames*channels], s.frames+frames
	return nil
}

// Decode reads a whole sound.
func Decode(r io.Reader) (pcm.Sound, error) {
	s, err := Open(r)
	if err != nil {
		return pcm.Sound{}, err
	}
	sound := pcm.Sound{Rate: s.Rate, Channels: s.Channels, LoopStart: -1}
	chunk := make([]float32, 2048)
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
