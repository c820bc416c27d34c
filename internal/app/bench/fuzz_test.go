package bench

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Whatever is taken for an earlier report can be compared with, and the result written.
func FuzzReadReport(f *testing.F) {
	f.Add([]byte(`{"device": "a", "results": [{"path": "gpu", "fps": 100, "draws": {"mean": 3}}]}`))
	f.Add([]byte("\ufeff" + `{"results": [{"path": "gpu", "fps": 0}, {"fps": -1e308}]}`))
	path := filepath.Join(f.TempDir(), "old.json")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		old, err := ReadReport(path)
		if err != nil {
			if !strings.HasPrefix(err.Error(), path+": ") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		report := Report{Results: []Result{{Path: "gpu", FPS: 50}}}
		report.Compare("old.json", old)
		if err := errors.Join(report.WriteText(io.Discard), json.NewEncoder(io.Discard).Encode(report)); err != nil {
			t.Fatal(err)
		}
	})
}
