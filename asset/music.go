package asset

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/q2vk/q2vk/asset/internal/ogg"
)

// Music is an Ogg Vorbis file that is decoded as it plays, or a WAV file held in memory.
type Music struct {
	Rate     int // frames a second
	Channels int // 1 or 2

	files  fs.FS
	name   string
	file   fs.File
	stream *ogg.Stream // nil for a WAV
	whole  []int16
	played int // of whole
}

// OpenMusic opens a track such as "music/track02.ogg".
func OpenMusic(files fs.FS, name string) (*Music, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	m := &Music{files: files, name: name, file: file}
	if err := m.start(bufio.NewReader(file)); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return m, nil
}

func (m *Music) start(file *bufio.Reader) (err error) {
	if magic, _ := file.Peek(len(ogg.Magic)); string(magic) == ogg.Magic { // any failure comes again below
		m.stream, err = ogg.Open(file)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		m.Rate, m.Channels = m.stream.Rate, m.stream.Channels
		return nil
	}
	data, err := Stack(m.files).ReadFile(m.name)
	if err != nil {
		return err
	}
	sound, err := DecodeSound(m.name, data)
	if err != nil {
		return err
	}
	m.Rate, m.Channels, m.whole = sound.Rate, sound.Channels, sound.Samples
	return nil
}

// Read fills dst with interleaved samples from -1 to 1 and returns how many, which
// is fewer than fit only near the end. After the last it returns 0 and [io.EOF].
func (m *Music) Read(dst []float32) (int, error) {
	if m.stream == nil {
		return m.readWhole(dst)
	}
	n, err := m.stream.Read(dst)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%s: %w", m.name, err)
	}
	return n, err
}

func (m *Music) readWhole(dst []float32) (int, error) {
	rest := m.whole[m.played:]
	if len(rest) == 0 {
		return 0, io.EOF
	}
	n := min(len(dst), len(rest))
	for i, sample := range rest[:n] {
		dst[i] = float32(sample) / (1 << 15)
	}
	m.played += n
	return n, nil
}

// Rewind starts the track again. It opens an Ogg file anew, since one in a zip cannot seek.
func (m *Music) Rewind() error {
	if m.stream == nil {
		m.played = 0
		return nil
	}
	again, err := OpenMusic(m.files, m.name)
	if err != nil {
		return err
	}
	err = m.Close()
	*m = *again
	return err
}

// Close closes the file.
func (m *Music) Close() error { return m.file.Close() }
