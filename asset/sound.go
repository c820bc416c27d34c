package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/q2vk/q2vk/asset/internal/ogg"
	"github.com/q2vk/q2vk/asset/internal/pcm"
	"github.com/q2vk/q2vk/asset/internal/wav"
)

// Sound is decoded audio.
type Sound struct {
	Name      string
	Rate      int     // frames a second
	Channels  int     // 1 or 2
	Samples   []int16 // interleaved; may be empty
	LoopStart int     // the frame that follows the last one, or -1 to play once
}

// DecodeSound decodes a WAV or Ogg Vorbis file.
func DecodeSound(name string, data []byte) (*Sound, error) {
	var decoded pcm.Sound
	var err error
	switch magic := data[:min(4, len(data))]; string(magic) {
	case wav.Magic:
		decoded, err = wav.Decode(data)
	case ogg.Magic:
		decoded, err = ogg.Decode(bytes.NewReader(data))
	case "": // players silence a sound by emptying its file
		decoded = pcm.Sound{Rate: 22050, Channels: 1, LoopStart: -1}
	default:
		err = fmt.Errorf("it starts with %q, not as a WAV or Ogg sound: %w", magic, errors.ErrUnsupported)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Sound{
		Name: name, Rate: decoded.Rate, Channels: decoded.Channels,
		Samples: decoded.Samples, LoopStart: decoded.LoopStart,
	}, nil
}

// Sound loads a sound such as "sound/weapons/blastf1a.wav", or failing that the Ogg
// file of the same name, and warns once if it cannot.
func (l *Library) Sound(name string) (*Sound, error) {
	return l.sounds.get(name, func(key string) (sound *Sound, err error) {
		data, err := l.files.ReadFile(key)
		if errors.Is(err, fs.ErrNotExist) {
			if other, otherErr := l.files.ReadFile(stemOf(key) + ".ogg"); otherErr == nil {
				data, err = other, nil
			}
		}
		if err == nil {
			sound, err = DecodeSound(key, data)
		}
		l.warnFailure("sound", key, err)
		return sound, err
	})
}
