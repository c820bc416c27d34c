package gametest

import "testing"

// Equal reports a value that is not the one wanted.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Near reports a number that is not within a margin of the one wanted.
func Near[T ~int | ~int64 | ~float32 | ~float64](t testing.TB, what string, got, want, margin T) {
	t.Helper()
	if !(got >= want-margin && got <= want+margin) { //nolint:staticcheck // so that NaN fails
		t.Errorf("%s: got %v, want %v give or take %v", what, got, want, margin)
	}
}
