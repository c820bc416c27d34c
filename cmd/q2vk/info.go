package main

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"unicode"
)

type infoCmd struct {
	File string `arg:"" optional:"" help:"A path, or a name in the search path."`
	JSON bool   `help:"Print JSON."`
}

// A description is a result of info. Its fields are the JSON, and its rows the text.
type description interface{ rows() []row }

// row is a label and its values, each on a line.
type row struct {
	label  string
	values []string
}

func rowOf(label string, value any) row { return row{label, []string{fmt.Sprint(value)}} }

func (c *infoCmd) Run(a *app) error {
	describe := describeFile
	if c.File == "" {
		describe = func(a *app, _ string) (description, error) { return describeSystem(a) }
	}
	result, err := describe(a, c.File)
	if err != nil {
		return err
	}
	if c.JSON {
		return a.printJSON(result)
	}
	var text strings.Builder
	for _, row := range result.rows() {
		if len(row.values) == 0 {
			row.values = []string{"none"}
		}
		text.WriteString(row.label + ":")
		for _, value := range row.values {
			text.WriteString("\t" + printable(value) + "\n")
		}
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	if _, err := table.Write([]byte(text.String())); err != nil {
		return err
	}
	return table.Flush()
}

// printable keeps a name from a file from steering the terminal.
func printable(text string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsControl(char) {
			return ' '
		}
		return char
	}, text)
}
