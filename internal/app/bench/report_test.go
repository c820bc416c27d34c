package bench

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func TestSummarize(t *testing.T) {
	var values []float64
	for i := 200; i > 0; i-- {
		values = append(values, float64(i))
	}
	if got := Summarize(values); got != (Summary{100.5, 100, 190, 198, 200}) || worstPercent(values) != 199.5 {
		t.Errorf("got %+v, and the worst hundredth is %v", got, worstPercent(values))
	}
}

func TestPlotKeepsEveryStutter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(0, 100), 1, 50).Draw(t, "values")
		if thinned := peaks(values, 7); slices.Max(thinned) != slices.Max(values) || len(thinned) < 2 || len(thinned) > 7 {
			t.Fatalf("thinned to %v", thinned)
		}
	})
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
	old.Size, old.Results[1].Draws.Mean = "640x480", 30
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
	report.Compare("old.json", loaded)
	var printed strings.Builder
	if err := report.WriteText(&printed); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"-50.0%", "slower", "only in the old report", "size was 640x480, and is now 4x3", "draws a frame from 30.0 to 3.0"} {
		if !strings.Contains(printed.String(), want) {
			t.Errorf("no %q in:\n%s", want, &printed)
		}
	}
}

func TestOtherJSONIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.json")
	for _, content := range []string{"", "{}", "[1]", `{"results": [{"fps": "high"}]}`} {
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadReport(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestCSVHasEveryFrame(t *testing.T) {
	var text strings.Builder
	if err := measure(t, newDevice().benchmark("slow", "fast")).WriteCSV(&text); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	if err != nil || len(rows) != 401 || !slices.Equal(rows[400][:5], []string{"fast", "2", "99", "4.0000", "1.0000"}) {
		t.Errorf("%d rows, %v", len(rows), err)
	}
}

func TestNamesStayText(t *testing.T) {
	const hostile = "</title><script>alert(1)</script>\x1b[2J"
	report := measure(t, newDevice().benchmark("slow", "wrong"))
	report.Device, report.Workload.Name = hostile, hostile
	var page, text strings.Builder
	if err := report.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	if html := page.String(); strings.Contains(html, "<script") || !strings.Contains(html, "&lt;script&gt;alert(1)") ||
		strings.Count(html, `src="data:image/jpeg`) != 2*picturesTaken || strings.Count(html, "<polyline") != 6 || strings.Contains(html, "NaN") {
		t.Errorf("the page is:\n%s", html)
	}
	if err := report.WriteText(&text); err != nil || strings.Contains(text.String(), "\x1b") {
		t.Errorf("%v, with text %q", err, text.String())
	}
}
