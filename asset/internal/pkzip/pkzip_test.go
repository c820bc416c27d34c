package pkzip

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/asset/internal/sample"
)

func contents(t *testing.T, file []byte) (map[string]string, error) {
	index, err := Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	return sample.Contents(t, index), nil
}

// 7-Zip made these.
var (
	//go:embed testdata/7zip-lzma.zip
	withEndMarker []byte
	//go:embed testdata/7zip-lzma-no-end-marker.zip
	withoutEndMarker []byte
)

var lines = strings.Repeat("a line that repeats\n", 500)

func TestMethods(t *testing.T) {
	files := []string{"Lines.TXT", lines, "folder/", "", "../outside", "x"}
	for name, file := range map[string][]byte{
		"stored": sample.Zip(zip.Store, files...), "deflated": sample.Zip(zip.Deflate, files...),
		"LZMA": withEndMarker, "LZMA as in Source maps": withoutEndMarker,
		"after an installer": sample.Fields("MZ and a program", sample.Zip(zip.Store, files...)),
	} {
		if got, err := contents(t, file); err != nil || len(got) != 1 || got["lines.txt"] != lines {
			t.Errorf("%s: got %.80q, %v", name, got, err)
		}
	}
}

func TestBadEntries(t *testing.T) {
	const flags, method, sum, size = 8, 10, 16, 24
	patched := func(file []byte, field int, value any) []byte {
		return sample.Patch(file, bytes.Index(file, []byte("PK\x01\x02"))+field, value)
	}
	for words, file := range map[string][]byte{
		"encrypted":      patched(withEndMarker, flags, uint16(1)),
		"method 12":      patched(withEndMarker, method, uint16(12)),
		"checksum":       patched(withEndMarker, sum, 0),
		"stated size":    patched(withEndMarker, size, 5000),
		"unexpected EOF": patched(withEndMarker, size, 1<<30),
		"past the end":   patched(sample.Zip(zip.Store, "lines.txt", lines), size, 1<<30),
	} {
		if got, err := contents(t, file); err != nil || !strings.Contains(got["lines.txt"], words) {
			t.Errorf("got %.80q, %v; want an entry that fails with %q", got, err, words)
		}
	}
}

func FuzzOpen(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) { _, _ = contents(t, data) },
		withEndMarker, withoutEndMarker, sample.Zip(zip.Deflate, "a/b", lines), sample.Zip(zip.Store, "a", "b"))
}
