package world

import "testing"

func TestTheChecksumFoldsTheWordsOfMD4(t *testing.T) {
	const want = 0x7a0148a4 ^ 0x52d821af ^ 0xe80ac15f ^ 0x9d72a67a // of "abc", in RFC 1320
	if got := checksumOf(Quake2, []byte("abc")); got != want {
		t.Errorf("got %#x, want %#x", got, uint32(want))
	}
}
