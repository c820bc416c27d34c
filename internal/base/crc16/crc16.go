// Package crc16 computes Quake's checksum, CRC-16/CCITT-FALSE.
package crc16

// Sum returns the checksum of data.
func Sum(data []byte) uint16 {
	crc := uint16(0xffff)
	for _, b := range data {
		x := crc>>8 ^ uint16(b)
		x ^= x >> 4
		crc = crc<<8 ^ x<<12 ^ x<<5 ^ x
	}
	return crc
}
