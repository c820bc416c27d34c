// Package field reads the little-endian fields that game files are made of.
package field

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Uint16 returns the field at an offset that the caller has checked, as do the
// functions below.
func Uint16(b []byte, at int) int { return int(binary.LittleEndian.Uint16(b[at:])) }

// Int16 returns a signed 16-bit field.
func Int16(b []byte, at int) int { return int(int16(binary.LittleEndian.Uint16(b[at:]))) }

// Int32 returns a signed 32-bit field.
func Int32(b []byte, at int) int { return int(int32(binary.LittleEndian.Uint32(b[at:]))) }

// Uint32 returns an unsigned 32-bit field.
func Uint32(b []byte, at int) int64 { return int64(binary.LittleEndian.Uint32(b[at:])) }

// Float returns a 32-bit floating-point field.
func Float(b []byte, at int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(b[at:]))
}

// Vec3 returns three floating-point fields.
func Vec3(b []byte, at int) mgl32.Vec3 {
	return mgl32.Vec3{Float(b, at), Float(b, at+4), Float(b, at+8)}
}

// Name returns the text in b up to its first zero.
func Name(b []byte) string {
	name, _, _ := bytes.Cut(b, []byte{0})
	return string(name)
}

// Table returns the count records of the given size that start at offset, or an
// error about what they are if the file does not hold them.
func Table(file []byte, what string, offset, count, size int) ([]byte, error) {
	if count == 0 {
		return nil, nil
	}
	if offset < 0 || count < 0 || size <= 0 || offset > len(file) || count > (len(file)-offset)/size {
		return nil, fmt.Errorf("%d %s at offset %d do not fit in %d bytes: the file is cut short or corrupt",
			count, what, offset, len(file))
	}
	return file[offset : offset+count*size], nil
}
