// Package md4 computes the digest of RFC 1320, from which protocol 34 makes its map
// checksum. It is of no use for security.
package md4

import (
	"encoding/binary"
	"math/bits"
)

const blockSize = 64

// Sum returns the digest of data as four words.
func Sum(data []byte) [4]uint32 {
	state := [4]uint32{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}
	whole := len(data) &^ (blockSize - 1)
	absorb(&state, data[:whole])

	tail := append(append(make([]byte, 0, 2*blockSize), data[whole:]...), 0x80)
	for len(tail)%blockSize != blockSize-8 {
		tail = append(tail, 0)
	}
	absorb(&state, binary.LittleEndian.AppendUint64(tail, 8*uint64(len(data))))
	return state
}

func absorb(state *[4]uint32, blocks []byte) {
	const root2, root3 = 0x5a827999, 0x6ed9eba1
	for ; len(blocks) >= blockSize; blocks = blocks[blockSize:] {
		block := (*[blockSize]byte)(blocks)
		word := func(i int) uint32 { return binary.LittleEndian.Uint32(block[4*(i&15):]) }
		a, b, c, d := state[0], state[1], state[2], state[3]
		for i := 0; i < 16; i += 4 {
			a = bits.RotateLeft32(a+word(i)+choose(b, c, d), 3)
			d = bits.RotateLeft32(d+word(i+1)+choose(a, b, c), 7)
			c = bits.RotateLeft32(c+word(i+2)+choose(d, a, b), 11)
			b = bits.RotateLeft32(b+word(i+3)+choose(c, d, a), 19)
		}
		for i := range 4 {
			a = bits.RotateLeft32(a+word(i)+root2+majority(b, c, d), 3)
			d = bits.RotateLeft32(d+word(i+4)+root2+majority(a, b, c), 5)
			c = bits.RotateLeft32(c+word(i+8)+root2+majority(d, a, b), 9)
			b = bits.RotateLeft32(b+word(i+12)+root2+majority(c, d, a), 13)
		}
		for _, i := range [4]int{0, 2, 1, 3} {
			a = bits.RotateLeft32(a+word(i)+root3+(c^d^b), 3)
			d = bits.RotateLeft32(d+word(i+8)+root3+(b^c^a), 9)
			c = bits.RotateLeft32(c+word(i+4)+root3+(a^b^d), 11)
			b = bits.RotateLeft32(b+word(i+12)+root3+(d^a^c), 15)
		}
		*state = [4]uint32{state[0] + a, state[1] + b, state[2] + c, state[3] + d}
	}
}

func choose(x, y, z uint32) uint32   { return z ^ x&(y^z) }
func majority(x, y, z uint32) uint32 { return y&z | x&(y|z) }
