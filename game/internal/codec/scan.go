package codec

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

var errCutShort = errors.New("it ends too soon")

// scanner reads the tokens of JSON.
type scanner struct {
	data    []byte
	at      int
	escaped []byte // the last string, with its escapes undone
}

// peek returns the next byte that is not white space, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.data); s.at++ {
		if char := s.data[s.at]; char != ' ' && char != '\n' && char != '\r' && char != '\t' {
			return char
		}
	}
	return 0
}

func (s *scanner) accept(char byte) bool {
	if s.peek() != char {
		return false
	}
	s.at++
	return true
}

func (s *scanner) expect(char byte) error {
	switch {
	case s.accept(char):
		return nil
	case s.at == len(s.data):
		return errCutShort
	}
	return fmt.Errorf("%q is where %q should be", s.data[s.at], char)
}

// each calls read for each member of a list or an object.
func (s *scanner) each(open, shut byte, read func() error) error {
	if err := s.expect(open); err != nil || s.accept(shut) {
		return err
	}
	for {
		if err := read(); err != nil {
			return err
		}
		if !s.accept(',') {
			return s.expect(shut)
		}
	}
}

// key reads the name of an object's member. It is good until the next token.
func (s *scanner) key() ([]byte, error) {
	name, err := s.token()
	if err != nil {
		return nil, err
	}
	return name, s.expect(':')
}

// token reads a number or a word, or the bytes of a string.
func (s *scanner) token() ([]byte, error) {
	if s.accept('"') {
		return s.text()
	}
	start := s.at
	for ; s.at < len(s.data); s.at++ {
		char := s.data[s.at]
		if (char < '0' || char > '9') && (char|0x20 < 'a' || char|0x20 > 'z') && char != '.' && char != '-' && char != '+' {
			break
		}
	}
	if s.at == start {
		return nil, errors.New("a value is missing")
	}
	return s.data[start:s.at], nil
}

func (s *scanner) text() ([]byte, error) {
	s.escaped = s.escaped[:0]
	for s.at < len(s.data) {
		char := s.data[s.at]
		s.at++
		switch char {
		case '"':
			return s.escaped, nil
		case '\\':
			var err error
			if char, err = s.escape(); err != nil {
				return nil, err
			}
		}
		s.escaped = append(s.escaped, char)
	}
	return nil, errCutShort
}

func (s *scanner) escape() (byte, error) {
	rest := s.data[s.at:]
	if len(rest) > 4 && rest[0] == 'u' {
		s.at += 5
		char, err := strconv.ParseUint(string(rest[1:5]), 16, 8)
		return byte(char), err
	}
	if len(rest) > 0 {
		if i := strings.IndexByte(`"\/bfnrt`, rest[0]); i >= 0 {
			s.at++
			return "\"\\/\b\f\n\r\t"[i], nil
		}
	}
	return 0, errors.New("a string has a bad escape")
}

// skip passes over a value of any shape.
func (s *scanner) skip() error {
	for depth := 0; ; {
		switch char := s.peek(); {
		case char == '{' || char == '[':
			depth++
			s.at++
		case depth > 0 && (char == '}' || char == ']'):
			depth--
			s.at++
		case depth > 0 && (char == ',' || char == ':'):
			s.at++
		default:
			if _, err := s.token(); err != nil {
				return err
			}
		}
		if depth == 0 {
			return nil
		}
	}
}
