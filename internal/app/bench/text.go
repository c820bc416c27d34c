package bench

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/q2vk/q2vk/renderer"
)

// WriteText writes the report as tables for a terminal, without its warnings.
func (r *Report) WriteText(w io.Writer) error {
	var lines []string
	for _, f := range r.facts() {
		lines = append(lines, fmt.Sprintf("%-9s %s", f.Label, f.Value))
	}
	for _, t := range r.tables() {
		lines = append(append(append(lines, "", t.Title), t.align()...), t.Notes...)
	}
	for _, line := range lines {
		// A name must not be able to steer the terminal.
		line = strings.Map(func(char rune) rune {
			if unicode.IsControl(char) {
				return '?'
			}
			return char
		}, line)
		if _, err := fmt.Fprintln(w, line); err != nil {
			return err
		}
	}
	return nil
}

// align puts the first column to the left, and the figures to the right.
func (t table) align() []string {
	rows := append([][]string{t.Header}, t.Rows...)
	lines := make([]string, len(rows))
	for column := range t.Header {
		width := 0
		for _, row := range rows {
			width = max(width, utf8.RuneCountInString(row[column]))
		}
		if column == 0 {
			width = -width
		}
		for i, row := range rows {
			lines[i] += fmt.Sprintf("  %*s", width, row[column])
		}
	}
	return lines
}

// WriteCSV writes a row for every timed frame.
func (r *Report) WriteCSV(w io.Writer) error {
	header := []string{"path", "run", "frame", "frame_ms", "engine_ms", "wait_ms", "gpu_ms", "draws", "triangles"}
	for pass := range renderer.PassCount {
		header = append(header, pass.String()+"_ms")
	}
	ms := func(d time.Duration) string { return strconv.FormatFloat(milliseconds(d), 'f', 4, 64) }
	rows := [][]string{header}
	for _, result := range r.Results {
		for _, f := range result.samples {
			row := []string{string(result.Path), strconv.Itoa(f.run + 1), strconv.Itoa(f.frame),
				ms(f.total), ms(max(0, f.total-f.wait)), ms(f.wait), ms(f.gpu), strconv.Itoa(f.draws), strconv.Itoa(f.triangles)}
			for _, pass := range f.passes {
				row = append(row, ms(pass))
			}
			rows = append(rows, row)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
