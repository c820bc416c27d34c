package bsp

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Reader takes little-endian fields off the front of some bytes. Past the end it
// yields zeros and remembers that it did.
type Reader struct {
	data  []byte
	at    int
	wide  bool
	short bool
}

// NewReader returns a Reader of data.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Len returns how many bytes are left.
func (r *Reader) Len() int { return len(r.data) - r.at }

// Short reports whether a read went past the end.
func (r *Reader) Short() bool { return r.short }

// Bytes returns the next n bytes, or nil if there are not so many.
func (r *Reader) Bytes(n int) []byte {
	if uint(n) > uint(r.Len()) {
		r.at, r.short = len(r.data), true
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at]
}

// Skip passes over n bytes.
func (r *Reader) Skip(n int) { r.Bytes(n) }

// Byte reads one byte.
func (r *Reader) Byte() uint8 {
	if b := r.Bytes(1); b != nil {
		return b[0]
	}
	return 0
}

// Uint16 reads an unsigned 16-bit number.
func (r *Reader) Uint16() int32 {
	if b := r.Bytes(2); b != nil {
		return int32(binary.LittleEndian.Uint16(b))
	}
	return 0
}

// Int16 reads a signed 16-bit number.
func (r *Reader) Int16() int32 { return int32(int16(r.Uint16())) }

// Uint32 reads an unsigned 32-bit number.
func (r *Reader) Uint32() uint32 {
	if b := r.Bytes(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// Int32 reads a signed 32-bit number.
func (r *Reader) Int32() int32 { return int32(r.Uint32()) }

// Float reads a float32.
func (r *Reader) Float() float32 { return math.Float32frombits(r.Uint32()) }

// Vec2 reads two floats.
func (r *Reader) Vec2() mgl32.Vec2 { return mgl32.Vec2{r.Float(), r.Float()} }

// Vec3 reads three floats.
func (r *Reader) Vec3() mgl32.Vec3 { return mgl32.Vec3{r.Float(), r.Float(), r.Float()} }

// Quad reads four bytes.
func (r *Reader) Quad() [4]uint8 { return [4]uint8{r.Byte(), r.Byte(), r.Byte(), r.Byte()} }

// Projection reads two directions, each followed by its offset.
func (r *Reader) Projection() Projection {
	return Projection{r.Vec3().Vec4(r.Float()), r.Vec3().Vec4(r.Float())}
}

// Name reads a field of n bytes that holds a string padded with NUL.
func (r *Reader) Name(n int) string { return string(UpToNUL(r.Bytes(n))) }

// Span reads a first index and a count of 32 bits each.
func (r *Reader) Span() Span { return Span{r.Int32(), r.Int32()} }

// Box reads two corners as floats.
func (r *Reader) Box() Box { return Box{r.Vec3(), r.Vec3()} }

// Index reads a field that has 16 bits, or 32 in a family's wide layout.
func (r *Reader) Index() int32 {
	if r.wide {
		return r.Int32()
	}
	return r.Uint16()
}

// OptionalIndex is like Index, with all ones read as -1.
func (r *Reader) OptionalIndex() int32 {
	i := r.Index()
	if !r.wide && i == math.MaxUint16 {
		return -1
	}
	return i
}

// IndexSpan reads a first index and a count with Index.
func (r *Reader) IndexSpan() Span { return Span{r.Index(), r.Index()} }

// Bounds reads two corners as 16-bit numbers, or as floats in the wide layout.
func (r *Reader) Bounds() Box {
	if r.wide {
		return r.Box()
	}
	return r.ShortBox()
}

// ShortBox reads two corners as 16-bit numbers.
func (r *Reader) ShortBox() (b Box) {
	for i := range b.Mins {
		b.Mins[i] = float32(r.Int16())
	}
	for i := range b.Maxs {
		b.Maxs[i] = float32(r.Int16())
	}
	return b
}

// UpToNUL returns the bytes before the first NUL.
func UpToNUL(b []byte) []byte {
	before, _, _ := bytes.Cut(b, []byte{0})
	return before
}

// ReadPlane reads the start of a plane record.
func ReadPlane(r *Reader) Plane { return Plane{r.Vec3(), r.Float()} }

// ReadModel reads the model record that Quake 2 and Source share.
func ReadModel(r *Reader) Model {
	bounds := r.Box()
	r.Skip(12) // an origin that no engine uses
	return Model{Bounds: bounds, Root: r.Int32(), Faces: r.Span()}
}
