package menu

import (
	"fmt"
	"image"
	"io/fs"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/demo"
	"github.com/q2vk/q2vk/client/internal/menu/catalog"
	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

func (m *Menu) demoNames() []string {
	return m.Recall(func() []string { return catalog.Names(m.Files, "demos", ".dm2", ".dm2.gz") })
}

func demosPage(m *Menu) page {
	m.demoLoader = demoLoader{done: map[string]demoFacts{}} // files may have changed
	var items []item
	add := func(label, file string) {
		items = append(items, item{
			label: label, widget: demoRow(file), aside: m.demoAside(file), preferred: len(items) == 0,
			help: "While it plays, Space pauses, the arrow keys seek and F frees the camera.",
		})
	}
	for _, name := range m.demoNames() {
		add(name, name+".dm2")
	}
	for _, name := range m.Recall(func() []string { return catalog.Names(m.Files, "demos", ".mvd2", ".mvd2.gz") }) {
		add(name+".mvd2", name+".mvd2")
	}
	p := page{title: "Demos", searchable: true}
	if len(items) == 0 {
		p.about = "There are no demos yet. To make one, type record NAME into the console during a game."
	}
	automatic := onOff("Record every match", m.variable(cvar.AutoRecord)).withHelp("Each level of a game for several players goes into a demo of its own.")
	p.items = fixed(append([]item{automatic}, items...)...)
	return p
}

const dateFormat = "02 Jan 2006"

// A demoRow plays a file in demos/, and shows its map, length and date.
type demoRow string

func (r demoRow) press(m *Menu) { m.launch("demomap", string(r)) }

func (r demoRow) draw(m *Menu, box image.Rectangle, _ paint.Style) {
	const gap = 8
	facts := m.demoLoader.find(m.Files, string(r))
	dateWidth, lengthWidth := m.painter.Width("00 May 0000", smallText)+gap, m.painter.Width("00:00", smallText)+gap
	rest, date := cutLeft(box, box.Dx()-dateWidth)
	level, length := cutLeft(rest, rest.Dx()-lengthWidth)
	m.painter.Text(level, facts.firstMap, smallText)
	m.painter.Text(length, facts.length, smallText.At(paint.Right))
	m.painter.Text(date, facts.date, smallText.At(paint.Right))
}

func (m *Menu) demoAside(file string) aside {
	const captionHeight = 100
	return func(p *paint.Painter, box image.Rectangle) {
		facts := m.demoLoader.find(m.Files, file)
		box, _ = cutTop(box, min(box.Dx()+captionHeight, box.Dy()))
		box = drawPlate(p, box)
		plan, caption := cutTop(box, box.Dy()-captionHeight)
		caption.Min.Y += 8
		if facts.firstMap == "" {
			caption = box
		} else if found, ready := m.drawPlan(p, plan, facts.firstMap); ready && found.plan == nil {
			p.Text(plan, "The map is missing", smallText.At(paint.Centre))
		}
		drawCaption(p, caption, facts.title, facts.details)
	}
}

// demoFacts is what the list says of a demo. It is only drawn.
type demoFacts struct {
	file, firstMap, length, date string
	title, details               string
}

// A demoLoader reads through the demos that are in sight, one at a time in the background.
type demoLoader struct {
	done    map[string]demoFacts
	pending chan demoFacts // nil when it is idle
}

// find returns blank facts until they are known.
func (l *demoLoader) find(files fs.FS, file string) demoFacts {
	facts, known := l.done[file]
	if !known && l.pending == nil {
		l.pending = make(chan demoFacts, 1)
		go func(result chan<- demoFacts) { result <- readDemoFacts(files, file) }(l.pending)
	}
	return facts
}

func (l *demoLoader) collect() {
	select {
	case facts := <-l.pending:
		l.done[facts.file], l.pending = facts, nil
	default:
	}
}

func readDemoFacts(files fs.FS, file string) demoFacts {
	facts, path := demoFacts{file: file}, demo.Find(files, file)
	if info, err := fs.Stat(files, path); err == nil && !info.ModTime().IsZero() { // an archive's files have none
		facts.date = info.ModTime().Format(dateFormat)
	}
	summary, err := demo.Summarize(files, path)
	if err != nil {
		facts.title, facts.details = "This cannot be played", err.Error()
		return facts
	}
	seconds := int(summary.Length / time.Second)
	facts.length, facts.title = fmt.Sprintf("%d:%02d", seconds/60, seconds%60), protocol.PlainText(summary.Title)
	if len(summary.Maps) > 0 {
		facts.firstMap = summary.Maps[0]
	}
	facts.details = protocol.PlainText("Maps: " + strings.Join(summary.Maps, ", ") + "\nPlayers: " + strings.Join(summary.Players, ", "))
	return facts
}
