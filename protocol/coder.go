package protocol

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/sim"
)

// A coder moves fields between a message and bytes, in either direction, so that
// each message's layout is stated once. Writing never changes the message.
type coder struct {
	dialect *dialect.Dialect
	reading bool
	data    []byte // what is left to read, or what has been written
	err     error  // the first fault; fields read after it are zero

	statusBar string // as far as it has been read, where its pieces have no numbers of their own
}

func (v Version) coder(data []byte, reading bool) coder {
	return coder{dialect: v.dialect(), reading: reading, data: data}
}

var (
	errShort       = errors.New("the message ends early")
	errUnencodable = errors.New("the message names something beyond the protocol's limits")
)

func (c *coder) fail(err error) {
	if c.err == nil {
		c.err = err
	}
	if c.reading {
		c.data = nil
	}
}

// take returns the next n bytes, or nil if there are not that many.
func (c *coder) take(n int) []byte {
	if n < 0 || n > len(c.data) {
		c.fail(errShort)
		return nil
	}
	taken := c.data[:n:n]
	c.data = c.data[n:]
	return taken
}

// takeMark takes the next 16 bits if they are the mark that ends a list.
func (c *coder) takeMark(mark uint16) bool {
	found := len(c.data) >= 2 && binary.LittleEndian.Uint16(c.data) == mark
	if found {
		c.take(2)
	}
	return found
}

// The methods below write their argument, or ignore it and return what they read.

func (c *coder) u8(v uint8) uint8 {
	if !c.reading {
		c.data = append(c.data, v)
		return v
	}
	if b := c.take(1); b != nil {
		return b[0]
	}
	return 0
}

func (c *coder) u16(v uint16) uint16 {
	if !c.reading {
		c.data = binary.LittleEndian.AppendUint16(c.data, v)
		return v
	}
	if b := c.take(2); b != nil {
		return binary.LittleEndian.Uint16(b)
	}
	return 0
}

