package page

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// WriteText writes the facts, the tables and the notes for a terminal, and ends with the headline.
func (p *Page) WriteText(w io.Writer) error {
	var lines []string
	width := 0
	for _, f := range p.Facts {
		width = max(width, utf8.RuneCountInString(f.Label))
	}
	for _, f := range p.Facts {
		lines = append(lines, fmt.Sprintf("%-*s  %s", width, f.Label, f.Value))
	}
	for _, s := range p.Sections {
		if s.Table == nil && s.Bars != nil {
			s.Table = s.Bars.table()
		}
		if s.Table == nil && s.Notes == nil {
			continue
		}
		lines = append(lines, "", s.Title)
		if s.Table != nil {
			lines = append(lines, s.Table.align()...)
		}
		lines = append(lines, s.Notes...)
	}
	for _, advice := range p.Advice {
		lines = append(lines, "", advice)
	}
	lines = append(lines, "", p.Headline.Figure+": "+p.Headline.Caption)
	for _, line := range lines {
		if _, err := fmt.Fprintln(w, strings.Map(printable, line)); err != nil {
			return err
		}
	}
	return nil
}

// table has a column for each bar.
func (b *Bars) table() *Table {
	t := &Table{Rows: make([][]string, 1)}
	for _, bar := range b.Bars {
		t.Header, t.Rows[0] = append(t.Header, bar.Label), append(t.Rows[0], bar.Text)
	}
	return t
}

// printable keeps a name from steering the terminal.
func printable(char rune) rune {
	if unicode.IsControl(char) {
		return '?'
	}
	return char
}

// align puts the first column to the left, and the figures to the right.
func (t *Table) align() []string {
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
