// Package tga reads Targa pictures: mapped, true-colour and grey, plain or run-length
// coded, from any corner.
package tga

import (
	"errors"
	"fmt"
	"image"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/raster"
)

const (
	headerSize = 18

	kindMapped = 1
	kindColor  = 2
	kindGrey   = 3
	kindPacked = 8 // added to the others

	fromRight  = 0x10
	fromTop    = 0x20
	longestRun = 128
)

// Matches reports whether data could start a Targa file, which has no signature.
func Matches(data []byte) bool {
	if len(data) < headerSize {
		return false
	}
	kind, depth := data[2]&^kindPacked, data[16]
	return data[1] <= 1 && kind >= kindMapped && kind <= kindGrey && (depth == 15 || depth%8 == 0 && depth > 0 && depth <= 32)
}

type pixelReader func(stored []byte) [4]byte

// Decode returns the picture, top row first.
func Decode(data []byte) (*image.NRGBA, error) {
	if !Matches(data) {
		return nil, errors.New("it has no header of a TGA kind that is read")
	}
	width, height := field.Uint16(data, 12), field.Uint16(data, 14)
	size, packed := bytesFor(data[16]), data[2]&kindPacked != 0
	capacity := len(data) / size
	if packed {
		capacity *= longestRun
	}
	if err := raster.CheckSize(width, height, capacity); err != nil {
		return nil, err
	}
	read, body, err := pixelFormat(data)
	if err != nil {
		return nil, err
	}

	img := raster.New(width, height)
	for out := img.Pix; len(out) > 0; {
		count, step := len(out)/4, size
		if packed && len(body) > 0 {
			count = min(count, int(body[0]&0x7f)+1)
			if body[0]&0x80 != 0 {
				step = 0
			}
			body = body[1:]
		}
		used := (count-1)*step + size
		if used > len(body) {
			return nil, errors.New("its pixels are cut short")
		}
		for i := range count {
			*(*[4]byte)(out[4*i:]) = read(body[i*step:])
		}
		out, body = out[4*count:], body[used:]
	}
	orient(img, data[17])
	if data[17]&0x0f == 0 {
		ignoreEmptyAlpha(img)
	}
	return img, nil
}

func bytesFor(depth byte) int { return (int(depth) + 7) / 8 }

// pixelFormat returns how to read a pixel, and the bytes where pixels start.
func pixelFormat(data []byte) (pixelReader, []byte, error) {
	kind, depth := data[2]&^kindPacked, data[16]
	mapStart, entries, entrySize := headerSize+int(data[0]), field.Uint16(data, 5)*int(data[1]), bytesFor(data[7])
	bodyStart := mapStart + entries*entrySize
	if bodyStart > len(data) {
		return nil, nil, errors.New("it is cut short before its pixels")
	}
	var read pixelReader
	switch {
	case kind == kindColor:
		read = colorReader(depth)
	case kind == kindGrey && depth == 8:
		read = func(p []byte) [4]byte { return [4]byte{p[0], p[0], p[0], 0xff} }
	case kind == kindGrey && depth == 16:
		read = func(p []byte) [4]byte { return [4]byte{p[0], p[0], p[0], p[1]} }
	case kind == kindMapped && depth == 8 && colorReader(data[7]) != nil:
		var colors [256][4]byte
		readEntry := colorReader(data[7])
		for i, first := 0, field.Uint16(data, 3); i < entries && first+i < len(colors); i++ {
			colors[first+i] = readEntry(data[mapStart+i*entrySize:])
		}
		read = func(p []byte) [4]byte { return colors[p[0]] }
	}
	if read == nil {
		return nil, nil, fmt.Errorf("TGA of kind %d with %d bits a pixel: %w", kind, depth, errors.ErrUnsupported)
	}
	return read, data[bodyStart:], nil
}

func colorReader(depth byte) pixelReader {
	switch depth {
	case 15, 16:
		return func(p []byte) [4]byte {
			v := field.Uint16(p, 0)
			widen := func(c int) byte { return byte(c&31)<<3 | byte(c&31)>>2 }
			return [4]byte{widen(v >> 10), widen(v >> 5), widen(v), 0xff}
		}
	case 24:
		return func(p []byte) [4]byte { return [4]byte{p[2], p[1], p[0], 0xff} }
	case 32:
		return func(p []byte) [4]byte { return [4]byte{p[2], p[1], p[0], p[3]} }
	}
	return nil
}

func orient(img *image.NRGBA, descriptor byte) {
	height := img.Rect.Dy()
	row := func(y int) []byte { return img.Pix[y*img.Stride:][:img.Stride] }
	if descriptor&fromTop == 0 {
		spare := make([]byte, img.Stride)
		for y := range height / 2 {
			copy(spare, row(y))
			copy(row(y), row(height-1-y))
			copy(row(height-1-y), spare)
		}
	}
	if descriptor&fromRight != 0 {
		for y := range height {
			for left, right := 0, img.Stride-4; left < right; left, right = left+4, right-4 {
				a, b := (*[4]byte)(row(y)[left:]), (*[4]byte)(row(y)[right:])
				*a, *b = *b, *a
			}
		}
	}
}

// ignoreEmptyAlpha is for files that declare no alpha bits. Many of them hold real
// alpha all the same, so only a channel that is all zero counts as padding.
func ignoreEmptyAlpha(img *image.NRGBA) {
	for i := 3; i < len(img.Pix); i += 4 {
		if img.Pix[i] != 0 {
			return
		}
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 0xff
	}
}
