// Package sp2 reads Quake 2's sprites, which are lists of pictures.
package sp2

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/shape"
)

// Magic starts every SP2 file.
const Magic = "IDS2"

const (
	version    = 2
	headerSize = 12
	frameSize  = 80
)

// Frame is one picture and where it hangs.
type Frame struct {
	Picture      string
	Size, Origin mgl32.Vec2
}

// Decode returns at least one frame.
func Decode(data []byte) ([]Frame, error) {
	if len(data) < headerSize {
		return nil, errors.New("it is too short for an SP2 header")
	}
	if found := field.Int32(data, 4); found != version {
		return nil, fmt.Errorf("SP2 version %d (%d is read): %w", found, version, errors.ErrUnsupported)
	}
	count := field.Int32(data, 8)
	table, err := field.Table(data, "frames", headerSize, count, frameSize)
	if err := cmp.Or(shape.CheckCount("frames", count, 1, shape.MaxFrames), err); err != nil {
		return nil, err
	}
	frames := make([]Frame, 0, count)
	for record := range slices.Chunk(table, frameSize) {
		pair := func(at int) mgl32.Vec2 {
			return mgl32.Vec2{float32(field.Int32(record, at)), float32(field.Int32(record, at+4))}
		}
		frames = append(frames, Frame{Picture: field.Name(record[16:]), Size: pair(0), Origin: pair(8)})
	}
	return frames, nil
}
