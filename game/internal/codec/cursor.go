package codec

import (
	"bytes"
	"encoding/json"
	"errors"
	"unicode/utf8"
)

// cursor walks JSON that the library has found valid, so it checks no syntax. The library's
// own tokens cost three allocations each, and made loading take twice as long.
type cursor struct {
	data   []byte
	offset int
}

// peek returns the first byte of the next token.
func (c *cursor) peek() byte {
	for {
		switch first := c.data[c.offset]; first {
		case ',', ':', ' ', '\t', '\r', '\n':
			c.offset++
		default:
			return first
		}
	}
}

// token returns the next bracket, string with its quotes, or bare word.
func (c *cursor) token() []byte {
	first := c.peek()
	rest, length := c.data[c.offset:], 1
	switch first {
	case '{', '}', '[', ']':
	case '"':
		for ; rest[length] != '"'; length++ {
			if rest[length] == '\\' {
				length++
			}
		}
		length++
	default:
		for length < len(rest) && rest[length] > ' ' && rest[length] != ',' && rest[length] != '}' && rest[length] != ']' {
			length++
		}
	}
	c.offset += length
	return rest[:length]
}

// text reads a key, a string, a number or a boolean.
func (c *cursor) text() ([]byte, error) {
	token := c.token()
	switch token[0] {
	case '{', '}', '[', ']', 'n':
		return nil, errors.New("a value is missing")
	case '"':
		if bytes.IndexByte(token, '\\') < 0 && utf8.Valid(token) {
			return token[1 : len(token)-1], nil
		}
		var text string
		err := json.Unmarshal(token, &text)
		return []byte(text), err
	}
	return token, nil
}

// skip passes over a whole value.
func (c *cursor) skip() {
	for depth := 0; ; {
		switch c.token()[0] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth == 0 {
			return
		}
	}
}
