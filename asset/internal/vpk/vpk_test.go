package vpk

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/asset/internal/sample"
)

func contents(t *testing.T, file []byte) (map[string]string, error) {
	index, err := Open(bytes.NewReader(file), int64(len(file)), func(number int) (*io.SectionReader, error) {
		if number != 3 {
			return nil, errors.New("no such part")
		}
		return io.NewSectionReader(strings.NewReader(sample.VPKPart), 0, int64(len(sample.VPKPart))), nil
	})
	if err != nil {
		return nil, err
	}
	return sample.Contents(t, index), nil
}

func TestVersions(t *testing.T) {
	want := map[string]string{"materials/own.vmt": "in the directory", "materials/split.vmt": "begins in a part", "readme": "preloaded"}
	for _, version := range []int{1, 2} {
		if got, err := contents(t, sample.VPK(version)); err != nil || !maps.Equal(got, want) {
			t.Errorf("version %d: got %q, %v", version, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for words, file := range map[string][]byte{
		"version 3":          sample.VPK(3),
		"cut short":          sample.VPK(1)[:40],
		"limit":              sample.Patch(sample.VPK(1), 8, -1),
		"middle of an entry": sample.Patch(sample.VPK(1), 8, 25),
	} {
		_, err := contents(t, file)
		sample.WantError(t, err, words)
	}
}

func FuzzOpen(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) { _, _ = contents(t, data) }, sample.VPK(1), sample.VPK(2))
}
