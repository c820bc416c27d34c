package gameapi

import (
	"testing"
	"unsafe"
)

// offsets returns the places of the fields that follow a pointer, and the sizes of the structures.
func offsets[P pointer]() [14]uintptr {
	var (
		e edict[P]
		t traceResult[P]
		m playerMove[P]
		v variable[P]
		x exportTable[P]
	)
	return [...]uintptr{
		unsafe.Offsetof(e.client), unsafe.Offsetof(e.areas), unsafe.Offsetof(e.solid), unsafe.Sizeof(e),
		unsafe.Offsetof(t.surface), unsafe.Sizeof(t),
		unsafe.Offsetof(m.touched), unsafe.Offsetof(m.ground), unsafe.Sizeof(m),
		unsafe.Offsetof(v.value), unsafe.Offsetof(v.integer),
		unsafe.Offsetof(x.edicts), unsafe.Sizeof(x), unsafe.Offsetof(gameClient{}.ping),
	}
}

func TestStructuresAreLaidOutAsInC(t *testing.T) {
	if got, want := offsets[uint64](), [...]uintptr{88, 192, 264, 280, 48, 72, 56, 352, 384, 32, 48, 128, 152, 184}; got != want {
		t.Errorf("with 64-bit pointers: got %v, want %v", got, want)
	}
	if got, want := offsets[uint32](), [...]uintptr{84, 176, 248, 260, 44, 56, 52, 220, 240, 20, 28, 64, 80, 184}; got != want {
		t.Errorf("with 32-bit pointers: got %v, want %v", got, want)
	}
}
