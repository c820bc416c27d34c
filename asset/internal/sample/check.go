package sample

import (
	"io"
	"path"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/asset/internal/archive"
	"github.com/q2vk/q2vk/asset/internal/shape"
)

// WantError fails unless err mentions some words.
func WantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

// Contents reads every file of an archive, and gives the error of one that fails.
func Contents(t *testing.T, index *archive.Index) map[string]string {
	t.Helper()
	contents := map[string]string{}
	for folders := []string{"."}; len(folders) > 0; folders = folders[1:] {
		entries, _ := index.List(folders[0])
		for _, entry := range entries {
			name := path.Join(folders[0], entry.Name())
			if entry.IsDir() {
				folders = append(folders, name)
				continue
			}
			var data []byte
			file, err := index.OpenFile(name)
			if err == nil {
				data, err = io.ReadAll(file)
			}
			contents[name] = string(data)
			if err != nil {
				contents[name] = "error: " + err.Error()
			} else if info, _ := entry.Info(); info.Size() != int64(len(data)) {
				t.Errorf("%s is listed with %d bytes and has %d", name, info.Size(), len(data))
			}
		}
	}
	return contents
}

// CheckModel fails unless a renderer could draw every frame without a range check.
func CheckModel(t *testing.T, model *shape.Model) {
	t.Helper()
	for _, m := range model.Meshes {
		if poses := len(m.UVs) * len(model.Frames); len(m.Positions) != poses || len(m.Normals) != poses || len(m.Indices)%3 != 0 {
			t.Fatalf("%d positions, %d normals and %d indices for %d poses", len(m.Positions), len(m.Normals), len(m.Indices), poses)
		}
		for _, index := range m.Indices {
			if int(index) >= len(m.UVs) {
				t.Fatalf("index %d of %d vertices", index, len(m.UVs))
			}
		}
		for i, p := range m.Positions {
			if finite, length := p.Len() < 1e12, m.Normals[i].Len(); !finite || length < 0.99 || length > 1.01 {
				t.Fatalf("vertex at %v with the normal %v", p, m.Normals[i])
			}
		}
	}
}
