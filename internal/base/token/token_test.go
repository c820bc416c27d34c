package token

import (
	"slices"
	"testing"
)

func TestScanner(t *testing.T) {
	var got []Token
	for s := NewScanner([]byte("\ufeffWall{ // note\r\n\"Two {}\"/* skipped */1 \"unclosed\n}")); s.More(); {
		got = append(got, s.Next())
	}
	want := []Token{
		{Text: "wall"}, {Text: "{", Brace: true},
		{Text: "two {}", StartsLine: true}, {Text: "1"}, {Text: "unclosed"},
		{Text: "}", Brace: true, StartsLine: true},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
