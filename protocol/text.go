package protocol

// PlainText turns a peer's text, which may hold any byte, into printable ASCII and
// newlines, so that it cannot steer a terminal. A byte's high bit only picks the font's
// second colour. Ornaments become the nearest character, and other controls are dropped.
func PlainText(text string) string {
	const ornaments = "     .       >..[]0123456789.<=>" // the font's first 32 glyphs
	plain := make([]byte, 0, len(text))
	for i := range len(text) {
		switch c := text[i] &^ 0x80; {
		case text[i] == '\n' || c >= ' ' && c <= '~':
			plain = append(plain, c)
		case c < ' ' && c != '\r':
			plain = append(plain, ornaments[c])
		}
	}
	return string(plain)
}
