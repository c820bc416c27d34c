package script

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestPatternsAgreeWithRegularExpressions(t *testing.T) {
	asExpression := strings.NewReplacer(`\*`, `\*`, "*", ".*", "?", ".")
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.StringMatching(`([ab*?]|\\\*){0,6}`).Draw(t, "pattern")
		text := rapid.StringMatching(`[ab*]{0,6}`).Draw(t, "text")
		if want := regexp.MustCompile("^" + asExpression.Replace(pattern) + "$").MatchString(text); matches(pattern, text) != want {
			t.Fatalf("%q against %q is not %v", pattern, text, want)
		}
	})
}

func TestTimes(t *testing.T) {
	got := FormatTime("2 %Y-%m-%d %H.%M %% %q ", time.Date(1997, 12, 9, 8, 5, 0, 0, time.UTC)) + FormatDuration(65*time.Second) + " " + FormatDuration(time.Hour)
	if want := "2 1997-12-09 08.05 % %q 1:05 1:00:00"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
