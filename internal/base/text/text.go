// Package text turns bytes into text.
package text

import (
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// FromFile follows a file's byte-order mark, of UTF-8 or UTF-16. A file without one
// keeps its bytes, which may be glyphs of Quake's font.
func FromFile(content string) string {
	decoded, _, _ := transform.String(unicode.BOMOverride(transform.Nop), content) // it replaces bad bytes, and never fails
	return decoded
}

// FromLine reads UTF-8 or Windows-1252, which includes Latin-1. Its first 1,024 bytes decide.
func FromLine(line string) string {
	found, _, _ := charset.DetermineEncoding([]byte(line+"\n"), "") // which passes over a last letter
	decoded, _ := found.NewDecoder().String(line)                   // likewise never fails
	return decoded
}
