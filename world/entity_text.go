package world

import (
	"errors"
	"fmt"
	"strings"

	"github.com/q2vk/q2vk/internal/base/text"
)

// The limits of entity text.
const (
	maxEntities = 1 << 18
	maxPairs    = 1 << 22 // over all entities
)

// ParseEntities reads a map's entity text or a ".ent" file. It accepts any line
// ending, a byte-order mark, comments, and keys in any case. Values are left as written.
func ParseEntities(source string) ([]Entity, error) {
	source, _, _ = strings.Cut(text.FromFile(source), "\x00")
	s := entityScanner{rest: source}
	entities, err := s.entities(min(strings.Count(source, `"`)/4, maxPairs))
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", 1+strings.Count(source[:len(source)-len(s.rest)], "\n"), err)
	}
	return entities, nil
}

type entityScanner struct {
	rest  string
	pairs []Pair // of all entities, so that they share one allocation
}

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenOpen
	tokenClose
	tokenText
	tokenUnclosed
)

func (s *entityScanner) entities(expectedPairs int) ([]Entity, error) {
	s.pairs = make([]Pair, 0, expectedPairs)
	var entities []Entity
	for {
		switch kind, text := s.next(); {
		case kind == tokenEnd:
			return entities, nil
		case kind != tokenOpen:
			return nil, fmt.Errorf("found %.40q where an entity should begin with {", text)
		case len(entities) == maxEntities:
			return nil, fmt.Errorf("the entities pass the limit of %d", maxEntities)
		}
		entity, err := s.entity()
		if err != nil {
			return nil, err
		}
		entities = append(entities, entity)
	}
}

func (s *entityScanner) entity() (Entity, error) {
	first := len(s.pairs)
	for len(s.pairs) < maxPairs {
		kind, key := s.next()
		switch kind {
		case tokenClose:
			return s.pairs[first:len(s.pairs):len(s.pairs)], nil
		case tokenEnd, tokenOpen:
			return nil, errors.New("an entity is not closed with }")
		case tokenUnclosed:
			return nil, errors.New("a quote is not closed")
		}
		kind, value := s.next()
		if kind != tokenText {
			return nil, fmt.Errorf("the key %.40q has no value, or its quote is not closed", key)
		}
		s.pairs = append(s.pairs, Pair{strings.ToLower(strings.TrimSpace(key)), strings.ReplaceAll(value, "\r\n", "\n")})
	}
	return nil, fmt.Errorf("the keys pass the limit of %d", maxPairs)
}

func (s *entityScanner) next() (kind tokenKind, text string) {
	s.skipBlanks()
	if s.rest == "" {
		return tokenEnd, ""
	}
	length := 1
	switch s.rest[0] {
	case '{':
		kind = tokenOpen
	case '}':
		kind = tokenClose
	case '"':
		text, rest, closed := strings.Cut(s.rest[1:], `"`)
		if !closed {
			return tokenUnclosed, text
		}
		s.rest = rest
		return tokenText, text
	default:
		kind = tokenText
		for length < len(s.rest) && s.rest[length] > ' ' && s.rest[length] != '"' && s.rest[length] != '}' {
			length++
		}
	}
	text, s.rest = s.rest[:length], s.rest[length:]
	return kind, text
}

func (s *entityScanner) skipBlanks() {
	for s.rest != "" {
		switch {
		case s.rest[0] <= ' ':
			s.rest = s.rest[1:]
		case strings.HasPrefix(s.rest, "//"):
			end := strings.IndexAny(s.rest, "\r\n")
			if end < 0 {
				end = len(s.rest)
			}
			s.rest = s.rest[end:]
		case strings.HasPrefix(s.rest, "/*"):
			_, s.rest, _ = strings.Cut(s.rest[2:], "*/")
		default:
			return
		}
	}
}
