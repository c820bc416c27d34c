package bench

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// firstReport was saved by commit 32763a7, before there were looks' passes, suites or sweeps.
const firstReport = "testdata/32763a7.json"

// saved writes an outcome and reads it back.
func saved(t *testing.T, name string, outcome Outcome) Saved {
	t.Helper()
	content, err := json.Marshal(outcome)
	if err != nil {
		t.Fatal(err)
	}
	read, err := decode(content)
	if err != nil {
		t.Fatal(err)
	}
	return Saved{name, read}
}

func wantAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestFirstReportIsStillJudged(t *testing.T) {
	old, err := ReadReport(firstReport)
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, textOf(t, old.Page()), "Mesa 22.3.6", "batched", "overlay", "CPU not recorded")

	d := newDevice()
	d.cost["batched"] = 1000
	b := d.benchmark("batched")
	b.Workload.Name, b.Workload.Frames = "arena", 6
	now := measure(t, b)
	now.Size = "96x64"
	Compare(now, old, "old.json")
	if changes := now.Comparison.Changes; len(changes) != 2 || changes[0].Verdict != Faster || changes[1].Verdict != OnlyOld {
		t.Errorf("%+v", now.Comparison)
	}
	wantAll(t, textOf(t, Gather([]Saved{{"old.json", old}, saved(t, "new.json", now)})), "faster", "Test GPU has the highest frame rate on arena")
}

func TestDamagedReportIsRefusedByName(t *testing.T) {
	content, err := os.ReadFile(firstReport)
	if err != nil {
		t.Fatal(err)
	}
	whole, path := string(content), filepath.Join(t.TempDir(), "damaged.json")
	for i, damaged := range []string{
		"", "{}", "null", "[1]", `{"results": [{"fps": "high"}]}`, whole[:len(whole)/2], whole + whole,
		strings.Replace(whole, `"fps": `, `"fps": -`, 1), strings.Replace(whole, `"path": "classic"`, `"path": "batched"`, 1),
		strings.Replace(whole, `"workload"`, `"worklode"`, 1), strings.Replace(whole, `"results": [`, `"results": [null,`, 1),
		`{"suite": {}, "workloads": [null]}`, `{"suite": {}, "score": 9, "workloads": [{"error": "lost"}]}`, `{"sweep": {}}`,
	} {
		if err := os.WriteFile(path, []byte(damaged), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadReport(path); err == nil || !strings.HasPrefix(err.Error(), path+": ") {
			t.Errorf("damage %d: got %v", i, err)
		}
	}
}

// A page takes time by the square of each of these lists.
func TestOverlongListsAreRefused(t *testing.T) {
	const many = maxListed + 1
	for what, lengthen := range map[string]func(*SuiteReport){
		"workloads":  func(s *SuiteReport) { s.Workloads = slices.Repeat(s.Workloads[:1], many) },
		"sub-scores": func(s *SuiteReport) { s.SubScores = make([]SubScore, many) },
		"results":    func(s *SuiteReport) { s.Workloads[0].Results = make([]Result, many) },
		"passes":     func(s *SuiteReport) { s.Workloads[0].Results[0].Passes = make([]PassTime, many) },
	} {
		s := concluded("A", 1, asIs)
		lengthen(s)
		if err := s.validate(); err == nil || !strings.Contains(err.Error(), what+" are over the limit") {
			t.Errorf("%s: got %v", what, err)
		}
	}
}
