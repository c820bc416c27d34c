package page

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"image"
	"image/jpeg"
	"io"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
)

// WriteHTML writes one web page that needs no other file and no script.
func (p *Page) WriteHTML(w io.Writer) error {
	parsed, err := template.New("page").Funcs(template.FuncMap{
		"style": func() template.CSS { return template.CSS(style) }, "draw": (*Plot).draw, "polyline": polyline, "dataURL": dataURL, "figure": Figure,
	}).Parse(layout)
	if err != nil {
		return err
	}
	return parsed.Execute(w, p)
}

func dataURL(picture *image.NRGBA) (template.URL, error) {
	var file bytes.Buffer
	err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 85})
	return template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(file.Bytes())), err
}
