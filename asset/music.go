package asset

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/q2vk/q2vk/asset/internal/ogg"
)

// Music is an Ogg Vorbis file that is decoded as it plays.
type Music struct {
	Rate     int // frames a second
	Channels int // 1 or 2

	files  fs.FS
	name   string
	file   fs.File
	stream *ogg.Stream
}

// OpenMusic opens a track such as "music/track02.ogg".
func OpenMusic(files fs.FS, name string) (*Music, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	stream, err := ogg.Open(file)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), file.Close())
	}
	return &Music{Rate: stream.Rate, Channels: stream.Channels, files: files, name: name, file: file, stream: stream}, nil
}

// Read fills dst with interleaved samples from -1 to 1 and returns how many, which
// is fewer than fit only near the end. After the last it returns 0 and [io.EOF].
func (m *Music) Read(dst []float32) (int, error) {
	n, err := m.stream.Read(dst)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%s: %w", m.name, err)
	}
	return n, err
}

// Rewind starts the track again. It opens the file anew, since a compressed one cannot seek.
func (m *Music) Rewind() error {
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
