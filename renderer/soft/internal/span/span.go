// Package span holds the inner loops of the software renderer. Each works on a run of pixels in
// one row, in AVX2 or in plain Go, and the two give the same pixels.
//
// A pixel is 0xAARRGGBB. The vector loops take [Lanes] at a time, so every slice needs the capacity
// of [Padded], and a loop that replaces pixels may also replace those in the padding.
//
// Products are wrapped in float32(), which forbids the compiler to fuse them with a sum.
package span

//go:generate go run -C generate . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg span

// Lanes is how many pixels a vector holds.
const Lanes = 8

// Longest is the most pixels in a run that is lit.
const Longest = 512

// Padded rounds a number of pixels up to whole vectors.
func Padded(count int) int { return (count + Lanes - 1) &^ (Lanes - 1) }

// Loops is an implementation of the loops. The zero value is plain Go.
type Loops struct{ avx2 bool }

// Fastest returns the best loops for this processor.
func Fastest() Loops { return Loops{avx2: hasAVX2} }

func (l Loops) String() string {
	if l.avx2 {
		return "AVX2"
	}
	return "plain Go"
}

// Ramp is a value at a run's first pixel, and what each further pixel adds.
type Ramp struct{ Start, Step float32 }

// At is the value at a pixel.
func (r Ramp) At(pixel float32) float32 { return r.Start + float32(r.Step*pixel) }

// first checks that a run has its padding, and returns its address.
func first[T any](run []T) *T { return &run[:Padded(len(run))][0] }

// Fill sets every element.
func Fill[T any](run []T, value T) {
	for i := range run {
		run[i] = value
	}
}

// channels has the four bytes of a pixel 16 bits apart, so that one multiplication scales all.
type channels uint64

const (
	channelMask channels = 0x00ff00ff00ff00ff
	channelOnes channels = 0x0001000100010001
)

func spread(pixel uint32) channels { return (channels(pixel) | channels(pixel)<<24) & channelMask }

func (c channels) pixel() uint32 { return uint32(c | c>>24) }

// toward goes a share of the way to another colour. The share has some bits of fraction.
func (c channels) toward(other channels, share uint32, bits uint) channels {
	return (c<<bits + (other-c)*channels(share) + channelOnes<<(bits-1)) >> bits & channelMask
}
