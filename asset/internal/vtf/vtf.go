// Package vtf reads Valve's texture files, versions 7.0 to 7.5.
package vtf

import (
	"errors"
	"fmt"
	"image"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/raster"
)

// Magic starts every VTF file.
const Magic = "VTF\x00"

const (
	shortHeaderSize = 63
	resourcesStart  = 80
	resourceSize    = 8
	pictureResource = "\x30\x00\x00"
	flagCubeMap     = 0x4000
	noSphereMap     = 0xffff
	maxMips         = 15
)

// Decode returns the first frame and face at full size.
func Decode(data []byte) (*image.NRGBA, error) {
	if len(data) < shortHeaderSize {
		return nil, errors.New("it is too short for a VTF header")
	}
	major, minor := field.Int32(data, 4), field.Int32(data, 8)
	if major != 7 || minor < 0 || minor > 5 {
		return nil, fmt.Errorf("VTF version %d.%d (7.0 to 7.5 are read): %w", major, minor, errors.ErrUnsupported)
	}
	format, ok := formats[field.Int32(data, 52)]
	if !ok {
		return nil, fmt.Errorf("VTF pixel format %d: %w", field.Int32(data, 52), errors.ErrUnsupported)
	}
	width, height, mips := field.Uint16(data, 16), field.Uint16(data, 18), int(data[56])
	if err := raster.CheckSize(width, height, 2*len(data)); err != nil {
		return nil, err
	}
	if mips > maxMips {
		return nil, fmt.Errorf("it claims %d mip levels", mips)
	}
	offset, err := pictureOffset(data, minor)
	if err != nil {
		return nil, err
	}

	// The smallest mip comes first, each with all its frames, faces and slices.
	copies, depth := max(field.Uint16(data, 24), 1)*faces(data, minor), 1
	if minor >= 2 && len(data) >= 65 {
		depth = field.Uint16(data, 63)
	}
	for mip := 1; mip < mips && offset <= len(data); mip++ {
		offset += format.size(max(width>>mip, 1), max(height>>mip, 1)) * copies * max(depth>>mip, 1)
	}
	stored, err := field.Table(data, "bytes of pixels", offset, format.size(width, height), 1)
	if err != nil {
		return nil, err
	}
	img := raster.New(width, height)
	format.decode(img, stored)
	return img, nil
}

func faces(data []byte, minor int) int {
	switch {
	case field.Int32(data, 20)&flagCubeMap == 0:
		return 1
	case minor < 5 && field.Uint16(data, 26) != noSphereMap:
		return 7
	}
	return 6
}

// pictureOffset finds the pixels: after the thumbnail, or from 7.3 on, where the
// table of resources says.
func pictureOffset(data []byte, minor int) (int, error) {
	if minor < 3 {
		offset := int(field.Uint32(data, 12))
		if thumbnail, ok := formats[field.Int32(data, 57)]; ok {
			offset += thumbnail.size(int(data[61]), int(data[62]))
		}
		return offset, nil
	}
	if len(data) < resourcesStart {
		return 0, errors.New("it is too short for a VTF header")
	}
	table, err := field.Table(data, "resources", resourcesStart, field.Int32(data, 68), resourceSize)
	if err != nil {
		return 0, err
	}
	for ; len(table) > 0; table = table[resourceSize:] {
		if string(table[:3]) == pictureResource {
			return int(field.Uint32(table, 4)), nil
		}
	}
	return 0, errors.New("it lists no picture among its resources")
}
