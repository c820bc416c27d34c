// Package sample makes small files of each format for tests, and tries parsers on
// damaged copies of them.
package sample

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"runtime/metrics"
	"testing"
)

// Fields joins values in little-endian order. An int takes four bytes.
func Fields(values ...any) (out []byte) {
	for _, v := range values {
		switch typed := v.(type) {
		case int:
			v = int32(typed)
		case string:
			v = []byte(typed)
		}
		var err error
		out, err = binary.Append(out, binary.LittleEndian, v)
		if err != nil {
			panic(err)
		}
	}
	return out
}

// Name pads text with zeros.
func Name(text string, size int) []byte {
	return append([]byte(text), make([]byte, size-len(text))...)
}

// Patch returns a copy of a file with some fields written over it.
func Patch(file []byte, offset int, values ...any) []byte {
	file = bytes.Clone(file)
	copy(file[offset:], Fields(values...))
	return file
}

// Fuzz fuzzes check from some files and seeded damage to them, which an ordinary test
// run tries too. No input may make check allocate much.
func Fuzz(f *testing.F, check func(t *testing.T, data []byte), files ...[]byte) {
	const faults, mostAllocated = 150, 128 << 20
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range files {
		f.Add(file)
		for range faults {
			f.Add(Damage(file, random))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := allocated()
		check(t, bytes.Clone(data))
		if used := allocated() - before; used > mostAllocated {
			t.Fatalf("a file of %d bytes allocated %d", len(data), used)
		}
	})
}

func allocated() uint64 {
	reading := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(reading)
	return reading[0].Value.Uint64()
}

// Damage returns a copy of a file that is cut short, or has a wrong byte or count.
func Damage(file []byte, random *rand.Rand) []byte {
	at := random.IntN(len(file))
	if random.IntN(2) == 0 {
		at %= 128 // headers matter most
	}
	switch random.IntN(4) {
	case 0:
		return bytes.Clone(file[:at])
	case 1:
		extremes := []int{0, -1, 1<<31 - 1, -1 << 31, 1 << 24, 0xffff, 0x2000}
		return Patch(file, at&^1, extremes[random.IntN(len(extremes))])
	}
	return Patch(file, at, byte(random.Uint32()))
}
