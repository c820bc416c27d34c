package bench

import (
	"encoding/json"
	"os"
	"testing"
)

// Whatever is taken for an earlier report can be compared with, and shown alone or among others.
func FuzzReadReport(f *testing.F) {
	old, err := os.ReadFile(firstReport)
	if err != nil {
		f.Fatal(err)
	}
	const run = `"device": "a", "size": "1x1", "workload": {"name": "b"}, "results": [{"path": "gpu", "fps": 100, "run_fps": [1, 2]}]`
	f.Add(old)
	f.Add([]byte(`{` + run + `}`))
	f.Add([]byte(`{"sweep": {}, "workloads": [{"scene_size": 3, ` + run + `}]}`))
	f.Add([]byte(`{"suite": {}, "score": 5, "sub_scores": [{}], "workloads": [{"verified": true, ` + run + `}]}`))
	f.Add([]byte(`{"suite": {}, "workloads": [{"error": "lost"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		old, err := decode(data)
		if err != nil {
			return
		}
		report := &Report{Results: []Result{{Path: "gpu", FPS: 50}}}
		Compare(report, old, "old.json")
		Compare(old, old, "old.json")
		textOf(t, old.Page())
		textOf(t, Gather([]Saved{{"a", old}, {"b", old}, {"c", report}}))
		if _, err := json.Marshal(report); err != nil {
			t.Fatal(err)
		}
	})
}
