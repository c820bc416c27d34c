package menu

import "image"

// VisibleServers is what a user sees of the server browser.
type VisibleServers struct {
	Titles []string
	Places map[string]image.Point // of parts and rows, in units
}

func (m *Menu) Servers() VisibleServers {
	s, l := m.servers, m.servers.layout()
	v := VisibleServers{Places: map[string]image.Point{}}
	middle := func(box image.Rectangle) image.Point { return box.Min.Add(box.Max).Div(2) }
	for _, part := range s.parts(l) {
		v.Places[part.label] = middle(part.box)
	}
	for i, server := range s.rows {
		v.Titles, v.Places[server.Title()] = append(v.Titles, server.Title()), middle(l.row(i-s.first))
	}
	return v
}
