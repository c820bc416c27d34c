package menu

import (
	"fmt"
	"image"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
)

// Result is how a benchmark went.
type Result struct {
	Title, Notes string
	Timings      []Timing
}

// Timing is one render path's frames a second: on average, and in the slowest 1%.
type Timing struct {
	Path        string
	FPS, LowFPS float64
}

// ShowResult puts a result on the benchmark's page.
func (m *Menu) ShowResult(result Result) { m.benchmark = result }

func benchmarkPage(m *Menu) page {
	var workloads []option
	for _, level := range m.mapOptions() {
		workloads = append(workloads, option{value: "maps/" + level.value + ".bsp", label: level.label, detail: "map", aside: level.aside})
	}
	for _, name := range m.demoNames() {
		workloads = append(workloads, option{value: "demos/" + name + ".dm2", label: name, detail: "demo"})
	}
	workload, paths := "maps/"+builtInMap+".bsp", "all"
	run := func() {
		if m.call("benchmark", workload, paths) {
			m.benchmark = Result{Title: "Starting…"}
		}
	}
	return page{title: "Benchmark", aside: m.drawResult, items: fixed(
		do("Run", "It draws with your video settings, without waiting for the display. Escape stops it.", func() {
			if m.situation == Idle {
				run()
			} else {
				m.push(confirmation("Benchmark", "The game that is running ends first, so that it takes no time.", "End it and run", run))
			}
		}).foremost(),
		choose("Workload", local(&workload), workloads...).withHelp("A map is flown through, and a demo is played."),
		choose("Render paths", local(&paths), labelled("all", "All, in turn", "current", "The one in use")...),
	)}
}

func (m *Menu) drawResult(p *paint.Painter, box image.Rectangle) {
	result := m.benchmark
	if result.Title == "" {
		result.Title, result.Notes = "No result yet", "Each render path's frames a second appear here."
	}
	box = drawCaption(p, drawPlate(p, box), result.Title, "")
	best := 1e-9
	for _, timing := range result.Timings {
		best = max(best, timing.FPS)
	}
	for _, timing := range result.Timings {
		var words, bar, low image.Rectangle
		words, box = cutTop(box, 22)
		bar, box = cutTop(box, 5)
		low, box = cutTop(box, 20)
		fill := muted
		if timing.FPS == best {
			fill = accent
		}
		p.Text(words, timing.Path, bodyText)
		p.Text(words, fmt.Sprintf("%.1f fps", timing.FPS), bodyText.In(bright).At(paint.Right))
		p.Fill(bar, groove)
		bar, _ = cutLeft(bar, int(float64(bar.Dx())*timing.FPS/best))
		p.Fill(bar, fill)
		p.Text(low, fmt.Sprintf("slowest 1%%: %.1f", timing.LowFPS), smallText.At(paint.Right))
	}
	box.Min.Y += 4
	p.Paragraph(box, result.Notes, smallText)
}
