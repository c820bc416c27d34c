package quake3

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

const pageSide = 128

// page is a picture in Map.Light that holds the lightmaps of many faces.
type page struct {
	offset int
	size   [2]int
}

// doubled converts light from the file, where 64 leaves a texture as bright as it is.
func doubled(rgb []byte) [3]uint8 { return bsp.Fit(2*int(rgb[0]), 2*int(rgb[1]), 2*int(rgb[2])) }

func (d *decoder) readPages(external func(page int) *image.NRGBA) {
	const pageBytes = 3 * pageSide * pageSide
	lump := d.lumps["lightmaps"].Data
	d.Light = make([]byte, 0, len(lump))
	for ; len(lump) >= pageBytes; lump = lump[pageBytes:] {
		d.addPage(pageSide, pageSide, lump, 3)
	}
	for internal := len(d.pages) > 0; !internal && len(d.Light) < 3*4*bsp.MaxLuxels; {
		picture := external(len(d.pages))
		if picture == nil {
			return
		}
		d.addPage(picture.Rect.Dx(), picture.Rect.Dy(), picture.Pix, 4)
	}
}

func (d *decoder) addPage(width, height int, pixels []byte, pixelSize int) {
	d.pages = append(d.pages, page{len(d.Light), [2]int{width, height}})
	for i := range width * height {
		rgb := doubled(pixels[i*pixelSize:])
		d.Light = append(d.Light, rgb[:]...)
	}
}

// cut returns the part of the page that some vertices use, and measures their
// lightmap coordinates from it.
func (p page) cut(vertices []bsp.Vertex) bsp.Lightmap {
	var first, size [2]int32
	for axis, side := range p.size {
		low, high := float32(side-1), float32(0)
		for i := range vertices {
			luxel := min(vertices[i].Luxel[axis]*float32(side)-0.5, float32(side-1))
			if !(luxel > 0) { // or is not a number
				luxel = 0
			}
			vertices[i].Luxel[axis], low, high = luxel, min(low, luxel), max(high, luxel)
		}
		// Coordinates that the compiler meant to be whole may be a hair outside.
		const hair = 1.0 / 256
		first[axis] = int32(low + hair)
		size[axis] = max(int32(math.Ceil(float64(high-hair)))-first[axis], 0) + 1
		for i := range vertices {
			vertices[i].Luxel[axis] -= float32(first[axis])
		}
	}
	rowStep := int32(3 * p.size[0])
	return bsp.Lightmap{
		Offset: int32(p.offset) + first[1]*rowStep + 3*first[0], Width: size[0], Height: size[1], RowStep: rowStep,
		Styles: [4]uint8{0, bsp.NoStyle, bsp.NoStyle, bsp.NoStyle},
	}
}

// readGrid leaves out a grid that does not fit the world, as the game does.
func (d *decoder) readGrid() {
	const pointSize = 8
	lump := d.lumps["light grid"].Data
	if len(lump) == 0 || len(d.Models) == 0 {
		return
	}
	step, bounds := d.gridStep(), d.Models[0].Bounds
	var origin mgl32.Vec3
	var size [3]int32
	points := 1.0
	for axis := range size {
		first := math.Ceil(float64(bounds.Mins[axis] / step[axis]))
		count := math.Floor(float64(bounds.Maxs[axis]/step[axis])) - first + 1
		origin[axis], size[axis], points = float32(first)*step[axis], int32(count), points*max(count, 0)
	}
	if points*pointSize != float64(len(lump)) {
		return
	}
	d.Grid = bsp.NewGrid(origin, step, size, func(point int) ([3]uint8, bool) {
		ambient, directed := lump[point*pointSize:], lump[point*pointSize+3:]
		// Directed light reaches about half of a model.
		channel := func(i int) int { return 2*int(ambient[i]) + int(directed[i]) }
		color := bsp.Fit(channel(0), channel(1), channel(2))
		return color, color != [3]uint8{}
	})
}

func (d *decoder) gridStep() (step mgl32.Vec3) {
	worldspawn, _, _ := strings.Cut(d.Entities, "}")
	_, value, _ := strings.Cut(worldspawn, `"gridsize" "`)
	if _, err := fmt.Sscanf(value, "%g %g %g", &step[0], &step[1], &step[2]); err != nil || !bsp.InRange(step) || min(step[0], step[1], step[2]) < 1 {
		return mgl32.Vec3{64, 64, 128}
	}
	return step
}
