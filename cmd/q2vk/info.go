package main

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

type infoCmd struct {
	JSON bool `help:"Print JSON."`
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
	result, err := describeSystem(a)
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
		text.WriteString(row.label + ":\t" + strings.Join(row.values, "\n\t") + "\n")
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	if _, err := table.Write([]byte(text.String())); err != nil {
		return err
	}
	return table.Flush()
}
