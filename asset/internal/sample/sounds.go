package sample

import "bytes"

// Chunk returns a RIFF chunk, padded to an even length.
func Chunk(id string, fields ...any) []byte {
	body := Fields(fields...)
	return Fields(id, len(body), body, make([]byte, len(body)%2))
}

// Format returns a WAV file's format chunk.
func Format(kind, channels uint16, rate int, bits uint16) []byte {
	frame := channels * bits / 8
	return Chunk("fmt ", kind, channels, rate, rate*int(frame), frame, bits)
}

// WAV joins chunks into a file.
func WAV(chunks ...[]byte) []byte { return Chunk("RIFF", "WAVE", bytes.Join(chunks, nil)) }
