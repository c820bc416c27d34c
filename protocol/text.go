package protocol

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// PlainText turns a peer's text, which may hold any byte, into printable characters and
// newlines. Printable UTF-8 is kept. Anything else is read as the glyphs of Quake 2's
// font, whose upper half repeats the lower in another colour, and becomes ASCII.
func PlainText(text string) string {
	unprintable := func(r rune) bool { return r > '~' && !unicode.IsGraphic(r) }
	isUTF8 := utf8.ValidString(text) && !strings.ContainsFunc(text, unprintable)
	const ornaments = "     .       >..[]0123456789.<=>" // the font's first 32 glyphs
	plain := make([]byte, 0, len(text))
	for i := range len(text) {
		switch c := text[i] &^ 0x80; {
		case text[i] >= utf8.RuneSelf && isUTF8:
			plain = append(plain, text[i])
		case text[i] == '\n' || c >= ' ' && c <= '~':
			plain = append(plain, c)
		case c < ' ' && c != '\r':
			plain = append(plain, ornaments[c])
		}
	}
	return string(plain)
}
