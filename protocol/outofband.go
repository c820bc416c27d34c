package protocol

import (
	"bytes"
	"fmt"
)

const outOfBandMark = "\xff\xff\xff\xff"

// WideOffer is the word with which a server's challenge offers the wide encoding.
//
// Deprecated: Clients and servers agree on a version by themselves.
const WideOffer = "q2vk=1"

// OutOfBand returns a packet of text that needs no connection, formatted as by
// [fmt.Sprintf]: a challenge, a status request and the like.
func OutOfBand(format string, args ...any) []byte {
	return fmt.Appendf([]byte(outOfBandMark), format, args...)
}

// OutOfBandText returns the text of a packet made by [OutOfBand], in place. It
// reports false for a packet that belongs to a [Channel].
func OutOfBandText(packet []byte) (text []byte, ok bool) {
	text, ok = bytes.CutPrefix(packet, []byte(outOfBandMark))
	if !ok {
		return nil, false
	}
	text, _, _ = bytes.Cut(text, []byte{0})
	return text, true
}
