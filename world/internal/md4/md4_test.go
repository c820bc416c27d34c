package md4

import (
	"encoding/binary"
	"encoding/hex"
	"strings"
	"testing"
)

func TestTheExamplesOfRFC1320(t *testing.T) {
	for message, want := range map[string]string{
		"":               "31d6cfe0d16ae931b73c59d7e0c089c0",
		"abc":            "a448017aaf21d8525fc10ae87aa6729d",
		"message digest": "d9130a8164549fe818874806e1c7014b",
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789": "043f8582f241db351ce627e153e7f0e4",
		strings.Repeat("1234567890", 8):                                  "e33b4ddc9c38f2199c3e7b164fcc0536",
	} {
		digest, _ := binary.Append(nil, binary.LittleEndian, Sum([]byte(message)))
		if got := hex.EncodeToString(digest); got != want {
			t.Errorf("%q: got %s, want %s", message, got, want)
		}
	}
}
