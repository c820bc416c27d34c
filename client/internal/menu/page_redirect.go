package menu

import (
	"image"
	"time"
)

// OfferRedirect asks whether to go where a server has pointed, with what it said of that.
func (m *Menu) OfferRedirect(from, to, notice string) {
	// A key or a click that was meant for the game must not count as consent.
	const readingTime = 700 * time.Millisecond
	shown := m.now
	join := func() {
		if m.now-shown >= readingTime {
			m.launch("connect", to)
		}
	}
	m.openAt(func(m *Menu) page {
		stay := do("Cancel", "Stay in the menu.", m.back)
		stay.preferred = true
		return page{
			title: "Another server", large: true,
			items:        fixed(do("Join it", "Connect, as if you had typed its address.", join), stay),
			bannerHeight: 150,
			banner: func(box image.Rectangle) {
				p := &m.painter
				box = p.Paragraph(box, from+" has closed your connection, and sends you on to", bodyText.In(muted))
				box.Min.Y += padding
				box = p.Paragraph(box, to, largeText.In(bright))
				box.Min.Y += 2 * padding
				if notice != "" {
					p.Paragraph(box, "It says: "+notice, bodyText.In(muted))
				}
			},
		}
	})
}
