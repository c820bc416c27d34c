package asset

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"

	"github.com/q2vk/q2vk/asset/internal/cin"
	"github.com/q2vk/q2vk/asset/internal/raster"
)

// MovieFrameRate is how many frames of a [Movie] are shown each second.
const MovieFrameRate = cin.FrameRate

// Movie is a .cin cinematic that is decoded as it plays.
type Movie struct {
	Rate, Channels int // of its sound; zero for a silent film

	// Image and Samples hold the current frame and the interleaved sound that goes with
	// it. [Movie.Next] overwrites them.
	Image   *image.NRGBA
	Samples []int16

	name    string
	file    fs.File
	decoder *cin.Decoder
}

// OpenMovie opens a cinematic such as "video/idlog.cin", before its first frame.
func OpenMovie(files fs.FS, name string) (*Movie, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	d, err := cin.Open(file)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), file.Close())
	}
	return &Movie{
		Rate: d.Rate, Channels: d.Channels, Image: raster.New(d.Picture.Width, d.Picture.Height),
		name: name, file: file, decoder: d,
	}, nil
}

// Next decodes the next frame, or returns [io.EOF] after the last.
func (m *Movie) Next() error {
	if err := m.decoder.Next(); errors.Is(err, io.EOF) {
		return io.EOF
	} else if err != nil {
		return fmt.Errorf("%s: %w", m.name, err)
	}
	m.decoder.Picture.ExpandInto(m.Image, m.decoder.Picture.Palette)
	m.Samples = m.decoder.Samples
	return nil
}

// Close closes the file.
func (m *Movie) Close() error { return m.file.Close() }