func (c *coder) u32(v uint32) uint32 {
	if !c.reading {
		c.data = binary.LittleEndian.AppendUint32(c.data, v)
		return v
	}
	if b := c.take(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// signed codes the low 8 or 16 bits of a number.
func (c *coder) signed(v int32, bits int) int32 {
	if bits == 8 {
		return int32(int8(c.u8(uint8(v))))
	}
	return int32(int16(c.u16(uint16(v))))
}

// set stores a value that was read.
func set[T any](c *coder, field *T, value T) {
	if c.reading {
		*field = value
	}
}

type integer interface {
	~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int16 | ~int32 | ~int
}

func code8[T integer](c *coder, field *T)  { set(c, field, T(c.u8(uint8(*field)))) }
func code16[T integer](c *coder, field *T) { set(c, field, T(c.u16(uint16(*field)))) }
func code32[T integer](c *coder, field *T) { set(c, field, T(c.u32(uint32(*field)))) }

// codeFile codes the index of a model or sound in 8 or 16 bits. One that those cannot
// hold becomes none.
func codeFile[T ~uint16](c *coder, field *T, bits int) {
	switch {
	case bits == 16:
		code16(c, field)
		if c.reading && int(*field) >= c.dialect.Files {
			c.fail(errUnencodable)
		}
	case c.reading || *field < 1<<8:
		code8(c, field)
	default:
		c.u8(0)
	}
}

// fileBits is the size of an index, which with the extended limits a flag may raise.
func (c *coder) fileBits(flagged bool) int {
	if flagged && c.dialect.ExtendedLimits {
		return 16
	}
	return c.dialect.FileBits
}

func bitIf[T integer](condition bool, bit T) T {
	if condition {
		return bit
	}
	return 0
}

func (c *coder) text(field *string) { c.textUpTo(field, c.dialect.TextBytes) }

func (c *coder) textUpTo(field *string, limit int) {
	if !c.reading {
		text, _, _ := strings.Cut(*field, "\x00")
		c.data = append(append(c.data, text[:min(len(text), limit)]...), 0)
		return
	}
	end := bytes.IndexByte(c.data, 0)
	if end < 0 {
		c.fail(errShort)
		return
	}
	if text := c.take(end + 1)[:end]; string(text) != *field { // a repeat allocates nothing
		*field = string(text)
	}
}

func (c *coder) entity(field *sim.EntityID) {
	code16(c, field)
	if *field >= c.dialect.Entities {
		c.fail(errUnencodable)
	}
}

// quantize truncates v to an integer within limits, the same on every CPU.
func quantize(v float32, low, high int32) int32 {
	switch {
	case v >= float32(high):
		return high
	case v <= float32(low):
		return low
	case v != v:
		return 0
	}
	return int32(v)
}

// maxCoordinate bounds 32-bit positions, so that arithmetic on them stays finite.
const maxCoordinate = 1 << 28

func (c *coder) packCoordinate(x float32) uint32 {
	if bits := c.dialect.CoordinateBits; bits < 32 {
		return uint32(quantize(x*8, -1<<(bits-1), 1<<(bits-1)-1))
	}
	return math.Float32bits(boundCoordinate(x))
}

func boundCoordinate(x float32) float32 {
	if x != x {
		return 0
	}
	return mgl32.Clamp(x, -maxCoordinate, maxCoordinate)
}

// coordinate may read a difference from what the field holds.
func (c *coder) coordinate(field *float32) {
	packed := c.packCoordinate(*field)
	if c.dialect.CoordinateBits == 32 {
		set(c, field, boundCoordinate(math.Float32frombits(c.u32(packed))))
	} else {
		set(c, field, float32(c.eighths(int32(packed)))/8)
	}
}

// eighths codes a whole coordinate or speed. To read, v is the value that it had before.
func (c *coder) eighths(v int32) int32 {
	bits := c.dialect.CoordinateBits
	if bits == 32 {
		return int32(c.u32(uint32(v)))
	}
	v = min(max(v, -1<<(bits-1)), 1<<(bits-1)-1)
	if bits == 16 {
		return c.signed(v, 16)
	}
	const whole = 1 // or else 15 bits of difference
	low := c.u16(uint16(v<<1 | whole))
	if low&whole == 0 {
		return (v + int32(int16(low))>>1) << 9 >> 9
	}
	return int32(low>>1) | c.signed(v>>15, 8)<<15
}

func (c *coder) position(field *mgl32.Vec3) {
	set(c, field, mgl32.Vec3{})
	for i := range field {
		c.coordinate(&field[i])
	}
}

// turns returns an angle in steps, of which a full turn has the given number.
func turns(degrees float32, steps float64) uint16 {
	scaled := float64(degrees) * steps / 360
	if !(math.Abs(scaled) < 1<<62) {
		return 0
	}
	return uint16(int64(math.Round(scaled)))
}

func sameAngle(a, b float32, bits int) bool {
	steps := 1 << bits
	return a == b || (turns(a, float64(steps))^turns(b, float64(steps)))&uint16(steps-1) == 0
}

// angle codes an angle in 8 or 16 bits.
func (c *coder) angle(field *float32, bits int) {
	steps := float32(int(1) << bits)
	set(c, field, float32(c.signed(int32(turns(*field, float64(steps))), bits))*(360/steps))
}

func (c *coder) offsetSteps() float32 {
	if c.dialect.OffsetBits == 16 {
		return 128
	}
	return 4
}

func (c *coder) packOffset(offset mgl32.Vec3) (packed [3]int32) {
	bits := c.dialect.OffsetBits
	for i, v := range offset {
		packed[i] = quantize(v*c.offsetSteps(), -1<<(bits-1), 1<<(bits-1)-1)
	}
	return packed
}

func (c *coder) sameOffset(a, b mgl32.Vec3) bool { return a == b || c.packOffset(a) == c.packOffset(b) }

// offset codes a small vector of units or degrees.
func (c *coder) offset(field *mgl32.Vec3) {
	for i, v := range c.packOffset(*field) {
		set(c, &field[i], float32(c.signed(v, c.dialect.OffsetBits))/c.offsetSteps())
	}
}

// scaled codes a value that is not negative in one byte, with the given steps to 1.
func (c *coder) scaled(field *float32, steps float32) {
	set(c, field, float32(c.u8(uint8(quantize(float32(*field*steps)+0.5, 0, 255))))/steps)
}

// varint codes a number in groups of 7 bits, the lowest first.
func (c *coder) varint(v uint64) uint64 {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, v)
		return v
	}
	v, size := binary.Uvarint(c.data)
	if size <= 0 {
		c.fail(errShort)
		return 0
	}
	c.take(size)
	return v
}

// skip codes bytes that mean nothing here, as zeros.
func (c *coder) skip(bytes int) {
	for range bytes {
		c.u8(0)
	}
}
