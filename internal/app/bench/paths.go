package bench

import (
	"slices"

	"github.com/q2vk/q2vk/internal/app/bench/page"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

// pathList is the paths on a page, each of which keeps one colour.
type pathList []renderer.Path

func pathsOf(reports ...*Report) (paths pathList) {
	for _, r := range reports {
		for _, result := range r.Results {
			if !slices.Contains(paths, result.Path) {
				paths = append(paths, result.Path)
			}
		}
	}
	return paths
}

func (l pathList) color(path renderer.Path) page.Color { return page.Color(slices.Index(l, path)) }

// explained says what each path does.
func (l pathList) explained() (terms []page.Fact) {
	for _, known := range append(renderpath.All(), renderpath.SoftwarePath) {
		if slices.Contains(l, renderer.Path(known.Name)) {
			terms = append(terms, factOf(known.Name, known.Summary))
		}
	}
	return terms
}

func (l pathList) names() []string {
	names := make([]string, len(l))
	for i, path := range l {
		names[i] = string(path)
	}
	return names
}

// cells has a figure for each path that a report has.
func (l pathList) cells(r *Report, measure func(*Result) float64) []string {
	cells := slices.Repeat([]string{"-"}, len(l))
	for i := range r.Results {
		cells[slices.Index(l, r.Results[i].Path)] = page.Figure(measure(&r.Results[i]))
	}
	return cells
}
