package menu

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/downloader"
	"github.com/q2vk/q2vk/client/internal/menu/paint"
)

// Downloads is what the page of downloads shows and does.
type Downloads struct {
	Level    string
	Progress func() (downloader.Progress, bool)
	Skip     func()
}

const downloadsTitle = "Downloading"

// ShowDownloads opens the page that follows a level's downloads. Leaving it leaves the server.
func (m *Menu) ShowDownloads(d Downloads) {
	m.openAt(func(m *Menu) page {
		leave := func() { m.launch("disconnect") }
		return page{
			title: downloadsTitle, onBack: leave,
			bannerHeight: 280, banner: func(box image.Rectangle) { m.drawDownloads(box, d) },
			items: func() []item {
				progress, _ := d.Progress()
				return []item{
					do("Cancel", "Leave the server. The files that are whole are kept.", leave),
					do("Skip the rest", "Play as soon as the map is here, with stand-ins for what is missing.", d.Skip).
						unless(progress.Skipped, "Only the map, and the files already on their way, are still fetched."),
				}
			},
		}
	})
}

// CloseDownloads closes the menu if it is at that page.
func (m *Menu) CloseDownloads() {
	if m.IsOpen() && m.top().title == downloadsTitle {
		m.Close()
	}
}

func (m *Menu) drawDownloads(box image.Rectangle, d Downloads) {
	const rowHeight, summaryHeight = 34, 50
	p := &m.painter
	progress, _ := d.Progress()
	line, box := cutTop(box, 26)
	p.Text(line, "From "+progress.Source+forLevel(d.Level), bodyText.In(muted))
	box, summary := cutTop(box, box.Dy()-summaryHeight)
	if progress.Problem != "" {
		var problem image.Rectangle
		box, problem = cutTop(box, box.Dy()-2*smallText.Leading()-4)
		p.Paragraph(problem, progress.Problem, smallText.In(alarm))
	}
	for _, transfer := range progress.Transfers[:min(len(progress.Transfers), box.Dy()/rowHeight)] {
		line, box = cutTop(box, rowHeight)
		drawTransfer(p, line, transfer)
	}
	drawTotals(p, summary, progress)
}

func forLevel(title string) string {
	if words := strings.Fields(title); len(words) > 0 {
		return ", for " + strings.Join(words, " ")
	}
	return ""
}

func drawTransfer(p *paint.Painter, box image.Rectangle, t downloader.Transfer) {
	words, bar := cutTop(box, 22)
	amount := byteCount(t.Received)
	if t.Size > 0 {
		amount += " of " + byteCount(t.Size)
	}
	p.Text(words, amount, smallText.At(paint.Right))
	words.Max.X -= p.Width(amount, smallText) + padding
	p.Text(words, t.Name, bodyText)
	bar, _ = cutTop(bar, 4)
	filled, _ := cutLeft(bar, int(t.Share()*float32(bar.Dx())))
	p.Fill(bar, groove)
	p.Fill(filled, accent)
}

func drawTotals(p *paint.Painter, box image.Rectangle, progress downloader.Progress) {
	speed, left := "–", "–"
	if progress.Speed > 0 {
		speed = byteCount(progress.Speed) + "/s"
	}
	if remaining := progress.Remaining(); progress.Speed > 0 && remaining > 0 {
		left = roughTime(time.Duration(remaining/progress.Speed+1) * time.Second)
		if progress.Waiting > 0 {
			left = "over " + left
		}
	}
	figures := [...]struct{ label, value string }{
		{"RECEIVED", byteCount(progress.Received)}, {"SPEED", speed},
		{"FILES LEFT", fmt.Sprint(progress.Waiting + len(progress.Transfers))}, {"TIME LEFT", left},
	}
	width := box.Dx() / len(figures)
	for _, figure := range figures {
		var cell image.Rectangle
		cell, box = cutLeft(box, width)
		label, value := cutTop(cell, 18)
		p.Text(label, figure.label, headingText)
		value, _ = cutTop(value, 24)
		p.Text(value, figure.value, largeText.In(bright))
	}
}

func byteCount(bytes int64) string {
	switch {
	case bytes < 1000:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1e6:
		return fmt.Sprintf("%d kB", bytes/1000)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

func roughTime(d time.Duration) string {
	if d < 100*time.Second {
		return fmt.Sprintf("%.0f s", d.Seconds())
	}
	return fmt.Sprintf("%.0f min", d.Minutes())
}
