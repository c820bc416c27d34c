// Package wal reads Quake 2's wall textures.
package wal

import (
	"errors"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/raster"
)

const headerSize = 100

// Decode returns the full-size picture, which shares data's memory. The smaller
// copies in the file are of no use to a renderer that filters in full colour.
func Decode(data []byte) (raster.Indexed, error) {
	if len(data) < headerSize {
		return raster.Indexed{}, errors.New("it is too short for a WAL header")
	}
	width, height := field.Int32(data, 32), field.Int32(data, 36)
	if err := raster.CheckSize(width, height, len(data)); err != nil {
		return raster.Indexed{}, err
	}
	pix, err := field.Table(data, "pixels", field.Int32(data, 40), width*height, 1)
	return raster.Indexed{Width: width, Height: height, Pix: pix}, err
}
