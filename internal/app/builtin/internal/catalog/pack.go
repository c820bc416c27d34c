package catalog

import "encoding/binary"

// Pack appends fixed-size values in little-endian order, which every binary format
// here uses.
func Pack[T any](data []byte, values ...T) []byte {
	data, err := binary.Append(data, binary.LittleEndian, values)
	if err != nil {
		panic(err) // T has no fixed size: a mistake in the caller, whatever the input
	}
	return data
}

// PackName appends a name padded with zeros to size bytes.
func PackName(data []byte, name string, size int) []byte {
	field := make([]byte, size)
	copy(field[:size-1], name)
	return append(data, field...)
}
