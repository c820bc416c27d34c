package wasm

import "github.com/tetratelabs/wazero/experimental"

// firstCapacity holds a typical mod, in bytes. Pages that it never touches cost nothing.
const firstCapacity = 16 << 20

// linearMemory doubles its room when it grows. wazero's own grows by a quarter, and
// spends a seventh of a start in copying.
type linearMemory struct{ bytes []byte }

func newLinearMemory(_, _ uint64) experimental.LinearMemory { return new(linearMemory) }

// Reallocate is never asked to shrink, nor to pass maxMemory.
func (m *linearMemory) Reallocate(size uint64) []byte {
	if size > uint64(cap(m.bytes)) {
		m.bytes = append(make([]byte, 0, min(max(2*size, firstCapacity), maxMemory)), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

func (*linearMemory) Free() {}
