// Package cin streams Quake 2's cinematics: indexed pictures in a Huffman code that
// depends on the pixel before, each followed by its share of the sound.
package cin

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/pcm"
	"github.com/q2vk/q2vk/asset/internal/raster"
)

// FrameRate is the same for every file.
const FrameRate = 14

const (
	maxSide    = 4096
	headerSize = 20
	// mostBytesPerPixel is far more than the deepest tree that byte-sized counts can make.
	mostBytesPerPixel = 4

	samePalette = 0
	newPalette  = 1
	endOfFile   = 2
)

// Decoder holds the current frame, which Next overwrites.
type Decoder struct {
	Picture        raster.Indexed
	Rate, Channels int // zero for a silent film
	Samples        []int16

	r          *bufio.Reader
	sampleSize int
	trees      [256]tree
	frame      int
	scratch    bytes.Buffer
	limited    io.LimitedReader
}

// Open reads the header.
func Open(r io.Reader) (*Decoder, error) {
	d := &Decoder{r: bufio.NewReader(r)}
	header, err := d.read(headerSize + 256*256)
	if err != nil {
		return nil, fmt.Errorf("cinematic header: %w", err)
	}
	width, height := field.Int32(header, 0), field.Int32(header, 4)
	if width < 1 || height < 1 || width > maxSide || height > maxSide {
		return nil, fmt.Errorf("%dx%d is not the size of a cinematic, whose limit is %d a side", width, height, maxSide)
	}
	d.Rate = field.Int32(header, 8)
	if d.Rate != 0 {
		d.sampleSize, d.Channels = field.Int32(header, 12), field.Int32(header, 16)
		if err := pcm.CheckFormat(d.Rate, d.Channels); err != nil {
			return nil, err
		}
		if d.sampleSize < 1 || d.sampleSize > 2 || d.Channels > 2 {
			return nil, fmt.Errorf("sound of %d channels and %d bytes a sample: %w", d.Channels, d.sampleSize, errors.ErrUnsupported)
		}
	}
	for before := range d.trees {
		d.trees[before].build(header[headerSize+256*before:][:256])
	}
	palette := raster.Quake2
	d.Picture = raster.Indexed{Width: width, Height: height, Pix: make([]byte, width*height), Palette: &palette}
	return d, nil
}

// read returns bytes that are valid until the next call. Its buffer grows only as
// they arrive.
func (d *Decoder) read(count int) ([]byte, error) {
	d.scratch.Reset()
	d.limited = io.LimitedReader{R: d.r, N: int64(count)}
	if _, err := d.scratch.ReadFrom(&d.limited); err != nil {
		return nil, err
	}
	if d.scratch.Len() < count {
		return nil, fmt.Errorf("the file is cut short: %w", io.ErrUnexpectedEOF)
	}
	return d.scratch.Bytes(), nil
}

func (d *Decoder) word() (int, error) {
	b, err := d.read(4)
	if err != nil {
		return 0, err
	}
	return field.Int32(b, 0), nil
}

// Next decodes a frame, or returns [io.EOF] after the last.
func (d *Decoder) Next() error {
	// The mark at the end may be missing.
	if mark, err := d.r.Peek(4); len(mark) == 0 && errors.Is(err, io.EOF) || err == nil && field.Int32(mark, 0) == endOfFile {
		return io.EOF
	}
	for _, step := range [...]func(*Decoder) error{(*Decoder).readPalette, (*Decoder).readPicture, (*Decoder).readSound} {
		if err := step(d); err != nil {
			return fmt.Errorf("frame %d: %w", d.frame, err)
		}
	}
	d.frame++
	return nil
}

func (d *Decoder) readPalette() error {
	command, err := d.word()
	if err != nil || command == samePalette {
		return err
	}
	if command != newPalette {
		return fmt.Errorf("it starts with the unknown command %d", command)
	}
	rgb, err := d.read(3 * len(d.Picture.Palette))
	if err == nil {
		*d.Picture.Palette = *raster.ReadPalette(rgb)
	}
	return err
}

func (d *Decoder) readPicture() error {
	size, err := d.word()
	if err != nil {
		return err
	}
	if size < 4 || size-4 > mostBytesPerPixel*len(d.Picture.Pix) {
		return fmt.Errorf("%d bytes cannot be a picture of %d pixels", size, len(d.Picture.Pix))
	}
	code, err := d.read(size)
	if err != nil {
		return err
	}
	if pixels := field.Int32(code, 0); pixels != len(d.Picture.Pix) {
		return fmt.Errorf("it has %d pixels, not %d", pixels, len(d.Picture.Pix))
	}
	return unpack(d.Picture.Pix, code[4:], &d.trees)
}

func (d *Decoder) readSound() error {
	inSecond := d.frame % FrameRate
	count := ((inSecond+1)*d.Rate/FrameRate - inSecond*d.Rate/FrameRate) * d.Channels
	stored, err := d.read(count * d.sampleSize)
	if err != nil {
		return err
	}
	d.Samples = d.Samples[:0]
	for i := range count {
		if d.sampleSize == 1 {
			d.Samples = append(d.Samples, (int16(stored[i])-128)<<8)
		} else {
			d.Samples = append(d.Samples, int16(field.Int16(stored, 2*i)))
		}
	}
	return nil
}
