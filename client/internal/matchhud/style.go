package matchhud

import (
	"image"
	"image/color"
	"math"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/menu/paint"
)

const (
	margin  = 8 // from the screen's edge
	padding = 8
)

var (
	ground = color.NRGBA{14, 15, 18, 255}
	plate  = color.NRGBA{14, 15, 18, 215} // dark enough under text over a white wall
	groove = color.NRGBA{62, 64, 72, 255}
	muted  = color.NRGBA{170, 169, 168, 255}
	ink    = color.NRGBA{222, 219, 212, 255}
	bright = color.NRGBA{255, 252, 244, 255}
	accent = color.NRGBA{246, 166, 72, 255}
	alarm  = color.NRGBA{255, 116, 100, 255}

	teamNames  = [2]string{"Red", "Blue"}
	teamPlates = [2]color.NRGBA{{160, 38, 34, 235}, {36, 78, 172, 235}}
	teamInks   = [2]color.NRGBA{{255, 134, 122, 255}, {134, 178, 255, 255}}

	hugeText  = paint.Style{Size: 34, Bold: true, Color: bright, Align: paint.Centre}
	largeText = paint.Style{Size: 20, Bold: true, Color: bright, Align: paint.Centre}
	bodyText  = paint.Style{Size: 14, Color: ink}
	smallText = paint.Style{Size: 12, Color: muted}
)

// faded is a colour at a share of its opacity.
func faded(c color.NRGBA, share float32) color.NRGBA {
	c.A = uint8(float32(c.A) * min(max(share, 0), 1))
	return c
}

func box(x, y, width, height int) image.Rectangle { return image.Rect(x, y, x+width, y+height) }

func square(middle image.Point, radius int) image.Rectangle {
	return image.Rectangle{middle, middle}.Inset(-radius)
}

// take cuts a box's first width units off it, or for a negative width its last.
func take(from *image.Rectangle, width int) image.Rectangle {
	part := *from
	if width >= 0 {
		from.Min.X += width
		part.Max.X = from.Min.X
	} else {
		from.Max.X += width
		part.Min.X = from.Max.X
	}
	return part
}

// around is the point at a distance from another, at an angle clockwise from straight up.
func around(middle image.Point, radius int, radians float64) image.Point {
	sin, cos := math.Sincos(radians)
	return middle.Add(image.Pt(int(math.Round(sin*float64(radius))), -int(math.Round(cos*float64(radius)))))
}

// inkOf is the colour of a player's name.
func (h *HUD) inkOf(p *player) color.NRGBA {
	switch {
	case h.inTeams && p.onTeam:
		return teamInks[p.team]
	case p == h.shown:
		return accent
	}
	return ink
}

func (h *HUD) drawIcon(within image.Rectangle, picture *asset.Texture, tint color.NRGBA) {
	if picture != nil {
		h.painter.Stretch(within, picture, tint)
	}
}

// shapes are the pictures of what is not a box.
type shapes struct{ disc, cross, flag *asset.Texture }

func (s *shapes) get() *shapes {
	if s.disc != nil {
		return s
	}
	s.disc = shape("disc", 256, func(x, y float64) float64 { return 0.98 - math.Hypot(x, y) })
	s.cross = shape("cross", 96, func(x, y float64) float64 {
		reach := math.Hypot(x, y)
		return min(0.13-math.Abs(math.Abs(x)-math.Abs(y)), reach-0.55, 1.2-reach)
	})
	s.flag = shape("flag", 64, func(x, y float64) float64 {
		pole := min(0.1-math.Abs(x+0.7), 0.9-math.Abs(y))
		return max(pole, min(x+0.7, 0.36*(0.9-x)-math.Abs(y+0.33)))
	})
	return s
}

// shape is white where a function of a point from -1 to 1 is positive, with soft edges.
func shape(name string, side int, depth func(x, y float64) float64) *asset.Texture {
	picture, half := image.NewNRGBA(image.Rect(0, 0, side, side)), float64(side)/2
	for i := range side * side {
		inside := depth((float64(i%side)+0.5)/half-1, (float64(i/side)+0.5)/half-1)
		picture.SetNRGBA(i%side, i/side, faded(paint.White, float32(inside*half/3+0.5)))
	}
	return asset.NewTexture("hud "+name, picture)
}

// prepare draws every font and shape once, unseen, so that none is rasterised and uploaded in a fight.
func (h *HUD) prepare(pixels image.Point) {
	if pixels == h.preparedFor {
		return
	}
	h.preparedFor = pixels
	boldBody, shapes := bodyText, h.shapes.get()
	boldBody.Bold = true
	for _, style := range [...]paint.Style{hugeText, largeText, bodyText, boldBody, smallText} {
		h.painter.Text(image.Rectangle{Max: h.painter.Size}, "x…", style.In(color.NRGBA{}))
	}
	for _, picture := range [...]*asset.Texture{shapes.disc, shapes.cross, shapes.flag} {
		h.drawIcon(image.Rectangle{}, picture, color.NRGBA{})
	}
	h.painter.Glow(image.Rectangle{}, color.NRGBA{})
}
