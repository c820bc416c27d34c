package bake

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/mesh"
)

// pageSide suits every GPU, and gives each core pages of its own to paint.
const pageSide = 2048

// Atlas gives each lit face a place on a page.
type Atlas struct {
	Pages []Page
	// Density is the share of their full resolution, along each side, that the faces kept.
	Density float64

	charts   []chart
	byFace   map[*mesh.Face]*chart
	textures map[*mesh.Material]*mipChain
}

// Page is one picture of an atlas. Its faces share a way of covering what is behind.
type Page struct {
	Look
	Size   image.Point
	charts []*chart
}

// Look is what baking cannot put into the picture.
type Look struct {
	Blend    mesh.Blend
	TwoSided bool
}

func lookOf(c *chart) Look { return Look{c.material.Blend, c.material.Flags&mesh.TwoSided != 0} }

// NewAtlas lays out faces, which have triangles and lightmaps. To keep all pages within
// budget texels it thins the densest faces first, though each keeps at least one texel.
func NewAtlas(m *mesh.Mesh, lights *Lightmaps, faces []*mesh.Face, budget int) *Atlas {
	a := &Atlas{charts: make([]chart, len(faces)), byFace: make(map[*mesh.Face]*chart, len(faces)), textures: mipChains(m)}
	for i, face := range faces {
		a.charts[i] = newChart(m, lights, face)
		a.byFace[face] = &a.charts[i]
	}
	a.fit(budget)
	a.Density = a.density()
	return a
}

// fit gives up wide margins before it gives up any density.
func (a *Atlas) fit(budget int) {
	const unlimited, least = 1 << 20, 1.0 / (1 << 20)
	for margin := mostMargin; margin >= leastMargin; margin /= 2 {
		if a.resize(unlimited, margin) <= budget {
			a.pack()
			if a.Texels() <= budget {
				return
			}
		}
	}
	for target, density := budget, float64(unlimited); ; {
		low, high := least, density
		for high > 1.002*low {
			if middle := math.Sqrt(low * high); a.resize(middle, leastMargin) > target {
				high = middle
			} else {
				low = middle
			}
		}
		density = low
		used := a.resize(density, leastMargin)
		a.pack()
		if a.Texels() <= budget || density == least {
			return
		}
		// Leave room next time for the gaps that packing left, and a little more.
		target = int(0.995 * float64(used) * float64(budget) / float64(a.Texels()))
	}
}

// Texels returns the area of all pages.
func (a *Atlas) Texels() (texels int) {
	for _, page := range a.Pages {
		texels += page.Size.X * page.Size.Y
	}
	return texels
}

func (a *Atlas) resize(density float64, margin int) (texels int) {
	for i := range a.charts {
		c := &a.charts[i]
		c.resize(density, margin)
		texels += c.size.X * c.size.Y
	}
	return texels
}

func (a *Atlas) density() float64 {
	var kept, full float64
	for i := range a.charts {
		c := &a.charts[i]
		extent := c.high.sub(c.low)
		kept += extent[0] * c.scale[0] * extent[1] * c.scale[1]
		full += extent[0] * c.fullScale[0] * extent[1] * c.fullScale[1]
	}
	if full == 0 {
		return 1
	}
	return math.Sqrt(kept / full)
}

// PageOf returns the index of a face's page.
func (a *Atlas) PageOf(face *mesh.Face) int { return a.byFace[face].page }

// UV returns where on its page one of a face's vertices lies.
func (a *Atlas) UV(face *mesh.Face, vertex uint32) mgl32.Vec2 {
	c := a.byFace[face]
	p := c.place(vertex)
	return point{p[0] + float64(c.at.X), p[1] + float64(c.at.Y)}.within(a.Pages[c.page].Size)
}

func (a *Atlas) pack() {
	a.Pages = nil
	var looks []Look
	groups := map[Look][]*chart{}
	for i := range a.charts {
		look := lookOf(&a.charts[i])
		if groups[look] == nil {
			looks = append(looks, look)
		}
		groups[look] = append(groups[look], &a.charts[i])
	}
	for _, look := range looks {
		// Among charts of one height, those of like material and light go together: what distant
		// filtering takes from a neighbour is then of much the same colour.
		slices.SortStableFunc(groups[look], func(c, d *chart) int {
			return cmp.Or(d.size.Y-c.size.Y, int(c.face.Material-d.face.Material), cmp.Compare(c.brightness, d.brightness))
		})
		a.shelve(look, groups[look])
	}
}

// gap is free room on a page, to be filled from its left.
type gap struct {
	page int
	room image.Rectangle
}

// shelve puts each chart, tallest first, into the first gap that is large enough, and
// opens a new shelf when none is. The room under a short chart is a gap too.
func (a *Atlas) shelve(look Look, charts []*chart) {
	width := pageWidth(charts)
	var gaps []gap
	current := -1
	for _, c := range charts {
		i := slices.IndexFunc(gaps, func(g gap) bool { return g.room.Dx() >= c.size.X && g.room.Dy() >= c.size.Y })
		if i < 0 {
			if current < 0 || a.Pages[current].Size.Y+c.size.Y > pageSide || c.size.X > a.Pages[current].Size.X {
				current = len(a.Pages)
				a.Pages = append(a.Pages, Page{Look: look, Size: image.Pt(max(width, c.size.X), 0)})
			}
			size := &a.Pages[current].Size
			i, gaps = len(gaps), append(gaps, gap{current, image.Rect(0, size.Y, size.X, size.Y+c.size.Y)})
			size.Y += c.size.Y
		}
		g := gaps[i]
		c.page, c.at = g.page, g.room.Min
		a.Pages[g.page].charts = append(a.Pages[g.page].charts, c)
		gaps = slices.Replace(gaps, i, i+1, g.around(c.size)...)
	}
}

// around returns what is left beside and under a chart in the gap's top left corner.
// The room under it takes the gap's whole width once that much height is to spare.
func (g gap) around(size image.Point) []gap {
	const leastSide = 3 * leastMargin
	corner := g.room.Min.Add(size)
	beside := image.Rect(corner.X, g.room.Min.Y, g.room.Max.X, g.room.Max.Y)
	under := image.Rect(g.room.Min.X, corner.Y, corner.X, g.room.Max.Y)
	if under.Dy() > beside.Dx() || under.Dy() >= size.Y {
		beside.Max.Y, under.Max.X = corner.Y, g.room.Max.X
	}
	return slices.DeleteFunc([]gap{{g.page, beside}, {g.page, under}}, func(g gap) bool {
		return g.room.Dx() < leastSide || g.room.Dy() < leastSide
	})
}

// pageWidth makes a single page roughly square.
func pageWidth(charts []*chart) int {
	area, width := 0, 0
	for _, c := range charts {
		area, width = area+c.size.X*c.size.Y, max(width, c.size.X)
	}
	width = max(width, int(math.Sqrt(float64(area))))
	return min((width+15)/16*16, pageSide)
}
