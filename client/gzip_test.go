package client_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/asset"
)

func gzipped(t *testing.T, content []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write(content); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress")
	}
	return packed.Bytes()
}

func TestAGzippedDemoPlaysAndSeeks(t *testing.T) {
	packed := gzipped(t, busyFilm(150).bytes())
	s := newTestClient(t, asset.Stack(fstest.MapFS{
		"demos/a.dm2.gz": {Data: packed}, "demos/misnamed.dm2": {Data: packed},
		"demos/padded.dm2.gz": {Data: slices.Concat(packed, make([]byte, 512))}, "demos/cut.dm2.gz": {Data: packed[:len(packed)/2]},
	}, filmFiles()))
	s.exec("demo a")
	checkSeeking(t, s)
	for _, name := range []string{"a.dm2", "demos/A.DM2.GZ", "misnamed", "padded", "cut"} {
		s.exec("demo " + name)
		if _, length := s.DemoTime(); length == 0 || (length > 14*time.Second) == (name == "cut") {
			t.Errorf("%s lasts %v", name, length)
		}
	}
}

func TestDemosThatCannotPlayAreNamed(t *testing.T) {
	wrongSum := gzipped(t, busyFilm(3).bytes())
	wrongSum[len(wrongSum)-6]++
	for want, content := range map[string][]byte{
		"compressed demo is damaged": wrongSum,
		"limit of 512 MiB":           bytes.Repeat(gzipped(t, make([]byte, 1<<20)), 513),
		"holds no level":             []byte("MVD2\x00\x00"),
		"message ends early":         gzipped(t, []byte("MVD2\x01\x00\x04\x00\x00")),
	} {
		if err := newTestClient(t, filmFiles()).PlayDemo("x", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
