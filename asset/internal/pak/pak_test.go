package pak

import (
	"bytes"
	"maps"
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

var archived = sample.Pak(`Maps\Base1.BSP`, "map", "maps/base1.bsp", "second", "../out", "x", "maps.lst", "", "/a//b/./c", "deep")

func TestNames(t *testing.T) {
	got, err := contents(t, archived)
	if want := (map[string]string{"maps/base1.bsp": "map", "maps.lst": "", "a/b/c": "deep"}); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestOneBadEntrySparesTheRest(t *testing.T) {
	got, err := contents(t, sample.Patch(archived, len(archived)-4, 1<<30))
	if err != nil || got["maps/base1.bsp"] != "map" || !strings.Contains(got["a/b/c"], "ends at byte") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	for words, file := range map[string][]byte{"cut short": archived[:100], "limit": sample.Patch(archived, 8, -1), "header": archived[:8]} {
		_, err := contents(t, file)
		sample.WantError(t, err, words)
	}
}

func FuzzOpen(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) { _, _ = contents(t, data) }, archived)
}
