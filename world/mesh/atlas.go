package mesh

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsp"
)

const (
	maxPageSide = 2048
	maxPages    = 16
	// border is how many times a lightmap's edge is repeated around it. Multisampling
	// shades pixels whose centres lie outside a face, and these must not read a neighbour.
	border = 1
)

// buildAtlas packs the lightmaps of some faces, and records in each where it went.
func buildAtlas(faces []Face, lit []int32, lightOf func(face int32) world.FaceLight) ([]Page, error) {
	tiles := make([]tile, 0, len(lit))
	for _, face := range lit {
		if light := lightOf(face); light.Width > 0 {
			tiles = append(tiles, tile{face: face, size: image.Pt(light.Width+2*border, light.Height+2*border)})
		}
	}
	count, size := pack(tiles)
	if count > maxPages {
		return nil, fmt.Errorf("the lightmaps pass the limit of %d pages", maxPages)
	}

	pages := make([]Page, count)
	for _, t := range tiles {
		face, light := &faces[t.face], lightOf(t.face)
		face.Page, face.Light = t.page, image.Rectangle{t.at, t.at.Add(t.size)}
		// A black face has no layers, and gets an empty one of style 0.
		for layer, luxels := range light.Layers {
			if luxels == nil && layer > 0 {
				break
			}
			picture := &pages[t.page].Layers[layer]
			if *picture == nil {
				*picture = image.NewRGBA(image.Rectangle{Max: size})
			}
			face.Styles[layer] = light.Styles[layer]
			paint(*picture, face.Light, luxels, light.Stride)
		}
	}
	return pages, nil
}

// paint copies RGB luxels into a rectangle, repeating the outermost into its border.
func paint(picture *image.RGBA, r image.Rectangle, luxels []byte, stride int) {
	if luxels == nil {
		luxels = []byte{0, 0, 0}
	}
	width, height := r.Dx()-2*border, r.Dy()-2*border
	for y := range r.Dy() {
		source := luxels[min(max(y-border, 0), height-1)*stride:][:3*width]
		row := picture.Pix[picture.PixOffset(r.Min.X, r.Min.Y+y):][:4*r.Dx()]
		for x := range r.Dx() {
			rgb := (*[3]byte)(source[3*min(max(x-border, 0), width-1):])
			binary.LittleEndian.PutUint32(row[4*x:], uint32(rgb[0])|uint32(rgb[1])<<8|uint32(rgb[2])<<16|0xff<<24)
		}
	}
}

// double makes a lightmap twice as bright.
func (p *Page) double(r image.Rectangle) {
	for _, layer := range p.Layers {
		for y := r.Min.Y; layer != nil && y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				double(layer.Pix[layer.PixOffset(x, y):])
			}
		}
	}
}

func double(rgb []byte) { *(*[3]byte)(rgb) = bsp.Fit(2*int(rgb[0]), 2*int(rgb[1]), 2*int(rgb[2])) }

// lightUV turns a place in a lightmap into a place in its page.
func lightUV(luxel mgl32.Vec2, r image.Rectangle, page image.Point) mgl32.Vec2 {
	along := func(luxel float32, from, to, side int) float32 {
		return min(max(float32(from+border)+0.5+luxel, float32(from)+0.5), float32(to)-0.5) / float32(side)
	}
	return mgl32.Vec2{along(luxel[0], r.Min.X, r.Max.X, page.X), along(luxel[1], r.Min.Y, r.Max.Y, page.Y)}
}

// tile is a lightmap with its border.
type tile struct {
	face, page int32
	size, at   image.Point
}

// pack places tiles on as few and as small pages as it can, and reorders them.
func pack(tiles []tile) (pages int, size image.Point) {
	if len(tiles) == 0 {
		return 0, size
	}
	slices.SortFunc(tiles, func(a, b tile) int {
		if a.size.Y != b.size.Y {
			return b.size.Y - a.size.Y
		}
		return int(a.face - b.face)
	})
	area := 0
	for _, t := range tiles {
		area, size.X = area+t.size.X*t.size.Y, max(size.X, t.size.X)
	}
	size.X = min(roundUp(max(size.X, int(1.05*math.Sqrt(float64(area)))), 16), maxPageSide)
	pages, size.Y = shelve(tiles, image.Pt(size.X, maxPageSide))
	if pages > 1 && size.X < maxPageSide {
		size.X = maxPageSide
		pages, size.Y = shelve(tiles, image.Pt(size.X, maxPageSide))
	}
	if pages == 1 {
		return pages, image.Pt(size.X, roundUp(size.Y, 4))
	}
	// Share the tiles out, so that the last page is not nearly empty.
	for size.Y = roundUp(max(area/(pages*size.X), tiles[0].size.Y), 32); ; size.Y += 32 {
		if needed, _ := shelve(tiles, size); needed <= pages {
			return needed, size
		}
	}
}

// shelve lays tiles in rows, tallest first. It returns how many pages they took and
// how much of the last one's height.
func shelve(tiles []tile, size image.Point) (pages, height int) {
	var at image.Point
	for i := range tiles {
		t := &tiles[i]
		if i == 0 || at.X+t.size.X > size.X {
			if i == 0 || height+t.size.Y > size.Y {
				pages, height = pages+1, 0
			}
			at, height = image.Pt(0, height), height+t.size.Y
		}
		t.page, t.at = int32(pages-1), at
		at.X += t.size.X
	}
	return pages, height
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
