package page

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestPlotKeepsEveryStutter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var points []Point
		for i, y := range rapid.SliceOfN(rapid.Float64Range(0, 100), 1, 50).Draw(t, "values") {
			points = append(points, Point{float64(i), y})
		}
		byHeight := func(a, b Point) int { return cmp.Compare(a.Y, b.Y) }
		if thinned := peaks(points, 7); slices.MaxFunc(thinned, byHeight) != slices.MaxFunc(points, byHeight) || len(thinned) > 7 {
			t.Fatalf("thinned to %v", thinned)
		}
	})
}

func TestAxisHoldsItsValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scale, most := rapid.SampledFrom([]Scale{Linear, Logarithmic, Percentile}).Draw(t, "scale"), 1e12
		if scale == Percentile {
			most = 100
		}
		values := rapid.SliceOfN(rapid.Float64Range(0, most), 1, 5).Draw(t, "values")
		a := scale.fit(values)
		for _, value := range append(values, a.marks...) {
			if at := a.percent(value); !(at >= 0 && at <= 100) || len(a.marks) > 20 {
				t.Fatalf("%v lies at %v%% of %+v", value, at, a)
			}
		}
	})
}

func TestLogarithmicAxesSpaceDecadesEvenly(t *testing.T) {
	if a := Percentile.fit([]float64{0, 99}); a.percent(90) != 50 || !slices.Equal(a.marks, []float64{0, 50, 90, 99}) {
		t.Errorf("percentiles: %+v", a)
	}
	if a := Logarithmic.fit([]float64{1.5, 80}); a.percent(10) != 50 || !slices.Equal(a.marks, []float64{1, 2, 5, 10, 20, 50, 100}) {
		t.Errorf("logarithms: %+v", a)
	}
}

func TestCount(t *testing.T) {
	for value, want := range map[float64]string{0: "0", 0.5: "0.5", 576: "576", 1234: "1.23k", 999_999: "1m", 2.5e9: "2.5g"} {
		if got := Count(value); got != want {
			t.Errorf("%v is %s, want %s", value, got, want)
		}
	}
}

func TestBarsShareAScaleAndColours(t *testing.T) {
	var bars Bars
	bars.Stack("a", "4", []Part{{Label: "world", Value: 1}, {Label: "models", Value: 3}})
	bars.Stack("b", "2", []Part{{Label: "models", Value: 2}})
	var html strings.Builder
	if err := (&Page{Sections: []Section{{Bars: &bars}}}).WriteHTML(&html); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`class="c0" style="width:25%"`, `class="c1" style="width:75%"`, `class="c1" style="width:50%"`} {
		if !strings.Contains(html.String(), want) {
			t.Errorf("no %s in:\n%s", want, &html)
		}
	}
}
