package client_test

import "testing"

func FuzzSeek(f *testing.F) {
	for _, text := range []string{"0.5", "1:30", "50%", "+10", "-1e9", "nan", ""} {
		f.Add(text)
	}
	s := busyFilm(12).play(f)
	f.Fuzz(func(t *testing.T, text string) {
		before, _ := s.DemoTime()
		err := s.console.Call("seek", text)
		if position, length := s.DemoTime(); length == 0 || position < 0 || position > length || err != nil && position != before {
			t.Fatalf("seek %q went from %v to %v of %v: %v", text, before, position, length, err)
		}
	})
}
