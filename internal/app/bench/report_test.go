package bench

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/q2vk/q2vk/internal/app/bench/page"
)

func TestSummarize(t *testing.T) {
	var values []float64
	for i := 200; i > 0; i-- {
		values = append(values, float64(i))
	}
	if got := Summarize(values); got != (Summary{100.5, 100, 190, 198, 200}) {
		t.Errorf("got %+v", got)
	}
	slices.Sort(values)
	curve := percentiles(values)
	if meanOfWorst(values, 100) != 199.5 || meanOfWorst(values, 1000) != 200 || curve[0] != (Percentile{0, 1}) || curve[len(curve)-1] != (Percentile{99.5, 199}) {
		t.Errorf("the worst are %v and %v, and the percentiles %v", meanOfWorst(values, 100), meanOfWorst(values, 1000), curve)
	}
}

func TestCompareTellsChangeFromNoise(t *testing.T) {
	result := func(runs ...float64) Result { return Result{Path: "fast", FPS: mean(runs), RunFPS: runs} }
	steady := result(100, 101, 99, 100)
	for _, test := range []struct {
		now  Result
		want Verdict
	}{
		{result(110, 111, 109), Faster}, {result(90, 91, 89), Slower}, {result(101, 101, 101), WithinNoise},
		{result(80, 140, 110), WithinNoise}, {result(200), TooFewRuns},
	} {
		if got := compareResults(steady, test.now); got.Verdict != test.want {
			t.Errorf("%v: got %+v, want %s", test.now.RunFPS, got, test.want)
		}
	}
}

func TestCompareWithASavedReport(t *testing.T) {
	old := measure(t, newDevice().benchmark("slow", "fast"))
	old.Driver, old.Results[1].Draws.Mean = "Old driver", 30
	text, _ := json.Marshal(old)
	text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	path := filepath.Join(t.TempDir(), "old.json")
	if err := os.WriteFile(path, text, 0o666); err != nil {
		t.Fatal(err)
	}
	loaded, err := ReadReport(path)
	if err != nil {
		t.Fatal(err)
	}
	d := newDevice()
	d.cost["fast"] *= 2
	report := measure(t, d.benchmark("fast"))
	Compare(report, loaded, "old.json")
	var printed strings.Builder
	if err := report.Page().WriteText(&printed); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"-50.0%", "slower", "only in the old report", "driver was Old driver, and is now", "draws a frame from 30.0 to 3.0"} {
		if !strings.Contains(printed.String(), want) {
			t.Errorf("no %q in:\n%s", want, &printed)
		}
	}
}

func TestNoVerdictBetweenDifferentWorkloads(t *testing.T) {
	for name, change := range map[string]func(*Report){
		"name": func(r *Report) { r.Workload.Name = "other" }, "version": func(r *Report) { r.Workload.Version++ },
		"frames": func(r *Report) { r.Workload.Frames++ }, "size": func(r *Report) { r.Size = "8x6" },
		"look": func(r *Report) { r.Settings.Look = "classic" }, "effects": func(r *Report) { r.Settings.Disabled = []string{"fog"} },
	} {
		d := newDevice()
		old := measure(t, d.benchmark("fast"))
		d.cost["fast"] *= 2
		now := measure(t, d.benchmark("fast"))
		change(old)
		Compare(now, old, "old.json")
		gathered := textOf(t, Gather([]Saved{{"old.json", old}, {"new.json", now}}))
		if now.Comparison.Changes[0].Verdict != DifferentWork || strings.Contains(gathered, "slower") || !strings.Contains(gathered, "No verdict") {
			t.Errorf("another %s: %+v, and:\n%s", name, now.Comparison, gathered)
		}
	}
}

func textOf(t *testing.T, p *page.Page) string {
	t.Helper()
	var text, html strings.Builder
	if err := errors.Join(p.WriteText(&text), p.WriteHTML(&html)); err != nil || strings.Contains(html.String(), "ZgotmplZ") {
		t.Fatalf("%v in:\n%s", err, &html)
	}
	return text.String()
}

func TestCSVHasEveryFrame(t *testing.T) {
	var text strings.Builder
	if err := WriteCSV(&text, measure(t, newDevice().benchmark("slow", "fast"))); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	if err != nil || len(rows) != 401 || !slices.Equal(rows[400][:5], []string{"fast", "2", "99", "4.0000", "1.0000"}) ||
		rows[0][len(rows[0])-1] != "pass_ripple_ms" || rows[400][len(rows[0])-1] != "1.0000" {
		t.Errorf("%d rows, %v", len(rows), err)
	}
}

func TestNamesStayText(t *testing.T) {
	const hostile = "</title><script>alert(1)</script>\x1b[2J"
	report := measure(t, newDevice().benchmark("slow", "wrong"))
	report.Device, report.Workload.Name = hostile, hostile
	var page, text strings.Builder
	if err := report.Page().WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	if html := page.String(); strings.Contains(html, "<script") || !strings.Contains(html, "&lt;script&gt;alert(1)") ||
		strings.Count(html, `src="data:image/jpeg`) != 2*picturesTaken || strings.Count(html, "<polyline") != 6 || strings.Contains(html, "NaN") {
		t.Errorf("the page is:\n%s", html)
	}
	if err := report.Page().WriteText(&text); err != nil || strings.Contains(text.String(), "\x1b") {
		t.Errorf("%v, with text %q", err, text.String())
	}
}
