// Package pcx reads PCX pictures of 8 bits a plane: indexed, RGB and RGBA.
package pcx

import (
	"errors"
	"fmt"
	"image"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/raster"
)

const (
	headerSize  = 128
	paletteSize = 768
	runMarker   = 0xc0
	longestRun  = 0x3f
)

// Matches reports whether data starts as a PCX file does.
func Matches(data []byte) bool {
	return len(data) >= headerSize && data[0] == 10 && data[1] <= 5 && data[2] <= 1 &&
		(data[3] == 1 || data[3] == 2 || data[3] == 4 || data[3] == 8)
}

// Decode returns an indexed picture for one plane, and a full-colour one for more.
func Decode(data []byte) (raster.Indexed, *image.NRGBA, error) {
	if !Matches(data) {
		return raster.Indexed{}, nil, errors.New("it has no PCX header")
	}
	depth, planes := data[3], int(data[65])
	if depth != 8 || planes == 0 || planes == 2 || planes > 4 {
		return raster.Indexed{}, nil, fmt.Errorf("PCX with %d planes of %d bits (1, 3 or 4 of 8 are read): %w",
			planes, depth, errors.ErrUnsupported)
	}
	width := field.Uint16(data, 8) - field.Uint16(data, 4) + 1
	height := field.Uint16(data, 10) - field.Uint16(data, 6) + 1
	if err := raster.CheckSize(width, height, len(data)*longestRun/2/planes); err != nil {
		return raster.Indexed{}, nil, err
	}
	stride := max(field.Uint16(data, 66), width)
	rows := unpacker{rest: data[headerSize:], packed: data[2] == 1}
	row := make([]byte, planes*stride)

	if planes == 1 {
		picture := raster.Indexed{Width: width, Height: height, Pix: make([]byte, width*height)}
		for y := range height {
			if !rows.read(row) {
				return raster.Indexed{}, nil, cutAt(y, height)
			}
			copy(picture.Pix[y*width:], row[:width])
		}
		// Some tools leave out the marker byte before the palette.
		if len(rows.rest) >= paletteSize {
			picture.Palette = raster.ReadPalette(data[len(data)-paletteSize:])
		}
		return picture, nil, nil
	}

	img := raster.New(width, height)
	for y := range height {
		if !rows.read(row) {
			return raster.Indexed{}, nil, cutAt(y, height)
		}
		for x := range width {
			pixel := img.Pix[y*img.Stride+4*x:]
			pixel[3] = 0xff
			for plane := range planes {
				pixel[plane] = row[plane*stride+x]
			}
		}
	}
	return raster.Indexed{}, img, nil
}

func cutAt(row, rows int) error { return fmt.Errorf("it is cut short at row %d of %d", row, rows) }

// unpacker undoes run-length coding. A run may carry on into the next row.
type unpacker struct {
	rest   []byte
	packed bool
	value  byte
	run    int
}

func (u *unpacker) read(row []byte) bool {
	rest, value, run := u.rest, u.value, u.run
	for i := 0; i < len(row); {
		switch {
		case run > 0:
			row[i] = value
			i, run = i+1, run-1
		case len(rest) == 0:
			return false
		case rest[0] < runMarker || !u.packed:
			row[i] = rest[0]
			i, rest = i+1, rest[1:]
		case len(rest) == 1:
			return false
		default:
			run, value, rest = int(rest[0]&longestRun), rest[1], rest[2:]
		}
	}
	u.rest, u.value, u.run = rest, value, run
	return true
}
