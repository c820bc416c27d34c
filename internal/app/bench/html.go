package bench

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"image/jpeg"
	"io"
)

//go:embed report.html
var pageTemplate string

// page is what the template is given.
type page struct {
	*Report
	Facts   []fact
	Tables  []table
	Plots   []plot
	Gallery []galleryRow
}

type galleryRow struct {
	Label, Verdict string
	Pictures       []template.URL
}

// WriteHTML writes the report as one web page that needs no other file and no script.
func (r *Report) WriteHTML(w io.Writer) error {
	content := page{Report: r, Facts: r.facts(), Tables: r.tables(), Plots: r.plots()}
	for _, result := range r.Results {
		row := galleryRow{Label: result.label(), Verdict: result.pictureVerdict()}
		for _, picture := range result.pictures {
			var file bytes.Buffer
			if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 88}); err != nil {
				return err
			}
			row.Pictures = append(row.Pictures, template.URL("data:image/jpeg;base64,"+base64.StdEncoding.EncodeToString(file.Bytes())))
		}
		if row.Pictures != nil {
			content.Gallery = append(content.Gallery, row)
		}
	}
	parsed, err := template.New("report").Parse(pageTemplate)
	if err != nil {
		return err
	}
	return parsed.Execute(w, content)
}
