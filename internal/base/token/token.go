// Package token splits the scripts that describe materials, in Quake 3 and in Source,
// into words.
package token

import (
	"strings"

	"github.com/q2vk/q2vk/internal/base/text"
)

// MaxSize limits a script, in bytes.
const MaxSize = 8 << 20

// Token is a word, a quoted string without its quotes, or a brace.
type Token struct {
	Text       string
	Brace      bool
	StartsLine bool
}

// Opens reports whether the token is an opening brace.
func (t Token) Opens() bool { return t.Brace && t.Text == "{" }

// Closes reports whether the token is a closing brace.
func (t Token) Closes() bool { return t.Brace && t.Text == "}" }

// Scanner reads tokens in lower case. Any text is some run of tokens.
type Scanner struct {
	rest string
	next Token
	more bool
}

// NewScanner returns a Scanner of a script's first MaxSize bytes.
func NewScanner(script []byte) *Scanner {
	s := &Scanner{rest: strings.ToLower(text.FromFile(string(script[:min(len(script), MaxSize)])))}
	s.Next()
	return s
}

// More reports whether there is another token.
func (s *Scanner) More() bool { return s.more }

// Peek returns the next token without taking it.
func (s *Scanner) Peek() Token { return s.next }

// Next takes a token. Past the end it returns an empty one.
func (s *Scanner) Next() Token {
	taken := s.next
	s.next = Token{StartsLine: s.skipBlanks()}
	s.more = s.rest != ""
	if !s.more {
		return taken
	}
	length := 1
	switch s.rest[0] {
	case '{', '}':
		s.next.Brace = true
	case '"':
		s.next.Text = s.rest[1:][:lengthBefore(s.rest[1:], "\"\r\n")]
		s.rest = strings.TrimPrefix(s.rest[1+len(s.next.Text):], `"`)
		return taken
	default:
		for length < len(s.rest) && s.rest[length] > ' ' && strings.IndexByte(`{}"`, s.rest[length]) < 0 {
			length++
		}
	}
	s.next.Text, s.rest = s.rest[:length], s.rest[length:]
	return taken
}

// skipBlanks reports whether it passed the end of a line.
func (s *Scanner) skipBlanks() (newLine bool) {
	for s.rest != "" {
		switch {
		case s.rest[0] <= ' ':
			newLine, s.rest = newLine || s.rest[0] == '\n' || s.rest[0] == '\r', s.rest[1:]
		case strings.HasPrefix(s.rest, "//"):
			s.rest = s.rest[lengthBefore(s.rest, "\r\n"):]
		case strings.HasPrefix(s.rest, "/*"):
			_, s.rest, _ = strings.Cut(s.rest[2:], "*/")
		default:
			return newLine
		}
	}
	return newLine
}

func lengthBefore(text, ends string) int {
	if length := strings.IndexAny(text, ends); length >= 0 {
		return length
	}
	return len(text)
}
