//go:build cgo

package vk

import (
	"math"
	"slices"
	"unsafe"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// Room for a busy frame, so that the lists seldom grow in play.
const (
	usualListLength = 1 << 14
	usualEntities   = 512
)

const uniformWords = int(unsafe.Sizeof(uniforms{}) / 4)

// stream is all the bytes that a frame sends to the device.
type stream struct {
	uniforms  uniforms
	words     []uint32 // tables that shaders read, after room for the uniforms
	instances []modelInstance
	vertices  []flatVertex
	indices   []uint32
	copies    []imageCopy
	regions   []gpu.Region
}

// imageCopy is texels in the stream on their way to an image.
type imageCopy struct {
	image        *gpu.Image
	first, count int // of regions
}

func emptied[T any](list []T, room int) []T { return slices.Grow(list[:0], room) }

func (s *stream) reset() {
	s.words = emptied(s.words, 8*usualListLength)[:uniformWords]
	s.instances, s.vertices, s.indices = emptied(s.instances, usualEntities), emptied(s.vertices, usualListLength), emptied(s.indices, 4*usualListLength)
	s.copies, s.regions = s.copies[:0], emptied(s.regions, usualListLength/16)
}

// reserve returns room for words in the stream, with undefined contents, and where it starts.
func (s *stream) reserve(words int) (room []uint32, at uint32) {
	start := len(s.words)
	s.words = slices.Grow(s.words, words)[:start+words]
	return s.words[start:], uint32(start)
}

// reserveBytes is reserve for bytes, with zeros after them up to a whole word.
func (s *stream) reserveBytes(size int) (room []byte, at uint32) {
	words, at := s.reserve((size + 3) / 4)
	room = gpu.Bytes(words)
	clear(room[size:])
	return room[:size], at
}

func (s *stream) here() uint32 { return uint32(len(s.words)) }

func (s *stream) writeFloats(values ...float32) {
	for _, value := range values {
		s.words = append(s.words, math.Float32bits(value))
	}
}

// copyTo sends the regions from first on to an image before the frame is drawn.
func (s *stream) copyTo(image *gpu.Image, first int) {
	if count := len(s.regions) - first; count > 0 {
		s.copies = append(s.copies, imageCopy{image, first, count})
	}
}
